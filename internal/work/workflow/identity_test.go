package workflow_test

import (
	"testing"

	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func TestStateStaysWithATaskWhenATwinComesOrGoes(t *testing.T) {
	const (
		top   = "# Tasks\n"
		route = "- [ ] Add unit tests for the login route\n"
		page  = "- [ ] Add unit tests for the login page\n"
		api   = "## API\n- [ ] Write tests\n"
		ui    = "## UI\n- [ ] Write tests\n"
		alpha = "## Sprint 1\n- [ ] T1: Alpha\n"
		gamma = "## Sprint 2\n- [ ] T1: Gamma\n"
	)
	for name, c := range map[string]struct {
		before, at, after string
		line              int
		keepsAddress      bool
	}{
		"same first words below": {top + route, "2", top + route + page, 2, true},
		"same first words above": {top + route, "2", top + page + route, 3, true},
		"same first words gone":  {top + page + route, "3", top + route, 2, true},
		"same title below":       {api, "2", api + ui, 2, false},
		"same title above":       {api, "2", ui + api, 4, false},
		"same title gone":        {ui + api, "4", api, 2, false},
		"same ID below":          {alpha, "2", alpha + gamma, 2, false},
		"same ID above":          {alpha, "2", gamma + alpha, 4, false},
		"same ID gone":           {gamma + alpha, "4", alpha, 2, false},
		"twins change places":    {api + ui, "2", ui + api, 4, true},
		"under another heading":  {api, "2", "## Doing\n\n- [ ] Write tests\n", 3, true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Write(t, "-- tasks.md --\n"+c.before)
			a := agentIn(t, dir, "a")
			id := got(a.start("tasks.md:" + c.at)).ID
			got(a.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: id, Summary: "S", DecisionNeeded: "Q"}))
			testproject.Put(t, dir, "tasks.md", c.after)
			status := got(a.Status(t.Context(), struct{}{}))
			if len(status.Blocked) != 1 || len(status.Claims) != 1 {
				t.Fatalf("got %+v", status)
			}
			now := status.Blocked[0].ID
			if got(a.GetItem(t.Context(), query.ItemRequest{ID: now})).Line != c.line || status.Claims[0].ID != now || status.Blockers[0].ItemID != now {
				t.Errorf("want all on line %d, got %+v", c.line, status)
			}
			if item, err := a.GetItem(t.Context(), query.ItemRequest{ID: id}); err == nil && item.Line != c.line || err != nil && c.keepsAddress {
				t.Errorf("%s now names %+v, %v", id, item, err)
			}
			if answered := got(a.asPerson().AnswerBlocker(t.Context(), workflow.AnswerRequest{ID: "BLK-01", Answer: "A"})); answered.ItemStatus != "IN_PROGRESS" {
				t.Errorf("its history is lost: %+v", answered)
			}
		})
	}
}

func TestANewTwinIsOfferedAndTheClaimedTaskIsNot(t *testing.T) {
	for _, title := range []string{"Add unit tests for the login page", "Add unit tests for the login route"} {
		dir := testproject.Write(t, "-- tasks.md --\n# Tasks\n\n- [ ] Add unit tests for the login route\n")
		got(agentIn(t, dir, "a").StartNext(t.Context(), work.SelectRequest{}))
		b := agentIn(t, dir, "b")
		created := got(b.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: title, ParentID: "tasks.md"}))
		if started := got(b.StartNext(t.Context(), work.SelectRequest{})); started.Line != created.Line || started.Line != 4 {
			t.Errorf("b made %+v, and got %+v", created, started)
		}
	}
}

func TestATaskInheritsNothingFromOneThatStartedAlike(t *testing.T) {
	dir := testproject.Write(t, "-- tasks.md --\n- [ ] Add unit tests for the login route\n")
	s := agentIn(t, dir, "a").asPerson()
	const firstWords = "tasks.md#add-unit-tests-for-the-login"
	got(s.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: firstWords, Summary: "S", DecisionNeeded: "Q"}))
	got(s.Cancel(t.Context(), workflow.ReviewRequest{ID: firstWords}))
	testproject.Put(t, dir, "tasks.md", "- [ ] Add unit tests for the login page\n")
	item := got(s.GetItem(t.Context(), query.ItemRequest{ID: firstWords}))
	if item.Status != "TODO" || len(item.History) > 0 {
		t.Errorf("got %+v", item)
	}
	wantReady(t, s) // it may as well be the stopped task, reworded
	got(s.Resume(t.Context(), workflow.ReviewRequest{ID: firstWords}))
	wantReady(t, s, item.ID)
}
