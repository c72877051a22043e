package workflow_test

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func (s agent) revision(t *testing.T, id string) string {
	t.Helper()
	return got(s.GetItem(t.Context(), query.ItemRequest{ID: id})).Revision
}

func editByHand(t *testing.T, dir, file, from, to string) {
	t.Helper()
	testproject.Put(t, dir, file, strings.Replace(contentOf(t, dir, file), from, to, 1))
}

func TestAWriteCanDemandTheRevisionThatItsCallerSaw(t *testing.T) {
	t.Parallel()
	s := reviewedTask(t, "founder_confirm").asPerson()
	got(s.Done(t.Context(), workflow.DoneRequest{ID: "BE-01", Force: true, Reason: "To review."}))
	seen := s.revision(t, "BE-01")
	editByHand(t, s.Root(), "docs/tasks/BE-01.md", "It is quick.", "It is slow.")
	before, review, confirm := documentsIn(t, s.Root()), workflow.ReviewRequest{ID: "BE-01", Revision: seen}, resultOfAC1("pass")
	confirm.Revision = seen
	for _, err := range []error{
		failure(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Description: "New.", Revision: seen})),
		failure(s.Accept(t.Context(), review)), failure(s.Reject(t.Context(), review)), failure(s.Cancel(t.Context(), review)),
		failure(s.Report(t.Context(), confirm)),
	} {
		wantRefusal(t, err, fault.Refused, "has changed since revision "+seen)
	}
	wantUnchanged(t, s.Root(), before)

	// A result carries the revision for the next write.
	confirm.Revision = s.revision(t, "BE-01")
	review.Revision = got(s.Report(t.Context(), confirm)).Revision
	wantSaid(t, got(s.Accept(t.Context(), review)).Status, "DONE")
}

func TestARevisionIgnoresTheOtherTasksOfAList(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, "-- tasks.md --\n# Tasks\n\n- [ ] T001 First\n- [ ] T002 Second\n")
	s := agentIn(t, dir, "a")
	first, second := s.revision(t, "T001"), s.revision(t, "T002")
	editByHand(t, dir, "tasks.md", "- [ ] T001 First", "- [ ] T000 Earlier\n- [ ] T001 First, reworded")
	if s.revision(t, "T001") == first || s.revision(t, "T002") != second {
		t.Errorf("%s and %s became %s and %s", first, second, s.revision(t, "T001"), s.revision(t, "T002"))
	}
}

func TestReplacedTextThatGitLacksIsKept(t *testing.T) {
	t.Parallel()
	const file, mine = "docs/tasks/BE-01.md", "Never log tokens."
	for name, c := range map[string]struct {
		from, to string
		update   workflow.UpdateRequest
		kept     bool
	}{
		"a description":      {"First.", "First.\n\n" + mine, workflow.UpdateRequest{Description: "Better."}, true},
		"a cleared one":      {"First.", mine, workflow.UpdateRequest{Clear: []string{"description"}}, true},
		"a title":            {"title: Task BE-01", "title: " + mine, workflow.UpdateRequest{Title: "Better"}, true},
		"committed text":     {"status: todo", "status: open", workflow.UpdateRequest{Description: "Better."}, false},
		"text that it keeps": {"First.", mine, workflow.UpdateRequest{Description: mine + "\n\nMore."}, false},
	} {
		dir := testproject.Repository(t, twoTasks)
		editByHand(t, dir, file, c.from, c.to)
		c.update.ID = "BE-01"
		result := got(agentIn(t, dir, "a").Update(t.Context(), c.update))
		if (result.ReplacedIn != "") != c.kept {
			t.Errorf("%s: the copy is %q", name, result.ReplacedIn)
		} else if c.kept {
			wantSaid(t, contentOf(t, "", result.ReplacedIn), mine)
			wantSaid(t, result.Warnings, result.ReplacedIn)
		}
	}
}

func TestANoteThatGoesWithADependencyIsKept(t *testing.T) {
	t.Parallel()
	const note = "- BE-02, since it makes the table"
	dir := testproject.Write(t, taskFile("BE-01", "", "## Upstream\n\n"+note+"\n- BE-03")+taskFile("BE-02", "", "")+taskFile("BE-03", "", ""))
	result := got(agentIn(t, dir, "a").Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", DependsOn: []string{"BE-03"}}))
	wantSaid(t, contentOf(t, "", result.ReplacedIn), note)
}
