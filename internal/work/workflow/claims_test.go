package workflow_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/ledger"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// twoAgents returns the agents "first" in a main checkout and "second" in a worktree on branch other.
func twoAgents(t *testing.T, archive string) (first, second agent) {
	main := testproject.Repository(t, archive)
	return agentIn(t, main, "first"), agentIn(t, testproject.Worktree(t, main, "other"), "second")
}

// age makes the claim on an item look as if its holder's last write was so long ago.
func age(t *testing.T, s agent, id string, by time.Duration) {
	m := got(s.Session().Read(t.Context()))
	claim := m.Ledger.Claims[id]
	claim.Renewed = claim.Renewed.Add(-by)
	m.Ledger.Claims[id] = claim
	if err := m.LedgerAt.Write(m.Ledger.Encode()); err != nil {
		t.Fatal(err)
	}
}

func TestClaimIsSeenInOtherWorktreesAndSurvivesARestart(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks)
	got(first.start("BE-01"))
	wantRefusal(t, failure(second.start("BE-01")), fault.Refused, "first", "main")
	wantRefusal(t, failure(second.finish("BE-01")), fault.Refused, "first")
	wantRefusal(t, failure(second.Release(t.Context(), workflow.ReleaseRequest{ID: "BE-01"})), fault.Refused, "first")
	wantRefusal(t, failure(agentIn(t, first.Root(), "neighbour").start("BE-01")), fault.Refused, "first")
	wantSaid(t, wantReady(t, second).HeldUp, "first")
	wantSaid(t, got(second.Status(t.Context(), struct{}{})), "first")
	got(agentIn(t, first.Root(), "first").start("BE-01"))
}

func TestReleaseHandsOverWithTheNotes(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks)
	got(first.start("BE-01"))
	got(first.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Note: "The handler is written."}))
	if released := got(first.Release(t.Context(), workflow.ReleaseRequest{ID: "be-01", Note: "Its tests are not."})); released.Agent != "first" || released.Status != "TODO" {
		t.Errorf("got %+v", released)
	}
	wantReady(t, first, "BE-01")
	got(second.start("BE-01"))
	for _, s := range []agent{first, second} {
		text := got(s.Bundle(t.Context(), query.BundleRequest{Target: "BE-01"})).Text
		if strings.Count(text, "The handler is written.") != 1 || strings.Count(text, "Its tests are not.") != 1 {
			t.Errorf("each note should stand once in:\n%s", text)
		}
	}
}

func TestPersonReleasesAnItemThatIsOnlyInAnotherWorktree(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks)
	id := got(second.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "New"})).ID
	got(second.start(id))
	if released := got(first.asPerson().Release(t.Context(), workflow.ReleaseRequest{ID: id})); released.Agent != "second" {
		t.Errorf("got %+v", released)
	}
	got(agentIn(t, second.Root(), "third").start(id))
}

func TestClaimIsTakenOverOnlyOnceStale(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks+"-- .docugraph.yaml --\nclaim_timeout: 10h\n")
	got(second.start("BE-01"))
	age(t, second, "BE-01", 6*time.Hour)
	got(second.Update(t.Context(), workflow.UpdateRequest{ID: "BE-02", Priority: "low"})) // any write renews it
	age(t, second, "BE-01", 6*time.Hour)
	wantRefusal(t, failure(first.start("BE-01")), fault.Refused, "second")
	age(t, second, "BE-01", 6*time.Hour)
	wantReady(t, first, "BE-01")
	wantSaid(t, got(first.start("BE-01")).Warnings, "taken over from second")
	wantRefusal(t, failure(second.finish("BE-01")), fault.Refused, "first")
}

func TestRemovingAWorktreeFreesItsClaims(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks)
	got(second.start("BE-01"))
	_ = second.Close()
	testproject.Git(t, first.Root(), "worktree", "remove", "--force", second.Root())
	got(first.start("BE-01"))
}

func TestWorkFinishedOnAnotherBranchWaitsForTheMerge(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks)
	got(second.start("BE-01"))
	got(second.finish("BE-01"))
	wantReady(t, second, "BE-02")
	wantSaid(t, wantReady(t, first).HeldUp, "BE-02", "other")
	wantRefusal(t, failure(first.start("BE-01")), fault.Refused, "finished on branch other")

	todo := contentOf(t, first.Root(), "docs/tasks/BE-01.md")
	testproject.Commit(t, second.Root())
	testproject.Git(t, first.Root(), "merge", "--squash", "other")
	testproject.Commit(t, first.Root())
	wantReady(t, first, "BE-02")

	testproject.Put(t, first.Root(), "docs/tasks/BE-01.md", todo) // reopened by hand
	wantReady(t, first, "BE-01")
}

