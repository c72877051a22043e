package mcpserver

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/docugraph/docugraph/internal/base/ordered"
)

// maxBatchSize bounds the memory of a batch, whose replies are all held until the last is ready.
const maxBatchSize = 100

// A batch is the messages of one line or one HTTP request. What is not an array is a batch of one,
// whose reply is sent bare.
type batch struct {
	array    bool
	messages []json.RawMessage
	waiting  int // the number of replies still to come
	replies  [][]byte
}

// trimMessage drops the byte order mark and the line end that a shell may add.
func trimMessage(text []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF")))
}

// splitMessages returns the batch that some text holds, which is empty if the text is refused.
func splitMessages(text []byte) (*batch, *jsonrpc.Error) {
	if !json.Valid(text) {
		return &batch{}, &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "this is not JSON; send one JSON-RPC message at a time"}
	}
	var elements []json.RawMessage
	if json.Unmarshal(text, &elements) != nil || len(elements) == 0 {
		return &batch{messages: []json.RawMessage{text}}, nil
	}
	if len(elements) > maxBatchSize {
		return &batch{}, invalidRequest("a batch holds at most %d messages, and this has %d", maxBatchSize, len(elements))
	}
	return &batch{array: true, messages: elements}, nil
}

func invalidRequest(format string, arguments ...any) *jsonrpc.Error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: fmt.Sprintf(format, arguments...)}
}

// errorReply is written by hand, since the SDK leaves out an ID that must be null.
func errorReply(id any, refusal *jsonrpc.Error) []byte {
	reply, _ := ordered.Marshal(ordered.Of("jsonrpc", "2.0", "id", id, "error", refusal)) // plain values
	return reply
}

func (b *batch) refuse(id any, refusal *jsonrpc.Error) {
	b.replies = append(b.replies, errorReply(id, refusal))
}

// line returns the replies as one line, or nil while some are still pending or if there are none.
func (b *batch) line() []byte {
	switch {
	case b.waiting > 0 || len(b.replies) == 0:
		return nil
	case b.array:
		return fmt.Appendf(nil, "[%s]\n", bytes.Join(b.replies, []byte(",")))
	}
	return append(b.replies[0], '\n')
}
