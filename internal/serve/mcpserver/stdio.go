package mcpserver

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

const maxLineBytes = 16 << 20

// ServeStreams serves one client until its input ends and every call is answered, or ctx is done.
func ServeStreams(ctx context.Context, settings service.Options, options Options, in io.Reader, out io.Writer) (err error) {
	project, err := service.New(settings)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, project.Close()) }()
	s, err := New(project, options)
	if err != nil {
		return err
	}
	s.connection = ledger.NewConnection()
	defer func() { err = errors.Join(err, s.connection.Close()) }()
	if s.roots = newClientRoots(settings); s.roots != nil {
		defer func() { err = errors.Join(err, s.roots.close()) }()
	}
	// A failure here is the first request's to report.
	preparing, stop := context.WithCancel(ctx)
	var prepared sync.WaitGroup
	prepared.Go(func() { _ = project.Prepare(preparing) })
	defer prepared.Wait()
	defer stop()
	return s.protocol(service.Operations, work.RoleReview).Run(withTransportContext(ctx), newLineTransport(in, out))
}

// A lineTransport carries JSON-RPC messages, one a line. The SDK's own transport ends the session at the
// first bad line, and drops pending replies when the input closes; this one does neither.
type lineTransport struct {
	in       io.Reader
	incoming chan jsonrpc.Message
	closed   chan struct{}
	closing  sync.Once
	changed  chan struct{} // wakes Read after the input has ended

	mutex     sync.Mutex // guards all below
	out       io.Writer
	pending   map[jsonrpc.ID]*batch // the client's unanswered calls
	cancelled map[jsonrpc.ID]bool   // those of them that it has cancelled, which must get no answer
	asked     map[jsonrpc.ID]bool   // our unanswered calls
	ended     error                 // why the input ended; nil while it is open
}

func newLineTransport(in io.Reader, out io.Writer) *lineTransport {
	return &lineTransport{
		in: in, out: out,
		incoming: make(chan jsonrpc.Message), closed: make(chan struct{}), changed: make(chan struct{}, 1),
		pending: map[jsonrpc.ID]*batch{}, cancelled: map[jsonrpc.ID]bool{}, asked: map[jsonrpc.ID]bool{},
	}
}

func (p *lineTransport) Connect(context.Context) (sdk.Connection, error) {
	go p.readLines()
	return p, nil
}

func (p *lineTransport) SessionID() string { return "" }

func (p *lineTransport) Close() error {
	p.closing.Do(func() { close(p.closed) })
	return nil
}

func (p *lineTransport) wake() {
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

func (p *lineTransport) readLines() {
	reader := bufio.NewReader(p.in)
	for {
		line, err := readLine(reader)
		messages, writeErr := p.admit(line)
		for _, message := range messages {
			select {
			case p.incoming <- message:
			case <-p.closed:
				return
			}
		}
		if err = cmp.Or(writeErr, err); err != nil {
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
		if len(line) <= maxLineBytes {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// admit returns the messages of a line, and itself answers what is not one. Its error is the output's.
func (p *lineTransport) admit(line []byte) (messages []jsonrpc.Message, err error) {
	text := trimMessage(line)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(line) > maxLineBytes {
		b := &batch{}
		b.refuse(nil, invalidRequest("the line is longer than %d MiB", maxLineBytes>>20))
		return nil, p.flush(b)
	}
	if len(text) == 0 {
		return nil, nil
	}
	b, refusal := splitMessages(text)
	if refusal != nil {
		b.refuse(nil, refusal)
	}
	for _, raw := range b.messages {
		if message := p.track(b, raw); message != nil {
			messages = append(messages, message)
		}
	}
	return messages, p.flush(b)
}

// track notes the reply that a message needs or gives. It returns nil for one that it has refused.
func (p *lineTransport) track(b *batch, raw json.RawMessage) jsonrpc.Message {
	message, err := jsonrpc.DecodeMessage(raw)
	if err != nil {
		b.refuse(idOf(raw), invalidRequest("not a JSON-RPC 2.0 message: %s", clip(err.Error(), maxNoteBytes)))
		return nil
	}
	switch message := message.(type) {
	case *jsonrpc.Request:
		if p.pending[message.ID] != nil {
			// With that ID, the error would be taken for the reply to the first call, so the ID is null.
			b.refuse(nil, invalidRequest("a call with the ID %v is still running; give each call its own", message.ID.Raw()))
			return nil
		}
		if message.IsCall() {
			p.pending[message.ID] = b
			b.waiting++
		} else if id := cancelledID(message); p.pending[id] != nil {
			p.cancelled[id] = true
		}
	case *jsonrpc.Response:
		delete(p.asked, message.ID)
	}
	return message
}

// cancelledID returns the ID of the call that a notification cancels, or the zero ID.
func cancelledID(notification *jsonrpc.Request) (id jsonrpc.ID) {
	var params sdk.CancelledParams
	if notification.Method == "notifications/cancelled" && json.Unmarshal(notification.Params, &params) == nil {
		id, _ = jsonrpc.MakeID(params.RequestID)
	}
	return id
}

// idOf returns the ID of an invalid message if it has a usable one, so that its sender stops waiting.
func idOf(message []byte) any {
	var head struct{ ID any }
	_ = json.Unmarshal(message, &head) // without one the ID is null
	id, _ := jsonrpc.MakeID(head.ID)
	return id.Raw()
}

// flush sends the replies of a batch once they are all there.
func (p *lineTransport) flush(b *batch) (err error) {
	if line := b.line(); line != nil {
		_, err = p.out.Write(line)
	}
	return err
}

// Read reports the end of the input only when every call has its answer.
func (p *lineTransport) Read(ctx context.Context) (jsonrpc.Message, error) {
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
func (p *lineTransport) afterEnd() (jsonrpc.Message, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.ended == nil {
		return nil, nil
	}
	for id := range p.asked {
		delete(p.asked, id)
		return &jsonrpc.Response{ID: id, Error: errors.New("the client closed its end")}, nil
	}
	if len(p.pending) > 0 {
		return nil, nil
	}
	return nil, p.ended
}

func (p *lineTransport) Write(_ context.Context, message jsonrpc.Message) error {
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
		if waiting := p.pending[message.ID]; waiting != nil {
			b = waiting
			b.waiting--
			delete(p.pending, message.ID)
		}
		if p.cancelled[message.ID] {
			delete(p.cancelled, message.ID)
			return p.flush(b)
		}
	case *jsonrpc.Request:
		if message.IsCall() {
			p.asked[message.ID] = true
		}
	}
	b.replies = append(b.replies, line)
	return p.flush(b)
}
