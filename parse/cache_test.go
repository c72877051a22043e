package parse_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/compile/cache"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

// The cache is invisible by design, so this plants facts that the file does not hold to see it used.
func TestAnUnchangedFileComesFromTheCache(t *testing.T) {
	root, err := filepath.EvalSymlinks(testproject.Write(t, "-- a.md --\non disk\n"))
	must(t, err)
	files, err := tree.Open(root)
	must(t, err)
	stamp := files.Stamp("a.md", time.Now())
	for ; stamp.Recent; stamp = files.Stamp("a.md", time.Now()) {
		settle()
	}
	cacheDir, planted := t.TempDir(), cache.Entry{Path: "a.md", Stamp: stamp, Facts: facts.NewFile("a.md", "planted", "markdown")}
	must(t, files.Close(), cache.Open(cacheDir, cache.Program(), root, "").Save([]cache.Entry{planted}))
	if got := describeOnce(t, root, cacheDir); !strings.Contains(got, "planted") {
		t.Errorf("the file was parsed again:\n%s", got)
	}

	testproject.Put(t, root, "a.md", "edited\n")
	describeOnce(t, root, cacheDir)
	if entry, ok := cache.Open(cacheDir, cache.Program(), root, "").Get("a.md"); !ok || entry.Facts.Document.Text != "edited\n" {
		t.Errorf("the edit did not reach the cache: %+v", entry)
	}
}

func TestACacheThatCannotBeUsedChangesNothing(t *testing.T) {
	root := testproject.Copy(t, "product")
	want := describeOnce(t, root, "")
	for name, spoil := range map[string]func(dir, file string) error{
		"read-only":           func(dir, file string) error { must(t, os.Truncate(file, 100)); return os.Chmod(dir, 0o500) },
		"unreadable":          func(_, file string) error { return os.Chmod(file, 0) },
		"a file for a folder": func(dir, _ string) error { must(t, os.RemoveAll(dir)); return os.WriteFile(dir, nil, 0o600) },
		"a folder for a file": func(_, file string) error {
			must(t, os.Remove(file))
			return os.MkdirAll(filepath.Join(file, "x"), 0o700)
		},
		"some other file's text": func(_, file string) error { return os.WriteFile(file, []byte(want), 0o600) },
	} {
		dir := filepath.Join(t.TempDir(), "cache")
		describeOnce(t, root, dir)
		written, err := os.ReadDir(dir)
		must(t, err)
		must(t, spoil(dir, filepath.Join(dir, written[0].Name())))
		if describeOnce(t, root, dir) != want {
			t.Errorf("%s: the graph differs", name)
		}
		must(t, os.Chmod(dir, 0o700))
	}
}

func TestProjectsMayWriteOneCacheAtOnce(t *testing.T) {
	root, dir := testproject.Copy(t, "product"), t.TempDir()
	want := describeOnce(t, root, "")
	var projects sync.WaitGroup
	for range 4 {
		project, err := parse.Open(root, parse.Options{CacheDir: dir})
		must(t, err)
		projects.Go(func() {
			if got := describe(project); project.Close() != nil || got != want {
				t.Error("the graph differs")
			}
		})
	}
	if projects.Wait(); describeOnce(t, root, dir) != want {
		t.Error("the graph from their cache differs")
	}
}
