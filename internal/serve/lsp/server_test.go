package lsp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
)

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func call(id int, method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`, id, method, params))
}

func notice(method, params string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, params))
}

func TestNoMessageEndsTheServerButExit(t *testing.T) {
	requests["test/wait"] = func(ctx context.Context, _ *view, _ []byte) (any, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	requests["test/panic"] = func(context.Context, *view, []byte) (any, error) { panic("planted") }
	defer delete(requests, "test/wait")
	defer delete(requests, "test/panic")

	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	served, replies := make(chan error), bufio.NewReader(fromServer)
	go func() { served <- Serve(t.Context(), in, out, Options{}) }()
	defer time.AfterFunc(time.Minute, func() { _ = fromServer.Close() }).Stop()
	const nowhere = `{"textDocument":{"uri":"untitled:a"},"position":{"line":99,"character":99}}`
	for _, step := range []struct{ sent, reply string }{
		{call(1, "textDocument/hover", nowhere), `"code":-32002`},
		{call(2, "initialize", `{"capabilities":{"general":{"positionEncodings":["utf-8"]}}}`), `"positionEncoding":"utf-8"`},
		{call(3, "initialize", `{}`), `"code":-32600`},
		{frame(`{"jsonrpc":`), `"id":null,"error":{"code":-32700`},
		{frame(`[]`), `"code":-32600`},
		{notice("no/such", `{}`) + call(4, "no/such", `{}`), `"id":4,"error":{"code":-32601`},
		{notice("textDocument/didOpen", `7`) + call(5, "textDocument/hover", `{"position":"x"}`), `"id":5,"error":{"code":-32602`},
		{"Content-Length: x\r\n\r\n{}" + call(6, "textDocument/hover", nowhere), `"id":6,"result":null`},
		{frame(`{"jsonrpc":"2.0","id":1,"result":null}`) + call(7, "test/panic", `{}`), `"id":7,"error":{"code":-32603`},
		{call(8, "test/wait", `{}`) + call(9, "textDocument/hover", nowhere), `"id":9,"result":null`},
		{notice("$/cancelRequest", `{"id":99}`) + notice("$/cancelRequest", `{"id":8}`), `"id":8,"error":{"code":-32800`},
		{call(10, "shutdown", `null`), `"id":10,"result":null`},
		{call(11, "textDocument/hover", nowhere), `"code":-32600`},
	} {
		go func() { _, _ = io.WriteString(toServer, step.sent) }()
		if reply, err := readFrame(replies); err != nil || !strings.Contains(string(reply), step.reply) {
			t.Fatalf("%q was answered with %s, %v; want %s", step.sent, reply, err, step.reply)
		}
	}
	_, _ = io.WriteString(toServer, notice("exit", `null`))
	if err := <-served; err != nil {
		t.Error(err)
	}
}

func TestExitWithoutShutdownIsAFailure(t *testing.T) {
	if err := Serve(t.Context(), strings.NewReader(notice("exit", `null`)), io.Discard, Options{}); !errors.Is(err, ErrNoShutdown) {
		t.Errorf("got %v", err)
	}
}
