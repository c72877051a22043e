package workflow_test

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/service/setup"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func TestAStatusIsReadAndWrittenWhereTheFileKeepsIt(t *testing.T) {
	const table = "# Tasks\n\n| ID | Title | Status | Depends on |\n|-|-|-|-|\n"
	// Each @ is where the status of T2 stands.
	for name, c := range map[string]struct{ text, todo, started, done string }{
		"an overview": {table + "| T1 | One | ✅ Done | |\n| T2 | Two | @ | T1 |\n\n## T1: One\nA\n\n## T2: Two\nB\n",
			"To Do", "In Progress", "✅ Done"},
		"an overview of boxes": {table + "| T2 | Two | [@] | |\n\n## T2: Two\nB\n", " ", " ", "x"},
		"an overview and the section": {table + "| T2 | Two | @ | |\n\n## T2: Two\n\n**Status:** @\n",
			"todo", "in_progress", "done"},
		"a checklist, and details": {"# Tasks\n\n- [x] T1 One\n- [@] T2 Two\n\n## T2: Two\nB\n", " ", " ", "x"},
		"a heading's box":          {"# Tasks\n\n### [x] T1: One\nA\n\n### [@] T2: Two\nB\n", " ", " ", "x"},
		"the list's mark":          {"- [~] T1: One\n- [@] T2: Two\n", " ", "~", "x"},
		"the headings' mark":       {"# Tasks\n\n## [~] T1: One\n\n## 2. [@] T2: Two\n", " ", "~", "x"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Write(t, "-- tasks.md --\n"+strings.ReplaceAll(c.text, "@", c.todo))
			s := agentIn(t, dir, "a")
			want := func(result *workflow.ItemResult, status, written string) {
				t.Helper()
				if text := contentOf(t, dir, "tasks.md"); result.Status != status || text != strings.ReplaceAll(c.text, "@", written) {
					t.Errorf("it is %s, want %s, in:\n%s", result.Status, status, text)
				}
				if warns := len(result.Warnings) > 0; warns != (written == c.todo) {
					t.Errorf("%s warned of %q", status, result.Warnings)
				}
			}
			wantReady(t, s, "tasks.md#T2")
			want(got(s.start("T2")), "IN_PROGRESS", c.started)
			want(got(s.finish("T2")), "DONE", c.done)
		})
	}
}

func TestAWordBesideAnEmptyBoxSaysMore(t *testing.T) {
	dir := testproject.Write(t, "-- tasks.md --\n# Tasks\n\n## [ ] T1: One\n\n**Status:** Blocked\n")
	s := agentIn(t, dir, "a")
	wantReady(t, s)
	got(s.Update(t.Context(), workflow.UpdateRequest{ID: "T1", Status: "todo"}))
	wantReady(t, s, "tasks.md#T1")
}

func TestStartingBorrowsTheMarkOfOtherLists(t *testing.T) {
	for file, other := range map[string]string{"b/tasks.md": "-- a/tasks.md --\n- [~] Other\n", "conductor/tracks/a/plan.md": ""} {
		dir := testproject.Write(t, "-- "+file+" --\n- [ ] Build it\n"+other)
		got(agentIn(t, dir, "a").start(file + "#build-it"))
		if text := contentOf(t, dir, file); text != "- [~] Build it\n" {
			t.Errorf("%s became %q", file, text)
		}
	}
}

func TestNothingReadyCountsWhatStatesNoStatus(t *testing.T) {
	s := agentIn(t, testproject.Write(t, "-- tasks.md --\n# Tasks\n\n## T1: One\n\n## T2: Two\n"), "a")
	wantRefusal(t, failure(s.StartNext(t.Context(), work.SelectRequest{})), fault.Refused, "2 items without a status", "docugraph task list", "docugraph start")
}

func TestNothingReadyDoesNotCallUnreadWorkFinished(t *testing.T) {
	s := agentIn(t, testproject.Write(t, "-- notes.md --\n# Notes\n\n- [ ] Oil the gate\n"), "a")
	wantRefusal(t, failure(s.StartNext(t.Context(), work.SelectRequest{})), fault.Refused, "no unfinished task or story was found")
}

