package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// openSpec keeps each change in openspec/changes/<change>, with deltas to the specifications in
// openspec/specs. A change is small and made for its tasks, so all of it is declared upstream.
var openSpec = Layout{
	Name:            "openspec",
	RestartsNumbers: true,
	mainFile:        "proposal.md",
	matches:         func(r *extract.Reader) bool { return r.InFolder("openspec") && r.InFolder("changes", "specs") },
	identify:        identifyFeatureFile,
	connect: func(r *extract.Reader) {
		accompany(r, graph.Implements, "proposal.md", "design.md", "specs")
		connectBaseRequirements(r)
	},
}

// connectBaseRequirements links a delta to the requirements that it changes, which have the same titles.
func connectBaseRequirements(r *extract.Reader) {
	changes := slices.Index(r.Folders, "changes")
	specs := slices.Index(r.Folders[changes+1:], "specs")
	if changes < 0 || specs < 0 {
		return
	}
	parts := strings.Split(r.Document.Path, "/")
	base := path.Join(slices.Concat(parts[:changes], parts[changes+1+specs:])...)
	for _, node := range r.Document.Nodes {
		if node.Kind == graph.KindRequirement {
			r.Imply(facts.SameTitle, graph.Background, base, node.Title)
		}
	}
}
