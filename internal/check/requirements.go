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
	// Work is all that stands under it, each item before its parts: what names it, and the parts of that which do not
	// pick other requirements.
	Work []*graph.Node
}

// Requirements returns the live requirements, in the order of the files. A numbered entry with a
// prefix of no known meaning, such as a risk or a test case, counts only once some work cites it.
func (p *Project) Requirements() []Requirement {
	var found []Requirement
	inherited := map[inheritance][]*graph.Node{}
	for _, document := range p.Graph.Documents() {
		if kind := document.Root().Kind; document.Archived || kind == graph.KindIndex || kind == graph.KindDecision {
			continue
		}
		for _, node := range document.Nodes {
			if !p.isLiveRequirement(node) {
				continue
			}
			covering, isCited := p.covering(node, inherited)
			if isCited || node.Local == "" || p.Words.PrefixKind(name.Prefix(node.Local)) == graph.KindRequirement {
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
// those without an ID, which work that implements the file covers. It returns none if only a story is left whose
// tasks are all cancelled or for other requirements; isCited is true even then.
func (p *Project) covering(requirement *graph.Node, inherited map[inheritance][]*graph.Node) (items []*graph.Node, isCited bool) {
	named := slices.Collect(requirement.All())
	if outer := requirement.Parent; outer != nil && outer.Parent != nil && outer.Role != graph.RoleRecord {
		named = append(named, outer)
	}
	var file *graph.Node
	if requirement.Local == "" && requirement.Parent != nil {
		file = requirement.Document.Root()
		named = append(named, file)
	}
	seen := map[*graph.Node]bool{}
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
			from := inheritance{drift.Citer(edge.From), len(drift.RequirementsAt(edge.To)) > 0}
			if _, known := inherited[from]; !known {
				inherited[from] = p.inheritingWork(from)
			}
			isCited = isCited || len(inherited[from]) > 0 || p.Work.Item(from.citer) != nil
			for _, item := range inherited[from] {
				if !seen[item] {
					seen[item] = true
					items = append(items, item)
				}
			}
		}
	}
	if !slices.ContainsFunc(items, p.Work.HasOwnWork) {
		return nil, isCited
	}
	return items, isCited
}

// An inheritance is what the work under a story or heading takes over from one of its citations.
type inheritance struct {
	citer  *graph.Node
	direct bool // it names requirements, among which that work may pick, and not a decision or a file
}

// inheritingWork returns the work that is bound by a citation, except what is cancelled.
func (p *Project) inheritingWork(from inheritance) (items []*graph.Node) {
	skip := func(item *graph.Node) bool {
		return p.Work.IsDropped(item) || from.direct && p.Work.Drifts.Narrows(item, from.citer)
	}
	reached := map[*graph.Node]bool{}
	for _, node := range drift.Heirs(from.citer) {
		item := p.Work.Item(node)
		if item == nil || reached[item] {
			continue
		}
		// Heirs lists nested items too, and those under one that is skipped must not come back.
		reached[item] = true
		if outer := p.Work.Item(node.Parent); node != from.citer && reached[outer] || skip(item) {
			continue
		}
		items = append(append(items, item), p.Work.Descendants(item, skip)...)
	}
	return items
}
