package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// A pipe carries JSON-RPC messages, one a line. The SDK's own transport ends the session at the
// first bad line, and drops the replies that are due when the input closes; this one does neither.
type pipe struct {
	in       io.Reader
	incoming chan jsonrpc.Message
	closed   chan struct{}
	once     sync.Once

	mutex sync.Mutex // guards all below
	out   io.Writer
	due   map[jsonrpc.ID]*batch // the client's unanswered calls
	asked map[jsonrpc.ID]bool   // ours
	ended error                 // why the input ended; nil while it is open
	// changed wakes Read after the input has ended.
	changed chan struct{}
}

// A batch gathers the replies to one line. A line that is not an array is a batch of one, sent bare.
type batch struct {
	array   bool
	waiting int
	replies [][]byte
}

func newPipe(in io.Reader, out io.Writer) *pipe {
	return &pipe{
		in: in, out: out, incoming: make(chan jsonrpc.Message), closed: make(chan struct{}), changed: make(chan struct{}, 1),
		due: map[jsonrpc.ID]*batch{}, asked: map[jsonrpc.ID]bool{},
	}
}

func (p *pipe) Connect(context.Context) (sdk.Connection, error) {
	go p.readLines()
	return p, nil
}

func (p *pipe) SessionID() string { return "" }

func (p *pipe) Close() error {
	p.once.Do(func() { close(p.closed) })
	return nil
}

func (p *pipe) wake() {
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

func (p *pipe) readLines() {
	reader := bufio.NewReader(p.in)
	for {
		line, err := readLine(reader)
		messages, failed := p.admit(line)
		for _, message := range messages {
			select {
			case p.incoming <- message:
			case <-p.closed:
				return
			}
		}
		if failed != nil {
			err = failed
		}
		if err != nil {
			p.mutex.Lock()
			p.ended = err
			p.mutex.Unlock()
			p.wake()
			return
		}
	}
}

// readLine returns the next line. Of one that is too long it keeps only enough to show that.
func readLine(reader *bufio.Reader) (line []byte, err error) {
	for {
		part, err := reader.ReadSlice('\n')
		if len(line) <= sdk.DefaultMaxLineLength {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// admit returns the messages of a line, and itself answers what is not one. Its error is the output's.
func (p *pipe) admit(line []byte) (messages []jsonrpc.Message, err error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	b, size := &batch{}, len(line)
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
	var parts []json.RawMessage
	switch {
	case len(line) == 0:
	case size > sdk.DefaultMaxLineLength:
		b.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the line is longer than %d MiB", sdk.DefaultMaxLineLength>>20))
	case !json.Valid(line):
		b.refuse(nil, jsonrpc.CodeParseError, "the line is not JSON; send one JSON-RPC message a line")
	case line[0] == '[' && json.Unmarshal(line, &parts) == nil && len(parts) > 0:
		b.array = true
	default:
		parts = []json.RawMessage{line}
	}
	for _, part := range parts {
		message, err := jsonrpc.DecodeMessage(part)
		switch message := message.(type) {
		case *jsonrpc.Request:
			if p.due[message.ID] != nil {
				b.refuse(nil, jsonrpc.CodeInvalidRequest, fmt.Sprintf("a call with the ID %v is still running; give each call its own", message.ID.Raw()))
				continue
			}
			if message.IsCall() {
				p.due[message.ID] = b
				b.waiting++
			}
		case *jsonrpc.Response:
			delete(p.asked, message.ID)
		default:
			b.refuse(idOf(part), jsonrpc.CodeInvalidRequest, "not a JSON-RPC 2.0 message: "+clip(err.Error(), shortestCut))
			continue
		}
		messages = append(messages, message)
	}
	return messages, p.flush(b)
}

// idOf returns the ID of a faulty message if it has a usable one, so that its sender stops waiting.
func idOf(message []byte) any {
	var head struct{ ID any }
	_ = json.Unmarshal(message, &head) // without one the ID is null
	id, _ := jsonrpc.MakeID(head.ID)
	return id.Raw()
}

func (b *batch) refuse(id any, code int64, message string) {
	reply, _ := encode(object{{"jsonrpc", "2.0"}, {"id", id}, {"error", jsonrpc.Error{Code: code, Message: message}}}) // plain values
	b.replies = append(b.replies, reply)
}

// flush sends the replies of a batch once they are all there.
func (p *pipe) flush(b *batch) error {
	if b.waiting > 0 || len(b.replies) == 0 {
		return nil
	}
	line := b.replies[0]
	if b.array {
		line = fmt.Appendf(nil, "[%s]", bytes.Join(b.replies, []byte(",")))
	}
	_, err := p.out.Write(append(line, '\n'))
	return err
}

// Read reports the end of the input only when every call has its answer.
func (p *pipe) Read(ctx context.Context) (jsonrpc.Message, error) {
	for {
		if message, err := p.afterEnd(); message != nil || err != nil {
			return message, err
		}
		select {
		case message := <-p.incoming:
			return message, nil
		case <-p.changed:
		case <-p.closed:
			return nil, io.EOF
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// afterEnd fails our own questions to a client that can no longer answer, since calls wait on them.
func (p *pipe) afterEnd() (jsonrpc.Message, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.ended == nil {
		return nil, nil
	}
	for id := range p.asked {
		delete(p.asked, id)
		return &jsonrpc.Response{ID: id, Error: errors.New("the client closed its end")}, nil
	}
	if len(p.due) > 0 {
		return nil, nil
	}
	return nil, p.ended
}

func (p *pipe) Write(_ context.Context, message jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.ended != nil {
		defer p.wake()
	}
	b := &batch{}
	switch message := message.(type) {
	case *jsonrpc.Response:
		if waiting := p.due[message.ID]; waiting != nil {
			b = waiting
			b.waiting--
			delete(p.due, message.ID)
		}
	case *jsonrpc.Request:
		if message.IsCall() {
			p.asked[message.ID] = true
		}
	}
	b.replies = append(b.replies, line)
	return p.flush(b)
}
