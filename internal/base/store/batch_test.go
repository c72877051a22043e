package store

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/testproject"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func batchOf(t *testing.T, archive string) (*Batch, string) {
	t.Helper()
	dir := testproject.Write(t, archive)
	batch, err := NewBatch(dir)
	must(t, err)
	t.Cleanup(func() { must(t, batch.Close()) })
	return batch, dir
}

func wantFiles(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var raw []byte
			raw, err = os.ReadFile(filepath.Join(dir, path))
			got[path] = string(raw)
		}
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func needsUnix(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs modes and symbolic links")
	}
}

func TestCommitEditsCreatesAndMoves(t *testing.T) {
	batch, dir := batchOf(t, "-- a.md --\none\n-- b.md --\ntwo\n-- .docugraph-KILLED.tmp --\nhal")
	must(t, batch.Splice("a.md", Splice{0, 3, "1"}), batch.Create("new/c.md", []byte("three")), batch.Put("b.md", "2\n"), batch.Rename("b.md", "d.md"))
	if got := batch.Changed(); !slices.Equal(got, []string{"a.md", "b.md", "d.md", "new/c.md"}) {
		t.Errorf("changed: %v", got)
	}
	batch.Sweep()
	must(t, batch.Commit())
	wantFiles(t, dir, map[string]string{"a.md": "1\n", "d.md": "2\n", "new/c.md": "three"})
}

func TestEditThatChangesNothingWritesNothing(t *testing.T) {
	batch, dir := batchOf(t, "-- a.md --\none\n")
	before, _ := os.Stat(filepath.Join(dir, "a.md"))
	must(t, batch.Put("a.md", "two\n"), batch.Put("a.md", "one\n"), batch.Commit())
	if after, _ := os.Stat(filepath.Join(dir, "a.md")); !os.SameFile(before, after) || len(batch.Changed()) > 0 {
		t.Error("the file was replaced")
	}
}

func TestModesAndLinksAreKept(t *testing.T) {
	needsUnix(t)
	batch, dir := batchOf(t, "-- docs/AGENTS.md --\none\n-- b.md --\ntwo\n")
	must(t, os.Chmod(filepath.Join(dir, "docs/AGENTS.md"), 0o767), os.Chmod(filepath.Join(dir, "b.md"), 0o600), os.Symlink("docs/AGENTS.md", filepath.Join(dir, "CLAUDE.md")))
	must(t, batch.Put("CLAUDE.md", "1\n"), batch.Rename("b.md", "c.md"), batch.Commit())
	wantFiles(t, dir, map[string]string{"docs/AGENTS.md": "1\n", "c.md": "two\n"})
	for file, mode := range map[string]fs.FileMode{"CLAUDE.md": 0o767, "c.md": 0o600} {
		if info, err := os.Stat(filepath.Join(dir, file)); err != nil || info.Mode() != mode {
			t.Errorf("%s: %v, %v; want mode %v", file, info, err, mode)
		}
	}
}

func TestNothingOutsideTheFolderIsWritten(t *testing.T) {
	needsUnix(t)
	batch, dir := batchOf(t, "-- a.md --\n")
	outside := testproject.Write(t, "-- x.md --\nx\n")
	must(t, os.Symlink(outside, filepath.Join(dir, "out")), os.Symlink(filepath.Join(outside, "x.md"), filepath.Join(dir, "x.md")), os.Symlink("loop", filepath.Join(dir, "loop")))
	for _, path := range []string{"../y.md", filepath.Join(outside, "y.md"), "out/y.md", "x.md", ".git/config", "loop"} {
		if err := batch.Put(path, "y"); err == nil {
			t.Errorf("%s was accepted", path)
		}
	}
	must(t, batch.Commit())
	wantFiles(t, outside, map[string]string{"x.md": "x\n"})
}

func TestNothingIsOverwritten(t *testing.T) {
	batch, _ := batchOf(t, "-- a.md --\n-- b.md --\n")
	for _, err := range []error{batch.Create("a.md", nil), batch.Rename("a.md", "b.md")} {
		if !errors.Is(err, fs.ErrExist) {
			t.Errorf("got %v", err)
		}
	}
}

