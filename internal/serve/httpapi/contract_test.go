package httpapi

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/arg"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
)

// A conformance holds requests and their answers to openapi.yaml.
type conformance struct {
	*testing.T
	server    *Server
	contract  *openapi3.T
	router    *http.ServeMux
	succeeded map[string]bool // by route
}

func newConformance(t *testing.T, dir string) *conformance {
	c := &conformance{T: t, server: newServer(t, dir, Options{}), router: http.NewServeMux(), succeeded: map[string]bool{}}
	var err error
	if c.contract, err = openapi3.NewLoader().LoadFromData(contract()); err != nil {
		t.Fatal(err)
	}
	if err := c.contract.Validate(t.Context()); err != nil {
		t.Fatal(err)
	}
	for path, item := range c.contract.Paths.Map() {
		for method := range item.Operations() {
			c.router.Handle(method+" "+path, http.NotFoundHandler())
			c.succeeded[method+" "+path] = false
		}
	}
	return c
}

// send checks one exchange. The contract must admit the request unless the server calls it invalid.
func (c *conformance) send(route, body string, status int, holds string, headers ...string) {
	c.Helper()
	response := expect(c.T, c.server, request(route, body, headers...), status, holds)
	r := request(route, body, headers...)
	_, declared := c.router.Handler(r)
	_, path, _ := strings.Cut(declared, " ")
	item := c.contract.Paths.Value(path)
	if item == nil {
		c.Fatalf("the contract has no %s", route)
	}
	input := &openapi3filter.RequestValidationInput{
		Request: r, PathParams: map[string]string{"id": "any"},
		Route:   &routers.Route{Spec: c.contract, Path: path, PathItem: item, Method: r.Method, Operation: item.GetOperation(r.Method)},
		Options: &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc},
	}
	if err := openapi3filter.ValidateRequest(c.Context(), input); (err != nil) != (status == http.StatusBadRequest) {
		c.Errorf("%s %s got %d, and the contract says: %v", route, body, status, err)
	}
	isJSON := response.Header().Get("Content-Type") == "application/json"
	output := &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: response.Code, Header: response.Header(),
		Options: &openapi3filter.Options{IncludeResponseStatus: true, ExcludeResponseBody: !isJSON},
	}
	if err := openapi3filter.ValidateResponse(c.Context(), output.SetBodyBytes(response.Body.Bytes())); err != nil {
		c.Errorf("the answer to %s: %.600v", route, err)
	}
	if response.Code < http.StatusBadRequest {
		c.succeeded[declared] = true
		media := input.Route.Operation.Responses.Status(response.Code).Value.Content.Get(response.Header().Get("Content-Type"))
		if media == nil {
			c.Errorf("%s answers an undeclared %s", route, response.Header().Get("Content-Type"))
		}
	}
}

