package reading

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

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

	testproject.Commit(t, dir)
	testproject.Git(t, dir, "switch", "--quiet", "--create", "topic")
	testproject.Put(t, dir, "BE-01.md", "---\nstatus: open\ndepends_on: [IX-02]\n---\n")
	testproject.Put(t, dir, "flows/new/IX-02.md", "# IX-02: Flow\n")
	testproject.Commit(t, dir)
	now()
	testproject.Git(t, dir, "switch", "--quiet", "main")
	expect(t, "back on the first branch", item(t, now(), "BE-01")+" "+paths(now()), "DONE: BE-01.md US-01.md")
	testproject.Git(t, dir, "switch", "--quiet", "topic")
	expect(t, "after a branch switch", item(t, now(), "BE-01"), "TODO: IX-02")

	testproject.Put(t, dir, ".docugraph.yaml", "exclude: [flows]\nstatuses:\n  BLOCKED: [open]\n")
	expect(t, "after a new configuration", item(t, now(), "BE-01"), "BLOCKED:")

	must(t, os.Remove(filepath.Join(dir, ".docugraph.yaml")))
	testproject.Put(t, dir, ".gitignore", "US-01.md\n")
	expect(t, "after a rule for a tracked file", paths(now()), "BE-01.md US-01.md flows/new/IX-02.md")
	testproject.Git(t, dir, "rm", "--quiet", "--cached", "US-01.md")
	expect(t, "once it is not tracked", paths(now()), "BE-01.md flows/new/IX-02.md")
}
