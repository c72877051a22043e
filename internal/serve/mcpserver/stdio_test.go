package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work"
)

const hello = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{"roots":{}},"clientInfo":{"name":"script","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
`

func ping(id int) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"ping"}`, id) }

// pings returns a batch, whose IDs count from 100.
func pings(count int) string {
	var messages []string
	for i := range count {
		messages = append(messages, ping(100+i))
	}
	return "[" + strings.Join(messages, ",") + "]"
}

func toolCall(id int, name string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q}}`+"\n", id, name)
}

// operation returns a row whose result is a text.
func operation(name string, run func(context.Context) string) *service.Operation {
	return &service.Operation{
		Name: name, Role: work.RoleRead, Toolset: service.ContextTools,
		Func: service.Method(func(_ *service.Service, ctx context.Context, _ service.Empty) (*bundle.Bundle, error) {
			return &bundle.Bundle{Text: run(ctx)}, nil
		}),
	}
}

var (
	sound = operation("sound", func(context.Context) string { return "fine" })
	waits = operation("waits", func(ctx context.Context) string {
		<-ctx.Done()
		return "stopped"
	})
)

// converse serves a script with the given tools, and returns the lines after the greeting, sorted.
func converse(t testing.TB, s *Server, table []*service.Operation, script io.Reader) []string {
	t.Helper()
	var out bytes.Buffer
	if err := s.protocol(table, work.RoleReview).Run(t.Context(), newLineTransport(io.MultiReader(strings.NewReader(hello), script), &out)); err != nil {
		t.Fatal(err)
	}
	replies := slices.DeleteFunc(slices.Collect(strings.Lines(out.String())), func(line string) bool { return strings.Contains(line, `"serverInfo"`) })
	slices.Sort(replies)
	return replies
}

func TestABadLineIsAnsweredAndTheSessionGoesOn(t *testing.T) {
	s := serverOf(t, t.TempDir(), Options{})
	for line, want := range map[string]string{
		"Starting server…":                            `"id":null,"error":{"code":-32700`,
		`{"jsonrpc":"2.0","id":7,"meth`:               `"id":null,"error":{"code":-32700`,
		ping(7) + ping(8):                             `"id":null,"error":{"code":-32700`,
		`{"id":"seven","method":"ping"}`:              `"id":"seven","error":{"code":-32600`,
		`{"jsonrpc":"2.0","id":{}}`:                   `"id":null,"error":{"code":-32600`,
		pings(maxBatchSize + 1):                       "at most 100 messages",
		pings(maxBatchSize):                           `"id":199,"result":{}`,
		`42`:                                          `"id":null,"error":{"code":-32600`,
		`[]`:                                          `"id":null,"error":{"code":-32600`,
		`[1,` + ping(7) + `]`:                         `},{"jsonrpc":"2.0","id":7,"result":{}}]`,
		"\uFEFF" + ping(7) + "\r\n \r":                `"id":7,"result":{}`,
		`{"jsonrpc":"2.0","id":7,"method":"dance"}`:   `"id":7,"error":{"code":-32601`,
		strings.Repeat(" ", maxLineBytes-1) + ping(7): "longer than 16 MiB",
	} {
		got := converse(t, s, nil, strings.NewReader(line+"\n"+ping(9)))
		if all := strings.Join(got, ""); len(got) != 2 || !strings.Contains(all, want) || !strings.Contains(all, `"id":9,"result":{}`) {
			t.Errorf("%.60q gave %q; want %s and an answer to the next line", line, got, want)
		}
	}
}

// endSignal is an empty reader that says when it has been read.
type endSignal chan struct{}

func (e endSignal) Read([]byte) (int, error) {
	close(e)
	return 0, io.EOF
}

func TestCallsInFlightAreAnsweredAfterTheInputEnds(t *testing.T) {
	ended := make(endSignal)
	slow := operation("slow", func(context.Context) string {
		<-ended
		return "late"
	})
	s := serverOf(t, t.TempDir(), Options{})
	// The client declares roots and is gone before it can list them.
	s.roots = newClientRoots(service.Options{})
	got := strings.Join(converse(t, s, []*service.Operation{slow}, io.MultiReader(strings.NewReader(toolCall(1, "slow")+toolCall(2, "slow")+toolCall(2, "slow")), ended)), "")
	if strings.Count(got, `"text":"late"`) != 2 || !strings.Contains(got, "the ID 2 is still running") {
		t.Errorf("got %s", got)
	}
}

func TestACancelledCallStopsAndIsNotAnswered(t *testing.T) {
	const cancel = `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}` + "\n"
	s, call := serverOf(t, t.TempDir(), Options{}), toolCall(1, "waits")
	for script, want := range map[string]string{
		call + cancel + ping(2): `{"jsonrpc":"2.0","id":2,"result":{}}`,
		"[" + strings.TrimSpace(call) + "," + ping(2) + "]\n" + cancel: `[{"jsonrpc":"2.0","id":2,"result":{}}]`,
		cancel + ping(2): `{"jsonrpc":"2.0","id":2,"result":{}}`,
	} {
		if got := converse(t, s, []*service.Operation{waits}, strings.NewReader(script)); !slices.Equal(got, []string{want + "\n"}) {
			t.Errorf("%q gave %q", script, got)
		}
	}
}

func TestAPanicFailsOneCall(t *testing.T) {
	var logged bytes.Buffer
	table := []*service.Operation{operation("broken", func(context.Context) string { panic("out of range") }), sound}
	got := converse(t, serverOf(t, t.TempDir(), Options{Log: &logged}), table, strings.NewReader(toolCall(1, "broken")+toolCall(2, "sound")))
	if len(got) != 2 || !strings.Contains(got[0], `"isError":true`) || !strings.Contains(got[0], "out of range") || !strings.Contains(got[1], `"text":"fine"`) {
		t.Errorf("got %q", got)
	}
	if !strings.Contains(logged.String(), "stdio_test.go") {
		t.Errorf("the log has no stack: %s", &logged)
	}
}

func TestCancellingEndsAServerWhoseInputIsOpen(t *testing.T) {
	in, open := io.Pipe()
	defer open.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := ServeStreams(ctx, service.Options{Root: t.TempDir()}, Options{}, in, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Whatever comes in, the server ends when the input does and has written only JSON.
func FuzzSession(f *testing.F) {
	f.Add(ping(1) + "\n[" + ping(1) + "," + ping(1) + "]\nnull\n" + toolCall(2, "sound"))
	f.Add(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}` + "\n" + `{"jsonrpc":"2.0","id":1,"result":{}}`)
	f.Add(`{"jsonrpc":"2.0","id":1,"method":"notifications/initialized"}` + "\n" + `{"jsonrpc":"2.0","id":2,"method":"tools/call"}`)
	f.Add(`{"jsonrpc":"2.0","id":1,"method":"subscriptions/listen","params":{"notifications":{"toolsListChanged":true,"resourcesListChanged":true,"promptsListChanged":true}}}`)
	s := serverOf(f, f.TempDir(), Options{Log: io.Discard})
	table := []*service.Operation{sound}
	f.Fuzz(func(t *testing.T, script string) {
		for _, line := range converse(t, s, table, strings.NewReader(script)) {
			if !json.Valid([]byte(line)) {
				t.Errorf("wrote %q", line)
			}
		}
	})
}
