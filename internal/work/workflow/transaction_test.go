package workflow_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/ledger"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func TestWriteInAnEmptyProjectReportsWhereItWrote(t *testing.T) {
	dir := testproject.Repository(t, "")
	documents := 0
	written, err := agentIn(t, dir, "a").write(t.Context(), func(tx *workflow.Transaction) error {
		tx.Then(func(after *work.Model) { documents = len(after.Graph.Documents()) })
		return workflow.CreateFile(tx, "docs/a.md", "# A\n")
	})
	if err != nil || !slices.Equal(written.ModifiedFiles, []string{"docs/a.md"}) || written.Root != dir || written.Branch != "main" || documents != 1 {
		t.Errorf("got %+v, %v, and %d documents", written, err, documents)
	}
}

func TestRefusedWriteLeavesNoTrace(t *testing.T) {
	const conflict = "# B\n<<<<<<< HEAD\none\n=======\ntwo\n>>>>>>> other\n"
	dir := testproject.Write(t, "-- a.md --\n# A\n-- b.md --\n"+conflict+"-- c.txt --\n"+conflict)
	s := agentIn(t, dir, "a")
	for said, last := range map[string]func(tx *workflow.Transaction) error{
		"b.md:2 holds merge conflict":  func(tx *workflow.Transaction) error { return tx.Splice("b.md", store.Splice{Text: "x"}) },
		"c.txt:2 holds merge conflict": func(tx *workflow.Transaction) error { return tx.Put("c.txt", "x") },
		"b.md: file already exists":    func(tx *workflow.Transaction) error { return workflow.CreateFile(tx, "b.md", "x") },
		"a rule":                       func(*workflow.Transaction) error { return fault.Errorf(fault.Refused, "a rule") },
	} {
		_, err := s.write(t.Context(), func(tx *workflow.Transaction) error {
			workflow.ReserveNumber(tx, "BE", 1)
			return errors.Join(tx.Put("a.md", "# Changed\n"), last(tx))
		})
		wantRefusal(t, err, fault.Refused, said)
	}
	_, err := s.As(work.Caller{Role: work.RoleRead}).write(t.Context(), func(tx *workflow.Transaction) error { return tx.Put("a.md", "# Changed\n") })
	wantRefusal(t, err, fault.Forbidden, "read-only")
	if entries, _ := os.ReadDir(dir); contentOf(t, dir, "a.md") != "# A\n" || len(entries) != 3 {
		t.Errorf("the folder changed: %v", entries)
	}
}

func TestFileThatCannotBeWrittenIsFoundBeforeTheLedgerIsWritten(t *testing.T) {
	dir := testproject.Write(t, twoTasks)
	if err := os.Chmod(filepath.Join(dir, "docs/tasks/BE-01.md"), 0o444); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, failure(agentIn(t, dir, "a").start("BE-01")), fault.Refused, "read-only")
	if _, err := os.Stat(ledger.Locate(dir, nil, "").File()); err == nil {
		t.Error("the ledger was written, and had to be taken back")
	}
}

func TestConflictShownInACodeBlockDoesNotStopAWrite(t *testing.T) {
	const example = "# A\n```\n<<<<<<< HEAD\n=======\n>>>>>>> other\n```\n"
	dir := testproject.Write(t, "-- a.md --\n"+example)
	if _, err := agentIn(t, dir, "a").write(t.Context(), func(tx *workflow.Transaction) error { return tx.Put("a.md", example+"More.\n") }); err != nil {
		t.Error(err)
	}
}

func TestEditorsSaveDuringAWriteIsKeptAndTheLedgerTakenBack(t *testing.T) {
	for _, saveFirst := range []bool{true, false} {
		dir := testproject.Write(t, "-- a.md --\n# A\n")
		s, number := agentIn(t, dir, "a"), 0
		_, err := s.write(t.Context(), func(tx *workflow.Transaction) error {
			if workflow.ReserveNumber(tx, "BE", 1); saveFirst {
				testproject.Put(t, dir, "a.md", "# Theirs\n")
			}
			defer testproject.Put(t, dir, "a.md", "# Theirs\n")
			return tx.Put("a.md", "# Ours\n")
		})
		wantRefusal(t, err, fault.Refused, "another program changed it")
		_, err = s.write(t.Context(), func(tx *workflow.Transaction) error { number = workflow.ReserveNumber(tx, "BE", 1); return nil })
		if err != nil || number != 1 || contentOf(t, dir, "a.md") != "# Theirs\n" {
			t.Errorf("the next number is %d, %v; the file is %q", number, err, contentOf(t, dir, "a.md"))
		}
	}
}
