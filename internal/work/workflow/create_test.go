package workflow_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func TestFileNamesAreShortAndSafe(t *testing.T) {
	s := agentIn(t, t.TempDir(), "a")
	for _, c := range [][2]string{
		{"登录", "TASK-01_登录.md"}, {"CON", "TASK-02_con.md"}, {"../x", "TASK-03_x.md"}, {"a/b:c?", "TASK-04_a-b-c.md"}, {"???", "TASK-05.md"},
		{strings.Repeat("word ", 59) + "words", "TASK-06_word-word-word-word-word-word-word-word.md"},
		{strings.Repeat("登", 300), "TASK-07_" + strings.Repeat("登", 13) + ".md"},
	} {
		if created := got(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: c[0]})); created.Path != "docs/tasks/"+c[1] || created.Title != c[0] {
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
		"not in an unrelated feature": {"-- specs/012-a/notes/BE-07_a.md --\n", "", "TASK-01", "docs/tasks/TASK-01_new-one.md", "status: todo"},
		"beside the stories":          {"-- plan/stories/US-01.md --\n", "US-01", "TASK-01", "plan/tasks/TASK-01_new-one.md", "parent: US-01"},
		"the configured home":         {"-- .docugraph.yaml --\nwork_dir: ./work/\n", "", "TASK-01", "work/tasks/TASK-01_new-one.md", "## History"},
		"Backlog.md":                  {"-- backlog/completed/back-9 - A.md --\n" + backlog, "BACK-9", "BACK-9.1", "backlog/tasks/back-9.1 - New-one.md", "parent_task_id: BACK-9"},
		"work orders": {"-- plans/x/plan.md --\n# X\n-- plans/x/task-01-a.md --\n---\nid: 01-a\nstatus: pending\nplan: plan.md\n---\n",
			"plans/x/plan.md", "plans/x/task-02-new-one.md", "plans/x/task-02-new-one.md", "id: \"02-new-one\"\ntitle: \"New one\"\nstatus: pending"},
		"spec-kit": {"-- specs/001-x/spec.md --\n# X\n### User Story 1 - A\n-- specs/001-x/tasks.md --\n## A\n- [ ] T001 [US1] A\n## B\n- [x] T002 B\n",
			"specs/001-x/spec.md#US1", "specs/001-x/tasks.md#T003", "specs/001-x/tasks.md", "A\n- [ ] T003 [US1] New one\n## B"},
		"the outermost boxes": {"-- .kiro/specs/x/tasks.md --\n- [ ] 1. A\n- [ ] 2. B\n- [ ] 2.1 C\n",
			"tasks.md", ".kiro/specs/x/tasks.md#3", ".kiro/specs/x/tasks.md", "C\n- [ ] 3. New one\n"},
		"Kiro": {"-- .kiro/specs/x/tasks.md --\n- [ ] 1. A\n  - [ ] 1.1 B\n- [ ] 2. C\n",
			"tasks.md#1", ".kiro/specs/x/tasks.md#1.2", ".kiro/specs/x/tasks.md", "B\n  - [ ] 1.2 New one\n- [ ] 2."},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Write(t, c.archive)
			s := agentIn(t, dir, "a")
			created := got(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "New one", ParentID: c.parent}))
			if text := contentOf(t, dir, created.Path); created.ID != c.id || created.Path != c.path || created.Status != "TODO" || !strings.Contains(text, c.holds) {
				t.Errorf("got %s in %s:\n%s", created.ID, created.Path, text)
			}
			listed := got(s.SelectTasks(t.Context(), work.SelectRequest{ParentID: c.parent, TitlePattern: "new-one"})).Tasks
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
	story := got(s.CreateStory(t.Context(), workflow.CreateStoryRequest{Name: "New", EpicID: "EP-2", Spec: "As a user"}))
	if text := contentOf(t, dir, "stories/2.1.story.md"); story.EpicID != "EP-2" || text != "# Story 2.1: New\n\n## Status\n\nDraft\n\n## Story\n\nAs a user\n" {
		t.Errorf("got %+v in %q", story.ItemSummary, text)
	}
	if epics := got(s.StoryMap(t.Context(), query.StoryMapRequest{})).Epics; len(epics) != 2 || epics[1].Title != "Second" || epics[1].Stories[0].ID != "2.1" {
		t.Errorf("got %+v", epics)
	}
	decision := got(s.LogDecision(t.Context(), workflow.DecisionRequest{Title: "Use B", Reasoning: "It is smaller.", Category: "Trade off", Affects: []string{"2.1"}}))
	wantSaid(t, decision, "ADR-0010", "adr/0010-use-b.md", "trade-off")
	wantSaid(t, got(s.Bundle(t.Context(), query.BundleRequest{Target: "2.1"})).Text, "It is smaller.")
}

func TestAFileThatTheProjectWillNotReadComesWithAWarning(t *testing.T) {
	s := agentIn(t, testproject.Write(t, "-- .docugraph.yaml --\ninclude: [specs]\n-- specs/a.md --\n"), "a")
	wantSaid(t, got(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "A"})), "TASK-01", "not in the graph", "work_dir")
	wantSaid(t, got(s.LogDecision(t.Context(), workflow.DecisionRequest{Title: "A", Reasoning: "B", Category: "product"})), "ADR-01", "not in the graph")
}

func TestAFileThatTheProjectDoesNotReadIsNotOverwritten(t *testing.T) {
	dir := testproject.Write(t, "-- .docugraph.yaml --\ninclude: [specs]\n-- specs/a.md --\n-- docs/tasks/TASK-01_a.md --\nMine\n")
	before := documentsIn(t, dir)
	wantRefusal(t, failure(agentIn(t, dir, "a").CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "A"})), fault.Refused, "TASK-01_a.md")
	wantUnchanged(t, dir, before)
}

