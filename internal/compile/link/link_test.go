package link_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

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
