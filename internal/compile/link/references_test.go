package link_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func TestReferencesKeepTheirFormAndWhatTheyName(t *testing.T) {
	g, err := parse.Load(testproject.Write(t, `
-- BE-01.md --
---
depends_on: [BE-02, BE-09, notes]
---
After BE-02, read [the notes](notes.md#limits), [[notes]] and a/design.md, but not [this](gone.md).

Also design.md, table: users, ![a flow](flow.png) and <img src="logo.svg">.
-- BE-02.md --
-- notes.md --
# Notes
## Limits
-- a/design.md --
-- b/design.md --
-- schema.sql --
CREATE TABLE users (id int);
`))
	if err != nil {
		t.Fatal(err)
	}
	addresses := func(nodes []*graph.Node) (all []string) {
		for _, node := range nodes {
			all = append(all, g.Address(node))
		}
		return all
	}
	var got []string
	document := g.Document("BE-01.md")
	for _, ref := range g.References(document) {
		if ref.Form != graph.FormWords {
			got = append(got, fmt.Sprint(ref.Form, " ", document.Slice(ref.Span), " ", addresses(ref.To), addresses(ref.Candidates)))
		}
	}
	want := []string{
		"id BE-02 [BE-02] []",
		"id BE-09 [] []",
		"value notes [notes.md] []",
		"id BE-02 [BE-02] []",
		"link notes.md#limits [notes.md#limits] []",
		"wiki notes [notes.md] []",
		"path a/design.md [a/design.md] []",
		"link gone.md [] []",
		"path design.md [] [a/design.md b/design.md]",
		"contract users [table:users] []",
		"image flow.png [] []",
		"image logo.svg [] []",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestEveryWrittenEdgeHasItsReference(t *testing.T) {
	cases, _ := filepath.Glob("testdata/*.txtar")
	checked := 0
	for _, file := range cases {
		archive, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		g, err := parse.Load(testproject.Write(t, string(archive)))
		if err != nil {
			t.Fatal(err)
		}
		for node := range g.Nodes() {
			for _, edge := range g.From(node) {
				// A node for some lines of a file is made anew for each reference, so locations are compared.
				isEnd := func(n *graph.Node) bool { return n.Location() == edge.To.Location() || n == edge.From }
				standsFor := func(ref graph.Reference) bool {
					return ref.Span == edge.Span && slices.ContainsFunc(ref.To, isEnd)
				}
				if edge.Span.Start == edge.Span.End {
					continue
				}
				if checked++; !slices.ContainsFunc(g.References(edge.Document), standsFor) {
					t.Errorf("%s: the edge at %s to %s has no reference", file, edge.Document.Location(edge.Span), edge.To.ID())
				}
			}
		}
	}
	if checked == 0 {
		t.Error("no edge was checked")
	}
}
