package graph_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func load(t *testing.T, archive string) *graph.Graph {
	t.Helper()
	g, err := parse.Load(testproject.Write(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

const project = `
-- docs/BE-01_login.md --
# BE-01: Login
## Acceptance Criteria
- [ ] Works
-- docs/archive/BE-01_login.md --
# BE-01: Login, as first written
-- docs/C# notes.md --
# Notes
## Data model
text
## Data model {#second}
-- docs/adr/0007-a.md --
# A
-- docs/adr/0007-b.md --
# B
-- specs/001-a/tasks.md --
- [ ] T001 First
- [ ] T002 Second
-- specs/002-b/tasks.md --
- [ ] T001 Other
`

func TestEveryFormOfTarget(t *testing.T) {
	g := load(t, project)
	for target, want := range map[string]string{
		"be-01":                          "docs/BE-01_login.md:1-3",
		" BE-1 ":                         "docs/BE-01_login.md:1-3",
		`.\docs\be-01_LOGIN.md`:          "docs/BE-01_login.md:1-3",
		"BE-01#AC-1":                     "docs/BE-01_login.md:3-3",
		"docs/C# notes.md#data-model-1":  "docs/C# notes.md:4-4",
		"docs/C# notes.md#second":        "docs/C# notes.md:4-4",
		"docs/C%23%20notes.md":           "docs/C# notes.md:1-4",
		"docs/C# notes.md:2-3":           "docs/C# notes.md:2-3",
		"docs/C# notes.md:3-900":         "docs/C# notes.md:3-4",
		"T002":                           "specs/001-a/tasks.md:2-2",
		"specs/002-b/tasks.md#t1":        "specs/002-b/tasks.md:1-1",
		"docs/archive/BE-01_login.md#L1": "docs/archive/BE-01_login.md:1-1",
	} {
		if node, err := g.Resolve(target); err != nil || node.Location() != want {
			t.Errorf("%q: got %v, %v; want %s", target, node, err, want)
		}
	}
}

func TestEveryAddressLeadsBackToItsNode(t *testing.T) {
	g := load(t, project)
	for node := range g.Nodes() {
		if found, err := g.Resolve(g.Address(node)); found != node {
			t.Errorf("%s is called %q, which gives %v, %v", node.Location(), g.Address(node), found, err)
		}
	}
}

func TestAnAmbiguousTargetGetsItsCandidates(t *testing.T) {
	g := load(t, project)
	for target, want := range map[string][]string{
		"T001":     {"specs/001-a/tasks.md#T001", "specs/002-b/tasks.md#T001"},
		"ADR 7":    {"docs/adr/0007-a.md", "docs/adr/0007-b.md"},
		"tasks.md": {"specs/001-a/tasks.md", "specs/002-b/tasks.md"},
	} {
		var ambiguous *graph.AmbiguousError
		if _, err := g.Resolve(target); !errors.As(err, &ambiguous) || !slices.Equal(ambiguous.Candidates, want) {
			t.Errorf("%s: got %v, want %q", target, err, want)
		}
	}
}

func TestAnUnknownTargetGetsTheNearestFifty(t *testing.T) {
	var archive strings.Builder
	for i := 1; i <= 60; i++ {
		fmt.Fprintf(&archive, "-- BE-%02d.md --\n# Task\n", i)
	}
	var unknown *graph.UnknownError
	_, err := load(t, archive.String()).Resolve("BE-99")
	if !errors.As(err, &unknown) || len(unknown.Valid) != 50 || unknown.Valid[0] != "BE-09" || !strings.Contains(err.Error(), "(60 in all)") {
		t.Errorf("got %v", err)
	}
}

func TestEachKnotGivesOneShortestCycle(t *testing.T) {
	var archive strings.Builder
	for id, needs := range map[int]string{1: "BE-2, BE-4", 2: "BE-3", 3: "BE-4", 4: "BE-1", 5: "BE-5", 6: "BE-1"} {
		fmt.Fprintf(&archive, "-- BE-%d.md --\n---\ndepends_on: [%s]\n---\n", id, needs)
	}
	var got []string
	for _, diagnostic := range load(t, archive.String()).Diagnostics() {
		got = append(got, diagnostic.Message)
	}
	if want := []string{"these depend on each other: BE-1 → BE-4 → BE-1", "these depend on each other: BE-5 → BE-5"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOrderPutsANodeBeforeWhatItRestsOn(t *testing.T) {
	nodes := make([]*graph.Node, 5)
	for i := range nodes {
		nodes[i] = &graph.Node{Title: fmt.Sprint(i)}
	}
	var edges []graph.Edge
	for _, pair := range [][2]int{{0, 1}, {0, 2}, {2, 1}, {3, 4}, {4, 3}, {4, 1}} {
		edges = append(edges, graph.Edge{From: nodes[pair[0]], To: nodes[pair[1]]})
	}
	got := ""
	for _, node := range graph.Order(nodes, edges) {
		got += node.Title
	}
	if got != "02341" {
		t.Errorf("got %s, want 02341", got)
	}
}

func TestAnUnknownTargetGetsWhatIsOfItsKind(t *testing.T) {
	g, err := parse.Load("../fixtures/product")
	if err != nil {
		t.Fatal(err)
	}
	for target, want := range map[string]string{
		"table:user":           "table:users",
		"operationId:loginUsr": "operationId:loginUser",
		"schema:Credential":    "schema:Credentials",
	} {
		var unknown *graph.UnknownError
		if _, err := g.Resolve(target); !errors.As(err, &unknown) || unknown.Valid[0] != want {
			t.Errorf("%s: got %v, want %s first", target, err, want)
		}
	}
}

func TestANodeOfAnotherGraphHasNoEdges(t *testing.T) {
	gone, err := load(t, "-- BE-1.md --\nDepends on: BE-2\n-- BE-2.md --\n").Resolve("BE-1")
	if err != nil {
		t.Fatal(err)
	}
	if edges := load(t, "-- BE-2.md --\n").Upstream(gone); len(edges) > 0 {
		t.Errorf("got %v", edges)
	}
}

func TestAnUnknownTargetGetsWhatHoldsItsParts(t *testing.T) {
	g := load(t, project)
	for target, want := range map[string]string{
		"002/T001":      "specs/002-b/tasks.md#T001",
		"./specs/002-b": "specs/002-b/tasks.md",
	} {
		var unknown *graph.UnknownError
		if _, err := g.Resolve(target); !errors.As(err, &unknown) || unknown.Valid[0] != want {
			t.Errorf("%s: got %v, want %s first", target, err, want)
		}
	}
}