func TestFailedCommitChangesNoFile(t *testing.T) {
	for name, c := range map[string]struct {
		second string
		upset  func(dir string) error
		left   map[string]string
	}{
		"an editor saves":   {"b.md", func(dir string) error { return os.WriteFile(filepath.Join(dir, "b.md"), []byte("theirs"), 0o644) }, map[string]string{"b.md": "theirs"}},
		"an editor creates": {"c.md", func(dir string) error { return os.WriteFile(filepath.Join(dir, "c.md"), []byte("theirs"), 0o644) }, map[string]string{"b.md": "two\n", "c.md": "theirs"}},
		"no room for it":    {"sub/c.md", func(dir string) error { return os.WriteFile(filepath.Join(dir, "sub"), nil, 0o644) }, map[string]string{"b.md": "two\n", "sub": ""}},
	} {
		t.Run(name, func(t *testing.T) {
			batch, dir := batchOf(t, "-- a.md --\none\n-- b.md --\ntwo\n")
			must(t, batch.Put("a.md", "1\n"), batch.Put(c.second, "2\n"), c.upset(dir))
			if batch.Commit() == nil {
				t.Error("it was committed")
			}
			c.left["a.md"] = "one\n"
			wantFiles(t, dir, c.left)
		})
	}
}

func TestPreparedBatchThatIsGivenUpLeavesNothing(t *testing.T) {
	batch, dir := batchOf(t, "")
	must(t, batch.Put("new/deep/a.md", "a"), batch.Put("new/other/b.md", "b"), batch.Prepare(t.Context()), batch.Close())
	if left, err := os.ReadDir(dir); len(left) > 0 || err != nil {
		t.Errorf("got %v, %v", left, err)
	}
}

func TestReadOnlyFileIsNotReplaced(t *testing.T) {
	batch, dir := batchOf(t, "-- a.md --\none\n")
	must(t, os.Chmod(filepath.Join(dir, "a.md"), 0o444), batch.Put("a.md", "1\n"))
	if err := batch.Commit(); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v", err)
	}
}

func TestLockExcludesUntilReleased(t *testing.T) {
	dir := t.TempDir()
	for _, folder := range []string{dir, filepath.Join(dir, "cannot be locked")} {
		fallback := filepath.Join(dir, "ledger", LockFile)
		unlock, err := Lock(t.Context(), folder, fallback, time.Minute)
		must(t, err)
		if _, err := Lock(t.Context(), folder, fallback, time.Millisecond); !errors.Is(err, ErrBusy) {
			t.Fatalf("a second lock gave %v", err)
		}
		unlock()
		unlock, err = Lock(t.Context(), folder, fallback, time.Minute) // so the one that gave up let go too
		must(t, err)
		unlock()
	}
}

func TestCreateIgnoredLeavesAFolderInUseAlone(t *testing.T) {
	dir := testproject.Write(t, "-- docs/a.md --\n")
	must(t, CreateIgnored(filepath.Join(dir, "docs")), CreateIgnored(filepath.Join(dir, "ledger")))
	wantFiles(t, dir, map[string]string{"docs/a.md": "", "ledger/.gitignore": "*\n"})
}

func TestLinkedFoldersLeadToTheRealFile(t *testing.T) {
	needsUnix(t)
	batch, dir := batchOf(t, "-- docs/deep/a.md --\none\ntwo\n-- docs/b.md --\nb\n-- .git/config --\n")
	must(t, os.Symlink("docs/deep", filepath.Join(dir, "short")), os.Symlink("../b.md", filepath.Join(dir, "docs/deep/up.md")), os.Symlink(".git", filepath.Join(dir, "tasks")))
	if err := batch.Put("tasks/config", "x"); err == nil {
		t.Error("git's own folder was accepted")
	}
	must(t, batch.Splice("short/a.md", Splice{4, 7, "2"}), batch.Splice("docs/deep/a.md", Splice{0, 3, "1"}), batch.Put("short/up.md", "B\n"), batch.Commit())
	wantFiles(t, dir, map[string]string{"docs/deep/a.md": "1\n2\n", "docs/b.md": "B\n", ".git/config": ""})
}

func TestCommitLeavesAnotherWritersTemporaryFileAlone(t *testing.T) {
	batch, dir := batchOf(t, "-- .docugraph-BUSY.tmp --\nhalf\n")
	must(t, batch.Put("a.md", "1\n"), batch.Commit())
	wantFiles(t, dir, map[string]string{"a.md": "1\n", ".docugraph-BUSY.tmp": "half\n"})
}

func TestReplacedAndCreatedFilesCanBePutBack(t *testing.T) {
	batch, dir := batchOf(t, "-- a.md --\none\n")
	must(t, batch.Put("a.md", "1\n"), batch.Create("b.md", []byte("new")))
	changes := batch.changes()
	for _, f := range changes {
		must(t, batch.prepare(f), batch.install(f))
	}
	must(t, batch.restore(changes), batch.Close())
	wantFiles(t, dir, map[string]string{"a.md": "one\n"})
}
