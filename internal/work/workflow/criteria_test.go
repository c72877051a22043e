package workflow_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

const taskOnASpec = `-- spec.md --
# Spec

## Limits

Five tries.

## Colours

Blue.
-- BE-01.md --
---
status: todo
---
# BE-01: Lock

See [the limits](spec.md#limits).

## Acceptance Criteria

- [ ] **AC-1** (must): It locks.
`

func TestAPassGoesStaleWhenItsUpstreamChanges(t *testing.T) {
	dir := testproject.Write(t, taskOnASpec)
	s := agentIn(t, dir, "a")
	reword := func(old, text string) {
		testproject.Put(t, dir, "spec.md", strings.Replace(contentOf(t, dir, "spec.md"), old, text, 1))
	}
	pass := workflow.ReportRequest{ID: "BE-01", Results: []workflow.Result{{CriterionID: "1", Status: "pass"}}}
	got(s.start("BE-01"))
	got(s.Report(t.Context(), pass))
	if reword("Blue", "Green"); len(got(s.Status(t.Context(), struct{}{})).Drift) > 0 {
		t.Error("an unrelated section counts as drift")
	}
	reword("Five", "Three")
	wantSaid(t, got(s.Status(t.Context(), struct{}{})).Drift, "BE-01", "spec.md#limits")
	wantSaid(t, got(s.Bundle(t.Context(), query.BundleRequest{Target: "BE-01"})).Text, "Since BE-01 was started, spec.md#limits changed")
	wantRefusal(t, failure(s.finish("BE-01")), fault.Refused, "AC-1", "passed before spec.md#limits changed")
	got(s.Report(t.Context(), pass))
	if done := got(s.finish("BE-01")); done.Status != "DONE" {
		t.Errorf("got %s", done.Status)
	}
}

func TestOnlyCheckOnTheCommandLineRunsACommand(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for sh")
	}
	dir := testproject.Write(t, taskOnASpec+"- [ ] **AC-2** (executable: `touch ran`): A.\n- [x] **AC-3** (should, executable: `echo no; false`): B.\n")
	s, request := agentIn(t, dir, "a"), workflow.CheckRequest{ID: "BE-01"}
	wantRefusal(t, failure(s.Check(t.Context(), request)), fault.Forbidden, "command line")
	wantRefusal(t, failure(s.finish("BE-01")), fault.Refused, "AC-2")
	wantSaid(t, got(s.Commands(t.Context(), request)), "touch ran", "echo no")
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Fatal("the command ran")
	}
	checked := got(s.asPerson().Check(t.Context(), request))
	if have := fmt.Sprintf("%v %v %s %s", checked.Passed, checked.Results, checked.Criteria[1].Status, checked.Criteria[2].Evidence.Text); have != "false [{BE-01 {AC-2 pass exit 0}} {BE-01 {AC-3 fail exit 1\nno}}] pass exit 1" {
		t.Errorf("got %q", have)
	}
	wantSaid(t, contentOf(t, dir, "BE-01.md")+contentOf(t, dir, "ran"), "[x] **AC-2**", "[ ] **AC-3**")
}

func TestACriterionHasOneResultInAReport(t *testing.T) {
	dir := testproject.Write(t, taskOnASpec)
	before := documentsIn(t, dir)
	request := workflow.ReportRequest{ID: "BE-01", Results: []workflow.Result{{CriterionID: "AC-1", Status: "pass"}, {CriterionID: "1", Status: "fail"}}}
	wantRefusal(t, failure(agentIn(t, dir, "a").Report(t.Context(), request)), fault.Invalid, "both pass and fail")
	wantUnchanged(t, dir, before)
}

func TestAResultIsKeptHoweverItsCriterionIsNumbered(t *testing.T) {
	for _, criteria := range []string{
		"- **AC1**: One\n- **AC-1**: Two\n", "- **AC2**: One\n- Two\n",
	} {
		s := agentIn(t, testproject.Write(t, "-- BE-01.md --\n# BE-01: A\n\n## Acceptance Criteria\n\n"+criteria), "a")
		second := got(s.GetItem(t.Context(), query.ItemRequest{ID: "BE-01"})).Criteria[1].ID
		after := got(s.Report(t.Context(), workflow.ReportRequest{ID: "BE-01", Results: []workflow.Result{{CriterionID: second, Status: "pass"}}})).Criteria
		if after[0].Status != "pending" || after[1].Status != "pass" {
			t.Errorf("%q gave %+v", criteria, after)
		}
	}
}

