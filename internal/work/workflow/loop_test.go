package workflow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func TestABoxKeepsOtherStatesInItsHistory(t *testing.T) {
	const list = "- [ ] T001 A\n- [ ] T002 B (depends on T001)\n"
	dir := testproject.Write(t, "-- .docugraph.yaml --\nreview: all\n-- tasks.md --\n"+list)
	s := agentIn(t, dir, "a")
	wantSaid(t, got(s.start("T001")).Warnings, "cannot say IN_PROGRESS")
	if done := got(s.finish("T001")); done.Status != "REVIEW_READY" || contentOf(t, dir, "tasks.md") != list {
		t.Errorf("got %s, in %q", done.Status, contentOf(t, dir, "tasks.md"))
	}
	wantSaid(t, wantReady(t, s).HeldUp, "waits for tasks.md#T001 (REVIEW_READY)")
	got(s.Accept(t.Context(), workflow.ReviewRequest{ID: "T001"}))
	if text := contentOf(t, dir, "tasks.md"); text != strings.Replace(list, "[ ]", "[x]", 1) {
		t.Errorf("got %q", text)
	}
	wantReady(t, s, "tasks.md#T002")
}

func TestAnItemStaysBlockedUntilItsLastBlockerIsAnswered(t *testing.T) {
	s := agentIn(t, testproject.Write(t, twoTasks), "a")
	got(s.start("BE-01"))
	for _, summary := range []string{"One", "Other", "Other"} {
		got(s.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: "BE-01", Summary: summary, DecisionNeeded: "Which?"}))
	}
	wantRefusal(t, failure(s.AnswerBlocker(t.Context(), workflow.AnswerRequest{ID: "BLK-01", Answer: "This"})), fault.Forbidden, "only a person")
	wantRefusal(t, failure(s.asPerson().AnswerBlocker(t.Context(), workflow.AnswerRequest{ID: "BE-01", Answer: "This"})), fault.Ambiguous, "of: BLK-01, BLK-02")
	for i, want := range []string{"BLOCKED", "IN_PROGRESS"} {
		if answered := got(s.asPerson().AnswerBlocker(t.Context(), workflow.AnswerRequest{ID: fmt.Sprint("blk-", i+1), Answer: "This"})); answered.ItemStatus != want {
			t.Errorf("after answer %d it is %s", i+1, answered.ItemStatus)
		}
	}
}

func TestAnOpenBlockerIsInTheBundleHoweverManyWereAnswered(t *testing.T) {
	s := agentIn(t, testproject.Write(t, twoTasks), "a").asPerson()
	for i := range 4 { // one more than a bundle shows
		raised := got(s.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: "BE-01", Summary: fmt.Sprint("Number ", i), DecisionNeeded: "Which?"}))
		if i > 0 {
			got(s.AnswerBlocker(t.Context(), workflow.AnswerRequest{ID: raised.ID, Answer: "This"}))
		}
	}
	wantSaid(t, got(s.Bundle(t.Context(), query.BundleRequest{Target: "BE-01"})).Text, "BLK-01 of BE-01 waits for a person")
}

func TestAnAgentOnTheCommandLineCannotAcceptWhatAnAgentForced(t *testing.T) {
	s := agentIn(t, t.TempDir(), "a")
	got(s.CreateStory(t.Context(), workflow.CreateStoryRequest{Name: "A", Criteria: []string{"(founder_confirm): It feels right."}}))
	got(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "Part", ParentID: "US-01"}))
	got(s.Done(t.Context(), workflow.DoneRequest{ID: "US-01", Force: true, Reason: "No time"}))
	wantRefusal(t, failure(s.As(work.Caller{Name: "a", Surface: work.SurfaceCLI}).Accept(t.Context(), workflow.ReviewRequest{ID: "US-01"})), fault.Forbidden, "a person must accept")
	wantSaid(t, got(s.asPerson().Accept(t.Context(), workflow.ReviewRequest{ID: "US-01"})).Warnings, "AC-1 unproven", "unfinished parts: TASK-01")
}

