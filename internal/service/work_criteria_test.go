package service

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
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
	pass := ReportRequest{ID: "BE-01", Results: []Result{{CriterionID: "1", Status: "pass"}}}
	got(s.start("BE-01"))
	got(s.Report(pass))
	if reword("Blue", "Green"); len(got(s.Status()).Drift) > 0 {
		t.Error("an unrelated section counts as drift")
	}
	reword("Five", "Three")
	wantSaid(t, got(s.Status()).Drift, "BE-01", "spec.md#limits")
	wantSaid(t, got(s.Bundle(BundleRequest{Target: "BE-01"})).Text, "Since BE-01 was started, spec.md#limits changed")
	wantRefusal(t, failure(s.finish("BE-01")), Refused, "AC-1", "passed before spec.md#limits changed")
	got(s.Report(pass))
	if done := got(s.finish("BE-01")); done.Status != "DONE" {
		t.Errorf("got %s", done.Status)
	}
}

func TestOnlyCheckOnTheCommandLineRunsACommand(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for sh")
	}
	dir := testproject.Write(t, taskOnASpec+"- [ ] **AC-2** (executable: `touch ran`): A.\n- [x] **AC-3** (should, executable: `echo no; false`): B.\n")
	s, request := agentIn(t, dir, "a"), CheckRequest{ID: "BE-01"}
	wantRefusal(t, failure(s.Check(t.Context(), request)), Forbidden, "command line")
	wantRefusal(t, failure(s.finish("BE-01")), Refused, "AC-2")
	wantSaid(t, got(s.Commands(request)), "touch ran", "echo no")
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Fatal("the command ran")
	}
	checked := got(s.asPerson().Check(t.Context(), request))
	if have := fmt.Sprintf("%v %v %s %s", checked.Passed, checked.Results, checked.Criteria[1].Status, checked.Criteria[2].Evidence.Text); have != "false [{AC-2 pass exit 0} {AC-3 fail exit 1\nno}] pass exit 1\nno" {
		t.Errorf("got %q", have)
	}
	wantSaid(t, contentOf(t, dir, "BE-01.md")+contentOf(t, dir, "ran"), "[x] **AC-2**", "[ ] **AC-3**")
}

func TestACriterionHasOneResultInAReport(t *testing.T) {
	dir := testproject.Write(t, taskOnASpec)
	before := documentsIn(t, dir)
	request := ReportRequest{ID: "BE-01", Results: []Result{{CriterionID: "AC-1", Status: "pass"}, {CriterionID: "1", Status: "fail"}}}
	wantRefusal(t, failure(agentIn(t, dir, "a").Report(request)), Invalid, "both pass and fail")
	wantUnchanged(t, dir, before)
}

func TestAResultIsKeptHoweverItsCriterionIsNumbered(t *testing.T) {
	for _, criteria := range []string{
		"- **AC1**: One\n- **AC-1**: Two\n", "- **AC2**: One\n- Two\n",
	} {
		s := agentIn(t, testproject.Write(t, "-- BE-01.md --\n# BE-01: A\n\n## Acceptance Criteria\n\n"+criteria), "a")
		second := got(s.GetItem("BE-01")).Criteria[1].ID
		after := got(s.Report(ReportRequest{ID: "BE-01", Results: []Result{{CriterionID: second, Status: "pass"}}})).Criteria
		if after[0].Status != "pending" || after[1].Status != "pass" {
			t.Errorf("%q gave %+v", criteria, after)
		}
	}
}

func TestAPassOfACommandWithoutEvidenceComesWithAWarning(t *testing.T) {
	s := agentIn(t, testproject.Write(t, taskOnASpec+"- [ ] **AC-2** (executable: `false`): A.\n"), "a")
	reported := got(s.Report(ReportRequest{ID: "BE-01", Results: []Result{{CriterionID: "AC-2", Status: "pass"}}}))
	wantSaid(t, reported.Warnings, "docugraph check BE-01")
}

func TestCheckRecordsNothingOnWorkThatIsClaimedInAnotherWorktree(t *testing.T) {
	first, second := twoAgents(t, taskOnASpec+"- [ ] **AC-2** (executable: `exit 0`): A.\n")
	got(first.start("BE-01"))
	onCommandLine := second.As(Caller{Name: "second", Surface: SurfaceCLI})
	wantRefusal(t, failure(onCommandLine.Check(t.Context(), CheckRequest{ID: "BE-01"})), Refused, "claimed by")
}
