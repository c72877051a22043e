package parse_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

// settle outlasts the time in which a changed file is read again whatever its stamp says, so that
// stamps are put to the test. A test that waits too little only tests less.
func settle() { time.Sleep(60 * time.Millisecond) }

// describe returns all that a project's graph says.
func describe(project *parse.Project) string { return describeSnapshot(project.Snapshot()) }

func describeSnapshot(snapshot *parse.Snapshot, err error) string {
	if err != nil {
		return err.Error()
	}
	g := snapshot.Graph
	var text strings.Builder
	name := func(n *graph.Node) string { return fmt.Sprint(n.Document.Path, n.Span, n.Local) }
	for _, d := range g.Documents() {
		fmt.Fprintf(&text, "%s %s %s %v %q\n", d.Path, d.Syntax, d.Layout, d.Archived, d.Text)
		for _, node := range d.Nodes {
			own := *node
			own.Document, own.Parent, own.Children = nil, nil, nil
			fmt.Fprintf(&text, "  %s %v %d\n", g.Address(node), own, len(node.Children))
			for _, e := range g.From(node) {
				fmt.Fprintln(&text, "   ", name(e.To), e.Relation, e.Label, e.Role, e.Document.Path, e.Span)
			}
		}
	}
	fmt.Fprintln(&text, g.Diagnostics())
	return text.String()
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// describeOnce compiles a project as one command does.
func describeOnce(t testing.TB, root, cacheDir string) string {
	project, err := parse.Open(root, parse.Options{CacheDir: cacheDir})
	must(t, err)
	description := describe(project)
	must(t, project.Close())
	return description
}

// versions are what each file may hold. Neighbours have one size, and name different things.
var versions = map[string][]string{
	"docs/BE-01.md": {
		"---\nid: BE-01\ndepends_on: [US-01]\n---\nUses `operationId: login` and `table: users`. See [it](a/notes.md#one).\n",
		"---\nid: BE-01\ndepends_on: [US-02]\n---\nUses `operationId: leave` and `table: teams`. See [it](a/notes.md#two).\n",
		"---\nid: [BE-01\n---\n", "binary\x00\x00",
	},
	"docs/US-01.md":   {"# US-01: A\n## Downstream\n- BE-01\n", "# US-02: A\n## Downstream\n- BE-02\n", "\xEF\xBB\xBF# US-01: \xE9\r\n", "# US-01: \uFFFD\n", ""},
	"docs/a/notes.md": {"# Notes\n## One\n<a name=\"two\"></a>\n", "# Notes\n## Two\n<a name=\"six\"></a>\n"},
	"docs/b/BE-02.md": {"# BE-02\nDepends on: BE-01\n- [ ] a\n", "# BE-02\nDepends on: BE-02\n- [x] a\n"},
	"api/openapi.yaml": {
		"openapi: 3.0.0\npaths:\n  /a:\n    $ref: part.yaml\n", "openapi: 3.0.0\npaths:\n  /b:\n    $ref: gone.yaml\n",
		"openapi: 3.0.0\npaths:\n  /a:\n    get:\n      operationId: login\n", "data: true\n",
	},
	"api/part.yaml":          {"get:\n  operationId: login\n", "get:\n  operationId: leave\n"},
	"db/migrations/001.sql":  {"CREATE TABLE users (id int);\n", "CREATE TABLE teams (id int);\n"},
	"db/migrations/002.sql":  {"ALTER TABLE users ADD a int;\n", "ALTER TABLE users RENAME TO teams;\n"},
	".gitignore":             {"docs/a\n", "docs/b\n", ""},
	"docs/.gitignore":        {"US-*\n", "BE-*\n", "!a\n"},
	".docugraph.yaml":        {"exclude: [docs/a]\n", "exclude: [docs/b]\n", "prefixes: {BE: story}\n", "no: such key\n"},
	"docs/b/.docugraph.yaml": {""},
}

// A workshop changes a project and its cache at random.
type workshop struct {
	*testing.T
	random         *rand.Rand
	root, cacheDir string
	running        *parse.Project // as a server keeps it
}

func (w workshop) oneOf(choices ...string) string { return choices[w.random.IntN(len(choices))] }

func (w workshop) pick(dir string, folders bool) (string, bool) {
	var found []string
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != dir && entry.IsDir() == folders {
			found = append(found, path)
		}
		return nil
	})
	if len(found) == 0 {
		return "", false
	}
	return w.oneOf(found...), true
}

// write keeps the modification time of a file that it replaces, as some tools do.
func (w workshop) write(name string) {
	path := filepath.Join(w.root, name)
	before, missing := os.Stat(path)
	must(w, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(w.oneOf(versions[name]...)), 0o644))
	if missing == nil {
		must(w, os.Chtimes(path, before.ModTime(), before.ModTime()))
	}
}

func (w workshop) change(names []string) {
	action := w.oneOf("write", "write", "write", "delete", "rename", "swap", "move folder", "damage")
	file, hasFile := w.pick(w.root, false)
	folder, hasFolder := w.pick(w.root, true)
	switch {
	case action == "write" || !hasFile || !hasFolder:
		w.write(w.oneOf(names...))
	case action == "delete":
		must(w, os.Remove(file))
	case action == "rename":
		must(w, os.Rename(file, filepath.Join(folder, filepath.Base(file))))
	case action == "swap":
		other, _ := w.pick(w.root, false)
		if aside := filepath.Join(w.root, "aside"); other != file {
			must(w, os.Rename(file, aside), os.Rename(other, file), os.Rename(aside, other))
		}
	case action == "move folder":
		must(w, os.RemoveAll(folder+"-old"), os.Rename(folder, folder+"-old"))
	default:
		w.damage()
	}
}

