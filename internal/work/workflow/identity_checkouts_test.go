package workflow_test

import (
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/ledger"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

const numberedList = "-- tasks.md --\n# Tasks\n\n- [ ] T1 Set up\n- [ ] T2 Drop the data\n"

func TestFinishedWorkIsNotOfferedWhereverGitHasPutIt(t *testing.T) {
	toBranch := [][]string{{"switch", "-c", "side"}, {"add", "-A"}, {"commit", "-m", "Set up"}, {"switch", "-"}}
	for name, c := range map[string]struct {
		commands    [][]string
		list, place string // the place is empty for work that is gone
	}{
		"committed on a new branch": {toBranch, "tasks.md", "side"},
		"and the list moved here":   {append(toBranch[:4:4], []string{"mv", "tasks.md", "todo.md"}), "todo.md", "side"},
		"and the branch deleted":    {append(toBranch[:4:4], []string{"branch", "-D", "side"}), "tasks.md", ""},
		"stashed":                   {[][]string{{"stash"}}, "tasks.md", "stash@{0}"},
		"stashed with new files":    {[][]string{{"stash", "-u"}}, "tasks.md", "stash@{0}"},
		"stashed and dropped":       {[][]string{{"stash"}, {"stash", "drop"}}, "tasks.md", ""},
		"discarded":                 {[][]string{{"restore", "."}}, "tasks.md", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := testproject.Repository(t, numberedList)
			s := agentIn(t, dir, "a")
			got(s.finish("T1"))
			for _, command := range c.commands {
				testproject.Git(t, dir, command...)
			}
			got(s.Update(t.Context(), workflow.UpdateRequest{ID: "T2", Note: "Any write tidies the ledger."}))
			if c.place == "" {
				wantReady(t, s, c.list+"#T1", c.list+"#T2")
				return
			}
			wantReady(t, s, c.list+"#T2")
			wantRefusal(t, failure(s.start("T1")), fault.Refused, "already finished", c.place)
		})
	}
}

func TestWorktreesThatNumberAListDifferentlyShareItsState(t *testing.T) {
	dir := testproject.Repository(t, numberedList)
	other := testproject.Worktree(t, dir, "other")
	testproject.Git(t, other, "mv", "tasks.md", "todo.md")
	testproject.Put(t, other, "todo.md", "# Tasks\n\n- [ ] T1 Add logs\n- [ ] T2 Set up\n- [ ] T3 Drop the data\n")
	here, there := agentIn(t, dir, "a"), agentIn(t, other, "b")
	got(here.asPerson().Cancel(t.Context(), workflow.ReviewRequest{ID: "T2"}))
	wantReady(t, there, "todo.md#T1", "todo.md#T2")
	got(there.start("T2"))
	wantRefusal(t, failure(here.start("T1")), fault.Refused, "claimed by b")
}

func TestTwoOpenConnectionsAreTwoAgents(t *testing.T) {
	dir := testproject.Repository(t, numberedList)
	connect := func() (agent, *ledger.Connection) {
		connection := ledger.NewConnection()
		t.Cleanup(func() { _ = connection.Close() })
		return agentIn(t, dir, "").As(work.Caller{Client: "editor", Surface: work.SurfaceMCP, Connection: connection}), connection
	}
	first, connection := connect()
	second, _ := connect()
	got(first.start("T1"))
	got(first.start("T1"))
	wantRefusal(t, failure(second.start("T1")), fault.Refused, "another connection of editor")

	if err := connection.Close(); err != nil {
		t.Fatal(err)
	}
	restarted, _ := connect()
	got(restarted.start("T1"))
	wantRefusal(t, failure(second.start("T1")), fault.Refused, "another connection of editor")
	got(restarted.finish("T1"))
}

func TestATaskThatMayBeAStoppedOneIsWithheldUntilAPersonSaysWhich(t *testing.T) {
	dir := testproject.Write(t, numberedList)
	s := agentIn(t, dir, "a")
	got(s.asPerson().Cancel(t.Context(), workflow.ReviewRequest{ID: "T2"}))
	testproject.Put(t, dir, "tasks.md", "# Tasks\n\n- [ ] T1 Set up\n- [ ] T2 Purge all records\n")

	const reason = `may be "T2 Drop the data" in tasks.md, which was stopped by owner`
	wantReady(t, s, "tasks.md#T1")
	wantSaid(t, got(s.GetItem(t.Context(), query.ItemRequest{ID: "T2"})).Withheld, reason)
	wantRefusal(t, failure(s.start("T2")), fault.Refused, reason)
	wantRefusal(t, failure(s.finish("T2")), fault.Refused, reason)
	if _, err := s.Resume(t.Context(), workflow.ReviewRequest{ID: "T2"}); err == nil {
		t.Error("an agent lifted the stop")
	}
	got(s.Cancel(t.Context(), workflow.ReviewRequest{ID: "T2"}))
	got(s.Resume(t.Context(), workflow.ReviewRequest{ID: "T2"})) // only its own stop
	wantReady(t, s, "tasks.md#T1")
	got(s.asPerson().Resume(t.Context(), workflow.ReviewRequest{ID: "T2"}))
	wantReady(t, s, "tasks.md#T1", "tasks.md#T2")
}