func TestAPassOfACommandIsMarkedUntilCheckHasRunIt(t *testing.T) {
	const task = "-- .docugraph.yaml --\nreview: all\n-- BE-01.md --\n## Acceptance Criteria\n\n- [ ] (executable: `exit 0`): A.\n"
	for _, detail := range []string{"exit 0", "<!-- ran:check -->"} {
		s := agentIn(t, testproject.Write(t, task), "a")
		reported := got(s.Report(t.Context(), workflow.ReportRequest{ID: "BE-01", Results: []workflow.Result{{CriterionID: "1", Status: "pass", Detail: detail}}}))
		if !reported.Criteria[0].NotRun {
			t.Errorf("with the detail %q it is %+v", detail, reported.Criteria)
		}
		for _, result := range []*workflow.ItemResult{reported, got(s.finish("BE-01")), got(s.Accept(t.Context(), workflow.ReviewRequest{ID: "BE-01"}))} {
			wantSaid(t, result.Warnings, "AC-1", "docugraph check BE-01")
		}
	}
	s := agentIn(t, testproject.Write(t, strings.Replace(task, "[ ]", "[x]", 1)), "a").asPerson()
	if ticked := got(s.GetItem(t.Context(), query.ItemRequest{ID: "BE-01"})); !ticked.Criteria[0].NotRun {
		t.Errorf("ticked by hand it is %+v", ticked.Criteria)
	}
	checked, done := got(s.Check(t.Context(), workflow.CheckRequest{ID: "BE-01"})), got(s.finish("BE-01"))
	if done.Criteria[0].NotRun || len(checked.Warnings)+len(done.Warnings) > 0 {
		t.Errorf("after a check it is %+v, with %q", done, checked.Warnings)
	}
}

func TestARefusalToFinishSaysHowToProveEachCriterion(t *testing.T) {
	s := agentIn(t, testproject.Write(t, taskOnASpec+"- [ ] (executable: `false`): A.\n- [ ] (founder_confirm): B.\n"), "a")
	wantRefusal(t, failure(s.finish("BE-01")), fault.Refused, "report_criteria, or: docugraph report BE-01 --pass AC-1",
		"docugraph check BE-01", "A person confirms it with: docugraph report BE-01 --pass AC-3")
}

func TestAnAgentCannotForceItsWayPastAPerson(t *testing.T) {
	const task = "-- .docugraph.yaml --\nreview: none\n-- BE-01.md --\n## Acceptance Criteria\n\n- [ ] (founder_confirm): A.\n"
	force := workflow.DoneRequest{ID: "BE-01", Force: true, Reason: "No time"}
	for _, surface := range []work.Surface{work.SurfaceCLI, work.SurfaceMCP, work.SurfaceREST} {
		s := agentIn(t, testproject.Write(t, task), "a").As(work.Caller{Name: "a", Surface: surface})
		if forced := got(s.Done(t.Context(), force)); forced.Status != "REVIEW_READY" {
			t.Errorf("over %s it became %s", surface, forced.Status)
		}
		wantRefusal(t, failure(s.Accept(t.Context(), workflow.ReviewRequest{ID: "BE-01"})), fault.Forbidden, "a person must accept")
		got(s.Cancel(t.Context(), workflow.ReviewRequest{ID: "BE-01"}))
		got(s.Resume(t.Context(), workflow.ReviewRequest{ID: "BE-01"}))
		wantRefusal(t, failure(s.Accept(t.Context(), workflow.ReviewRequest{ID: "BE-01"})), fault.Forbidden, "a person must accept")
		if accepted := got(s.asPerson().Accept(t.Context(), workflow.ReviewRequest{ID: "BE-01"})); accepted.Status != "DONE" || accepted.Forced != force.Reason {
			t.Errorf("got %+v", accepted)
		}
	}
	if forced := got(agentIn(t, testproject.Write(t, task), "a").asPerson().Done(t.Context(), force)); forced.Status != "DONE" {
		t.Errorf("forced by a person it became %s", forced.Status)
	}
}

func TestACriterionLedByAnothersIDIsNotAdded(t *testing.T) {
	s := agentIn(t, testproject.Write(t, taskOnASpec), "a")
	for _, text := range []string{"AC-1: New words.", "**ac1** (should): New words."} {
		wantRefusal(t, failure(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", AddCriteria: []string{text}})), fault.Invalid, "BE-01.md:10")
	}
	if added := got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", AddCriteria: []string{"1: one row", "It locks."}})); len(added.Criteria) != 2 {
		t.Errorf("got %+v", added.Criteria)
	}
}

func TestCheckRecordsNothingOnWorkThatIsClaimedInAnotherWorktree(t *testing.T) {
	first, second := twoAgents(t, taskOnASpec+"- [ ] **AC-2** (executable: `exit 0`): A.\n")
	got(first.start("BE-01"))
	onCommandLine := second.As(work.Caller{Name: "second", Surface: work.SurfaceCLI})
	wantRefusal(t, failure(onCommandLine.Check(t.Context(), workflow.CheckRequest{ID: "BE-01"})), fault.Refused, "claimed by")
}

func TestCheckRunsOnlyTheCriteriaThatItIsGiven(t *testing.T) {
	s := agentIn(t, testproject.Write(t, taskOnASpec+"- [ ] (executable: `exit 1`): A.\n- [ ] (executable: `exit 0`): B.\n"), "a").asPerson()
	checked := got(s.Check(t.Context(), workflow.CheckRequest{ID: "BE-01", Criteria: []string{"ac-3", "3"}}))
	if !checked.Passed || len(checked.Results) != 1 || checked.Criteria[1].Status != "pending" {
		t.Errorf("got %+v", checked)
	}
	wantRefusal(t, failure(s.Check(t.Context(), workflow.CheckRequest{ID: "BE-01", Criteria: []string{"AC-1"}})), fault.Invalid, "no command")
	wantRefusal(t, failure(s.Check(t.Context(), workflow.CheckRequest{ID: "BE-01", Criteria: []string{"AC-9"}})), fault.Invalid, "AC-1, AC-2, AC-3")
}
