package store

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

var (
	beforeBatch = map[string]string{"a.md": "a\n", "b.md": "b\n", "old/c.md": "c\n", "old/d.bin": "d\n"}
	afterBatch  = map[string]string{"a.md": "A\n", "b.md": "B\n", "new/c.md": "c\n", "new/d.bin": "d\n"}
)

// journalledBatch stages the change from beforeBatch to afterBatch.
func journalledBatch(t *testing.T) (batch *Batch, dir, journal string) {
	t.Helper()
	dir, journal = testproject.Write(t, "-- a.md --\na\n-- b.md --\nb\n-- old/c.md --\nc\n-- old/d.bin --\nd\n"), filepath.Join(t.TempDir(), "journal.json")
	batch, err := NewBatch(dir)
	must(t, err)
	t.Cleanup(func() { _ = batch.root.Close() })
	batch.KeepJournal(journal)
	must(t, batch.Put("a.md", "A\n"), batch.Move("old/d.bin", "new/d.bin"), batch.Rename("old/c.md", "new/c.md"), batch.Put("b.md", "B\n"))
	return batch, dir, journal
}

// killAfter takes a batch as far as a writer would that is killed after replacing so many files.
func killAfter(t *testing.T, batch *Batch, installed int) {
	t.Helper()
	must(t, batch.Prepare(t.Context()), batch.writeJournal(true))
	for _, f := range batch.changes()[:installed] {
		must(t, batch.install(f))
	}
}

func TestABatchKilledAtAnyFileIsFinished(t *testing.T) {
	for installed := range 6 {
		batch, dir, journal := journalledBatch(t)
		killAfter(t, batch, installed)
		_, err := Recover(dir, journal)
		must(t, err)
		wantFiles(t, dir, afterBatch)
	}
}

func TestABatchKilledWhilePreparingIsUndone(t *testing.T) {
	batch, dir, journal := journalledBatch(t)
	must(t, batch.Prepare(t.Context()))
	_, err := Recover(dir, journal)
	must(t, err)
	wantFiles(t, dir, beforeBatch)
}

func TestRecoveryOverwritesNoLaterEdit(t *testing.T) {
	batch, dir, journal := journalledBatch(t)
	killAfter(t, batch, 0)
	testproject.Put(t, dir, "b.md", "mine\n")
	if recovery, err := Recover(dir, journal); err != nil || !slices.Equal(recovery.Changed, []string{"b.md"}) {
		t.Errorf("got %+v, %v", recovery, err)
	}
	wantFiles(t, dir, map[string]string{"a.md": "a\n", "b.md": "mine\n", "old/c.md": "c\n", "old/d.bin": "d\n"})
}

func TestASaveBetweenTwoFilesSurvives(t *testing.T) {
	batch, dir, _ := journalledBatch(t)
	changes := batch.changes()
	last := slices.IndexFunc(changes, func(f *staged) bool { return f.path == "b.md" })
	killAfter(t, batch, last)
	testproject.Put(t, dir, "b.md", "mine\n")
	if err := batch.install(changes[last]); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	must(t, batch.restore(changes[:last]))
	batch.cleanUp()
	wantFiles(t, dir, map[string]string{"a.md": "a\n", "b.md": "mine\n", "old/c.md": "c\n", "old/d.bin": "d\n"})
}

func TestACancelledBatchLeavesNothing(t *testing.T) {
	batch, dir, _ := journalledBatch(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := batch.Prepare(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	must(t, batch.Close())
	wantFiles(t, dir, beforeBatch)
}
