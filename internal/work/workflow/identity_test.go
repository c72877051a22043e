package workflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service/maintain"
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

func TestAClaimAndEvidenceStayWithAFileThatGetsAnotherID(t *testing.T) {
	task := func(id, title string) string {
		return fmt.Sprintf("---\nid: %s\nstatus: todo\n---\n# %s\n\n## Acceptance Criteria\n- [ ] It works.\n", id, title)
	}
	for name, renumber := range map[string]func(t *testing.T, s agent, dir string){
		"by rename": func(t *testing.T, s agent, _ string) {
			got(s.Rename(t.Context(), maintain.RenameRequest{Old: "tasks/export.md", New: "BE-08"}))
		},
		"by hand": func(t *testing.T, _ agent, dir string) {
			testproject.Put(t, dir, "tasks/export.md", strings.Replace(contentOf(t, dir, "tasks/export.md"), "BE-07", "BE-08", 1))
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Write(t, "-- tasks/export.md --\n"+task("BE-07", "Export"))
			s := agentIn(t, dir, "a")
			got(s.start("BE-07"))
			got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-07", Note: "Half done."}))
			testproject.Put(t, dir, "tasks/import.md", task("BE-07", "Import"))
			renumber(t, s, dir)
			if item := got(s.GetItem(t.Context(), query.ItemRequest{ID: "BE-07"})); item.ClaimedBy != "" || len(item.History) > 0 {
				t.Errorf("the other task has %+v", item)
			}
			if item := got(s.GetItem(t.Context(), query.ItemRequest{ID: "BE-08"})); item.ClaimedBy != "a" || len(item.History) != 2 {
				t.Errorf("the renumbered task has %+v", item)
			}
		})
	}
}

func TestProseNeverHidesThePlansTasks(t *testing.T) {
	const boxes = "- [ ] T1 Build it\n- [ ] T2 Ship it\n"
	for _, prose := range []string{
		strings.Repeat("We decided to ship on Friday.\n\n", 50),
		"## US-01 background\n\nThe story says so.\n",
		"## T1 notes\n\nIt is hard.\n",
		"## Risks\n\n- It may rain.\n",
	} {
		for _, list := range []string{boxes, strings.NewReplacer("T1 ", "", "T2 ", "").Replace(boxes)} {
			s := agentIn(t, testproject.Write(t, "-- plan.md --\n# Plan\n\n## Add input validation\n\n"+list+"\n"+prose), "a")
			ready := got(s.SelectTasks(t.Context(), work.SelectRequest{Ready: true})).Tasks
			if titles := lists.Map(ready, func(task work.ItemSummary) string { return task.Title }); !slices.Equal(
				slices.Sorted(slices.Values(titles)), []string{"Build it", "Ship it"}) {
				t.Errorf("%q are ready in\n%s\n%s", titles, list, prose)
			}
		}
	}
}

func TestBoxesThatAPlanOnlyChecksAreNoTasks(t *testing.T) {
	for _, text := range []string{
		"## Exit criteria\n- [ ] It is quick\n",
		"## Manual testing checklist\n- [ ] Open the page\n",
		"## Constitution Check\n- [x] It is simple\n## Before release\n- [ ] It is translated\n",
		"## Task 1: Build\n- [ ] Write the test\n## Afterwards\n- [ ] Tidy up\n",
		"- [ ] [task-01-probe](task-01-probe.md)\n- [ ] Look it over\n",
	} {
		wantReady(t, agentIn(t, testproject.Write(t, "-- plan.md --\n# Plan\n\n"+text), "a"))
	}
}

func TestATaskWithABrokenDependencyIsNotReady(t *testing.T) {
	file := func(name, fields, body string) string {
		return fmt.Sprintf("-- tasks/%s.md --\n---\n%s\n---\n# %[1]s\n\n%[3]s\n\n## Acceptance Criteria\n- [x] It works.\n", name, fields, body)
	}
	const done, todo = "status: done", "status: todo"
	ledger := file("01-wallet-ledger", done, "")
	for written, archive := range map[string]string{
		"BE-09":         file("BE-01", todo+"\ndepends_on: [BE-09]", ""),
		"gone.md":       file("BE-01", todo, "## Dependencies\n- [The ledger](gone.md)"),
		"BE-02":         file("BE-01", todo+"\ndepends_on: [BE-02]", "") + file("BE-02_a", done, "") + file("BE-02_b", done, ""),
		"wallet ledger": ledger + file("02-wallet-ledger", done, "") + file("03-payouts", todo, "**Depends on:** wallet ledger"),
		"wallet legder": ledger + file("03-payouts", todo, "**Depends on:** wallet legder"),
		"T9":            "-- tasks.md --\n- [ ] T1 Ship (depends on T9)\n",
	} {
		t.Run(written, func(t *testing.T) {
			s := agentIn(t, testproject.Write(t, archive), "a")
			wantRefusal(t, failure(s.StartNext(t.Context(), work.SelectRequest{})), fault.Refused, "depends on "+written, "docugraph validate")
		})
	}
}
