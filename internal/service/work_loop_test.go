package service

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bench/corpus"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/store"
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

func TestABoxKeepsOtherStatesInItsHistory(t *testing.T) {
	const list = "- [ ] T001 A\n- [ ] T002 B (depends on T001)\n"
	dir := testproject.Write(t, "-- .docugraph.yaml --\nreview: all\n-- tasks.md --\n"+list)
	s := agentIn(t, dir, "a")
	wantSaid(t, got(s.start("T001")).Warnings, "cannot say IN_PROGRESS")
	if done := got(s.finish("T001")); done.Status != "REVIEW_READY" || contentOf(t, dir, "tasks.md") != list {
		t.Errorf("got %s, in %q", done.Status, contentOf(t, dir, "tasks.md"))
	}
	wantSaid(t, wantReady(t, s).HeldUp, "waits for tasks.md#T001 (REVIEW_READY)")
	got(s.Accept("T001", ""))
	if text := contentOf(t, dir, "tasks.md"); text != strings.Replace(list, "[ ]", "[x]", 1) {
		t.Errorf("got %q", text)
	}
	wantReady(t, s, "tasks.md#T002")
}

func TestAnItemStaysBlockedUntilItsLastBlockerIsAnswered(t *testing.T) {
	s := agentIn(t, testproject.Write(t, twoTasks), "a")
	got(s.start("BE-01"))
	for _, summary := range []string{"One", "Other", "Other"} {
		got(s.RaiseBlocker(BlockerRequest{ID: "BE-01", Summary: summary, DecisionNeeded: "Which?"}))
	}
	wantRefusal(t, failure(s.AnswerBlocker("BLK-01", "This")), Forbidden, "only a person")
	wantRefusal(t, failure(s.asPerson().AnswerBlocker("BE-01", "This")), Ambiguous, "of: BLK-01, BLK-02")
	for i, want := range []string{"BLOCKED", "IN_PROGRESS"} {
		if answered := got(s.asPerson().AnswerBlocker(fmt.Sprint("blk-", i+1), "This")); answered.ItemStatus != want {
			t.Errorf("after answer %d it is %s", i+1, answered.ItemStatus)
		}
	}
}

func TestTwoBranchesThatAddToOneHistoryMerge(t *testing.T) {
	first, second := twoAgents(t, twoTasks)
	for i, s := range []*Service{first, second} {
		got(s.Update(UpdateRequest{ID: "BE-01", Note: fmt.Sprint("Note\nnumber ", i)}))
		testproject.Commit(t, s.Root())
	}
	testproject.Git(t, first.Root(), "merge", "--no-edit", "other")
	if history := got(first.GetItem("BE-01")).History; len(history) != 2 || history[0].Text != "Note\nnumber 0" || history[1].Text != "Note\nnumber 1" {
		t.Errorf("got %+v", history)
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
	got(s.asPerson().Check(t.Context(), CheckRequest{ID: "BE-01", DryRun: true}))
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Fatal("the command ran")
	}
	checked := got(s.asPerson().Check(t.Context(), request))
	if have := fmt.Sprintf("%v %v %s %s", checked.Passed, checked.Results, checked.Criteria[1].Status, checked.Criteria[2].Evidence.Text); have != "false [{AC-2 pass exit 0} {AC-3 fail exit 1\nno}] pass exit 1\nno" {
		t.Errorf("got %q", have)
	}
	wantSaid(t, contentOf(t, dir, "BE-01.md")+contentOf(t, dir, "ran"), "[x] **AC-2**", "[ ] **AC-3**")
}

func TestContextNamesPersonasStoriesAndTables(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "docs/personas.md", "# Who uses it\n\n## Architect\n\n## Viewer\n")
	context := got(agentIn(t, dir, "a").WorkContext("US-01"))
	wantSaid(t, context.Personas, "docs/personas.md#architect", "Viewer")
	if tables := fmt.Sprint(context.DataModel); !strings.Contains(tables, "table:users") || strings.Contains(tables, "subscriptions") {
		t.Errorf("got %s", tables)
	}
}

