package httpapi

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

func TestARequestThatMissesIsToldWhatWouldNot(t *testing.T) {
	server := newServer(t, testproject.Write(t, "-- a/tasks.md --\n- [ ] T001 One\n-- b/tasks.md --\n- [ ] T001 Another\n-- key.txt --\nprivate\n"), Options{})
	expect(t, server, request("GET /api/v1/tasks/T001", ""), 400, `"candidates":["a/tasks.md#T001","b/tasks.md#T001"]`)
	expect(t, server, request("GET /api/v1/tasks/b%2Ftasks.md%23T001", ""), 200, "Another")
	expect(t, server, request("GET /api/v1/tasks/b/tasks.md", ""), 404, "%2F")
	expect(t, server, request("GET /api/v1/tasks?staus=done", ""), 400, "did you mean status?")
	expect(t, server, request("GET /api/v1/tasks?status=done&status=todo", ""), 400, "status must be one string")
	expect(t, server, request("GET /api/v1/tasks?title_pattern=100%", ""), 400, "percent-encode")
	expect(t, server, request("POST /api/v1/mcp/task-context", `{"taskId":13}`), 404, `unknown target \"13\"`)
	expect(t, server, request("POST /api/v1/mcp/task-context", `{"taskId":"a/tasks.md#T001","maxTokens":"700","maxDepth":null}`, "Accept: application/json"), 200, `"max_tokens":700`)
	expect(t, server, request("POST /api/v1/tasks/T001/done?force=true", ""), 400, "JSON body")
	expect(t, server, request("POST /api/v1/mcp/task-context", "\ufeff{\"taskId\":\r\n\"a/tasks.md#T001\"}", formType), 200, "One")
	if allowed := expect(t, server, request("DELETE /api/v1/stories", ""), 405, `"method_not_allowed"`).Header().Get("Allow"); allowed != "GET, POST" {
		t.Errorf("Allow: %s", allowed)
	}
	for _, path := range []string{"/api/v1/nodes/key.txt", "/node/key.txt", "/key.txt", "/folder/key.txt", "/assets/..%2Ftemplates%2Fframe.html"} {
		expect(t, server, request("GET "+path, ""), 404, "")
	}
}

func TestMarkdownIsTheDefault(t *testing.T) {
	for accept, want := range map[string]bool{
		"": false, "*/*": false, "text/markdown, application/json": false, "application/json;q=0": false, "application/json;q=0.5, text/markdown;q=0.55": false,
		"Application/JSON": true, "application/json, */*": true, "text/markdown; q=0.9, application/json; q=1.0": true,
	} {
		if prefersJSON(accept) != want {
			t.Errorf("Accept: %s", accept)
		}
	}
}

func TestValuesOfTheWrongTypeAreTakenAsMeant(t *testing.T) {
	server := newServer(t, testproject.Copy(t, "product"), Options{})
	const bundle = "POST /api/v1/mcp/task-context"
	expect(t, server, request(bundle, `{"task_id":"BE-01","max-depth":"1"}`, "Accept: application/json"), 200, `"depth":1,"max_tokens"`)
	expect(t, server, request(bundle, `{"task_id":"BE-01","taskId":"BE-02"}`), 400, "both give taskId")
	expect(t, server, request("GET /api/v1/nodes/BE-01?max_tokens=500", "", "Accept: application/json"), 200, `"max_tokens":500`)
	expect(t, server, request("POST /api/v1/tasks/BE-01/done", `{"force":"false","reason":"None"}`), 409, `"blocking"`)
	expect(t, server, request(bundle, `{"taskId":"BE-01","maxDepth":1.0}`, "Accept: application/json"), 200, `"depth":1,"max_tokens"`)
	expect(t, server, request(bundle, `{"taskId":"BE-01","maxDepth":1.5}`), 400, "maxDepth must be a positive whole number")
}

