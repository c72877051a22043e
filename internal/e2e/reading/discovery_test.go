package reading

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOtherPeoplesFilesAreNotIndexed(t *testing.T) {
	const twin = "# US-01: A copy\n"
	g := compile(t, files{
		"trees/topic/.git": "gitdir: ../../.git/worktrees/topic\n", "trees/topic/US-01.md": twin,
		"clone/.git/HEAD": "ref: refs/heads/main\n", "clone/US-01.md": twin,
		"sample/.docugraph.yaml": "", "sample/US-01.md": twin,
		"web/node_modules/kit/US-01.md": twin,
		".gitignore":                    "/build/\n*.draft.md\n!kept.draft.md\n",
		"build/US-01.md":                twin, "docs/US-01.draft.md": twin, "docs/kept.draft.md": "Kept.\n",
		"docs/.gitignore": "scratch\n", "docs/scratch/US-01.md": twin,
		".git/info/exclude": "mine.md\n", "mine.md": twin,
	})
	expect(t, "documents", paths(g), "IX-01.md US-01.md docs/kept.draft.md")
	expect(t, "diagnostics", faults(t, g), "")
}

func symlink(t *testing.T, target, dir, name string) {
	t.Helper()
	if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
		t.Skip("this system does not let the user make symbolic links:", err)
	}
}

func TestSymbolicLinksNeitherLoopNorLeaveTheRoot(t *testing.T) {
	outside := testproject.Write(t, "-- US-09.md --\n# US-09: Outside\n")
	dir := write(t, files{"docs/BE-01.md": "# BE-01: Task\n\nDepends on: [the story](../alias.md)\n"})
	symlink(t, "..", dir, "docs/up")
	symlink(t, "pong.md", dir, "ping.md")
	symlink(t, "ping.md", dir, "pong.md")
	symlink(t, "US-01.md", dir, "alias.md")
	symlink(t, outside, dir, "folder")
	symlink(t, filepath.Join(outside, "US-09.md"), dir, "file.md")
	g := load(t, dir)
	expect(t, "documents", paths(g), "IX-01.md US-01.md docs/BE-01.md")
	expect(t, "a link through an alias", item(t, g, "BE-01"), ": US-01")
	expect(t, "diagnostics", faults(t, g), "file.md:1 warning outside-root\nfolder:1 warning outside-root")
}

func TestALinkOutOfTheRootIsNotFollowed(t *testing.T) {
	dir := testproject.Write(t, "-- outside.md --\n# Outside\n-- project/BE-01.md --\nDepends on: [this](../outside.md)\n")
	g := load(t, filepath.Join(dir, "project"))
	expect(t, "documents", paths(g), "BE-01.md")
	expect(t, "the item", item(t, g, "BE-01"), ":")
}

func TestAnUnreadableFileHidesNothingElse(t *testing.T) {
	dir := write(t, files{"binary.md": "\x89PNG\x00\x00", "locked.md": "Text.\n"})
	must(t, os.Chmod(filepath.Join(dir, "locked.md"), 0))
	documents, want := "IX-01.md US-01.md", "binary.md:1 warning unreadable-file"
	if _, err := os.ReadFile(filepath.Join(dir, "locked.md")); err != nil {
		want += "\nlocked.md:1 warning unreadable-file"
	} else {
		documents += " locked.md" // the superuser, or a system without these permissions
	}
	g := load(t, dir)
	expect(t, "documents", paths(g), documents)
	expect(t, "diagnostics", faults(t, g), want)
}

func TestTheVeryNextSnapshotIsCurrent(t *testing.T) {
	dir := write(t, files{"BE-01.md": "---\nstatus: todo\ndepends_on: [US-01]\n---\n"})
	task := filepath.Join(dir, "BE-01.md")
	project, err := parse.Open(dir, parse.Options{})
	must(t, err)
	defer project.Close()
	now := func() *graph.Graph {
		snapshot, err := project.Snapshot()
		must(t, err)
		return snapshot.Graph
	}
	expect(t, "at first", item(t, now(), "BE-01"), "TODO: US-01")

	before, err := os.Stat(task)
	must(t, err)
	testproject.Put(t, dir, "BE-01.md", "---\nstatus: done\ndepends_on: [IX-01]\n---\n")
	must(t, os.Chtimes(task, before.ModTime(), before.ModTime()))
	expect(t, "after an edit of the same size and time", item(t, now(), "BE-01"), "DONE: IX-01")

	must(t, os.Remove(filepath.Join(dir, "IX-01.md")))
	expect(t, "after a deletion", faults(t, now()), "BE-01.md:3 error unknown-reference")

	// A branch switch replaces files by new ones, and adds and removes folders.
	must(t, os.Remove(task))
	testproject.Put(t, dir, "BE-01.md", "---\nstatus: open\ndepends_on: [IX-02]\n---\n")
	testproject.Put(t, dir, "flows/new/IX-02.md", "# IX-02: Flow\n")
	expect(t, "after a branch switch", item(t, now(), "BE-01"), "TODO: IX-02")

	testproject.Put(t, dir, ".docugraph.yaml", "exclude: [flows]\nstatuses:\n  BLOCKED: [open]\n")
	expect(t, "after a new configuration", item(t, now(), "BE-01"), "BLOCKED:")

	must(t, os.Remove(filepath.Join(dir, ".docugraph.yaml")))
	testproject.Put(t, dir, ".gitignore", "US-01.md\n")
	expect(t, "after a new ignore rule", paths(now()), "BE-01.md flows/new/IX-02.md")
}

func TestAProjectWithoutDocumentsIsAnErrorThatNamesTheRoot(t *testing.T) {
	for name, dir := range map[string]string{
		"an empty folder":          t.TempDir(),
		"a folder of code":         testproject.Write(t, "-- main.go --\npackage main\n-- package.json --\n{}\n"),
		"a missing folder":         filepath.Join(t.TempDir(), "missing"),
		"globs that match nothing": write(t, files{".docugraph.yaml": "include: [\"specs/**\"]\n"}),
		"globs that exclude all":   write(t, files{".docugraph.yaml": "exclude: [\"*.md\"]\n"}),
	} {
		if _, err := parse.Load(dir); !errors.Is(err, parse.ErrNoDocuments) || !strings.Contains(err.Error(), filepath.Base(dir)) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
