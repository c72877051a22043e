package mcpserver

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
)

func TestEachHTTPCallerHasItsOwnRoleTierAndName(t *testing.T) {
	callers := map[string]work.Caller{
		"/guest":    {Role: work.RoleRead, Tier: "free"},
		"/worker":   {Role: work.RoleWork, Name: "night shift", Person: true},
		"/reviewer": {},
	}
	server := httptest.NewServer(serverOf(t, testproject.Copy(t, "product"), Options{}).Handler(func(r *http.Request) work.Caller { return callers[r.URL.Path] }))
	t.Cleanup(server.Close)
	as := func(path string) client {
		return connectTo(t, &sdk.StreamableClientTransport{Endpoint: server.URL + path})
	}
	guest, worker, reviewer := as("/guest"), as("/worker"), as("/reviewer")

	if got := guest.listed(); !slices.Equal(got, readers) || slices.Contains(worker.listed(), "accept_task") || len(reviewer.listed()) != len(tools()) {
		t.Errorf("the lists are %q, %q and %q", got, worker.listed(), reviewer.listed())
	}
	wantAll(t, guest.call("get_task_context", `{"taskId":"BE-01"}`), "Traversal truncated at depth 2.")
	wantAll(t, worker.call("get_task_context", `{"taskId":"BE-01"}`), "14 days without use")
	wantAll(t, guest.refusal("start_story", `{"story_id":"BE-01"}`), "needs the work role")
	wantAll(t, worker.call("mark_in_progress", `{"story_id":"BE-01"}`), `"actor":"night shift","by":"agent","surface":"mcp"`)
	wantAll(t, worker.refusal("accept_task", `{"task_id":"FE-02"}`), "needs the review role")
	wantAll(t, reviewer.call("accept_task", `{"task_id":"FE-02"}`), `"actor":"editor@`)
}

func TestAFaultyBodyGetsAJSONRPCError(t *testing.T) {
	handler := serverOf(t, t.TempDir(), Options{}).Handler(func(*http.Request) work.Caller { return work.Caller{} })
	for body, want := range map[string]string{
		"":                      `"id":null,"error":{"code":-32700`,
		"{'id': 1}":             `"id":null,"error":{"code":-32700`,
		pings(maxBatchSize + 1): "at most 100 messages, and this has 101",
		pings(maxBatchSize):     `"id":199,"result":{}`,
		"\uFEFF" + ping(7):      `"id":7,"result":{}`,
	} {
		request, response := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), httptest.NewRecorder()
		request.Header = http.Header{"Content-Type": {jsonType}, "Accept": {jsonType + ", text/event-stream"}}
		handler.ServeHTTP(response, request)
		got, _ := io.ReadAll(response.Body)
		wantAll(t, string(got), want)
		if refused := !strings.Contains(want, "result"); refused != (response.Code == http.StatusBadRequest) {
			t.Errorf("%.40q got the status %d", body, response.Code)
		}
	}
}

func TestTwoSessionsWithOneNameCannotShareAClaim(t *testing.T) {
	handler := serverOf(t, testproject.Copy(t, "product"), Options{}).Handler(func(*http.Request) work.Caller { return work.Caller{Name: "team"} })
	send := func(method, session, body string) *httptest.ResponseRecorder {
		request, response := httptest.NewRequest(method, "/", strings.NewReader(body)), httptest.NewRecorder()
		request.Header = http.Header{"Content-Type": {jsonType}, "Accept": {jsonType + ", text/event-stream"}, sessionHeader: {session}}
		handler.ServeHTTP(response, request)
		return response
	}
	open := func() string {
		const hello = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"c","version":"1"}}}`
		session := send(http.MethodPost, "", hello).Header().Get(sessionHeader)
		t.Cleanup(func() { send(http.MethodDelete, session, "") })
		return session
	}
	start := func(session string) string {
		const call = `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"mark_in_progress","arguments":{"story_id":"BE-01"}}}`
		return send(http.MethodPost, session, call).Body.String()
	}
	first, second := open(), open()
	wantAll(t, start(first), "IN_PROGRESS")
	wantAll(t, start(second), `"isError":true`, "another connection")
	send(http.MethodDelete, first, "")
	if got := start(second); strings.Contains(got, `"isError":true`) {
		t.Errorf("the claim of a session that ended is not taken up: %s", got)
	}
}