func TestTheEntriesOfAListAreReadAsArgumentsAre(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "docs/tasks/13.md", "---\nid: 13\ntype: task\n---\n# Numbered\n")
	server := newServer(t, dir, Options{})
	const report = "POST /api/v1/tasks/BE-01/results"
	expect(t, server, request("PATCH /api/v1/tasks/BE-05", `{"dependsOn":[13]}`), 200, `"depends_on":["13",`)
	expect(t, server, request("PATCH /api/v1/tasks/BE-05", `{"dependsOn":[{"id":1}]}`), 400, "an array of strings")
	expect(t, server, request(report, `{"results":[{"criterionId":"AC-2","status":"pass","detail":429}]}`), 200, `"text":"429"`)
	expect(t, server, request(report, `{"results":[{"criterionId":"AC-2","status":"pass","detial":"x"}]}`), 400, "did you mean detail?")
}

func TestNoValueOfWorkspaceModeMeansOmitted(t *testing.T) {
	server := newServer(t, t.TempDir(), Options{})
	for _, empty := range []string{`""`, "0", "[]", "null"} {
		expect(t, server, request("POST /api/v1/tasks", `{"title":"New","workspace_mode":`+empty+"}"), 400, "workspace_mode must be")
	}
}

func TestEmptyValuesEraseAndFilterNothing(t *testing.T) {
	server := newServer(t, testproject.Copy(t, "product"), Options{})
	same := func(what, got, want string) {
		t.Helper()
		if got != want {
			t.Errorf("%s gave %s; want %s", what, got, want)
		}
	}
	get := func(path string) string {
		return expect(t, server, request("GET /api/v1/"+path, ""), 200, "").Body.String()
	}
	expect(t, server, request("PATCH /api/v1/tasks/BE-01", `{"priority":"low"}`), 200, "")
	before := get("tasks/BE-01")
	for _, empty := range []string{`""`, "0", "[]", "null"} {
		body := fmt.Sprintf(`{"priority":"low","title":%s,"parent_id":%[1]s,"depends_on":%[1]s}`, empty)
		expect(t, server, request("PATCH /api/v1/tasks/BE-01", body), 200, "")
		same(body, get("tasks/BE-01"), before)
	}
	expect(t, server, request("PATCH /api/v1/tasks/BE-01", `{"priority":"low","depends_on":["",null,0]}`), 200, "")
	same("a list of empty entries", get("tasks/BE-01"), before)
	expect(t, server, request("PATCH /api/v1/tasks/BE-01", `{"title":false}`), 400, "title must be one string")
	same("an empty filter", get("stories?status=&limit="), get("stories"))
}

func TestAClosedConnectionEndsTheWaitForTheLock(t *testing.T) {
	for route, body := range map[string]string{
		"POST /api/v1/tasks": `{"title":"Never"}`,
		"POST /mcp":          `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"create_task","arguments":{"title":"Never"}}}`,
	} {
		dir := testproject.Copy(t, "product")
		server := newServer(t, dir, Options{})
		expect(t, server, request("GET /api/v1/status", ""), 200, "") // compiles, so that the write gets as far as the lock
		unlock, err := ledger.Locate(server.service.Root(), nil, "").Lock(t.Context(), time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		response := answer(server, request(route, body).WithContext(ctx))
		cancel()
		unlock()
		if strings.Contains(response.Body.String(), "too long") {
			t.Errorf("%s waited for the lock until it timed out", route)
		}
		expect(t, server, request("GET /api/v1/tasks?title=Never", ""), 200, `"tasks":[]`)
	}
}

func TestAFilterInTheBodyOfAGetIsRefused(t *testing.T) {
	server := newServer(t, testproject.Copy(t, "product"), Options{})
	expect(t, server, request("GET /api/v1/tasks", `{"status":"done"}`), 400, "in the query")
	expect(t, server, request("GET /api/v1/tasks", "{}"), 200, `"tasks"`)
}