func TestOnlyTheHolderOrAPersonChangesTheStatusOfAClaimedItem(t *testing.T) {
	first, second := twoAgents(t, twoTasks)
	got(first.start("BE-01"))
	for _, status := range []string{"blocked", "discovery"} {
		wantRefusal(t, failure(second.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Status: status})), fault.Refused, "claimed by")
	}
	if blocked := got(first.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Status: "blocked"})); blocked.ClaimedBy == "" {
		t.Error("blocking it ended the claim")
	}
}

func TestListsPutWhatStatesNoStatusLast(t *testing.T) {
	s := agentIn(t, testproject.Write(t, "-- BE-01.md --\n-- BE-02.md --\n---\nstatus: todo\n---\n"), "a")
	if tasks := got(s.SelectTasks(t.Context(), work.SelectRequest{})).Tasks; len(tasks) != 2 || tasks[0].ID != "BE-02" {
		t.Errorf("got %+v", tasks)
	}
}

func TestAStoryIsFoundByTheBestMatchOfItsTitle(t *testing.T) {
	s := agentIn(t, t.TempDir(), "a").asPerson()
	for _, title := range []string{"Sign in", "Sign in", "Sign in by phone", "Export"} {
		got(s.CreateStory(t.Context(), workflow.CreateStoryRequest{Name: title}))
	}
	got(s.Cancel(t.Context(), workflow.ReviewRequest{ID: "US-01"}))
	for asked, want := range map[string]string{"sign-in": "US-02", "phone": "US-03", "us-4": "US-04"} {
		if found := got(s.FindStory(t.Context(), query.FindStoryRequest{Name: asked})); found.ID != want {
			t.Errorf("%s found %s", asked, found.ID)
		}
	}
	wantRefusal(t, failure(s.FindStory(t.Context(), query.FindStoryRequest{Name: "sign"})), fault.Ambiguous, "US-02", "US-03")
	wantRefusal(t, failure(s.FindStory(t.Context(), query.FindStoryRequest{Name: "print"})), fault.NotFound, "print")
}

func TestTwoBranchesThatAddToOneHistoryMerge(t *testing.T) {
	first, second := twoAgents(t, twoTasks)
	for i, s := range []agent{first, second} {
		got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Note: fmt.Sprint("Note\nnumber ", i)}))
		testproject.Commit(t, s.Root())
	}
	testproject.Git(t, first.Root(), "merge", "--no-edit", "other")
	if history := got(first.GetItem(t.Context(), query.ItemRequest{ID: "BE-01"})).History; len(history) != 2 || history[0].Text != "Note\nnumber 0" || history[1].Text != "Note\nnumber 1" {
		t.Errorf("got %+v", history)
	}
}

func TestContextNamesPersonasStoriesAndTables(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "docs/personas.md", "# Who uses it\n\n## Architect\n\n## Viewer\n")
	setting := got(agentIn(t, dir, "a").WorkContext(t.Context(), query.WorkContextRequest{ID: "US-01"}))
	wantSaid(t, setting.Personas, "docs/personas.md#architect", "Viewer")
	if tables := fmt.Sprint(setting.DataModel); !strings.Contains(tables, "table:users") || strings.Contains(tables, "subscriptions") {
		t.Errorf("got %s", tables)
	}
}

func TestLongNotesLeaveRoomInASmallBundle(t *testing.T) {
	s := agentIn(t, testproject.Write(t, twoTasks), "a")
	for _, lead := range []string{"One", "Two", "Three"} {
		got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Note: lead + strings.Repeat(" more", 1000)}))
	}
	wantSaid(t, got(s.Bundle(t.Context(), query.BundleRequest{Target: "BE-01", MaxTokens: 500})).Text, "Three more", "has the rest", "First.")
}

