package lsp

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// contentLength is not anchored: after a frame with a wrong length, the next header follows stray text on its line.
var contentLength = regexp.MustCompile(`(?i)content-length: *(\d{1,10})\s*$`)

// readFrame returns the next message's bytes. It skips whatever has no length. jsonrpc2's reader never finds the next
// frame after such a one, and its connection ends at a message that is not JSON.
func readFrame(in *bufio.Reader) ([]byte, error) {
	var length int64
	for {
		line, err := in.ReadString('\n')
		if err != nil {
			return nil, err
		}
		if match := contentLength.FindStringSubmatch(line); match != nil {
			length, _ = strconv.ParseInt(match[1], 10, 64) // ten digits fit
		} else if strings.TrimSpace(line) == "" && length > 0 {
			return io.ReadAll(io.LimitReader(in, length))
		}
	}
}

// A sender writes messages to the client. It is safe for concurrent use.
type sender struct {
	mutex sync.Mutex // keeps frames whole
	out   io.Writer
}

func (s *sender) send(message []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	_, _ = fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(message), message) // a client that is gone also ends the input
}

func (s *sender) reply(id jsonrpc2.ID, result any, err error) {
	var encoded []byte
	if err == nil {
		encoded, err = protocol.Marshal(result)
	}
	s.send(jsonrpc2.AppendResponse(nil, id, encoded, err))
}

func (s *sender) notify(method string, params any) {
	encoded, _ := protocol.Marshal(params) // the protocol's own types can be encoded
	s.send(jsonrpc2.AppendNotification(nil, method, encoded))
}

// show puts a message before the user.
func (s *sender) show(kind protocol.MessageType, message string) {
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: "docugraph: " + message})
}