func TestEveryRouteKeepsToTheContract(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "docs/tasks/BE-09_dangling.md", "---\ndepends_on: [IX-10]\n---\n# BE-09: Dangling\n")
	c := newConformance(t, dir)
	const api = " /api/v1/"
	c.send("GET /healthz", "", 200, "ok")
	c.send("POST"+api+"mcp/task-context", `{"taskId":"BE-01"}`, 200, "# Context for BE-01")
	c.send("POST"+api+"mcp/task-context", `{"taskId":"be-01","maxDepth":1,"maxTokens":2000,"exclude":["US-01"]}`, 200, `"max_tokens":2000`, "Accept: application/json")
	c.send("POST"+api+"mcp/find-context", `{"query":"lock an account after failed sign-ins"}`, 200, "BE-01")
	c.send("POST"+api+"mcp/task-context", `{"taskId":"BE-04"}`, 404, `"valid_ids":["BE-0`)
	c.send("GET"+api+"nodes/docs%2Finteractions%2FIX-01_sign-in.md%23states?maxTokens=500", "", 200, "## States")
	c.send("GET"+api+"nodes/POST%20%2Fauth%2Flogin", "", 200, "loginUser")
	c.send("GET"+api+"nodes/table:users/impact?limit=3", "", 200, "BE-01")
	c.send("GET"+api+"search?query=password&kind=task&limit=2", "", 200, "excerpt")
	c.send("GET"+api+"context?story_id=US-01", "", 200, "table:users")
	c.send("GET"+api+"findings?path=docs/tasks", "", 200, "IX-10")

	c.send("POST"+api+"stories", `{"name":"Export","spec":"As a PNG.","acceptance_criteria":["It opens."],"priority":"high","project_id":"p","external_id":"x1"}`, 201, `"id":"US-04"`)
	c.send("POST"+api+"stories", `{"name":"Export","external_id":"x1"}`, 200, `"existing":true`)
	c.send("POST"+api+"tasks", `{"title":"Render","description":"Draw it.","category":"simple","acceptance_criteria":["It opens."],"depends_on":["BE-03"],"external_id":"x2"}`, 201, `"TODO"`)
	var made struct{ ID string }
	if err := json.Unmarshal(answer(c.server, request("POST"+api+"tasks", `{"title":"Render","external_id":"x2"}`)).Body.Bytes(), &made); err != nil {
		t.Fatal(err)
	}
	for _, item := range []string{api + "stories/US-04", api + "tasks/" + made.ID} {
		c.send("PATCH"+item, `{"priority":"low","note":"Mind the margins."}`, 200, `"priority":"low"`)
		c.send("POST"+item+"/start", "", 200, `"status":"IN_PROGRESS"`)
		c.send("POST"+item+"/blockers", `{"summary":"No size","attempting":"a","failing":"b","decision_needed":"How large?"}`, 201, `"item_status":"BLOCKED"`)
		c.send("GET"+api+"blockers", "", 200, "How large?")
		c.send("GET"+api+"status", "", 200, "How large?")
		c.send("POST"+api+"blockers/"+item[strings.LastIndex(item, "/")+1:]+"/answer", `{"answer":"A4"}`, 200, `"answered"`)
		c.send("POST"+item+"/cancel", `{"comment":"Later"}`, 200, `"status":"CANCELLED"`)
		c.send("POST"+item+"/resume", "", 200, "modified_files")
		c.send("POST"+item+"/accept", "", 409, "REVIEW_READY")
		c.send("POST"+item+"/start", "", 200, `"status":"IN_PROGRESS"`)
		c.send("POST"+item+"/done", "", 409, `"blocking":[{"id":"AC-1"`)
		c.send("POST"+item+"/results", `{"results":[{"criterion_id":"AC-1","status":"pass","detail":"Seen"}]}`, 200, `"status":"pass"`)
		c.send("POST"+item+"/done", `{"comment":"Whole"}`, 200, "modified_files")
		c.send("GET"+item, "", 200, "Seen")
	}
	c.send("POST"+api+"stories/US-04/reject", `{"comment":"Blurred"}`, 200, `"status":"TODO"`)
	c.send("POST"+api+"stories/US-04/start", "", 200, "")
	c.send("POST"+api+"stories/US-04/done", `{"force":true,"reason":"Good enough"}`, 200, `"status":"REVIEW_READY"`)
	c.send("POST"+api+"stories/US-04/accept", "", 200, `"status":"DONE"`)
	c.send("POST"+api+"stories/US-40/accept", "", 404, `"not_found"`)
	c.send("POST"+api+"tasks/FE-02/reject", `{"comment":"Slow"}`, 200, `"status":"TODO"`)
	testproject.Put(t, dir, "docs/tasks/FE-09_reviewed.md", "---\nstatus: review\n---\n# FE-09: Reviewed\n")
	c.send("POST"+api+"tasks/FE-09/accept", "", 200, `"status":"DONE"`)
	c.send("POST"+api+"tasks/complete", `{"task_id":"BE-09","completion_comment":"Trivial"}`, 200, `"status":"DONE"`)
	c.send("GET"+api+"stories?status=done&limit=1&offset=0", "", 200, "US-04")
	c.send("GET"+api+"tasks?ready=true&limit=1&status=", "", 200, "BE-01")
	c.send("GET"+api+"tasks?ready=true&parent_id=US-03&title_pattern=webhook", "", 200, `"tasks":[]`)
	c.send("GET"+api+"blockers?all=true", "", 200, "A4")
	c.send("POST"+api+"decisions", `{"title":"Use PNG","reasoning":"All read it.","category":"technical","affects":["US-04"]}`, 201, "Use PNG")
	c.send("GET"+api+"decisions", "", 200, "ADR-01")

	// What the contract forbids, the server refuses.
	c.send("POST"+api+"mcp/task-context", `{}`, 400, "taskId is required")
	c.send("POST"+api+"mcp/task-context", `{"taskId":"BE-01","maxDepth":-1}`, 400, "positive whole number")
	c.send("POST"+api+"mcp/task-context", `{"taskId":"BE-01","maxDepth":"five"}`, 400, "maxDepth must be a positive whole number")
	c.send("POST"+api+"mcp/task-context", `{"taskId":"BE-01","tier":"pro"}`, 400, `no argument \"tier\"`)
	c.send("POST"+api+"stories", `{"names":"x"}`, 400, "did you mean name?")
	c.send("POST"+api+"stories", `{"name":"x",}`, 400, "not valid JSON")
	c.send("POST"+api+"stories", `["x"]`, 400, "expected a JSON object")
	c.send("POST"+api+"tasks", `{"title":"x","workspace_mode":""}`, 400, "inherit_parent or new_workspace")
	c.send("POST"+api+"tasks", `{"title":"x","workspace_mode":" new_workspace"}`, 400, "new_workspace")
	c.send("PATCH"+api+"tasks/BE-01", `{"task_id":"BE-02"}`, 400, "no argument")
	c.send("POST"+api+"tasks/BE-01/results", `{"results":[{"id":"AC-1"}]}`, 400, "status is required")
	c.send("GET"+api+"tasks?limit=many", "", 400, "limit must be a positive whole number")

	served := []string{"GET /healthz"}
	for _, r := range routes() {
		served = append(served, r.pattern())
	}
	for _, route := range served {
		if !c.succeeded[route] {
			t.Errorf("%s is not in the contract, or never succeeded", route)
		}
	}
	if len(served) != len(c.succeeded) {
		t.Errorf("%d routes are served, and the contract has %d", len(served), len(c.succeeded))
	}
}