func TestARetriedCreateGivesTheFirstItem(t *testing.T) {
	dir := t.TempDir()
	s := agentIn(t, dir, "a")
	first := got(s.CreateStory(t.Context(), workflow.CreateStoryRequest{Name: "A", ExternalID: "010"}))
	before := documentsIn(t, dir)
	if again := got(s.CreateStory(t.Context(), workflow.CreateStoryRequest{Name: "B", ExternalID: "010"})); again.ID != first.ID || again.Name != "A" || !again.Existing {
		t.Errorf("got %+v", again)
	}
	wantUnchanged(t, dir, before)
}

func TestACreateRetriedInAnotherWorktreeMakesNoSecondItem(t *testing.T) {
	first, second := twoAgents(t, twoTasks)
	request := workflow.CreateTaskRequest{Title: "A", ExternalID: "k"}
	created := got(first.CreateTask(t.Context(), request))
	wantRefusal(t, failure(second.CreateTask(t.Context(), request)), fault.Refused, created.ID)
	testproject.Commit(t, first.Root())
	testproject.Git(t, second.Root(), "merge", "main")
	if again := got(second.CreateTask(t.Context(), request)); again.ID != created.ID || !again.Existing {
		t.Errorf("after a merge it gives %+v", again)
	}
}

func TestANewBoxTakesTheMarkerOfItsList(t *testing.T) {
	for list, want := range map[string]string{"* [x] T001 A\n": "* [ ] T002 New\n", "1. [x] T001 A\n": "2. [ ] T002 New\n"} {
		dir := testproject.Write(t, "-- tasks.md --\n"+list)
		got(agentIn(t, dir, "a").CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "New", ParentID: "tasks.md"}))
		if text := contentOf(t, dir, "tasks.md"); text != list+want {
			t.Errorf("got %q", text)
		}
	}
}

func TestAnExecutableCriterionWithoutACommandComesWithAWarning(t *testing.T) {
	created := got(agentIn(t, t.TempDir(), "a").CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "A", Criteria: []string{"(executable): It runs."}}))
	wantSaid(t, created.Warnings, "no command")
}

func TestEveryKindOfTargetCanBeDependedOnAndAffected(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "stories/2.1.story.md", "# Story 2.1: A\n")
	testproject.Put(t, dir, "specs/001-x/tasks.md", "- [ ] T001 A\n- [ ] Unnumbered one\n")
	testproject.Put(t, dir, "my docs/a b.md", "# A\n\n## Part\n")
	s := agentIn(t, dir, "a")
	for _, target := range []string{
		"2.1", "specs/001-x/tasks.md#T001", "specs/001-x/tasks.md#unnumbered-one", "my docs/a b.md#part", "table:users", "POST /auth/login", "ADR-01",
	} {
		task := got(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "A", DependsOn: []string{target}}))
		decision := got(s.LogDecision(t.Context(), workflow.DecisionRequest{Title: "B", Reasoning: "C", Category: "product", Affects: []string{target}}))
		v := got(s.Session().Read(t.Context()))
		leadsTo := func(from, to string) bool {
			return slices.ContainsFunc(v.Graph.Upstream(got(v.Resolve(from))), func(edge graph.Edge) bool { return edge.To == got(v.Resolve(to)) })
		}
		if !leadsTo(task.ID, target) || !leadsTo(target, decision.ID) || len(decision.Warnings) > 0 {
			t.Errorf("%s is not linked by:\n%s%s", target, contentOf(t, dir, task.Path), contentOf(t, dir, decision.Path))
		}
	}
}

func TestADecisionOnAContractJoinsTheBundlesOfItsUsers(t *testing.T) {
	for contract, user := range map[string]string{"table:subscriptions": "BE-06", "operationId:saveCanvas": "FE-03"} {
		s := agentIn(t, testproject.Copy(t, "product"), "a")
		got(s.LogDecision(t.Context(), workflow.DecisionRequest{Title: "B", Reasoning: "Zebras decide.", Category: "technical", Affects: []string{contract}}))
		for target, want := range map[string]bool{contract: true, user: true, "BE-01": false} {
			if has := strings.Contains(string(got(json.Marshal(got(s.Bundle(t.Context(), query.BundleRequest{Target: target}))))), "Zebras decide."); has != want {
				t.Errorf("the decision on %s is in the bundle of %s: %v", contract, target, has)
			}
		}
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
	wantSaid(t, got(s.ImportMCPTasks(t.Context(), workflow.ImportRequest{})).Warnings, "task 2 refers to 9")
	bug := got(s.GetItem(t.Context(), query.ItemRequest{ID: "TASK-01"}))
	want := work.ItemSummary{ID: "TASK-01", Title: "Fix: it", Status: "IN_PROGRESS", Path: "docs/tasks/TASK-01_fix-it.md", Type: "bug", Priority: "normal", Category: "simple", ParentID: "US-01"}
	if want.Revision = bug.Revision; bug.ItemSummary != want || !slices.Equal(bug.DependsOn, []string{"TASK-02"}) || len(bug.WaitingOn) > 0 || got(s.GetStory(t.Context(), query.ItemRequest{ID: "US-01"})).Spec != "As a member" {
		t.Errorf("got %+v", bug)
	}
	wantSaid(t, contentOf(t, dir, bug.Path), "## Plan", "Status: done", `:meta {"refined" "true"}`, ":relates-to 9 :as-type :related")
	before := documentsIn(t, dir)
	if again := got(s.ImportMCPTasks(t.Context(), workflow.ImportRequest{})); again.Skipped != 3 {
		t.Errorf("got %+v", again)
	}
	wantUnchanged(t, dir, before)
}
