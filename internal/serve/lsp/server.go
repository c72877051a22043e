// Package lsp serves a project to an editor over the Language Server Protocol. It translates positions, URIs and
// messages; package editor has the answers.
//
// Notifications are handled in the order that they come. A request takes the open files as they are when it comes, and
// then runs beside later messages, so that it can be cancelled.
package lsp

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service"
)

// ErrNoShutdown is what Serve returns if the client sends exit before shutdown.
var ErrNoShutdown = errors.New("the client sent exit before shutdown")

// Options are the operator's settings.
type Options struct {
	// Service is for each project. If it names no root, each file's is found from the file.
	Service service.Options
	// Poll is how often to look for changes that others make on disk; zero for every two seconds.
	Poll time.Duration
	Log  io.Writer
}

// A server is one client's connection. Its fields belong to the goroutine of Serve, unless they say otherwise.
type server struct {
	*sender
	options  Options
	projects *projects
	view     *view // nil before initialize
	stopping bool  // shutdown has come

	changed chan *view // holds the latest view that has not been checked
	running sync.Map   // the cancel function of each request, by its ID
	workers sync.WaitGroup
}

// Serve answers a client until it exits, its input ends, or ctx does.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) (err error) {
	options.Poll, options.Log = cmp.Or(options.Poll, 2*time.Second), cmp.Or(options.Log, io.Discard)
	s := &server{sender: &sender{out: out}, options: options, changed: make(chan *view, 1)}
	s.projects = newProjects(options.Service)
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		cancel()
		s.workers.Wait()
		err = errors.Join(err, s.projects.close())
	}()
	s.workers.Go(func() { s.diagnose(ctx) })

	frames := make(chan []byte)
	go func() { // it cannot be interrupted, so nothing waits for it
		defer close(frames)
		for reader := bufio.NewReader(in); ; {
			frame, err := readFrame(reader)
			if err != nil {
				return
			}
			select {
			case frames <- frame:
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		select {
		case <-ctx.Done():
			return nil
		case frame, open := <-frames:
			if !open {
				return nil
			}
			if exits := s.receive(ctx, frame); exits && s.stopping {
				return nil
			} else if exits {
				return ErrNoShutdown
			}
		}
	}
}

// receive handles one message, and reports whether it is exit.
func (s *server) receive(ctx context.Context, frame []byte) (exits bool) {
	message, err := jsonrpc2.DecodeMessage(frame)
	if err != nil {
		s.reply(jsonrpc2.ID{}, nil, err)
		return false
	}
	switch message := message.(type) {
	case *jsonrpc2.Call:
		s.call(ctx, message)
	case *jsonrpc2.Notification:
		if handle := notifications[message.Method()]; handle != nil && s.view != nil {
			if err := s.recovering(func() error { return handle(s, message.Params()) }); err != nil {
				_, _ = fmt.Fprintf(s.options.Log, "%s: %v\n", message.Method(), err)
			}
		}
		return message.Method() == protocol.MethodExit
	}
	return false
}

func (s *server) call(ctx context.Context, call *jsonrpc2.Call) {
	id, method, handle := call.ID(), call.Method(), requests[call.Method()]
	switch {
	case method == protocol.MethodInitialize && s.view == nil:
		result, err := s.initialize(call.Params())
		s.reply(id, result, err)
	case s.view == nil:
		s.reply(id, nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "send initialize first"))
	case s.stopping || method == protocol.MethodInitialize:
		s.reply(id, nil, jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "it is too late for %s", method))
	case method == protocol.MethodShutdown:
		s.stopping = true
		s.reply(id, nil, nil)
	case handle == nil:
		s.reply(id, nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "docugraph does not answer %s", method))
	default:
		ctx, cancel := context.WithCancel(ctx)
		s.running.Store(id, cancel)
		v := s.view
		s.workers.Go(func() {
			defer cancel()
			var result any
			err := s.recovering(func() (err error) {
				result, err = handle(ctx, v, call.Params())
				return err
			})
			s.running.Delete(id)
			s.reply(id, result, wireError(cmp.Or(ctx.Err(), err)))
		})
	}
}

func (s *server) cancel(params *protocol.CancelParams) error {
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	if cancel, ok := s.running.Load(id); ok {
		cancel.(context.CancelFunc)()
	}
	return nil
}

// recovering makes a panic the failure of one message.
func (s *server) recovering(work func() error) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			_, _ = fmt.Fprintf(s.options.Log, "panic: %v\n%s", failure, debug.Stack())
			err = fmt.Errorf("docugraph failed, which is a bug worth reporting (%v)", failure)
		}
	}()
	return work()
}

func wireError(err error) error {
	if _, isCoded := errors.AsType[*jsonrpc2.Error](err); err == nil || isCoded {
		return err
	}
	switch {
	case errors.Is(err, context.Canceled):
		return protocol.ErrRequestCancelled
	case fault.KindOf(err) == fault.Internal:
		return jsonrpc2.NewError(jsonrpc2.InternalError, err.Error())
	}
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
}
