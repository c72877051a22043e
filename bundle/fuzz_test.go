package bundle_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/compile/link"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// FuzzProject takes a whole project from text to bundles, since linking and selection see what no
// one file shows.
func FuzzProject(f *testing.F) {
	seeds, _ := filepath.Glob("../internal/compile/link/testdata/*.txtar")
	for _, seed := range seeds {
		archive, err := os.ReadFile(seed)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(archive)
	}
	words := vocab.New(vocab.Additions{})
	f.Fuzz(func(t *testing.T, archive []byte) {
		var files []*facts.File
		taken := map[string]bool{}
		// Split by hand, since txtar itself panics on some markers.
		for part := range strings.SplitSeq(source.Decode(archive), "\n-- ") {
			name, text, _ := strings.Cut(part, " --\n")
			if facts.IsMarkdown(name) && fs.ValidPath(name) && !taken[name] {
				taken[name], files = true, append(files, layout.Read(name, text, words))
			}
		}
		g := link.Graph(files, &tree.Listing{}, nil, words)
		g.Diagnostics()
		for node := range g.Nodes() {
			if built, err := bundle.Build(g, node, bundle.Options{MaxTokens: 400}); err == nil && len(built.Text) > 1600 {
				t.Errorf("%s is over its budget:\n%s", node.Location(), built.Text)
			}
		}
	})
}
