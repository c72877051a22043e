package service

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/docugraph/docugraph/internal/testproject"
)

// documentsIn returns every Markdown file of a project, histories included.
func documentsIn(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.HasSuffix(path, ".md") {
			files[path] = contentOf(t, dir, path)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func wantUnchanged(t *testing.T, dir string, before map[string]string) {
	t.Helper()
	if after := documentsIn(t, dir); !maps.Equal(after, before) {
		t.Errorf("the files changed from %q to %q", before, after)
	}
}

func TestAStatusChangeTouchesThatValueAlone(t *testing.T) {
	const text = "---\n# keep\nid:    \"BE-01\"\nodd: {a: 'b'}\nstatus: 'todo'  # why\n---\n# Café\n\nNo final newline"
	for name, save := range map[string]func(string) string{
		"BOM and CRLF":  func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"mixed endings": func(text string) string { return strings.Replace(text, "\n", "\r\n", 3) },
		"Windows-1252":  func(text string) string { return strings.ReplaceAll(text, "é", "\xe9") },
		"UTF-16": func(text string) string {
			return got(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			testproject.Put(t, dir, "BE-01_old-name.md", save(text))
			path := filepath.Join(dir, "BE-01_old-name.md")
			if err := os.Chmod(path, 0o640); err != nil {
				t.Fatal(err)
			}
			s := agentIn(t, dir, "a")
			got(s.finish("BE-01"))
			if have, want := contentOf(t, dir, "BE-01_old-name.md"), save(strings.Replace(text, "todo", "done", 1)); have != want {
				t.Errorf("got %q, want %q", have, want)
			}
			if mode := got(os.Stat(path)).Mode(); mode != 0o640 && runtime.GOOS != "windows" {
				t.Errorf("the mode became %v", mode)
			}
			if again := got(s.Update(UpdateRequest{ID: "BE-01", Status: "closed", Title: "Café"})); len(again.ModifiedFiles) > 0 {
				t.Errorf("an update that changes nothing wrote %q", again.ModifiedFiles)
			}
		})
	}
}

func TestFileNamesAreShortAndSafe(t *testing.T) {
	s := agentIn(t, t.TempDir(), "a")
	for _, c := range [][2]string{
		{"登录", "TASK-01_登录.md"}, {"CON", "TASK-02_con.md"}, {"../x", "TASK-03_x.md"}, {"a/b:c?", "TASK-04_a-b-c.md"}, {"???", "TASK-05.md"},
		{strings.Repeat("word ", 59) + "words", "TASK-06_word-word-word-word-word-word-word-word.md"},
		{strings.Repeat("登", 300), "TASK-07_" + strings.Repeat("登", 13) + ".md"},
	} {
		if created := got(s.CreateTask(CreateTaskRequest{Title: c[0]})); created.Path != "docs/tasks/"+c[1] || created.Title != c[0] {
			t.Errorf("%q became %q in %s", c[0], created.Title, created.Path)
		}
	}
}

func TestNewItemsFollowTheirSiblings(t *testing.T) {
	const backlog = "---\nid: BACK-9\ntitle: A\nstatus: To Do\nassignee: []\n---\n"
	for name, c := range map[string]struct{ archive, parent, id, path, holds string }{
		"after an archived one": {"-- t/BE-07_a.md --\n-- t/archive/BE-08_b.md --\n", "", "BE-09", "t/BE-09_new-one.md", "status: todo"},
		"past 99":               {"-- t/BE-09-a.md --\n-- t/BE-99-b.md --\n", "", "BE-100", "t/BE-100-new-one.md", "# BE-100: New one"},
		"the parent's family": {"-- US-01.md --\n-- a/BE-01.md --\n-- a/BE-02.md --\n-- b/FE-004.md --\n---\nparent: US-01\nstatus: Open\n---\n",
			"US-01", "FE-005", "b/FE-005.md", "status: Open\nparent: US-01"},
		"header lines": {"-- US-01.md --\n-- t/BE-01-a.md --\n# BE-01: A\n\n> **Status:** Ready\n> **Story:** US-01\n",
			"US-01", "BE-02", "t/BE-02-new-one.md", "> **Status:** Ready\n> **Story:** US-01\n"},
		"beside the stories":  {"-- plan/stories/US-01.md --\n", "US-01", "TASK-01", "plan/tasks/TASK-01_new-one.md", "parent: US-01"},
		"the configured home": {"-- .docugraph.yaml --\nwork_dir: ./work/\n", "", "TASK-01", "work/tasks/TASK-01_new-one.md", "## History"},
		"Backlog.md":          {"-- backlog/completed/back-9 - A.md --\n" + backlog, "BACK-9", "BACK-10", "backlog/tasks/back-10 - New-one.md", "parent_task_id: BACK-9"},
		"work orders": {"-- plans/x/plan.md --\n# X\n-- plans/x/task-01-a.md --\n---\nid: 01-a\nstatus: pending\nplan: plan.md\n---\n",
			"plans/x/plan.md", "plans/x/task-02-new-one.md", "plans/x/task-02-new-one.md", "id: \"02-new-one\"\ntitle: \"New one\"\nstatus: pending"},
		"spec-kit": {"-- specs/001-x/spec.md --\n# X\n### User Story 1 - A\n-- specs/001-x/tasks.md --\n## A\n- [ ] T001 [US1] A\n## B\n- [x] T002 B\n",
			"specs/001-x/spec.md#US1", "specs/001-x/tasks.md#T003", "specs/001-x/tasks.md", "A\n- [ ] T003 [US1] New one\n## B"},
		"Kiro": {"-- .kiro/specs/x/tasks.md --\n- [ ] 1. A\n  - [ ] 1.1 B\n- [ ] 2. C\n",
			"tasks.md#1", ".kiro/specs/x/tasks.md#1.2", ".kiro/specs/x/tasks.md", "B\n  - [ ] 1.2 New one\n- [ ] 2."},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Write(t, c.archive)
			s := agentIn(t, dir, "a")
			created := got(s.CreateTask(CreateTaskRequest{Title: "New one", ParentID: c.parent}))
			if text := contentOf(t, dir, created.Path); created.ID != c.id || created.Path != c.path || created.Status != "TODO" || !strings.Contains(text, c.holds) {
				t.Errorf("got %s in %s:\n%s", created.ID, created.Path, text)
			}
			listed := got(s.SelectTasks(SelectRequest{ParentID: c.parent, TitlePattern: "new-one"})).Tasks
			if len(listed) != 1 {
				t.Errorf("under its parent are %+v", listed)
			}
		})
	}
}

