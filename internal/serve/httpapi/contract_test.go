package httpapi

import (
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/testproject"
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
	if c.contract, err = openapi3.NewLoader().LoadFromData(contract); err != nil {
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
	c.send("POST"+api+"mcp/task-context", `{"taskId":"BE-01","maxDepth":-1}`, 400, "at least 1")
	c.send("POST"+api+"mcp/task-context", `{"taskId":"BE-01","maxDepth":"five"}`, 400, "maxDepth must be a whole number")
	c.send("POST"+api+"mcp/task-context", `{"taskId":"BE-01","tier":"pro"}`, 400, `unknown argument \"tier\"`)
	c.send("POST"+api+"stories", `{"names":"x"}`, 400, "nearest first: name")
	c.send("POST"+api+"stories", `{"name":"x",}`, 400, "not valid JSON")
	c.send("POST"+api+"stories", `["x"]`, 400, "must be a JSON object")
	c.send("POST"+api+"tasks", `{"title":"x","workspace_mode":""}`, 400, "inherit_parent or new_workspace")
	c.send("POST"+api+"tasks", `{"title":"x","workspace_mode":" new_workspace"}`, 400, "new_workspace")
	c.send("PATCH"+api+"tasks/BE-01", `{"task_id":"BE-02"}`, 400, "unknown argument")
	c.send("POST"+api+"tasks/BE-01/results", `{"results":[{"id":"AC-1"}]}`, 400, "criterion_id, detail, status")
	c.send("GET"+api+"tasks?limit=many", "", 400, "limit must be a whole number")

	served := append(slices.Collect(maps.Keys(routes())), "GET /healthz")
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
// same types. A field must be added to it, and cannot leave it.
func TestTheContractHasExactlyTheFieldsOfEachAnswer(t *testing.T) {
	answers := map[string]any{
		"Bundle": bundle.Bundle{}, "Hits": service.SearchResult{}, "Impact": service.Impact{}, "Findings": service.Report{},
		"WorkContext": service.WorkContext{}, "Status": service.ProjectStatus{},
		"Stories": service.StoryList{}, "Tasks": service.TaskList{},
		"Item": service.Item{}, "Changed": service.ItemResult{}, "Existing": service.ItemResult{},
		"Blocker": service.BlockerResult{}, "Blockers": service.BlockerList{},
		"Decision": service.DecisionResult{}, "Decisions": service.DecisionList{},
		"NotFound": service.Failure{}, "Refused": service.Failure{}, "Failure": service.Failure{},
	}
	for name, response := range newConformance(t, t.TempDir()).contract.Components.Responses {
		if answers[name] == nil {
			t.Fatalf("the answer %s needs its type here", name)
		}
		compareFields(t, name, reflect.TypeOf(answers[name]), response.Value.Content.Get("application/json").Schema.Value)
	}
}

func compareFields(t *testing.T, where string, goType reflect.Type, schema *openapi3.Schema) {
	t.Helper()
	switch goType.Kind() {
	case reflect.Pointer:
		compareFields(t, where, goType.Elem(), schema)
	case reflect.Slice:
		compareFields(t, where+"[]", goType.Elem(), schema.Items.Value)
	case reflect.Struct:
		declared := propertiesOf(schema)
		for key, fieldType := range jsonFields(goType) {
			if property := declared[key]; property == nil {
				t.Errorf("openapi.yaml lacks %s.%s", where, key)
			} else {
				compareFields(t, where+"."+key, fieldType, property.Value)
			}
			delete(declared, key)
		}
		for key := range declared {
			t.Errorf("openapi.yaml promises %s.%s, which %s lacks", where, key, goType)
		}
	}
}

func jsonFields(structure reflect.Type) map[string]reflect.Type {
	found := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(structure) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" && !field.Anonymous {
			key = field.Name
		}
		if field.IsExported() && key != "" && key != "-" {
			found[key] = field.Type
		}
	}
	return found
}

func propertiesOf(schema *openapi3.Schema) openapi3.Schemas {
	all := openapi3.Schemas{}
	maps.Copy(all, schema.Properties)
	for _, part := range schema.AllOf {
		maps.Copy(all, propertiesOf(part.Value))
	}
	return all
}

// A route names all that it takes when it is sent something else.
func TestTheContractHasExactlyTheArgumentsOfEachRoute(t *testing.T) {
	c := newConformance(t, t.TempDir())
	for route := range routes() {
		method, path, _ := strings.Cut(route, " ")
		declared := c.contract.Paths.Value(path).GetOperation(method)
		var want []string
		for _, parameter := range declared.Parameters {
			want = append(want, parameter.Value.Name)
		}
		if body := declared.RequestBody; body != nil {
			want = slices.Collect(maps.Keys(body.Value.Content.Get("application/json").Schema.Value.Properties))
		}
		probe := strings.Replace(route, "{id}", "BE-01", 1)
		if method == http.MethodGet {
			probe += "?unheard=1"
		}
		var refusal service.Failure
		_ = json.Unmarshal(expect(t, c.server, request(probe, `{"unheard":1}`), 400, "this route takes").Body.Bytes(), &refusal)
		_, listed, _ := strings.Cut(refusal.Error.Message, "nearest first: ")
		got := strings.Fields(strings.ReplaceAll(listed, ",", ""))
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Errorf("%s takes %q, and openapi.yaml says %q", route, got, want)
		}
	}
}