func TestItemsThatShareAnIDInOneFileAreClaimedApart(t *testing.T) {
	first, second := twoAgents(t, "-- tasks.md --\n## A\n\n- [ ] T001 One\n\n## B\n\n- [ ] T001 Two\n")
	got(first.start("tasks.md:3-3"))
	wantRefusal(t, failure(second.start("tasks.md:3-3")), fault.Refused, "first")
	if other := got(second.start("tasks.md:7-7")); other.Title != "Two" {
		t.Errorf("started %q", other.Title)
	}
}

func TestSearchAndTheGraphShowAStatusThatOnlyTheHistoryHolds(t *testing.T) {
	s := agentIn(t, testproject.Write(t, "-- tasks.md --\n- [ ] T001 Zebra\n"), "a")
	got(s.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: "T001", Summary: "Stuck", DecisionNeeded: "Which?"}))
	found, drawn := got(s.Search(t.Context(), query.SearchRequest{Query: "zebra", Kind: "task"})).Hits[0], got(s.Subgraph(t.Context(), query.SubgraphRequest{Target: "T001", Depth: 1})).Nodes[0]
	if found.Status != "BLOCKED" || drawn.Status != "BLOCKED" {
		t.Errorf("got %+v and %+v", found, drawn)
	}
}

func TestWhatIsLeftOfAFinishedStoryIsOfferedLast(t *testing.T) {
	s := agentIn(t, testproject.Write(t, "-- US-01.md --\n---\nstatus: done\n---\n"+
		taskFile("BE-01", "parent: US-01\npriority: high\n", "")+taskFile("BE-02", "", "")), "a")
	wantReady(t, s, "BE-02", "BE-01")
	wantSaid(t, got(s.start("BE-01")).Warnings, "US-01, which is DONE")
}

func TestAnAgentIsGivenFiveTasksUnlessItAsksForMore(t *testing.T) {
	s := agentIn(t, testproject.Write(t, "-- tasks.md --\n"+strings.Repeat("- [ ] A\n", 6)), "a")
	if page := got(s.SelectTasks(t.Context(), work.SelectRequest{})).Metadata; page != (work.Metadata{Count: 5, TotalMatches: 6, Limited: true}) {
		t.Errorf("got %+v", page)
	}
}

func TestAFolderStandsForTheWorkInIt(t *testing.T) {
	s := agentIn(t, testproject.Write(t, "-- specs/a/tasks.md --\n- [ ] T001 A\n-- specs/ab/tasks.md --\n- [ ] T001 B\n"), "a")
	if tasks := got(s.SelectTasks(t.Context(), work.SelectRequest{ParentID: "./specs/a/"})).Tasks; len(tasks) != 1 || tasks[0].Title != "A" {
		t.Errorf("got %+v", tasks)
	}
	wantRefusal(t, failure(s.SelectTasks(t.Context(), work.SelectRequest{ParentID: "specs/c"})), fault.NotFound, "specs/c")
}

func TestACommentOnFinishingGoesIntoAFileWhoseHistoryIsElsewhere(t *testing.T) {
	dir := testproject.Write(t, twoTasks)
	got(agentIn(t, dir, "a").Complete(t.Context(), workflow.CompleteRequest{ID: "BE-01", Comment: "Uses the limiter"}))
	wantSaid(t, contentOf(t, dir, "docs/tasks/BE-01.md"), "First.\n\n## Completion Notes\n\n- ", "  > Uses the limiter\n")
}

func TestAProjectAddsAndReplacesCategories(t *testing.T) {
	s := agentIn(t, testproject.Write(t, "-- .docugraph.yaml --\ncategories: {docs: Write., Simple: Be brief.}\n"), "a")
	if all := got(s.Categories(t.Context(), struct{}{})); len(all) != len(work.CategoriesOf(&config.Config{}))+1 || all[0] != (work.Category{Name: "simple", Instructions: "Be brief."}) {
		t.Errorf("got %+v", all)
	}
	if created := got(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "A", Category: "docs"})); len(created.Warnings) > 0 {
		t.Errorf("got %q", created.Warnings)
	}
	wantSaid(t, got(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "A", Category: "dosc"})).Warnings, "dosc has no instructions", "docs")
}
