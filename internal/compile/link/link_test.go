package link_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

// Each archive in testdata is a project. Its comment lists every upstream edge and every
// diagnostic, one for one; lines that start with # say what the case is about.
func TestEdges(t *testing.T) {
	cases, _ := filepath.Glob("testdata/*.txtar")
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range cases {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			g, err := parse.Load(testproject.Write(t, string(archive)))
			if err != nil {
				t.Fatal(err)
			}
			var got, want []string
			for node := range g.Nodes() {
				for _, edge := range g.From(node) {
					if edge.Relation.Upstream() {
						got = append(got, fmt.Sprintf("%s %s %s", g.Address(node), edge.Relation, g.Address(edge.To)))
					}
				}
			}
			for _, diagnostic := range g.Diagnostics() {
				got = append(got, fmt.Sprintf("%s:%d %s", diagnostic.Path, diagnostic.Line, diagnostic.Code))
			}
			for line := range strings.Lines(string(txtar.Parse(archive).Comment)) {
				if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
					want = append(want, line)
				}
			}
			slices.Sort(got)
			for _, line := range slices.Compact(got) {
				if !slices.Contains(want, line) {
					t.Errorf("unwanted: %s", line)
				}
			}
			for _, line := range want {
				if !slices.Contains(got, line) {
					t.Errorf("missing:  %s", line)
				}
			}
		})
	}
}

func TestOnlyWhatIsCertainlyBrokenIsAnError(t *testing.T) {
	const project = "-- tasks/JOB-20260101-paint.md --\n# JOB-20260101-paint: Paint\n" +
		"-- notes.md --\n- S1: Start screen\n- S2: Settings\n-- adr/ADR-1.md --\n"
	for _, c := range []struct {
		path, text string
		want       graph.Severity
	}{
		{"adr/ADR-9.md", "Supersedes: ADR-4", graph.SeverityWarning},
		{"adr/ADR-9.md", "Superseded by: ADR-14", graph.SeverityError},
		{"tasks/JOB-2.md", "Depends on: a look at S7", graph.SeverityWarning},
		{"tasks/S6.md", "Depends on: S7", graph.SeverityError},
		{"tasks/JOB-2.md", "Depends on: JOB-20260101", graph.SeverityWarning},
		{"tasks/JOB-2.md", "Depends on: JOB-7", graph.SeverityError},
		{"tasks/JOB-2.md", "Depends on: `/home/kim/notes/gate.md`", graph.SeverityWarning},
		{"tasks/JOB-2.md", "Depends on: `/docs/gate.md`", graph.SeverityError},
	} {
		g, err := parse.Load(testproject.Write(t, project+"-- "+c.path+" --\n"+c.text+"\n"))
		if err != nil {
			t.Fatal(err)
		}
		if got := g.Diagnostics(); len(got) != 1 || got[0].Severity != c.want {
			t.Errorf("%q in %s gives %v, want one %v", c.text, c.path, got, c.want)
		}
	}
}
