package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// openSpec keeps each change in openspec/changes/<change>, with deltas to the specifications in
// openspec/specs. A change is small and made for its tasks, so all of it is declared upstream.
var openSpec = Layout{
	name:            "openspec",
	restartsNumbers: true,
	matches:         func(r *reader) bool { return r.inFolder("openspec") && r.inFolder("changes", "specs") },
	identify:        identifyFeatureFile,
	connect: func(r *reader) {
		r.accompany(graph.Implements, "proposal.md", "design.md", "specs")
		r.connectBaseRequirements()
	},
}

// connectBaseRequirements ties a delta to the requirements that it changes, which share their titles.
func (r *reader) connectBaseRequirements() {
	changes := slices.Index(r.folders, "changes")
	specs := slices.Index(r.folders[changes+1:], "specs")
	if changes < 0 || specs < 0 {
		return
	}
	parts := strings.Split(r.Document.Path, "/")
	base := path.Join(slices.Concat(parts[:changes], parts[changes+1+specs:])...)
	for _, node := range r.Document.Nodes {
		if node.Kind == graph.KindRequirement {
			r.imply(facts.Namesake, graph.Background, base, node.Title)
		}
	}
}
