package mcpserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/testproject"
)

var readers = []string{"get_context", "get_impact", "get_node", "get_status", "get_story", "get_task_context", "list_stories", "search", "select_tasks", "validate"}

func TestOnlyTheChosenToolsAreListedOrCallable(t *testing.T) {
	dir := testproject.Copy(t, "product")
	for _, c := range []struct {
		options        Options
		listed         []string
		withheld, says string
	}{
		{Options{Toolsets: []string{"context"}}, []string{"get_impact", "get_node", "get_task_context", "search", "validate"}, "get_status", "--toolsets"},
		{Options{Toolsets: []string{" Review"}}, []string{"accept_story", "accept_task", "cancel_task", "reject_task"}, "add-task", "work toolset"},
		{Options{ReadOnly: true}, readers, "submit_task", "--read-only"},
	} {
		client := connect(t, dir, c.options)
		if got := client.listed(); !slices.Equal(got, c.listed) {
			t.Errorf("%+v lists %q", c.options, got)
		}
		wantAll(t, client.refusal(c.withheld, `{"title":"More"}`), c.says)
		if greeting := client.InitializeResult(); greeting.Capabilities.Prompts != nil || strings.Contains(greeting.Instructions, "mark_done") {
			t.Errorf("%+v speaks of writing: %+v", c.options, greeting)
		}
	}
}

func TestOtherNamesOfAToolWorkUnlisted(t *testing.T) {
	c := connect(t, testproject.Copy(t, "product"), Options{})
	for _, call := range [][3]string{
		{"add-task", `{"title":"One"}`, `"title":"One"`},
		{"submit_task", `{"title":"Two","parent-id":"US-01"}`, `"parent_id":"US-01"`},
		{"select-tasks", `{"title-pattern":"^Two$","unique":"true"}`, `"count":1`},
		{"start_story", `{"storyId":"BE-01"}`, `"status":"IN_PROGRESS"`},
		{"complete_story", `{"task_id":"BE-01","force":"true","reason":"A trial."}`, `"status":"DONE"`},
		{"getTaskContext", `{"id":"BE-01"}`, "Context for BE-01"},
	} {
		if wantAll(t, c.call(call[0], call[1]), call[2]); slices.Contains(c.listed(), call[0]) {
			t.Errorf("%s is listed", call[0])
		}
	}
	_, err := c.CallTool(t.Context(), &sdk.CallToolParams{Name: "create_tsak"})
	wantInvalidParams(t, err, "nearest first: create_task")
}

func wantInvalidParams(t *testing.T, err error, parts ...string) {
	t.Helper()
	if failure := (*jsonrpc.Error)(nil); !errors.As(err, &failure) || failure.Code != jsonrpc.CodeInvalidParams {
		t.Fatalf("got %v; want invalid params", err)
	}
	wantAll(t, err.Error(), parts...)
}

func TestAnUnknownArgumentStopsAWriteButNotARead(t *testing.T) {
	c := connect(t, testproject.Copy(t, "product"), Options{})
	wantAll(t, c.refusal("create_task", `{"title":"Lost","descriptions":"Text."}`), "nothing was written", "did you mean description?")
	wantAll(t, strings.Join(c.texts("select_tasks", `{"title_pattern":"Lost","sessionId":"7"}`, false), "\n"), `"tasks":[]`, `Ignored: There is no argument "sessionId"`)
}

func TestAnEmptyProjectSaysHowToSetTheRootAndCanBeStarted(t *testing.T) {
	dir := t.TempDir()
	c := connect(t, dir, Options{})
	for _, tool := range []string{"get_status", "get_context", "list_stories", "select_tasks"} {
		wantAll(t, strings.Join(c.texts(tool, `{}`, false), "\n"), "no documents found", "--root")
	}
	wantAll(t, strings.Join(c.texts("mark_done", `{"story_id":"US-01"}`, true), "\n"), "no documents found", "--root")
	if created, err := os.ReadDir(dir); len(created) > 0 || err != nil {
		t.Errorf("the folder holds %v, %v", created, err)
	}

	wantAll(t, c.call("create_story", `{"name":"First","acceptance_criteria":[{"text":"It runs.","level":"should","command":"make"}]}`),
		`"text":"It runs.","level":"should","method":"executable","command":"make"`)
	if texts := c.texts("list_stories", `{}`, false); len(texts) != 1 || !strings.Contains(texts[0], `"First"`) {
		t.Errorf("got %q", texts)
	}
}

func TestARefusalToFinishGivesTheBlockingListAsJSON(t *testing.T) {
	texts := connect(t, testproject.Copy(t, "product"), Options{}).texts("complete_task", `{"task_id":"BE-01"}`, true)
	var gate service.GateError
	if err := json.Unmarshal([]byte(texts[len(texts)-1]), &gate); err != nil || len(gate.Blocking) != 2 {
		t.Errorf("got %q, %v", texts, err)
	}
}

