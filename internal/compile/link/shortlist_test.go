package link_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func TestAnIDThatEveryFeatureDefinesLeadsToTheNearestOrToNone(t *testing.T) {
	var archive strings.Builder
	for i := range 200 {
		fmt.Fprintf(&archive, "-- areas/a%03d/feature/spec.md --\n# Spec\n- **FR-001**: The system MUST do thing %d.\n", i, i)
	}
	const task = "# %s: Do thing 7\nImplements: FR-001\n"
	fmt.Fprintf(&archive, "-- areas/a150/feature/BE-1.md --\n"+task, "BE-1")
	fmt.Fprintf(&archive, "-- areas/a180/work/BE-2.md --\n"+task, "BE-2")
	fmt.Fprintf(&archive, "-- work/BE-3.md --\n"+task, "BE-3")
	g, err := parse.Load(testproject.Write(t, archive.String()))
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string][]string{"BE-1": {"areas/a150/feature/spec.md"}, "BE-2": {"areas/a180/feature/spec.md"}, "BE-3": nil} {
		node, _ := g.Resolve(id)
		var got []string
		for _, edge := range g.From(node) {
			if edge.Relation == graph.Implements {
				got = append(got, edge.To.Document.Path)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s implements %q, want %q", id, got, want)
		}
	}
	if !slices.ContainsFunc(g.Diagnostics(), func(d graph.Diagnostic) bool { return strings.Contains(d.Message, "names many things") }) {
		t.Errorf("BE-3's reference is not reported: %v", g.Diagnostics())
	}
}
