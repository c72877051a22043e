package bundle

import (
	"path"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// mentions returns the edges to what a target's brief merely names. Most siblings, related work and
// whatever depends on the target are not followed, however often they are named.
func (w *walk) mentions(target *graph.Node) []graph.Edge {
	if target.Kind == graph.KindIndex || target.Kind.IsContract() {
		return nil
	}
	var edges []graph.Edge
	judged := map[*graph.Node]bool{}
	for _, edge := range w.writtenIn(target) {
		if judged[edge.To] || !w.isMentionInBrief(target, edge) {
			continue
		}
		judged[edge.To] = true
		item := edge.To.WorkItem()
		isOff := w.isDownstream(edge.To) || item != nil && (w.isDownstream(item) || !w.mayBuildOn(target, item))
		if w.visited[edge.To] != nil || !isOff {
			edges = append(edges, edge)
		}
	}
	return edges
}

// writtenIn returns the edges that start in a target's own text.
func (w *walk) writtenIn(target *graph.Node) []graph.Edge {
	written := w.aroundLines(target)
	for inner := range target.All() {
		if inner == target || !inner.Kind.IsWork() || target.Parent != nil || !target.Kind.IsWork() {
			written = append(written, w.graph.From(inner)...)
		}
	}
	return written
}

func (w *walk) isMentionInBrief(target *graph.Node, edge graph.Edge) bool {
	to := edge.To
	if edge.Relation != graph.Mentions || to.Kind == graph.KindIndex || target.Contains(to) || to.Contains(target) {
		return false
	}
	if edge.Role != graph.RoleRelated {
		return edge.Role != graph.RoleRecord && edge.Role != graph.RoleExcluded
	}
	// Some teams have no other word than "related" for the story of a task.
	item := to.WorkItem()
	isOnlyStory := item != nil && item.Kind.Above(target.Kind) && len(w.parents(target)) == 0
	return !to.Kind.IsContract() && (item == nil || isOnlyStory)
}

// mayBuildOn reports whether work that a target mentions may be what it starts from. A sibling may only if it is
// earlier and has a file of its own; the items of one list mention each other for their order.
func (w *walk) mayBuildOn(target, item *graph.Node) bool {
	return item.Parent == nil && order(item, target) < 0 || !w.isSibling(target, item)
}

func (w *walk) isSibling(target, item *graph.Node) bool {
	if item.Kind.Above(target.Kind) || w.visited[item] != nil {
		return false
	}
	own := w.parents(target)
	return slices.ContainsFunc(w.parents(item), func(parent *graph.Node) bool { return slices.Contains(own, parent) })
}

// parents returns what an item is one of several parts of.
func (w *walk) parents(item *graph.Node) []*graph.Node {
	var parents []*graph.Node
	if item.Parent != nil {
		parents = append(parents, item.Document.Root())
	}
	for _, edge := range w.upstream(item) {
		switch to := edge.To; {
		case edge.Relation == graph.PartOf, to.Kind.IsWork() && to.Kind.Above(item.Kind):
			parents = append(parents, to)
		case edge.Label == facts.LabelSameID:
			parents = append(parents, to.Parent) // the item's own section, in its epic
		}
	}
	return parents
}

// isDownstream reports whether a node depends on a target, at any distance.
func (w *walk) isDownstream(node *graph.Node) bool {
	answer, known := w.downstream[node]
	if known {
		return answer
	}
	seen := map[*graph.Node]bool{node: true}
	for queue := []*graph.Node{node}; len(queue) > 0 && len(seen) < mostVisits; queue = queue[1:] {
		for _, edge := range w.upstream(queue[0]) {
			answer, known = w.downstream[edge.To]
			if answer || edge.Relation != graph.Background && w.isInTarget(edge.To.Document, edge.To.Span) {
				w.downstream[node] = true
				return true
			}
			if !known && !seen[edge.To] && edge.To.Kind.IsWork() {
				seen[edge.To] = true
				queue = append(queue, edge.To)
			}
		}
	}
	for upstream := range seen {
		w.downstream[upstream] = false
	}
	return false
}

// order says whether an item comes before (-1) or after (1) a target in one list or series, or neither (0).
func order(item, target *graph.Node) int {
	if own := target.WorkItem(); own != nil {
		target = own
	}
	switch {
	case item.Document == target.Document:
		return max(-1, min(1, item.Span.Start-target.Span.Start))
	case item.Global && target.Global && item.Kind == target.Kind && name.Prefix(item.Local) == name.Prefix(target.Local):
		return max(-1, min(1, name.Compare(item.Local, target.Local)))
	case item.Global && target.Global:
		return 0
	case item.Parent == nil && target.Parent == nil && path.Dir(item.Document.Path) == path.Dir(target.Document.Path):
		return max(-1, min(1, name.Compare(item.Document.Path, target.Document.Path)))
	}
	return 0
}

// isEarlier reports whether a target may build on an item that it does not name.
func (w *walk) isEarlier(item *graph.Node) bool {
	isDone := item.Status == graph.StatusDone
	for _, target := range w.targets {
		if o := order(item, target.node); o < 0 || o == 0 && isDone {
			return item.Status != graph.StatusCancelled && !w.isDownstream(item)
		}
	}
	return false
}
