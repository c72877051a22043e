package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/docugraph/docugraph/internal/testproject"
)

// A driver makes a request, named and shaped as the MCP tool is, through one surface. It reports
// false for a request that its surface does not have.
type driver func(tool string, arguments map[string]any) (reply, bool)

// drivers starts each surface on a project, acting as the agent scenarioAgent with every right.
var drivers = map[string]func(t *testing.T, dir string) driver{"cli": commandLineDriver, "mcp": stdioDriver}

const scenarioAgent = "builder"

// A scenario is steps that are taken on testdata/scenario.txtar.
type scenario struct {
	name  string
	files string // a txtar archive of more files
	steps []step
}

// A step is a request with what must come of it. In its texts, $new is the ID that the latest create gave.
type step struct {
	tool, arguments string
	command         []string // instead of a tool: what a person runs on the command line

	fails       bool
	opening     string
	subset      string
	with        []string
	without     []string
	file        string // what with and without are about; "" for the reply
	changesNone bool
}

func agent(tool, arguments string) step { return step{tool: tool, arguments: arguments} }
func person(command ...string) step     { return step{command: command} }
func onDisk(path string) step           { return step{file: path} }

// gives expects JSON that holds these members. Arrays must match one for one, and null is absent or empty.
func (s step) gives(subset string) step { s.subset = subset; return s }

// lists expects exactly these IDs, in order, under a key.
func (s step) lists(key string, ids ...string) step {
	rows := make([]string, len(ids))
	for i, id := range ids {
		rows[i] = fmt.Sprintf(`{"id":%q}`, id)
	}
	return s.gives(fmt.Sprintf(`{%q:[%s]}`, key, strings.Join(rows, ",")))
}

func (s step) holds(parts ...string) step { s.with = parts; return s }
func (s step) lacks(parts ...string) step { s.without = parts; return s }
func (s step) writesNothing() step        { s.changesNone = true; return s }

// refused expects a failure that says these things and changes no file.
func (s step) refused(parts ...string) step {
	s.fails = true
	return s.holds(parts...).writesNothing()
}

func (s step) refusedAsStopped(title string) step {
	s.opening = "🛑 Development of " + title + " was cancelled."
	return s.refused()
}

func TestScenarios(t *testing.T) {
	t.Parallel()
	base, err := os.ReadFile(filepath.Join("testdata", "scenario.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	committed := testproject.Repository(t, string(base))
	for surface, start := range drivers {
		for _, s := range scenarios() {
			t.Run(surface+"/"+s.name, func(t *testing.T) {
				t.Parallel()
				run := scenarioRun{t: t, dir: t.TempDir()}
				if err := os.CopyFS(run.dir, os.DirFS(committed)); err != nil {
					t.Fatal(err)
				}
				for _, file := range txtar.Parse([]byte(s.files)).Files {
					testproject.Put(t, run.dir, file.Name, string(file.Data))
				}
				run.drive = start(t, run.dir)
				for i, next := range s.steps {
					if run.take(next); t.Failed() {
						t.Fatalf("at step %d: %s %s%q %s", i+1, next.tool, next.arguments, next.command, next.file)
					}
				}
			})
		}
	}
}

type scenarioRun struct {
	t       *testing.T
	dir     string
	drive   driver
	created string
}

func (r *scenarioRun) expand(text string) string {
	if strings.Contains(text, "$commit") {
		text = strings.ReplaceAll(text, "$commit", testproject.Git(r.t, r.dir, "rev-parse", "--short=7", "HEAD"))
	}
	return strings.ReplaceAll(text, "$new", r.created)
}

func (r *scenarioRun) take(s step) {
	before := contentsOf(r.t, r.dir)
	got, taken := r.request(s, before)
	if !taken {
		return
	}
	if got.failed != s.fails || !strings.HasPrefix(got.text, s.opening) {
		r.t.Errorf("failed is %t, and the reply is:\n%.2000s", got.failed, got.text)
		return
	}
	for _, part := range s.with {
		mustHold(r.t, got.text, r.expand(part))
	}
	mustLack(r.t, got.text, s.without...)

	var result struct {
		ID       string
		Modified []string `json:"modified_files"`
	}
	_ = json.Unmarshal([]byte(got.text), &result) // what is not JSON wrote nothing
	if strings.HasPrefix(s.tool, "create_") && !got.failed {
		r.created = result.ID
	}
	if s.subset != "" {
		var want, have any
		if err := json.Unmarshal([]byte(r.expand(s.subset)), &want); err != nil {
			r.t.Fatal(err)
		}
		if json.Unmarshal([]byte(got.text), &have) != nil || !isSubset(want, have) {
			r.t.Errorf("want %s in:\n%.3000s", s.subset, got.text)
		}
	}

	changed := changedFiles(before, contentsOf(r.t, r.dir))
	if s.changesNone && len(changed) > 0 {
		r.t.Errorf("it changed %q", changed)
	}
	// Every tool says exactly which files it wrote. The ledger, in git's folder, is not one of them.
	changed = slices.DeleteFunc(changed, func(path string) bool { return strings.HasPrefix(path, ".git/") })
	if slices.Sort(result.Modified); s.tool != "" && !slices.Equal(changed, result.Modified) {
		r.t.Errorf("it changed %q and reported %q", changed, result.Modified)
	}
}

// request falls back on the command line where the surface lacks a write that later steps need.
func (r *scenarioRun) request(s step, files map[string]string) (got reply, taken bool) {
	switch {
	case s.file != "":
		content, exists := files[s.file]
		return reply{text: content, failed: !exists}, true
	case s.command != nil:
		command := []string{"--format", "json"}
		for _, word := range s.command {
			command = append(command, r.expand(word))
		}
		return runCommand(r.t, r.dir, "", command), true
	}
	var arguments map[string]any
	if err := json.Unmarshal([]byte(r.expand(s.arguments)), &arguments); err != nil {
		r.t.Fatal(err)
	}
	if got, taken = r.drive(s.tool, maps.Clone(arguments)); taken {
		return got, true
	}
	return commandLineDriver(r.t, r.dir)(s.tool, arguments)
}

func isSubset(want, have any) bool {
	switch want := want.(type) {
	case map[string]any:
		members, ok := have.(map[string]any)
		for key, value := range want {
			ok = ok && isSubset(value, members[key])
		}
		return ok
	case []any:
		elements, ok := have.([]any)
		return ok && slices.EqualFunc(want, elements, isSubset)
	case nil:
		return have == nil || have == ""
	}
	return want == have
}

// contentsOf returns the files under dir. Git's objects and empty lock files hold nothing of the work.
func contentsOf(t *testing.T, dir string) map[string]string {
	t.Helper()
	files, root := map[string]string{}, os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if path == ".git/objects" {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(root, path)
		if len(content) > 0 || !strings.HasSuffix(path, "lock") {
			files[path] = string(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func changedFiles(before, after map[string]string) (changed []string) {
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		old, existed := before[path]
		if now, exists := after[path]; old != now || existed != exists {
			changed = append(changed, path)
		}
	}
	return changed
}
