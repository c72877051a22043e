package parse_test

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func open(t *testing.T, root string, options parse.Options) *parse.Project {
	project, err := parse.Open(root, options)
	must(t, err)
	t.Cleanup(func() { must(t, project.Close()) })
	return project
}

// vary changes an overlay a little, as typing, saving and closing files do.
func (w workshop) vary(overlay *parse.Overlay, names []string) {
	name := w.oneOf(names...)
	switch w.oneOf("type", "type", "type", "new folder", "close", "delete", "delete folder", "undelete", "disk") {
	case "type":
		overlay.Files[name] = w.oneOf(versions[name]...)
	case "new folder":
		overlay.Files[w.oneOf("new/", "docs/new/deep/", "node_modules/")+filepath.Base(name)] = w.oneOf(versions[name]...)
	case "close":
		delete(overlay.Files, w.oneOf(append(slices.Sorted(maps.Keys(overlay.Files)), name)...))
	case "delete":
		overlay.Deleted = append(overlay.Deleted, name)
	case "delete folder":
		overlay.Deleted = append(overlay.Deleted, w.oneOf("docs", "docs/a", "api", "db/migrations"))
	case "undelete":
		overlay.Deleted = nil
	default:
		w.write(name)
	}
}

// saved describes a copy of the project with the overlay written to it.
func (w workshop) saved(overlay parse.Overlay) string {
	dir := w.TempDir()
	must(w, os.CopyFS(dir, os.DirFS(w.root)))
	for _, gone := range overlay.Deleted {
		must(w, os.RemoveAll(filepath.Join(dir, gone)))
	}
	for name, content := range overlay.Files {
		testproject.Put(w, dir, name, content)
	}
	return describeOnce(w, dir, "")
}

func TestAnOverlayEqualsTheSavedFilesAndLeavesNoTrace(t *testing.T) {
	const seeds, rounds = 10, 25
	names := slices.Sorted(maps.Keys(versions))
	workshops := make([]workshop, seeds)
	for seed := range workshops {
		w := workshop{T: t, random: rand.New(rand.NewPCG(uint64(seed), 1)), root: t.TempDir(), cacheDir: t.TempDir()}
		for _, name := range names {
			if !strings.HasPrefix(filepath.Base(name), ".") {
				w.write(name)
			}
		}
		workshops[seed] = w
	}
	settle() // so that stamps are trusted, and a polluted cache would show
	for seed, w := range workshops {
		w.running = open(t, w.root, parse.Options{CacheDir: w.cacheDir})
		overlay := parse.Overlay{Files: map[string]string{}}
		for round := range rounds {
			w.vary(&overlay, names)
			if got, want := describeSnapshot(w.running.Compile(t.Context(), overlay)), w.saved(overlay); got != want {
				t.Fatalf("seed %d, round %d: %+v gives\n%s\nand once saved\n%s", seed, round, overlay, got, want)
			}
			if round%5 == 0 && describe(w.running) != describeOnce(t, w.root, "") {
				t.Fatalf("seed %d, round %d: the overlay shows in a plain snapshot", seed, round)
			}
		}
		must(t, w.running.Close())
		if describeOnce(t, w.root, w.cacheDir) != describeOnce(t, w.root, "") {
			t.Fatalf("seed %d: the overlay shows in the cache", seed)
		}
	}
}

func TestOnlyWhatAnOverlayChangesIsParsed(t *testing.T) {
	project := open(t, testproject.Write(t, "-- a.md --\n# A\n-- b.md --\n# B\n-- c.md --\n# C\n"), parse.Options{})
	compile := func(files map[string]string) *parse.Snapshot {
		snapshot, err := project.Compile(t.Context(), parse.Overlay{Files: files})
		must(t, err)
		return snapshot
	}
	saved := compile(nil)
	first := compile(map[string]string{"a.md": "# A1\n", "b.md": "# B1\n"})
	if compile(nil) != saved || compile(map[string]string{"a.md": "# A1\n", "b.md": "# B1\n"}) != first {
		t.Error("asking in turn with and without the overlay gave a new snapshot")
	}
	second := compile(map[string]string{"a.md": "# A2\n", "b.md": "# B1\n"}).Graph
	if second.Document("b.md") != first.Graph.Document("b.md") || second.Document("c.md") != saved.Graph.Document("c.md") {
		t.Error("an unchanged file was parsed again")
	}
}

