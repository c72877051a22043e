package mcpserver

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func TestARefusalToFinishGivesTheBlockingListAsJSON(t *testing.T) {
	texts := connect(t, testproject.Copy(t, "product"), Options{}).texts("complete_task", `{"task_id":"BE-01"}`, true)
	var gate workflow.GateError
	if err := json.Unmarshal([]byte(texts[len(texts)-1]), &gate); err != nil || len(gate.Blocking) != 2 {
		t.Errorf("got %q, %v", texts, err)
	}
}

func TestAWriteLeadsWithItsWarningsAndDoesNotGrowWithHistory(t *testing.T) {
	c := connect(t, testproject.Copy(t, "product"), Options{})
	if got := c.call("mark_in_progress", `{"story_id":"BE-02"}`); !strings.HasPrefix(got, `{"warnings":["`) {
		t.Errorf("starting before a dependency is done gave %s", got)
	}
	const notes = recentEvents + 2
	var written, whole work.Item
	for i := 1; i <= notes; i++ {
		got := c.call("update_task", fmt.Sprintf(`{"task_id":"US-01","note":"Note %d"}`, i))
		if err := json.Unmarshal([]byte(got), &written); err != nil {
			t.Fatal(err)
		}
	}
	if err := json.Unmarshal([]byte(c.call("get_story", `{"story_id":"US-01"}`)), &whole); err != nil || len(whole.History) != notes {
		t.Fatalf("the story has the history %+v, %v", whole.History, err)
	}
	whole.History = whole.History[notes-recentEvents:]
	if !reflect.DeepEqual(written, whole) {
		t.Errorf("the write gave %+v, want %+v", written, whole)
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
		wantAll(t, got, call[2])
		if len(got) > maxResultBytes || got[0] == '{' && !json.Valid([]byte(got)) {
			t.Errorf("%s gave %d bytes, or broken JSON", call[0], len(got))
		}
	}
	if got := c.refusal("get_node", fmt.Sprintf(`{"id":%q}`, strings.Repeat("x", 2*maxResultBytes))); len(got) > maxResultBytes {
		t.Errorf("an error took %d bytes", len(got))
	}

	seen := map[string]bool{}
	for offset := 0; offset < stories; {
		var page query.StoryList
		got := c.call("list_stories", fmt.Sprintf(`{"limit":1000,"offset":%d}`, offset))
		if err := json.Unmarshal([]byte(got), &page); err != nil || len(got) > maxResultBytes || page.Metadata.Count != len(page.Stories) || len(page.Stories) == 0 {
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

func TestALongBlockingListIsShortenedAndNotDropped(t *testing.T) {
	dir := t.TempDir()
	criterion := "- [ ] " + strings.Repeat("It holds. ", 40) + "\n"
	testproject.Put(t, dir, "BE-01.md", "---\nstatus: todo\n---\n## Acceptance Criteria\n"+strings.Repeat(criterion, 150))
	texts := connect(t, dir, Options{}).texts("mark_done", `{"story_id":"BE-01"}`, true)
	if len(texts) != 2 || len(texts[0])+len(texts[1]) > maxResultBytes {
		t.Fatalf("got %d texts, of %d bytes", len(texts), len(strings.Join(texts, "")))
	}
	wantAll(t, texts[1], `{"id":"BE-01","blocking":[{`, "of 150 items")
}

func TestAnIgnoredArgumentIsNamedEvenAfterALongAnswer(t *testing.T) {
	dir := t.TempDir()
	testproject.Put(t, dir, "BE-01.md", "# BE-01: Long\n\n"+strings.Repeat("Some words.\n\n", 4000))
	texts := connect(t, dir, Options{}).texts("get_task_context", `{"taskId":"BE-01","maxTokens":20000,"maxDepht":1}`, false)
	if len(texts) != 2 || len(texts[0]) < maxResultBytes {
		t.Fatalf("got %d texts, the first of %d bytes", len(texts), len(texts[0]))
	}
	wantAll(t, texts[1], "did you mean maxDepth?")
}