func TestAbandonedWorkCanBeDoneAgain(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks)
	got(second.start("BE-01"))
	got(second.finish("BE-01"))
	wantRefusal(t, failure(first.Release(t.Context(), workflow.ReleaseRequest{ID: "BE-01"})), fault.Refused, "second")
	got(first.asPerson().Release(t.Context(), workflow.ReleaseRequest{ID: "BE-01"}))
	got(first.start("BE-01"))

	got(first.finish("BE-01"))
	testproject.Git(t, first.Root(), "reset", "--hard")
	testproject.Git(t, first.Root(), "clean", "-fd")
	wantReady(t, first, "BE-01")
}

func TestClaimOutlastsAStop(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks)
	got(second.start("BE-01"))
	got(first.asPerson().Cancel(t.Context(), workflow.ReviewRequest{ID: "BE-01"}))
	got(first.asPerson().Resume(t.Context(), workflow.ReviewRequest{ID: "BE-01"}))
	wantRefusal(t, failure(first.start("BE-01")), fault.Refused, "second")
}

func TestCheckboxInReviewStaysFinishedForOtherWorktrees(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, "-- .docugraph.yaml --\nreview: all\n-- specs/001-a/tasks.md --\n# Tasks\n\n- [ ] T001 One\n- [ ] T002 Two\n")
	got(second.start("T001"))
	got(second.finish("T001"))
	got(second.start("T002"))
	wantRefusal(t, failure(first.start("T001")), fault.Refused, "finished on branch other")
	wantRefusal(t, failure(first.finish("T001")), fault.Refused, "finished on branch other")
}

func TestBlockerIsAnsweredFromAnotherWorktree(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks)
	got(second.start("BE-01"))
	id := got(second.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: "BE-01", Summary: "No mail server", DecisionNeeded: "Which provider?"})).ID
	wantSaid(t, got(first.Blockers(t.Context(), query.ListBlockersRequest{})), id, "Which provider?")
	wantRefusal(t, failure(second.finish("BE-01")), fault.Refused, id)
	got(first.asPerson().AnswerBlocker(t.Context(), workflow.AnswerRequest{ID: id, Answer: "Log the link for now."}))
	wantSaid(t, got(second.Bundle(t.Context(), query.BundleRequest{Target: "BE-01"})).Text, "Log the link for now.")
	got(second.finish("BE-01"))
	testproject.Commit(t, first.Root())
	testproject.Commit(t, second.Root())
	testproject.Git(t, first.Root(), "merge", "--no-edit", "other")
	if open := got(first.Blockers(t.Context(), query.ListBlockersRequest{})).Blockers; len(open) > 0 {
		t.Errorf("still open after the merge: %+v", open)
	}
}

func TestStartWarnsOfAnotherTaskOnTheSameTable(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, "-- schema.sql --\nCREATE TABLE users (id int);\nCREATE TABLE orders (id int);\n"+
		taskFile("BE-01", "", "Reads `table: users`.")+taskFile("BE-02", "", "Reads `table: orders`.")+taskFile("BE-03", "", "Alters `table: users`."))
	got(first.start("BE-01"))
	if warnings := got(second.start("BE-02")).Warnings; len(warnings) > 0 {
		t.Errorf("a task on another table was warned: %q", warnings)
	}
	wantSaid(t, got(second.start("BE-03")).Warnings, "BE-01 (claimed by first) also uses table:users")
}

func TestLedgerIsMadeByWritesAloneAndStaysOutOfGit(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks+"-- .docugraph.yaml --\nledger_dir: shared\n")
	wantReady(t, second, "BE-01")
	got(second.Status(t.Context(), struct{}{}))
	got(second.Bundle(t.Context(), query.BundleRequest{Target: "BE-01"}))
	if _, err := os.Stat(filepath.Join(first.Root(), "shared")); err == nil {
		t.Error("reading made the ledger's folder")
	}
	got(second.start("BE-01"))
	wantRefusal(t, failure(first.start("BE-01")), fault.Refused, "second")
	wantSaid(t, contentOf(t, first.Root(), "shared/ledger.json"), "second")
	if status := testproject.Git(t, first.Root(), "status", "--porcelain"); status != "" {
		t.Errorf("git sees: %s", status)
	}
}