const gsdPhase = ".planning/phases/01-a/"

var gsdPlans = "-- " + gsdPhase + "01-01-PLAN.md --\n---\nplan: 01\n---\n<objective>\nRead the gauge.\n</objective>\n" +
	"-- " + gsdPhase + "01-01-SUMMARY.md --\n---\nplan: 01\n---\n# Summary\n" +
	"-- " + gsdPhase + "01-01-NOTES.md --\n# Notes\n" +
	"-- " + gsdPhase + "01-02-PLAN.md --\n---\nplan: 02\ndepends_on: [\"01-01\"]\n---\n<objective>\nAdd up the `rain`.\nMore.\n</objective>\n\n" +
	"[Before](01-01-SUMMARY.md)\n"

func TestAGSDPlanIsToDoUntilItHasItsSummary(t *testing.T) {
	s := agentIn(t, testproject.Write(t, gsdPlans), "a")
	if ready := wantReady(t, s, gsdPhase+"01-02-PLAN.md").Tasks[0]; ready.Title != "Add up the rain." {
		t.Errorf("its title is %q", ready.Title)
	}
	if first, second := got(s.GetItem(t.Context(), query.ItemRequest{ID: "01-01"})), got(s.start("01-02")); first.Status != "DONE" || second.Status != "IN_PROGRESS" {
		t.Errorf("they are %s and %s", first.Status, second.Status)
	}
}

func TestARenamedGSDPlanTakesItsSummaryAndNumberAlong(t *testing.T) {
	dir := testproject.Write(t, gsdPlans)
	s := agentIn(t, dir, "a")
	wantSaid(t, got(s.Rename(t.Context(), maintain.RenameRequest{Old: "01-01", New: "01-03"})).ToCheck, "01-01-NOTES.md")
	wantSaid(t, contentOf(t, dir, gsdPhase+"01-03-PLAN.md"), "plan: 03")
	wantSaid(t, contentOf(t, dir, gsdPhase+"01-03-SUMMARY.md"), "plan: 03")
	wantSaid(t, contentOf(t, dir, gsdPhase+"01-02-PLAN.md"), "(01-03-SUMMARY.md)", `["01-03"]`)
	wantSaid(t, got(s.Rename(t.Context(), maintain.RenameRequest{Old: "01-03", New: "02-01"})).ToCheck, "another phase")
}

func TestInitRecommendsNoDraft(t *testing.T) {
	file := func(path, id string) string {
		return "-- backlog/" + path + " - A.md --\n---\nid: " + id + "\ntitle: A\nstatus: To Do\nassignee: []\n---\n"
	}
	s := agentIn(t, testproject.Write(t, file("drafts/draft-1", "DRAFT-1")+file("tasks/task-1", "TASK-1")), "a")
	if example := got(s.Init(t.Context(), setup.InitRequest{DryRun: true})).Example; example != "TASK-1" {
		t.Errorf("got %s", example)
	}
}

func TestTheRefusalOfAForcedStoryNamesTheStoryCommand(t *testing.T) {
	s := agentIn(t, t.TempDir(), "a").As(work.Caller{Name: "a", Surface: work.SurfaceCLI})
	got(s.CreateStory(t.Context(), workflow.CreateStoryRequest{Name: "A", Criteria: []string{"It works."}}))
	got(s.Done(t.Context(), workflow.DoneRequest{ID: "US-01", Force: true, Reason: "No time"}))
	wantRefusal(t, failure(s.Accept(t.Context(), workflow.ReviewRequest{ID: "US-01"})), fault.Forbidden, "docugraph story accept US-01")
}

func TestANewCriterionDoesNotCopyTheTickOfAHeading(t *testing.T) {
	dir := testproject.Write(t, taskFile("BE-01", "", "## Acceptance Criteria\n\n### [x] AC-1: Old"))
	s := agentIn(t, dir, "a")
	got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", AddCriteria: []string{"New"}}))
	wantSaid(t, contentOf(t, dir, "docs/tasks/BE-01.md"), "### [ ] AC-2: New")
}
