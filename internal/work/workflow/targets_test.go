package workflow_test

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func TestLinesThatHaveMovedFinishNoOtherTask(t *testing.T) {
	for name, c := range map[string]struct{ list, started, above string }{
		"rows":      {"| Task | Status |\n|-|-|\n| T1: A | Todo |\n| T2: B | Todo |\n\n| Task | Status |\n|-|-|\n| T1: C | Todo |\n| T2: D | Todo |\n", "tasks.md:4", "\n"},
		"boxes":     {"- [ ] T001 A\n- [ ] T002 B\n", "tasks.md#L2", "\n"},
		"namesakes": {"## A\n- [ ] Write tests\n## B\n- [ ] Write tests\n", "tasks.md:4-4", "\n\n"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Write(t, "-- tasks.md --\n"+c.list)
			s := agentIn(t, dir, "a").asPerson()
			started := got(s.start(c.started))
			testproject.Put(t, dir, "tasks.md", c.above+contentOf(t, dir, "tasks.md"))
			before := documentsIn(t, dir)
			for _, err := range []error{
				failure(s.finish(c.started)),
				failure(s.Complete(t.Context(), workflow.CompleteRequest{ID: c.started})),
				failure(s.Check(t.Context(), workflow.CheckRequest{ID: c.started})),
				failure(s.Cancel(t.Context(), workflow.ReviewRequest{ID: c.started})),
			} {
				wantRefusal(t, err, fault.Ambiguous, "lines move")
			}
			wantUnchanged(t, dir, before)
			underWay := got(s.Status(t.Context(), struct{}{})).InProgress
			if done := got(s.finish(underWay[0].ID)); len(underWay) != 1 || done.Line != started.Line+len(c.above) {
				t.Errorf("of %+v, line %d was finished", underWay, done.Line)
			}
		})
	}
}

func TestTheIDThatStartPrintsOutlivesAnEditAbove(t *testing.T) {
	const table = "| Task | Status |\n|-|-|\n| T1: Plan X | Todo |\n| T2: Build X | Todo |\n\n"
	dir := testproject.Write(t, "-- ROADMAP.md --\n"+table+strings.ReplaceAll(table, "X", "Y"))
	s := agentIn(t, dir, "a")
	started := got(s.StartNext(t.Context(), work.SelectRequest{TitlePattern: "Build X"}))
	testproject.Put(t, dir, "ROADMAP.md", "\n"+contentOf(t, dir, "ROADMAP.md"))
	if done := got(s.finish(started.ID)); done.Title != "Build X" {
		t.Errorf("%s finished %q", started.ID, done.Title)
	}
}

func TestAWriteDoesNotGuessBetweenItemsWithOneID(t *testing.T) {
	for own, other := range map[string]string{
		"notes/gates.md":            "-- notes/gates.md --\n# T035: Results of the gates\n",
		"specs/002-b/tasks.md#T035": "-- specs/002-b/tasks.md --\n# Tasks\n\n## T035: Another\n\n**Status:** Todo\n",
	} {
		s := agentIn(t, testproject.Write(t, "-- specs/001-a/tasks.md --\n- [ ] T035 Run the gates\n"+other), "a")
		wantRefusal(t, failure(s.finish("T035")), fault.Ambiguous, own, "specs/001-a/tasks.md#T035")
		if done := got(s.finish(own)); !strings.HasPrefix(own, done.Path) {
			t.Errorf("%s finished %s", own, done.Path)
		}
	}
}

func TestATitleFinishesTheTaskThatItMeans(t *testing.T) {
	s := agentIn(t, t.TempDir(), "a")
	for _, title := range []string{"Add user roles", "Add user", "Add user list", "Add user search"} {
		got(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: title}))
	}
	complete := func(title, want string) {
		t.Helper()
		done := got(s.Complete(t.Context(), workflow.CompleteRequest{Title: title}))
		if done.Title != want {
			t.Errorf("%q finished %q, want %q", title, done.Title, want)
		}
	}
	complete("add user", "Add user")
	wantRefusal(t, failure(s.Complete(t.Context(), workflow.CompleteRequest{Title: "add user"})), fault.NotFound, "already finished: TASK-02")
	got(s.start("TASK-04"))
	complete("Add", "Add user search")
	wantRefusal(t, failure(s.Complete(t.Context(), workflow.CompleteRequest{Title: "Add"})), fault.Ambiguous, "TASK-01", "TASK-03")
	wantRefusal(t, failure(s.Complete(t.Context(), workflow.CompleteRequest{ID: "TASK-03", Title: "Remove"})), fault.NotFound, "with the ID TASK-03")
}

func TestADependencyOnARepeatedIDLeadsToTheOneThatWasNamed(t *testing.T) {
	s := agentIn(t, testproject.Write(t, "-- tasks.md --\n## A\n- [ ] T001 One\n- [ ] T002 Two\n## B\n- [ ] T001 Other\n"), "a")
	other := got(s.GetItem(t.Context(), query.ItemRequest{ID: "tasks.md:5"})).ID
	if waits := got(s.Update(t.Context(), workflow.UpdateRequest{ID: "T002", DependsOn: []string{other}})).WaitingOn; len(waits) != 1 || waits[0].ID != other {
		t.Errorf("it waits on %+v, want %s", waits, other)
	}
}

func TestOnlyLargerWorkOrAPlanIsAParent(t *testing.T) {
	s := agentIn(t, testproject.Write(t, twoTasks+"-- notes.md --\n# Notes\n"), "a")
	wantRefusal(t, failure(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "A", Type: "story", ParentID: "BE-01"})), fault.Invalid, "cannot be a part")
	wantRefusal(t, failure(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "A", ParentID: "notes.md"})), fault.Invalid, "depends_on")
	wantRefusal(t, failure(s.CreateStory(t.Context(), workflow.CreateStoryRequest{Name: "A", EpicID: "BE-01"})), fault.Invalid, "not an epic")
}