func TestClaimsWorkWithoutGit(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, twoTasks)
	got(agentIn(t, dir, "first").start("BE-01"))
	wantRefusal(t, failure(agentIn(t, dir, "second").start("BE-01")), fault.Refused, "first")
	if claims := got(ledger.Locate(dir, nil, "").Read()).Claims; claims["BE-01"].Agent != "first" {
		t.Errorf("the folder's ledger has %v", claims)
	}
}

// Some clients make each worktree in a folder of the main checkout's own name.
func TestUnnamedAgentsAreTwoInCheckoutsOfOneName(t *testing.T) {
	t.Parallel()
	main := testproject.Repository(t, twoTasks)
	linked := filepath.Join(t.TempDir(), filepath.Base(main))
	testproject.Git(t, main, "worktree", "add", "--detach", linked)
	got(agentIn(t, main, "").start("BE-01"))
	wantRefusal(t, failure(agentIn(t, linked, "").start("BE-01")), fault.Refused, "claimed by")
}

func TestOneNameInTwoWorktreesIsWarnedWhenItsClaimMoves(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks)
	got(first.start("BE-01"))
	if warnings := got(first.start("BE-01")).Warnings; len(warnings) > 0 {
		t.Errorf("a retry in the same worktree was warned: %q", warnings)
	}
	wantSaid(t, got(agentIn(t, second.Root(), "first").start("BE-01")).Warnings, "claimed by first on branch main", "a name of its own")
}

func TestExternalIDIsTakenWhileItsItemIsInAnotherWorktree(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks)
	const path = "docs/tasks/BE-03.md"
	got(second.write(t.Context(), func(tx *workflow.Transaction) error {
		workflow.RememberExternalID(tx, "issue-7", "BE-03", path)
		return workflow.CreateFile(tx, path, "# BE-03: New\n")
	}))
	try := func(externalID string) error {
		return failure(first.write(t.Context(), func(tx *workflow.Transaction) error { return workflow.RefuseIfCreatedElsewhere(tx, externalID) }))
	}
	wantRefusal(t, try("issue-7"), fault.Refused, "BE-03", "branch other", second.Root())
	got(second.Rename(t.Context(), maintain.RenameRequest{Old: "BE-03", New: "BE-30"}))
	got(second.Rename(t.Context(), maintain.RenameRequest{Old: "BE-30", New: "docs/later/"}))
	wantRefusal(t, try("issue-7"), fault.Refused, "BE-30")
	if err := errors.Join(try("issue-8"), os.Remove(filepath.Join(second.Root(), "docs/later/BE-30.md")), try("issue-7")); err != nil {
		t.Error(err)
	}
}

func TestLedgerForgetsWhatIsOld(t *testing.T) {
	t.Parallel()
	s := agentIn(t, testproject.Write(t, twoTasks), "first")
	m := got(s.Session().Read(t.Context()))
	l := m.Ledger
	for key, at := range map[string]time.Time{"old": m.Now.Add(-workflow.Retention - time.Hour), "recent": m.Now.Add(-workflow.Retention + time.Hour)} {
		l.Claims[key], l.Finished[key], l.Notes[key] = ledger.Claim{Agent: "gone", Renewed: at}, ledger.Finished{At: at}, []ledger.Note{{At: at}}
		l.Blockers, l.Created = append(l.Blockers, ledger.Blocker{ID: key, AnsweredAt: at}), append(l.Created, ledger.Created{Item: key, At: at})
	}
	l.Stops["stop"], l.Blockers = ledger.Stop{}, append(l.Blockers, ledger.Blocker{ID: "open"})
	workflow.RenewAndPrune(&workflow.Transaction{Model: m})
	if text := string(l.Encode()); strings.Contains(text, `"old"`) || strings.Count(text, `"recent"`) != 5 || !strings.Contains(text, `"stop"`) || !strings.Contains(text, `"open"`) {
		t.Errorf("it holds %s", text)
	}
}

func TestAnUpdateCannotTakeOrUndoAnotherWorktreesWork(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, twoTasks)
	update := func(status string) error {
		return failure(first.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Status: status}))
	}
	got(second.start("BE-01"))
	wantRefusal(t, update("in_progress"), fault.Refused, "claimed by second")
	wantRefusal(t, update("todo"), fault.Refused, "claimed by second")
	got(second.finish("BE-01"))
	wantRefusal(t, update("discovery"), fault.Refused, "finished on branch other")
}