func TestNewStoriesAndDecisionsFollowTheirSiblings(t *testing.T) {
	dir := testproject.Write(t, `-- prd.md --
# Product
## Epic 1: First
## Epic 2: Second
-- stories/1.4.story.md --
# Story 1.4: A

## Status

Done
-- adr/0009-old.md --
# Old
`)
	s := agentIn(t, dir, "a")
	story := got(s.CreateStory(CreateStoryRequest{Name: "New", EpicID: "EP-2", Spec: "As a user"}))
	if text := contentOf(t, dir, "stories/2.1.story.md"); story.EpicID != "EP-2" || text != "# Story 2.1: New\n\n## Status\n\nDraft\n\n## Story\n\nAs a user\n" {
		t.Errorf("got %+v in %q", story.ItemSummary, text)
	}
	if epics := got(s.StoryMap(0)).Epics; len(epics) != 2 || epics[1].Title != "Second" || epics[1].Stories[0].ID != "2.1" {
		t.Errorf("got %+v", epics)
	}
	decision := got(s.LogDecision(DecisionRequest{Title: "Use B", Reasoning: "It is smaller.", Category: "Trade off", Affects: []string{"2.1"}}))
	wantSaid(t, decision, "ADR-0010", "adr/0010-use-b.md", "trade-off")
	wantSaid(t, got(s.Bundle(BundleRequest{Target: "2.1"})).Text, "It is smaller.")
}

func TestAnItemThatTheProjectWillNotReadComesWithAWarning(t *testing.T) {
	s := agentIn(t, testproject.Write(t, "-- .docugraph.yaml --\ninclude: [specs]\n-- specs/a.md --\n"), "a")
	wantSaid(t, got(s.CreateTask(CreateTaskRequest{Title: "A"})), "TASK-01", "not in the graph", "work_dir")
}