func (w workshop) damage() {
	file, ok := w.pick(w.cacheDir, false)
	if !ok {
		return
	}
	content, err := os.ReadFile(file)
	if err != nil || os.Remove(file) != nil {
		return // the running project is writing it
	}
	at := w.random.IntN(len(content) + 1)
	switch how := w.oneOf("remove", "truncate", "alter"); {
	case how == "alter" && at < len(content):
		content[at]++
		must(w, os.WriteFile(file, content, 0o600))
	case how == "truncate":
		must(w, os.WriteFile(file, content[:at], 0o600))
	}
}

func (w workshop) compare(when string) {
	runtime.GOMAXPROCS(1 + w.random.IntN(4))
	want := describeOnce(w, w.root, "")
	runtime.GOMAXPROCS(1 + w.random.IntN(4))
	for how, got := range map[string]string{"incremental": describe(w.running), "cached": describeOnce(w, w.root, w.cacheDir)} {
		if got != want {
			w.Fatalf("%s: the %s graph is\n%s\nand from scratch it is\n%s", when, how, got, want)
		}
	}
}

func TestCachedIncrementalAndFreshGraphsAreEqual(t *testing.T) {
	const seeds, rounds = 12, 20
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	names := slices.Sorted(maps.Keys(versions))
	workshops := make([]workshop, seeds) // side by side, so that they share each wait
	for seed := range workshops {
		w := workshop{T: t, random: rand.New(rand.NewPCG(uint64(seed), 0)), root: t.TempDir(), cacheDir: t.TempDir()}
		for _, name := range names {
			if !strings.HasPrefix(filepath.Base(name), ".") {
				w.write(name)
			}
		}
		// A long file makes the edits a small share, which is stored apart from the rest.
		testproject.Put(t, w.root, "long.md", strings.Repeat("words\n", seed%2*3000))
		var err error
		w.running, err = parse.Open(w.root, parse.Options{CacheDir: w.cacheDir})
		must(t, err)
		defer func() { must(t, w.running.Close()) }()
		workshops[seed] = w
	}
	for round := range rounds {
		for seed, w := range workshops {
			for range 1 + w.random.IntN(3) {
				w.change(names)
			}
			if w.random.IntN(2) == 0 {
				w.compare(fmt.Sprintf("seed %d, right after round %d", seed, round))
			}
		}
		settle()
		for seed, w := range workshops {
			w.compare(fmt.Sprintf("seed %d, round %d", seed, round))
		}
	}
}

func TestEditsOfOneSizeAndTimeAreEachSeen(t *testing.T) {
	root, cacheDir := t.TempDir(), t.TempDir()
	running, err := parse.Open(root, parse.Options{})
	must(t, err)
	defer func() { must(t, running.Close()) }()
	for i := range 50 {
		title := fmt.Sprintf("Edit %02d", i)
		testproject.Put(t, root, "a.md", "# "+title+"\n")
		must(t, os.Chtimes(filepath.Join(root, "a.md"), time.Unix(1e9, 0), time.Unix(1e9, 0)))
		if !strings.Contains(describe(running), title) || !strings.Contains(describeOnce(t, root, cacheDir), title) {
			t.Fatalf("%s was not seen", title)
		}
	}
}

func TestOnlyAnEditedFileIsParsedAgain(t *testing.T) {
	root := testproject.Write(t, "-- a.md --\n# A\n-- b.md --\n# B\n")
	project, err := parse.Open(root, parse.Options{})
	must(t, err)
	defer func() { must(t, project.Close()) }()
	snapshot := func() *parse.Snapshot {
		taken, err := project.Snapshot()
		must(t, err)
		return taken
	}
	first := snapshot()
	if testproject.Put(t, root, "a.md", "# A\n"); snapshot() != first {
		t.Error("saving a file unchanged gave a new snapshot")
	}
	testproject.Put(t, root, "a.md", "# C\n")
	if g := snapshot().Graph; g.Document("a.md").Root().Title != "C" || g.Document("b.md") != first.Graph.Document("b.md") {
		t.Error("an edit of a.md should give a new a.md and the same b.md")
	}
}

func TestEachOfManyCallersSeesItsOwnWrite(t *testing.T) {
	root := t.TempDir()
	project, err := parse.Open(root, parse.Options{})
	must(t, err)
	defer func() { must(t, project.Close()) }()
	var callers sync.WaitGroup
	for caller := range 8 {
		callers.Go(func() {
			for i := range 20 {
				name, text := fmt.Sprintf("%d.md", caller), fmt.Sprintf("Edit %02d\n", i)
				writeErr := os.WriteFile(filepath.Join(root, name), []byte(text), 0o644)
				snapshot, err := project.Snapshot()
				if err = errors.Join(writeErr, err); err != nil || snapshot.Graph.Document(name) == nil || snapshot.Graph.Document(name).Text != text {
					t.Errorf("caller %d does not see its edit %d: %v", caller, i, err)
				}
			}
		})
	}
	callers.Wait()
}
