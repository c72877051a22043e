package check

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// A Requirement is one with the work that covers it.
type Requirement struct {
	Node *graph.Node
	Work []*graph.Node
}

// Requirements returns the live requirements, in the order of the files. A numbered entry with a
// prefix of no known meaning, such as a risk or a test case, counts only once some work cites it.
func (p *Project) Requirements() []Requirement {
	var found []Requirement
	for _, document := range p.Graph.Documents() {
		if kind := document.Root().Kind; document.Archived || kind == graph.KindIndex || kind == graph.KindDecision {
			continue
		}
		for _, node := range document.Nodes {
			if !p.isLiveRequirement(node) {
				continue
			}
			covering := p.covering(node)
			if len(covering) > 0 || node.Local == "" || p.Words.PrefixKind(name.Prefix(node.Local)) == graph.KindRequirement {
				found = append(found, Requirement{node, covering})
			}
		}
	}
	return found
}

// isLiveRequirement reports whether a node is a current requirement. One that a story or task lists
// for itself does not count, since that item covers it anyway.
func (p *Project) isLiveRequirement(node *graph.Node) bool {
	if node.Kind != graph.KindRequirement || node.Status == graph.StatusCancelled || p.Graph.Shadowed(node) {
		return false
	}
	return p.Work.Item(node) == nil || node.Document.Root().Kind == graph.KindEpic
}

// covering returns the work that names a requirement, a part of it or the section around it, itself
// or through decisions and other requirements. Citing the whole file covers none of them, except
// those without an ID, which work that implements the file covers.
func (p *Project) covering(requirement *graph.Node) []*graph.Node {
	named := slices.Collect(requirement.All())
	if outer := requirement.Parent; outer != nil && outer.Parent != nil && outer.Role != graph.RoleRecord {
		named = append(named, outer)
	}
	var file *graph.Node
	if requirement.Local == "" && requirement.Parent != nil {
		file = requirement.Document.Root()
		named = append(named, file)
	}
	var items []*graph.Node
	for i := 0; i < len(named); i++ {
		for _, edge := range p.Graph.To(named[i]) {
			isCitation := edge.Relation.Upstream() && edge.Relation != graph.Background
			if !isCitation || edge.To == file && edge.Relation != graph.Implements {
				continue
			}
			passesOn := edge.From.Kind == graph.KindDecision || edge.From.Kind == graph.KindRequirement
			if passesOn && !slices.Contains(named, edge.From) {
				named = append(named, edge.From)
			}
			items = p.addLiveWork(items, drift.Heirs(edge.From))
		}
	}
	return items
}

// addLiveWork adds the items that hold the nodes, except those that are cancelled or already listed.
func (p *Project) addLiveWork(items, nodes []*graph.Node) []*graph.Node {
	for _, node := range nodes {
		if item := p.Work.Item(node); item != nil && p.Work.Status(item) != graph.StatusCancelled && !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}