func TestEveryKindOfTargetCanBeDependedOnAndAffected(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, "stories/2.1.story.md", "# Story 2.1: A\n")
	testproject.Put(t, dir, "specs/001-x/tasks.md", "- [ ] T001 A\n- [ ] Unnumbered one\n")
	testproject.Put(t, dir, "my docs/a b.md", "# A\n\n## Part\n")
	s := agentIn(t, dir, "a")
	for _, target := range []string{
		"2.1", "specs/001-x/tasks.md#T001", "specs/001-x/tasks.md#unnumbered-one", "my docs/a b.md#part", "table:users", "POST /auth/login", "ADR-01",
	} {
		task := got(s.CreateTask(CreateTaskRequest{Title: "A", DependsOn: []string{target}}))
		decision := got(s.LogDecision(DecisionRequest{Title: "B", Reasoning: "C", Category: "product", Affects: []string{target}}))
		v := got(s.view())
		leadsTo := func(from, to string) bool {
			return slices.ContainsFunc(v.graph.Upstream(got(v.resolve(from))), func(edge graph.Edge) bool { return edge.To == got(v.resolve(to)) })
		}
		if !leadsTo(task.ID, target) || !leadsTo(target, decision.ID) || len(decision.Warnings) > 0 {
			t.Errorf("%s is not linked by:\n%s%s", target, contentOf(t, dir, task.Path), contentOf(t, dir, decision.Path))
		}
	}
}

func TestLongNotesLeaveRoomInASmallBundle(t *testing.T) {
	s := agentIn(t, testproject.Write(t, twoTasks), "a")
	for _, lead := range []string{"One", "Two", "Three"} {
		got(s.Update(UpdateRequest{ID: "BE-01", Note: lead + strings.Repeat(" more", 1000)}))
	}
	wantSaid(t, got(s.Bundle(BundleRequest{Target: "BE-01", MaxTokens: 500})).Text, "Three more", "has the rest", "First.")
}

// BenchmarkWrite times whole writes in a warm service, beside one atomic replacement of the file.
func BenchmarkWrite(b *testing.B) {
	for _, nodes := range []int{1_000, 12_500} {
		project, dir := corpus.Generate(nodes, 1), b.TempDir()
		if err := project.Write(dir); err != nil {
			b.Fatal(err)
		}
		s, task := agentIn(b, dir, "a"), project.Tasks[len(project.Tasks)-1]
		for _, write := range []struct {
			name string
			run  func(i int) error
		}{
			{"floor", func(i int) error {
				batch := got(store.NewBatch(dir))
				defer func() { _ = batch.Close() }()
				if err := batch.Put(task.Path, task.Text+strings.Repeat("\n", 1+i%2)); err != nil {
					return err
				}
				return batch.Commit()
			}},
			{"update", func(i int) error {
				return failure(s.Update(UpdateRequest{ID: task.ID, Priority: []string{"low", "critical"}[i%2]}))
			}},
			{"status", func(i int) error {
				return failure(s.Update(UpdateRequest{ID: task.ID, Status: []string{"in_progress", "todo"}[i%2]}))
			}},
			{"create", func(int) error {
				return failure(s.CreateTask(CreateTaskRequest{Title: "New", Description: "Text", DependsOn: []string{task.ID}, Criteria: []string{"It works."}}))
			}},
		} {
			b.Run(fmt.Sprintf("nodes=%d/%s", nodes, write.name), func(b *testing.B) {
				got(s.Status())
				for i := 0; b.Loop(); i++ {
					if err := write.run(i); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestADecisionOnAContractJoinsTheBundlesOfItsUsers(t *testing.T) {
	for contract, user := range map[string]string{"table:subscriptions": "BE-06", "operationId:saveCanvas": "FE-03"} {
		s := agentIn(t, testproject.Copy(t, "product"), "a")
		got(s.LogDecision(DecisionRequest{Title: "B", Reasoning: "Zebras decide.", Category: "technical", Affects: []string{contract}}))
		for target, want := range map[string]bool{contract: true, user: true, "BE-01": false} {
			if has := strings.Contains(string(got(json.Marshal(got(s.Bundle(BundleRequest{Target: target}))))), "Zebras decide."); has != want {
				t.Errorf("the decision on %s is in the bundle of %s: %v", contract, target, has)
			}
		}
	}
}

func TestItemsThatShareAnIDInOneFileAreClaimedApart(t *testing.T) {
	first, second := twoAgents(t, "-- tasks.md --\n## A\n\n- [ ] T001 One\n\n## B\n\n- [ ] T001 Two\n")
	got(first.start("tasks.md:3-3"))
	wantRefusal(t, failure(second.start("tasks.md:3-3")), Refused, "first")
	if other := got(second.start("tasks.md:7-7")); other.Title != "Two" {
		t.Errorf("started %q", other.Title)
	}
}
