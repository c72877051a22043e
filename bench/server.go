package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"
)

// A server is "docugraph mcp" on a pair of pipes. The client is this bare so that what is timed is
// the server and the transport: from writing a request to having the reply's last byte.
type server struct {
	command *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	calls   int
}

type object = map[string]any

func startServer(command *exec.Cmd) (*server, error) {
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	s := &server{command: command, in: in, out: bufio.NewReaderSize(out, 1<<16)}
	_, err := s.call("initialize", object{
		"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "bench", "version": "1"},
	})
	if err == nil {
		err = json.NewEncoder(in).Encode(object{"jsonrpc": "2.0", "method": "notifications/initialized"})
	}
	if err != nil {
		return nil, errors.Join(err, s.stop())
	}
	return s, nil
}

func (s *server) stop() error { return errors.Join(s.in.Close(), s.command.Wait()) }

func (s *server) taskContext(address string) (time.Duration, error) {
	return s.call("tools/call", object{"name": "get_task_context", "arguments": object{"taskId": address}})
}

// call times one request. A failure is an error, so that it is never taken for a quick answer.
func (s *server) call(method string, parameters object) (time.Duration, error) {
	s.calls++
	var line []byte
	took, err := timed(func() (err error) {
		request := object{"jsonrpc": "2.0", "id": s.calls, "method": method, "params": parameters}
		if err = json.NewEncoder(s.in).Encode(request); err == nil {
			line, err = s.out.ReadBytes('\n')
		}
		return err
	})
	var reply struct {
		ID     int
		Result *struct{ IsError bool }
	}
	if err == nil && (json.Unmarshal(line, &reply) != nil || reply.ID != s.calls || reply.Result == nil || reply.Result.IsError) {
		err = fmt.Errorf("%s %v was answered with %.500s", method, parameters, line)
	}
	return took, err
}
