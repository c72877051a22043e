package parse_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func describeContracts(g *graph.Graph) string {
	var text strings.Builder
	for node := range g.Nodes() {
		fmt.Fprintf(&text, "%s %s %q %q\n", node.ID(), node.Location(), node.Title, node.Text())
		for _, edge := range g.From(node) {
			fmt.Fprintln(&text, "  ", edge.Relation, edge.To.Location())
		}
	}
	fmt.Fprintln(&text, g.Diagnostics())
	return text.String()
}

func TestEditsToSplitContractsAndMigrationsAreSeenAtOnce(t *testing.T) {
	// The forms of each file. The empty one deletes it, and several differ but not in size.
	forms := map[string][]string{
		"api.yaml": {
			"", "openapi: 3.0.3\npaths:\n  /a: {$ref: item.yaml}\n", "openapi: 3.0.3\npaths:\n  /b: {$ref: item.yaml}\n",
			"openapi: 3.0.3\npaths:\n  /a: {get: {$ref: 'item.yaml#/get'}}\n", "openapi: 3.0.3\npaths: {}\n",
		},
		"item.yaml":  {"", "get: {operationId: one}\n", "get: {operationId: two}\n", "get: {responses: {$ref: 'type.json#/A'}}\n", "get: ["},
		"type.json":  {"", `{"A": {"type": "a"}}`, `{"B": {"type": "a"}}`, `{"openapi": "3.1.0", "info": {}, "A": {"$ref": "api.yaml#/paths"}}`},
		".gitignore": {"", "type.json\n"},
		"m/1.sql":    {"", "CREATE TABLE a (x);\n", "CREATE TABLE b (x);\n"},
		"m/2.sql":    {"", "DROP TABLE a;\n", "ALTER TABLE a RENAME TO c;\n", "ALTER TABLE b ADD y;\n"},
	}
	dir := testproject.Write(t, "-- BE-01.md --\n# BE-01: A task\nBuild GET /a on `table: a`.\n")
	project, err := parse.Open(dir, parse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer project.Close()
	paths, random := slices.Sorted(maps.Keys(forms)), rand.New(rand.NewPCG(1, 2))
	states := map[string]bool{}
	for step := range 200 {
		path := paths[random.IntN(len(paths))]
		if text := forms[path][random.IntN(len(forms[path]))]; text != "" {
			testproject.Put(t, dir, path, text)
		} else if err := os.Remove(filepath.Join(dir, path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatal(err)
		}
		snapshot, err := project.Snapshot()
		if err != nil {
			t.Fatal(err)
		}
		fresh, err := parse.Load(dir)
		if err != nil {
			t.Fatal(err)
		}
		got, want := describeContracts(snapshot.Graph), describeContracts(fresh)
		if states[got] = true; got != want {
			t.Fatalf("step %d, after %s changed:\n%s\nfrom scratch:\n%s", step, path, got, want)
		}
		if again, _ := project.Snapshot(); again != snapshot {
			t.Fatalf("step %d: the graph was built again with nothing changed", step)
		}
	}
	if len(states) < 30 {
		t.Errorf("the edits led to only %d graphs", len(states))
	}
}
