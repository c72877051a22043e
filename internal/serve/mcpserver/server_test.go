package mcpserver

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/testproject"
)

var readers = []string{"find_context", "get_context", "get_impact", "get_node", "get_status", "get_story", "get_task_context", "list_stories", "search", "select_tasks", "validate"}

func TestOnlyTheChosenToolsAreListedOrCallable(t *testing.T) {
	dir := testproject.Copy(t, "product")
	for _, c := range []struct {
		options        Options
		listed         []string
		withheld, says string
	}{
		{Options{Toolsets: []string{"context"}}, []string{"find_context", "get_impact", "get_node", "get_task_context", "search", "validate"}, "get_status", "--toolsets"},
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
		wantAll(t, c.call(call[0], call[1]), call[2])
		if slices.Contains(c.listed(), call[0]) {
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

func TestValuesOfTheWrongTypeReachTheToolAsMeant(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "docs/tasks/13.md", "---\nid: 13\ntype: task\nstatus: todo\n---\n# Numbered\n")
	c := connect(t, dir, Options{})
	if got := c.call("get_task_context", `{"task_id":"BE-01","maxDepth":"1"}`); got != c.call("get_task_context", `{"taskId":"BE-01","maxDepth":1}`) {
		t.Errorf("got %s", got)
	}
	wantAll(t, c.call("get_task_context", `{"taskId":13,"maxDepth":"5"}`), "# Numbered")
	wantAll(t, c.refusal("mark_done", `{"story_id":"BE-01","force":"false","reason":"None."}`), "AC-1")
	wantAll(t, c.refusal("get_task_context", `{"taskId":"BE-01","maxDepth":"five"}`), "maxDepth must be a positive whole number")
	wantAll(t, c.call("report_criteria", `{"id":"BE-01","results":[{"id":"AC-2","status":"pass","evidence":"Saw 429."}]}`), `"text":"Saw 429."`)
}

func TestEmptyValuesEraseAndFilterNothing(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "docs/tasks/BE-09.md", "---\nstatus: todo\nparent: US-01\ndepends_on: [BE-03]\n---\n# BE-09: Audit\n\nLog it.\n")
	c := connect(t, dir, Options{})
	wantAll(t, c.call("update_task", `{"task_id":"BE-09","title":"","depends_on":[],"parent_id":0,"description":null,"priority":"low"}`),
		`"title":"Audit"`, `"depends_on":["BE-03"]`, `"parent_id":"US-01"`, `"description":"Log it."`, `"priority":"low"`)
	for _, list := range []string{"list_stories", "select_tasks"} {
		if got, want := c.call(list, `{"status":"","limit":0}`), c.call(list, `{}`); got != want {
			t.Errorf("%s gave %s; want %s", list, got, want)
		}
	}
	wantAll(t, c.call("update_task", `{"task_id":"BE-09","clear":["depends_on"]}`), `"depends_on":[]`)
}

func TestADependencyOnAStoryCanBeRemoved(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "docs/tasks/BE-09.md", "---\nstatus: todo\ndepends_on: [US-02, BE-03]\n---\n# BE-09: Audit\n")
	c := connect(t, dir, Options{})
	c.call("update_task", `{"task_id":"BE-09","remove_depends_on":"US-02"}`)
	wantAll(t, c.call("get_node", `{"id":"BE-09"}`), "depends_on: [BE-03]")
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
