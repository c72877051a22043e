package workflow_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// twoClones returns unnamed agents in two clones, whose folders and so whose names are the same.
func twoClones(t *testing.T) (bare string, first, second agent) {
	bare, clones := testproject.Clones(t, testproject.Repository(t, twoTasks+"-- .docugraph.yaml --\ncoordination_remote: origin\n"), 2)
	return bare, agentIn(t, clones[0], ""), agentIn(t, clones[1], "")
}

func TestClonesShareClaimsFinishedWorkAndStops(t *testing.T) {
	t.Parallel()
	bare, first, second := twoClones(t)
	got(first.start("BE-01"))
	wantRefusal(t, failure(second.start("BE-01")), fault.Refused, "in another clone")
	wantReady(t, second) // the refused write left what it learnt for reads
	got(first.Release(t.Context(), workflow.ReleaseRequest{ID: "BE-01"}))
	got(second.start("BE-01"))
	got(second.finish("BE-01"))
	wantRefusal(t, failure(first.start("BE-01")), fault.Refused, "finished on branch main of another clone")

	got(first.asPerson().Cancel(t.Context(), workflow.ReviewRequest{ID: "BE-02"}))
	wantRefusal(t, failure(second.start("BE-02")), fault.Refused, "🛑")
	got(first.asPerson().Resume(t.Context(), workflow.ReviewRequest{ID: "BE-02"}))
	got(second.start("BE-02"))

	if published := testproject.Git(t, bare, "log", "--all", "--format=%B"); strings.Contains(published, second.Root()) {
		t.Errorf("a local path was published: %s", published)
	}
	if branches := testproject.Git(t, bare, "log", "--branches", "--format=%s"); branches != "Save" {
		t.Errorf("a branch was pushed: %s", branches)
	}
}

func TestUnreachableRemoteRefusesClaimsAndDelaysTheRest(t *testing.T) {
	t.Parallel()
	bare, first, second := twoClones(t)
	if err := os.Rename(bare, bare+".away"); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, failure(first.start("BE-01")), fault.Refused, "BE-01 was not claimed", "origin")
	wantRefusal(t, failure(first.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "New"})), fault.Refused, "no ID was given out")
	if status := testproject.Git(t, first.Root(), "status", "--porcelain"); status != "" {
		t.Errorf("a refusal changed: %s", status)
	}
	wantReady(t, agentIn(t, first.Root(), "neighbour"), "BE-01")
	wantSaid(t, got(first.asPerson().Cancel(t.Context(), workflow.ReviewRequest{ID: "BE-02"})).Warnings, "other clones do not know")

	if err := os.Rename(bare+".away", bare); err != nil {
		t.Fatal(err)
	}
	got(first.start("BE-01"))
	wantRefusal(t, failure(second.start("BE-02")), fault.Refused, "🛑")
}

func TestWriteThatLosesARaceStartsAgain(t *testing.T) {
	t.Parallel()
	_, first, second := twoClones(t)
	var numbers []int
	got(first.write(t.Context(), func(tx *workflow.Transaction) error {
		if numbers = append(numbers, workflow.ReserveNumber(tx, "BE", 3)); len(numbers) == 1 {
			got(second.write(t.Context(), func(tx *workflow.Transaction) error { workflow.ReserveNumber(tx, "BE", 3); return nil }))
		}
		return nil
	}))
	if len(numbers) != 2 || numbers[1] != 4 {
		t.Errorf("the loser was offered %v, want 3 and then 4", numbers)
	}
}

func TestClaimIsTakenBackFromTheRemoteWhenTheFileCannotBeWritten(t *testing.T) {
	t.Parallel()
	_, first, second := twoClones(t)
	wantRefusal(t, failure(first.write(t.Context(), func(tx *workflow.Transaction) error {
		defer testproject.Put(t, first.Root(), "notes.md", "# An editor's\n")
		return errors.Join(workflow.ClaimItem(tx, tx.Keyed("BE-01")), workflow.CreateFile(tx, "notes.md", "# Ours\n"))
	})), fault.Refused, "another program changed it")
	got(second.start("BE-01"))
}

func TestReadsStartNoProcess(t *testing.T) {
	_, first, _ := twoClones(t)
	got(first.start("BE-01"))
	trace := t.TempDir() + "/trace"
	t.Setenv("GIT_TRACE", trace)
	got(first.Bundle(t.Context(), query.BundleRequest{Target: "BE-02"}))
	got(first.SelectTasks(t.Context(), work.SelectRequest{Ready: true}))
	if ran, err := os.ReadFile(trace); err == nil {
		t.Errorf("git ran: %s", ran)
	}
	got(first.start("BE-01"))
	if _, err := os.Stat(trace); err != nil {
		t.Errorf("the trace does not show git even on a write: %v", err)
	}
}
