package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestDeclaredPathsThatAreNotRead(t *testing.T) {
	dir := testproject.Write(t, "-- .gitignore --\nbuild/\n-- build/s.md --\n# S\n-- notes/s.md --\n# A namesake\n-- docs/BE-01.md --\n"+
		"---\ntype: bug\ndepends_on: [build/s.md, build/typo.md, build/api.yaml, ../../out.md]\n---\nSee [it](../build/s.md) and build/s.md.\n")
	report, g := validate(t, open(t, dir)), load(t, dir)
	if got := located(report.Diagnostics); !slices.Equal(got, slices.Repeat([]string{"docs/BE-01.md:3 unknown-reference"}, 4)) || report.Warnings != 4 {
		t.Fatalf("got %q", got)
	}
	if first := report.Diagnostics[0]; !strings.Contains(first.Message, "not read") || !strings.Contains(first.Suggestion, `include: ["**", "build"]`) {
		t.Errorf("got %+v", first)
	}
	if unresolved := g.Links(g.Document("docs/BE-01.md")).Unresolved; len(unresolved) != 4 || !unresolved[0].Relation.Upstream() {
		t.Errorf("got %+v", unresolved)
	}
}

func TestLinksInHTML(t *testing.T) {
	dir := testproject.Write(t, "-- a b.md --\n# A\n-- b.md --\n<a href=\"gone.md\">x</a>\n\n| A |\n|---|\n| <a id=x href=gone.md>x</a> |\n\n"+
		"<a href=\"a b.md#a\">x</a> <a href=\"{{ site }}/c.md\">x</a> <!-- <a href=\"gone.md\"> --> `<a href=\"gone.md\">`\n\n<p><a href='a c.md'>x</a></p>\n")
	if got := located(validate(t, open(t, dir)).Diagnostics); !slices.Equal(got, []string{"b.md:1 broken-link", "b.md:5 broken-link", "b.md:9 broken-link"}) {
		t.Errorf("got %q", got)
	}
}

func TestAlwaysMustNameOneThing(t *testing.T) {
	dir := testproject.Write(t, "-- .docugraph.yaml --\n# US-01\nalways:\n  - a/x.md\n  - US-01\n  - x.md\n-- a/x.md --\nA\n-- b/x.md --\nB\n")
	if got := located(validate(t, open(t, dir)).Diagnostics); !slices.Equal(got, []string{".docugraph.yaml:4 unknown-reference", ".docugraph.yaml:5 ambiguous-reference"}) {
		t.Errorf("got %q", got)
	}
}
