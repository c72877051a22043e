package web

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

const storyProject = `
-- US-01.md --
---
status: discovery
---
# US-01: Sign in
## Acceptance Criteria
- [ ] (must, founder_confirm): It feels quick.
-- BE-01.md --
---
status: todo
parent: US-01
---
# BE-01: Endpoint
-- BE-02.md --
---
status: todo
parent: US-01
---
# BE-02: Form
`

// visitBeside serves a repository whose agent works on the branch "feature", and returns that worktree's name too.
func visitBeside(t *testing.T, archive string) (v visitor, here, worktree string) {
	here = testproject.Repository(t, archive)
	there := testproject.Worktree(t, here, "feature")
	v = visit(t, here)
	v.agent = open(t, there).As(work.Caller{Name: "builder", Surface: work.SurfaceMCP})
	return v, here, filepath.Base(there)
}

func (v visitor) bundleHolds(agent *service.Service, id string, wanted ...string) {
	v.Helper()
	built, err := agent.Bundle(v.Context(), query.BundleRequest{Target: id})
	v.must(nil, err)
	check(v.T, "the bundle of "+id, built.Text, wanted...)
}

func TestTheLoopIsFollowedAndDecidedFromAnotherWorktree(t *testing.T) {
	v, here, worktree := visitBeside(t, storyProject)
	ctx, there := t.Context(), "&worktree="+worktree
	v.see("/inbox", "Nothing waits on you", `id="upcoming"`)
	v.must(v.agent.Start(ctx, workflow.StartRequest{ID: "BE-01"}))
	v.see("/board?status=IN_PROGRESS", "Endpoint", "claimed by builder", "on branch feature")
	v.see("/node/BE-01", `href="/node/BE-01?worktree=`+worktree)
	v.must(v.agent.Done(ctx, workflow.DoneRequest{ID: "BE-01"}))
	v.see("/board?status=unmerged", "Endpoint", "finished on branch feature")
	v.see("/board?status=TODO", "!Endpoint")

	// Nobody has claimed the story, so these are written here, and reach the agent through the ledger.
	v.see("/inbox", `id="confirmations"`, "It feels quick.", `<span class="badge">1</span>`)
	v.send(v.decision("confirm", "id=US-01&criterion=AC-1&status=fail&text=It+takes+a+second."), http.StatusOK)
	v.bundleHolds(v.agent, "BE-02", "reviewer did not confirm AC-1 of US-01. It takes a second.")
	if _, err := v.agent.Done(ctx, workflow.DoneRequest{ID: "US-01"}); err == nil || !strings.Contains(err.Error(), "It takes a second.") {
		t.Errorf("finishing gave %v", err)
	}
	v.send(v.decision("confirm", "id=US-01&criterion=AC-1&status=pass"), http.StatusOK)
	v.must(v.agent.Done(ctx, workflow.DoneRequest{ID: "US-01"}))

	v.see("/inbox", `id="review-US-01@`+worktree, "reviewer (person, web)", "Not finished: BE-02")
	v.send(v.decision("reject", "id=US-01&text=No+form+yet."+there), http.StatusOK, "on branch feature")
	v.bundleHolds(v.agent, "US-01", "No form yet.")
	v.bundleHolds(open(t, here), "US-01", "No form yet.")
	v.must(v.agent.Done(ctx, workflow.DoneRequest{ID: "US-01"}))
	// The command line finds the worktree by itself.
	accepted, err := open(t, here).As(work.Caller{Person: true, Surface: work.SurfaceCLI}).Accept(ctx, workflow.ReviewRequest{ID: "US-01"})
	if v.must(nil, err); accepted.Branch != "feature" {
		t.Errorf("accepted on %s", accepted.Branch)
	}
	check(t, "the agent's story", testproject.Read(t, v.agent.Root(), "US-01.md"), "status: done")
	v.see("/inbox", "Nothing waits on you", `id="elsewhere"`)
}

func TestWhatAnAgentAddsInItsWorktreeIsShownWithItsBranch(t *testing.T) {
	v, _, worktree := visitBeside(t, storyProject)
	before := v.see("/revision")
	testproject.Put(t, v.agent.Root(), "BE-03.md", "---\nstatus: todo\n---\n# BE-03: Limiter\n")
	if v.see("/revision") == before {
		t.Error("an open page would not notice the new file")
	}
	address := `href="/node/BE-03?worktree=` + worktree + `"`
	v.see("/board?status=TODO", address, "on branch feature")
	v.must(v.agent.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: "BE-03", Summary: "No store", DecisionNeeded: "Which?"}))
	v.see("/inbox", address)
	v.see("/node/BE-03", "Limiter", "on branch feature")
	v.see("/bundle/BE-03", "# Context for BE-03")
	v.send(httptest.NewRequest(http.MethodGet, "/node/BE-03?worktree=gone", nil), http.StatusNotFound, "no worktree")

	text := testproject.Read(t, v.agent.Root(), "BE-02.md") + "## Acceptance Criteria\n- [ ] (must, founder_confirm): The label is right.\n"
	testproject.Put(t, v.agent.Root(), "BE-02.md", text)
	v.see("/inbox", `id="confirm-BE-02@`+worktree, "The label is right.", `<span class="badge">2</span>`)
	const form = "id=BE-02&criterion=AC-1&status=pass&worktree="
	shown := v.decision("confirm", form+worktree)
	testproject.Put(t, v.agent.Root(), "BE-02.md", strings.Replace(text, "right", "gone", 1))
	v.send(shown, http.StatusConflict, "has changed since it was shown")
	v.send(v.decision("confirm", form+worktree), http.StatusOK)
	v.must(v.agent.Done(t.Context(), workflow.DoneRequest{ID: "BE-02"}))
}

