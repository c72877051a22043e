package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// mentions returns the edges to what the target's brief merely names. Siblings, related work and
// whatever rests on the target are not context, however often they are named.
func (b *builder) mentions() []graph.Edge {
	target := b.target.node
	if target.Kind == graph.KindIndex || target.Kind.IsContract() {
		return nil
	}
	written := b.aroundLines()
	for inner := range target.All() {
		if inner == target || !inner.Kind.IsWork() || target.Parent != nil {
			written = append(written, b.graph.From(inner)...)
		}
	}
	var edges []graph.Edge
	judged := map[*graph.Node]bool{}
	for _, edge := range written {
		if judged[edge.To] || !b.isMentionInBrief(edge) {
			continue
		}
		judged[edge.To] = true
		if b.visited[edge.To] != nil || !b.isSidewaysOrDown(edge.To) {
			edges = append(edges, edge)
		}
	}
	return edges
}

func (b *builder) isMentionInBrief(edge graph.Edge) bool {
	target, to := b.target.node, edge.To
	if edge.Relation != graph.Mentions || to.Kind == graph.KindIndex || target.Contains(to) || to.Contains(target) {
		return false
	}
	if edge.Role != graph.RoleRelated {
		return edge.Role != graph.RoleRecord && edge.Role != graph.RoleExcluded
	}
	// Some teams have no other word than "related" for the story of a task.
	item := to.WorkItem()
	isOnlyStory := item != nil && item.Kind.Above(target.Kind) && len(b.parents(target)) == 0
	return !to.Kind.IsContract() && (item == nil || isOnlyStory)
}

func (b *builder) isSidewaysOrDown(node *graph.Node) bool {
	item := node.WorkItem()
	return b.restsOnTarget(node) || item != nil && (b.isSibling(item) || b.restsOnTarget(item))
}

func (b *builder) isSibling(item *graph.Node) bool {
	if item.Kind.Above(b.target.node.Kind) || b.visited[item] != nil {
		return false
	}
	own := b.parents(b.target.node)
	return slices.ContainsFunc(b.parents(item), func(parent *graph.Node) bool { return slices.Contains(own, parent) })
}

// parents returns what an item is one of several parts of.
func (b *builder) parents(item *graph.Node) []*graph.Node {
	var parents []*graph.Node
	if item.Parent != nil {
		parents = append(parents, item.Document.Root())
	}
	for _, edge := range b.graph.Upstream(item) {
		switch to := edge.To; {
		case edge.Relation == graph.PartOf, to.Kind.IsWork() && to.Kind.Above(item.Kind):
			parents = append(parents, to)
		case edge.Label == facts.LabelSameID:
			parents = append(parents, to.Parent) // the item's own section, in its epic
		}
	}
	return parents
}

func (b *builder) restsOnTarget(node *graph.Node) bool {
	seen := map[*graph.Node]bool{node: true}
	for queue := []*graph.Node{node}; len(queue) > 0 && len(seen) < mostVisits; queue = queue[1:] {
		for _, edge := range b.graph.Upstream(queue[0]) {
			if b.target.node.Contains(edge.To) {
				return true
			}
			if !seen[edge.To] {
				seen[edge.To] = true
				queue = append(queue, edge.To)
			}
		}
	}
	return false
}
