package layout

import (
	"path"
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
	identify: func(r *extract.Reader) {
		identifyFeatureFile(r)
		r.CountsEveryBox = r.ListsTasks && changeFolder(r.Document.Path) != ""
	},
	connect: func(r *extract.Reader) {
		connectChange(r)
		connectBaseRequirements(r)
	},
	check: openSpecFaults,

	BareCriteria: true, // OpenSpec would count a box as one more task
}

// changeFolder returns the folder of the change that a file belongs to, live or archived, or "".
func changeFolder(file string) string {
	parts := strings.Split(path.Dir(file), "/")
	for i := 1; i+1 < len(parts); i++ {
		if strings.EqualFold(parts[i-1], "openspec") && strings.EqualFold(parts[i], "changes") {
			if parts[i+1] == "archive" && i+2 < len(parts) {
				i++
			}
			return path.Join(parts[:i+2]...)
		}
	}
	return ""
}

// connectChange makes a change's documents upstream of its tasks, which a custom schema may keep in subfolders.
func connectChange(r *extract.Reader) {
	up, change := "", changeFolder(r.Document.Path)
	for folder := path.Dir(r.Document.Path); ; folder, up = path.Dir(folder), up+"../" {
		accompany(r, graph.Implements, up+"proposal.md", up+"design.md", up+"specs")
		if folder == change || change == "" {
			return
		}
	}
}

// connectBaseRequirements links a delta to the requirements that it changes, which have the same titles.
func connectBaseRequirements(r *extract.Reader) {
	base := baseSpec(r.Document.Path)
	if base == "" {
		return
	}
	for _, node := range r.Document.Nodes {
		if node.Kind == graph.KindRequirement {
			r.Imply(facts.SameTitle, graph.Background, base, node.Title)
		}
	}
}