// The contract is the released list of JSON fields, for MCP and the command line too, which send the
// same types. So each change must be seen in review.
func TestTheContractIsAsCommitted(t *testing.T) {
	testproject.Snapshot(t, "internal/serve/httpapi/openapi.yaml", string(contract()))
}

func TestTheManualListsEveryRoute(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testproject.Module(), "docs/server.md"))
	if err != nil {
		t.Fatal(err)
	}
	table := "| Route under `/api/v1` | Role | Does |\n|---|---|---|\n"
	for _, operation := range service.Operations {
		if operation.Route != "" {
			job, _, _ := strings.Cut(operation.Description, ". ")
			table += fmt.Sprintf("| `%s` | %s | %s |\n", operation.Route, operation.Role, strings.TrimSuffix(job, "."))
		}
	}
	old := regexp.MustCompile(`\| Route under .*\n(\|.*\n)+`).Find(page)
	testproject.Snapshot(t, "docs/server.md", strings.Replace(string(page), string(old), table, 1))
}

func TestEveryRouteChecksTheRoleOfItsRow(t *testing.T) {
	server := guardedServer(t, Options{})
	holders := map[work.Role]string{work.RoleWork: "reader", work.RoleReview: "worker"} // each one role too low
	for _, r := range routes() {
		if (r.Effect == service.Reads) != (r.Role == work.RoleRead) || r.Effect != service.Reads && r.method == http.MethodGet {
			t.Errorf("%s has the effect %d and the role %q", r.pattern(), r.Effect, r.Role)
		}
		if r.Role != work.RoleRead {
			body, _ := json.Marshal(requiredOf(r.params))
			expect(t, server, request(strings.Replace(r.pattern(), "{id}", "BE-01", 1), string(body), as(holders[r.Role])), 403, "needs the "+string(r.Role))
		}
	}
}

func requiredOf(params arg.Params) map[string]any {
	sample := map[string]any{}
	for _, p := range params {
		if p.Kind == arg.Records {
			sample[p.Name] = requiredOf(p.Fields)
		} else if p.Required {
			sample[p.Name] = "1"
		}
	}
	return sample
}