func TestNoResultIsOversized(t *testing.T) {
	const stories = 500
	dir := t.TempDir()
	big := strings.Repeat("## Part\n\n"+strings.Repeat("Members keep their diagrams private. ", 40)+"\n\n", 110)
	testproject.Put(t, dir, "docs/SPEC-01.md", "---\nid: SPEC-01\ntype: spec\n---\n# Large\n\n"+big)
	testproject.Put(t, dir, "docs/ZZ.md", "---\nid: US-999\nstatus: todo\ndepends_on: [SPEC-01, SPEC-77]\n---\n# Large too\n\n"+strings.ReplaceAll(big, "## ", ""))
	for i := 1; i < stories; i++ {
		testproject.Put(t, dir, fmt.Sprintf("docs/US-%d.md", i),
			fmt.Sprintf("---\nid: US-%d\ntitle: %s\nstatus: soonish\ndepends_on: [SPEC-01]\n---\nText.\n", i, strings.Repeat("Private diagrams ", 25)))
	}
	c := connect(t, dir, Options{})
	for _, call := range [][3]string{
		{"get_task_context", `{"taskId":"US-1"}`, "docs/SPEC-01.md"},
		{"get_node", `{"id":"SPEC-01"}`, "docs/SPEC-01.md"},
		{"get_impact", `{"id":"SPEC-01"}`, `"total":500`},
		{"search", `{"query":"diagrams","limit":100}`, `"truncated"`},
		{"validate", `{}`, "SPEC-77"},
		{"get_story", `{"story_id":"US-999"}`, `"truncated"`},
		{"update_task", `{"task_id":"US-999","priority":"high"}`, `"modified_files":["docs/ZZ.md"`},
		{"select_tasks", `{"limit":1000}`, `"limited":true`},
		{"get_status", `{}`, `"counts"`},
		{"get_context", `{}`, `"related_stories"`},
	} {
		got := c.call(call[0], call[1])
		if wantAll(t, got, call[2]); len(got) > mostBytes || got[0] == '{' && !json.Valid([]byte(got)) {
			t.Errorf("%s gave %d bytes, or broken JSON", call[0], len(got))
		}
	}
	if got := c.refusal("get_node", fmt.Sprintf(`{"id":%q}`, strings.Repeat("x", 2*mostBytes))); len(got) > mostBytes {
		t.Errorf("an error took %d bytes", len(got))
	}

	seen := map[string]bool{}
	for offset := 0; offset < stories; {
		var page service.StoryList
		got := c.call("list_stories", fmt.Sprintf(`{"limit":1000,"offset":%d}`, offset))
		if err := json.Unmarshal([]byte(got), &page); err != nil || len(got) > mostBytes || page.Metadata.Count != len(page.Stories) || len(page.Stories) == 0 {
			t.Fatalf("at %d: %d bytes, %+v, %v", offset, len(got), page.Metadata, err)
		}
		for _, story := range page.Stories {
			seen[story.ID] = true
		}
		offset += page.Metadata.Count
	}
	if len(seen) != stories {
		t.Errorf("paging gave %d stories", len(seen))
	}
}

func TestEachHTTPCallerHasItsOwnRoleTierAndName(t *testing.T) {
	callers := map[string]service.Caller{
		"/guest":    {Role: service.RoleRead, Tier: "free"},
		"/worker":   {Role: service.RoleWork, Name: "night shift", Person: true},
		"/reviewer": {},
	}
	server := httptest.NewServer(serverOf(t, testproject.Copy(t, "product"), Options{}).Handler(func(r *http.Request) service.Caller { return callers[r.URL.Path] }))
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

func TestResourcesMatchTheTools(t *testing.T) {
	c := connect(t, testproject.Copy(t, "product"), Options{})
	read := func(uri string) string {
		result, err := c.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: uri})
		if err != nil || result.Contents[0].URI != uri {
			t.Fatalf("%s: %v, %v", uri, result, err)
		}
		return result.Contents[0].Text
	}
	for uri, want := range map[string]string{
		"docugraph://project/status":                        c.call("get_status", `{}`),
		"docugraph://node/be-01":                            c.call("get_node", `{"id":"BE-01"}`),
		"docugraph://node/table:users":                      c.call("get_node", `{"id":"table:users"}`),
		"docugraph://node/POST%20%2Fauth%2Flogin":           c.call("get_node", `{"id":"operationId:loginUser"}`),
		"docugraph://node/docs%2F00_VISION.md%23principles": c.call("get_node", `{"id":"docs/00_VISION.md#principles"}`),
		"docugraph://node/docs/00_VISION.md#principles":     c.call("get_node", `{"id":"docs/00_VISION.md#principles"}`),
	} {
		if got := read(uri); got != want {
			t.Errorf("%s gave:\n%s\nwant:\n%s", uri, got, want)
		}
	}
	wantAll(t, read("docugraph://project/storymap"), `"id":"US-01"`, `"id":"US-03"`, `"tasks_done":1`)
	_, err := c.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "docugraph://node/BE-99"})
	wantInvalidParams(t, err, "BE-01")
}

func TestPromptsNameTheStoryAndItsCategories(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, ".docugraph.yaml", "categories:\n  simple: Ask the night shift first.\n")
	c := connect(t, dir, Options{})
	for name, want := range map[string][]string{
		"refine-task":        {"`US-01`", "approve", "update_task"},
		"create-story-tasks": {"`US-01`", "approve", "create_task", "## clarify-task"},
		"execute-story-task": {"`US-01`", "get_task_context", "complete_task", "## simple\n\nAsk the night shift first.", "## large"},
	} {
		result, err := c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: name, Arguments: map[string]string{"story-name": "sign-in-with"}})
		if err != nil {
			t.Fatal(err)
		}
		wantAll(t, result.Messages[0].Content.(*sdk.TextContent).Text, want...)
		_, err = c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: name})
		wantInvalidParams(t, err, "story-name is required")
		_, err = c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: name, Arguments: map[string]string{"story_name": "teleport"}})
		wantInvalidParams(t, err, "teleport")
	}
	offered, err := c.Complete(t.Context(), &sdk.CompleteParams{
		Ref: &sdk.CompleteReference{Type: "ref/prompt", Name: "refine-task"}, Argument: sdk.CompleteParamsArgument{Name: "story-name", Value: "sign-in"},
	})
	if err != nil || !slices.Equal(offered.Completion.Values, []string{"US-01"}) {
		t.Errorf("completion gave %+v, %v", offered, err)
	}
}