func TestAnOldOrBrokenWorktreeAddsNothing(t *testing.T) {
	v, here, _ := visitBeside(t, storyProject)
	testproject.Git(t, here, "rm", "--quiet", "BE-02.md")
	testproject.Commit(t, here)
	v.must(v.agent.Start(t.Context(), workflow.StartRequest{ID: "BE-01"}))
	v.see("/board", "Endpoint", "!BE-02")
	testproject.Put(t, v.agent.Root(), ".docugraph.yaml", "depth: [\n")
	v.see("/board", "claimed by builder")
}

func TestAConfirmationHoldsOnlyForTheWordsThatWereConfirmed(t *testing.T) {
	v, _, _ := visitBeside(t, storyProject)
	v.send(v.decision("confirm", "id=US-01&criterion=AC-1&status=pass"), http.StatusOK)
	testproject.Put(t, v.agent.Root(), "US-01.md", strings.Replace(testproject.Read(t, v.agent.Root(), "US-01.md"), "quick", "slow", 1))
	if _, err := v.agent.Done(t.Context(), workflow.DoneRequest{ID: "US-01"}); err == nil {
		t.Error("other words passed")
	}
	v.see("/inbox", "It feels slow.", "!It feels quick.")
}

func TestARejectionEndsAReviewInEveryWorktree(t *testing.T) {
	v, _, _ := visitBeside(t, "-- US-01.md --\n---\nstatus: review\n---\n# US-01: Export\n")
	v.send(v.decision("reject", "id=US-01&text=It+is+empty."), http.StatusOK)
	v.bundleHolds(v.agent, "US-01", "It is empty.")
	v.must(v.agent.Start(t.Context(), workflow.StartRequest{ID: "US-01"}))
	v.must(v.agent.Done(t.Context(), workflow.DoneRequest{ID: "US-01"}))
	v.see("/inbox", `id="review-US-01@`)
}

func TestEveryAnswerAndRefusalReachesTheBundle(t *testing.T) {
	v := visit(t, testproject.Write(t, "-- backlog/config.yml --\nproject_name: Shop\n-- backlog/tasks/task-1 - Pay.md --\n---\nid: task-1\ntitle: Pay\nstatus: In Progress\n---\n"+
		"## Acceptance Criteria\n<!-- AC:BEGIN -->\n- [ ] #1 (must, founder_confirm): The price is right.\n<!-- AC:END -->\n"))
	answers := []string{"Euros", "Monthly", "Cards", "Never"}
	for _, answer := range answers {
		v.must(v.agent.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: "task-1", Summary: "A doubt", DecisionNeeded: "Which?"}))
		v.send(submission("answer", "id=task-1&text="+answer), http.StatusOK)
	}
	for _, comment := range []string{"Dear", "Rounded"} {
		v.send(v.decision("confirm", "id=task-1&criterion=1&status=fail&text="+comment), http.StatusOK)
	}
	v.bundleHolds(v.agent, "task-1", append(answers, "Dear", "Rounded")...)
}

func TestTheTasksOfAStoppedStoryAreStoppedToo(t *testing.T) {
	dir := testproject.Write(t, storyProject+"-- BE-03.md --\n---\nstatus: review\nparent: US-01\n---\n# BE-03: Mail\n")
	v := visit(t, dir)
	v.must(v.agent.Start(t.Context(), workflow.StartRequest{ID: "US-01"}))
	v.must(v.agent.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: "US-01", Summary: "A doubt", DecisionNeeded: "Which?"}))
	v.send(v.decision("stop", "id=US-01"), http.StatusOK)
	v.see("/board?status=CANCELLED", "Endpoint", "Mail", "stopped with US-01")
	v.see("/node/BE-01", `id="stopped"`, "!data-action")
	v.send(submission("answer", "id=US-01&text=This"), http.StatusOK)
	v.see("/inbox", "Nothing waits on you", "!data-action")
	v.send(v.decision("resume", "id=US-01"), http.StatusOK)
	check(t, "the story", testproject.Read(t, dir, "US-01.md"), "progress\n---", "!status: blocked")
	v.see("/inbox", `id="review-BE-03"`)
}

func TestATaskIsFollowedIntoTheWorkspaceThatStartingMade(t *testing.T) {
	dir := testproject.Repository(t, "-- BE-01.md --\n---\nstatus: todo\nworkspace_mode: new_workspace\n---\n"+
		"# BE-01: Limit\n## Acceptance Criteria\n- [ ] (must, founder_confirm): It is fair.\n")
	v := visit(t, dir)
	started, err := v.agent.Start(t.Context(), workflow.StartRequest{ID: "BE-01"})
	v.must(nil, err)
	worktree := filepath.Base(started.Workspace)
	v.see("/board?status=IN_PROGRESS", "claimed by builder", "on branch task/be-01-limit")
	v.see("/inbox", `name="worktree" value="`+worktree+`"`)
	v.send(v.decision("confirm", "id=BE-01&criterion=AC-1&status=pass&worktree="+worktree), http.StatusOK)
	if changed := testproject.Git(t, dir, "status", "--porcelain"); changed != "" {
		t.Errorf("the served checkout would conflict with the branch:\n%s", changed)
	}

	const ledger = ".git/docugraph/ledger.json"
	testproject.Put(t, dir, ledger, regexp.MustCompile(`"renewed": "\d{4}`).ReplaceAllString(testproject.Read(t, dir, ledger), `"renewed": "2000`))
	v.see("/board?status=TODO", `data-tone="warning" title="stale claim by builder"`)

	there, err := v.agent.At(started.Workspace)
	v.must(nil, err)
	v.must(there.Done(t.Context(), workflow.DoneRequest{ID: "BE-01"}))
	v.see("/board?status=unmerged", "finished on branch task/be-01-limit", "1/1 criteria")
}