func TestSameDiskFollowsTheOverlayAndNotTheDisk(t *testing.T) {
	dir := testproject.Write(t, "-- a.md --\n# A\n-- b.md --\n# B\n")
	project := open(t, dir, parse.Options{})
	for i, step := range []struct {
		files    map[string]string
		sameDisk bool
		want     string
	}{
		{map[string]string{"a.md": "# A1"}, true, "A1 B"},
		{map[string]string{"a.md": "# A2"}, true, "A2 B"},
		{map[string]string{"a.md": "# A2"}, false, "A2 B1 C"},
		{map[string]string{"d.md": "# D", ".gitignore": ""}, true, "A B1 C D"},
		{map[string]string{"d.md": "# D", ".gitignore": "c.md"}, true, "A B1 D"},
	} {
		if i == 1 {
			testproject.Put(t, dir, "b.md", "# B1")
			testproject.Put(t, dir, "c.md", "# C")
		}
		snapshot, err := project.Compile(t.Context(), parse.Overlay{Files: step.files, SameDisk: step.sameDisk})
		must(t, err)
		var titles []string
		for _, document := range snapshot.Graph.Documents() {
			titles = append(titles, strings.Trim(document.Text, "# \n"))
		}
		if got := strings.Join(titles, " "); got != step.want {
			t.Errorf("step %d: got %s, want %s", i, got, step.want)
		}
	}
}

func TestAnOverlayStaysInsideTheRoot(t *testing.T) {
	root, outside := testproject.Write(t, "-- docs/a.md --\n# A\n"), testproject.Write(t, "-- deep/b.md --\n# B\n")
	if errors.Join(os.Symlink(outside, filepath.Join(root, "out")), os.Symlink("docs", filepath.Join(root, "in"))) != nil {
		t.Skip("no symbolic links")
	}
	project := open(t, root, parse.Options{})
	for _, path := range []string{"../a.md", "/a.md", "./a.md", "", "."} {
		if _, err := project.Compile(t.Context(), parse.Overlay{Files: map[string]string{path: ""}}); err == nil {
			t.Errorf("%q was accepted", path)
		}
	}
	for _, deleted := range [][]string{nil, {"out"}} {
		files := map[string]string{"in/a.md": "# Typed\n", "out/deep/c.md": ""}
		snapshot, err := project.Compile(t.Context(), parse.Overlay{Files: files, Deleted: deleted})
		must(t, err)
		if g := snapshot.Graph; g.Document("docs/a.md").Root().Title != "Typed" || len(g.Documents()) != 1+len(deleted) {
			t.Errorf("without %q, the graph is\n%s", deleted, describeSnapshot(snapshot, nil))
		}
	}
}

// A countdown is a context that ends once it has been asked so many times.
type countdown struct {
	context.Context
	turns chan struct{}
}

func (c countdown) Err() error {
	select {
	case c.turns <- struct{}{}:
		return nil
	default:
		return context.Canceled
	}
}

func TestACompileCancelledAtAnyPointSpoilsNothing(t *testing.T) {
	names := slices.Sorted(maps.Keys(versions))
	w := workshop{T: t, random: rand.New(rand.NewPCG(1, 2)), root: t.TempDir(), cacheDir: t.TempDir()}
	project, cancelled := open(t, w.root, parse.Options{CacheDir: w.cacheDir}), 0
	for round := range 100 {
		w.write(w.oneOf(names...))
		_, err := project.Compile(countdown{t.Context(), make(chan struct{}, round%15)}, parse.Overlay{})
		if errors.Is(err, context.Canceled) {
			cancelled++
		}
		if got, want := describe(project), describeOnce(t, w.root, ""); got != want {
			t.Fatalf("round %d: the graph is\n%s\nand from scratch it is\n%s", round, got, want)
		}
	}
	if cancelled == 0 {
		t.Error("no compile stopped")
	}
}