func TestARetriedCreateGivesTheFirstItem(t *testing.T) {
	dir := t.TempDir()
	s := agentIn(t, dir, "a")
	first := got(s.CreateStory(CreateStoryRequest{Name: "A", ExternalID: "010"}))
	before := documentsIn(t, dir)
	if again := got(s.CreateStory(CreateStoryRequest{Name: "B", ExternalID: "010"})); again.ID != first.ID || again.Name != "A" || !again.Existing {
		t.Errorf("got %+v", again)
	}
	wantUnchanged(t, dir, before)
}

func TestEmptyValuesEraseNothing(t *testing.T) {
	dir := testproject.Write(t, twoTasks)
	s := agentIn(t, dir, "a")
	got(s.Update(UpdateRequest{ID: "BE-02", Priority: "P1", Category: "large"}))
	before := documentsIn(t, dir)
	got(s.Update(UpdateRequest{ID: "BE-02", Title: " ", Description: "\n", DependsOn: []string{""}, AddCriteria: []string{" "}, Clear: []string{}}))
	wantUnchanged(t, dir, before)
	cleared := got(s.Update(UpdateRequest{ID: "BE-02", Clear: []string{"dependsOn", "priority", "category", "description"}}))
	if len(cleared.DependsOn) > 0 || cleared.Priority != "normal" || cleared.Category+cleared.Description != "" {
		t.Errorf("got %+v", cleared)
	}
}

func TestRefusalsChangeNoFile(t *testing.T) {
	dir := testproject.Write(t, twoTasks+`-- BE-03.md --
---
status: todo
depends_on: [BE-06]
---
# BE-03: Conflicted

<<<<<<< HEAD
a
=======
b
>>>>>>> other
-- BE-04.md --
# BE-04: Listed

## Upstream

It needs BE-01.
-- BE-05.md --
---
depends_on: [BE-03]
---
`)
	s, before := agentIn(t, dir, "a"), documentsIn(t, dir)
	wantRefusal(t, failure(s.start("BE-03")), Refused, "BE-03.md:7", "merge")
	wantRefusal(t, failure(s.Update(UpdateRequest{ID: "BE-03", Note: "x"})), Refused, "merge")
	wantRefusal(t, failure(s.Update(UpdateRequest{ID: "BE-04", Title: "New", DependsOn: []string{"BE-02"}})), Refused, "BE-04.md:5", "by hand")
	wantRefusal(t, failure(s.Update(UpdateRequest{ID: "BE-01", DependsOn: []string{"BE-01"}})), Refused, "BE-01 → BE-01")
	wantRefusal(t, failure(s.CreateTask(CreateTaskRequest{Title: "A", DependsOn: []string{"BE-05"}})), Refused, "BE-06 → BE-05 → BE-03 → BE-06")
	wantRefusal(t, failure(s.CreateTask(CreateTaskRequest{Title: "A", Description: "\x00"})), Invalid, "UTF-8")
	wantRefusal(t, failure(s.CreateTask(CreateTaskRequest{Title: "A", Criteria: []string{"(must, by_magic): x"}})), Invalid, "executable")
	wantUnchanged(t, dir, before)
}

func TestSyncKeepsOnlyItsOwnBlock(t *testing.T) {
	dir := testproject.Write(t, twoTasks)
	testproject.Put(t, dir, "CLAUDE.md", "# Mine\r\n")
	s := agentIn(t, dir, "a")
	got(s.SyncContext())
	testproject.Put(t, dir, "CLAUDE.md", contentOf(t, dir, "CLAUDE.md")+"After\r\n")
	got(s.LogDecision(DecisionRequest{Title: "<!-- docugraph:context:end -->", Reasoning: "Why", Category: "product"}))
	got(s.SyncContext())
	text := contentOf(t, dir, "CLAUDE.md")
	if !strings.HasPrefix(text, "# Mine\r\n") || !strings.HasSuffix(text, "-->\r\nAfter\r\n") || strings.Count(text, "Tasks: 2 TODO\r\n") != 1 || !strings.Contains(text, "ADR-01") {
		t.Errorf("got %q", text)
	}
	if again := got(s.SyncContext()); len(again.ModifiedFiles) > 0 {
		t.Errorf("a second run wrote %q", again.ModifiedFiles)
	}
	got(s.finish("BE-01"))
	testproject.Put(t, dir, "CLAUDE.md", "<!-- docugraph:context:begin -->\n")
	before := documentsIn(t, dir)
	wantRefusal(t, failure(s.SyncContext()), Refused, "CLAUDE.md", "markers")
	wantUnchanged(t, dir, before)
}

