package workflow_test

import (
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// reviewedTask returns an agent in a project whose one task, BE-01, has a criterion and needs a review.
func reviewedTask(t *testing.T, method string) agent {
	t.Helper()
	criteria := "## Acceptance Criteria\n- [ ] **AC-1** (must, " + method + "): It is quick.\n"
	return agentIn(t, testproject.Write(t, "-- .docugraph.yaml --\nreview: all\n"+taskFile("BE-01", "", criteria)), "a")
}

func resultOfAC1(status string) workflow.ReportRequest {
	return workflow.ReportRequest{ID: "BE-01", Results: []workflow.Result{{CriterionID: "AC-1", Status: status, Detail: "Seen."}}}
}

// workers are the callers that have no authority to review.
var workers = []work.Caller{
	{Name: "a", Surface: work.SurfaceCLI},
	{Name: "a", Surface: work.SurfaceMCP, Role: work.RoleWork},
	{Name: "a", Surface: work.SurfaceREST, Role: work.RoleWork},
}

func TestOnlyAPersonAcceptsWhatAnAgentForced(t *testing.T) {
	t.Parallel()
	s, accept := reviewedTask(t, "agent_self_check"), workflow.ReviewRequest{ID: "BE-01"}
	got(s.Done(t.Context(), workflow.DoneRequest{ID: "BE-01", Force: true, Reason: "No time."}))
	got(s.Cancel(t.Context(), accept)) // a stop and a resume must not wash the force out
	got(s.Resume(t.Context(), accept))
	for _, caller := range []work.Caller{
		{Name: "b", Surface: work.SurfaceCLI}, {Name: "b", Surface: work.SurfaceMCP, Role: work.RoleReview},
		{Surface: work.SurfaceREST, Role: work.RoleReview}, {Name: "a", Surface: work.SurfaceREST, Role: work.RoleReview},
	} {
		other := s.As(caller)
		wantRefusal(t, failure(other.Accept(t.Context(), accept)), fault.Forbidden, "forced by the agent a", "docugraph task accept BE-01")
	}
	wantSaid(t, got(s.asPerson().Accept(t.Context(), accept)).Status, "DONE")
}

func TestOnlyAReviewerReopensAcceptedWork(t *testing.T) {
	t.Parallel()
	s := reviewedTask(t, "agent_self_check")
	got(s.Report(t.Context(), resultOfAC1("pass")))
	got(s.finish("BE-01"))
	got(s.asPerson().Accept(t.Context(), workflow.ReviewRequest{ID: "BE-01"}))
	for _, worker := range workers {
		for _, status := range []string{"TODO", "BLOCKED", "DISCOVERY"} {
			_, err := s.As(worker).Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Status: status})
			wantRefusal(t, err, fault.Forbidden, "only a reviewer can reopen it")
		}
		wantRefusal(t, failure(s.As(worker).start("BE-01")), fault.Refused, "DONE")
	}
	wantSaid(t, got(s.asPerson().Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Status: "TODO"})).Status, "TODO")
}

func TestAnAgentCannotOverturnAPersonsConfirmation(t *testing.T) {
	t.Parallel()
	for _, method := range []string{"founder_confirm", "visual_render"} {
		s := reviewedTask(t, method)
		got(s.asPerson().Report(t.Context(), resultOfAC1("pass")))
		for _, worker := range workers {
			// Its own pass first, which must not make the evidence the agent's to change.
			if passed, err := s.As(worker).Report(t.Context(), resultOfAC1("pass")); err == nil && len(passed.ModifiedFiles) > 0 {
				t.Errorf("%s: an agent's pass replaced the person's", method)
			}
			for _, status := range []string{"fail", "blocked"} {
				wantRefusal(t, failure(s.As(worker).Report(t.Context(), resultOfAC1(status))), fault.Forbidden, "confirmed by owner")
			}
		}
		wantSaid(t, got(s.asPerson().Report(t.Context(), resultOfAC1("fail"))).Criteria[0].Status, "fail")
	}
}

func TestAnAgentCannotAcceptAStoryWhoseTaskAnAgentForced(t *testing.T) {
	t.Parallel()
	s := agentIn(t, testproject.Write(t, "-- US-01.md --\n---\nstatus: todo\n---\n# US-01: Story\n"+
		taskFile("BE-01", "parent: US-01\n", "## Acceptance Criteria\n- [ ] It is quick.\n")), "a")
	got(s.Done(t.Context(), workflow.DoneRequest{ID: "BE-01", Force: true, Reason: "No time."}))
	wantSaid(t, got(s.finish("US-01")).Warnings, "its part BE-01 was forced by a, with AC-1 unproven")
	reviewer := s.As(work.Caller{Name: "b", Surface: work.SurfaceMCP, Role: work.RoleReview})
	accept := workflow.ReviewRequest{ID: "US-01"}
	wantRefusal(t, failure(reviewer.Accept(t.Context(), accept)), fault.Forbidden, "BE-01, that was forced by the agent a")
	got(s.Report(t.Context(), resultOfAC1("pass")))
	wantSaid(t, got(reviewer.Accept(t.Context(), accept)).Status, "DONE")
}

func TestOnlyAReviewerRewordsAcceptedWork(t *testing.T) {
	t.Parallel()
	s := reviewedTask(t, "agent_self_check")
	got(s.Report(t.Context(), resultOfAC1("pass")))
	got(s.finish("BE-01"))
	got(s.asPerson().Accept(t.Context(), workflow.ReviewRequest{ID: "BE-01"}))
	for _, update := range []workflow.UpdateRequest{
		{Title: "Other"}, {Description: "Other."}, {Clear: []string{"description"}}, {AddCriteria: []string{"It is small."}},
	} {
		update.ID = "BE-01"
		for _, caller := range workers {
			wantRefusal(t, failure(s.As(caller).Update(t.Context(), update)), fault.Forbidden, "was accepted")
		}
		got(s.asPerson().Update(t.Context(), update))
	}
	got(s.As(workers[0]).Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Note: "It shipped."}))
}