func TestSyncLeavesALinkALink(t *testing.T) {
	dir := testproject.Write(t, twoTasks+"-- AGENTS.md --\n# Mine\n")
	if err := os.Symlink("AGENTS.md", filepath.Join(dir, "CLAUDE.md")); err != nil {
		t.Skip(err)
	}
	if written := got(agentIn(t, dir, "a").SyncContext()); !slices.Equal(written.ModifiedFiles, []string{"AGENTS.md"}) {
		t.Errorf("it wrote %q", written.ModifiedFiles)
	}
}

func TestImportLosesNothingAndRunsTwice(t *testing.T) {
	dir := testproject.Write(t, `-- .mcp-tasks/tasks.ednl --
{:id 1 :title "Sign in" :type :story :status :open :description "As a member" :category "large"}
{:id 2 :parent-id 1 :title "Fix: it" :type :bug :status :in-progress :design "## Plan\nStatus: done" :category "simple" :meta {"refined" "true"} :relations [{:id 1 :relates-to 3 :as-type :blocked-by} {:id 2 :relates-to 9 :as-type :related}]}
-- .mcp-tasks/complete.ednl --
{:id 3 :parent-id 1 :title "Table" :type :task :status :closed}
`)
	s := agentIn(t, dir, "a")
	wantSaid(t, got(s.ImportMCPTasks("")).Warnings, "task 2 refers to 9")
	bug := got(s.GetItem("TASK-01"))
	want := ItemSummary{ID: "TASK-01", Title: "Fix: it", Status: "IN_PROGRESS", Path: "docs/tasks/TASK-01_fix-it.md", Type: "bug", Priority: "normal", Category: "simple", ParentID: "US-01"}
	if bug.ItemSummary != want || !slices.Equal(bug.DependsOn, []string{"TASK-02"}) || len(bug.WaitingOn) > 0 || got(s.GetStory("US-01")).Spec != "As a member" {
		t.Errorf("got %+v", bug)
	}
	wantSaid(t, contentOf(t, dir, bug.Path), "## Plan", "Status: done", `:meta {"refined" "true"}`, ":relates-to 9 :as-type :related")
	before := documentsIn(t, dir)
	if again := got(s.ImportMCPTasks("")); again.Skipped != 3 {
		t.Errorf("got %+v", again)
	}
	wantUnchanged(t, dir, before)
}

// The sample and its reading are frozen. A later release may add to the reading, and must not
// change or drop any of it.
func TestTheSampleOfFormatVersion1OpensWhole(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/format-1")); err != nil {
		t.Fatal(err)
	}
	s := agentIn(t, dir, "a").asPerson()
	var items []*Item
	for _, listed := range got(s.SelectTasks(SelectRequest{Status: "any", Limit: 100})).Tasks {
		items = append(items, got(s.GetItem(listed.ID)))
	}
	reading := got(json.Marshal(map[string]any{"items": items, "blockers": got(s.Blockers(true)).Blockers, "decisions": got(s.Decisions()).Decisions}))
	var have, want any
	if json.Unmarshal(reading, &have) != nil || json.Unmarshal([]byte(contentOf(t, "testdata", "format-1.json")), &want) != nil || !includes(have, want) {
		t.Errorf("it reads as %s", reading)
	}
	if faults := got(s.view()).graph.Diagnostics(); len(faults) > 0 {
		t.Errorf("got %+v", faults)
	}
	wantRefusal(t, failure(s.start("BE-03")), Refused, "🛑 Development of Old idea was cancelled.")
	if synced := got(s.SyncContext()); strings.Count(contentOf(t, dir, "AGENTS.md"), "context:begin") != 1 {
		t.Errorf("its block was not found: %+v", synced)
	}
}

// includes reports whether two JSON values are equal, but for keys that only the first has.
func includes(have, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, _ := have.(map[string]any)
		return !slices.ContainsFunc(slices.Collect(maps.Keys(want)), func(key string) bool { return !includes(object[key], want[key]) })
	case []any:
		list, _ := have.([]any)
		return slices.EqualFunc(list, want, includes)
	}
	return reflect.DeepEqual(have, want)
}
