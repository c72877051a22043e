package bundle

import (
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// An extent says how much of a node an edge is about.
type extent int

const (
	opening extent = iota // its heading and first words, around something inside it
	some                  // the parts that are relevant; its own references are not followed
	whole
)

// The labels of edges that the walk makes up itself.
const (
	enclosing = "(enclosing)" // to a heading, item or file around a node
	always    = "(always)"    // to one of Options.Always
)

// A visit is a node that the walk reached.
type visit struct {
	node     *graph.Node
	depth    int
	from     *visit // nil for a target
	target   *visit
	via      graph.Edge
	extent   extent
	declared bool    // an author stated every edge on the way
	lineage  bool    // the way passes through no other work that merely comes first
	strength float64 // of a target: how sure it is that this is the task; below 1 for a query's
	reason   string  // of a target that binds a source file
	expanded bool    // its own edges were followed
}

func (v *visit) isTarget() bool { return v.from == nil }

// visitAfter returns the visit of an edge's end.
func visitAfter(from *visit, edge graph.Edge, depth int) *visit {
	v := &visit{
		node: edge.To, depth: depth, from: from, target: from.target, via: edge, extent: extentAfter(from, edge),
		lineage: from.lineage && !isDependency(from, edge) && !citesPeer(from, edge),
	}
	isStated := isWritten(edge) || edge.Label != ""
	isFirm := edge.Relation != graph.Mentions && edge.Relation != graph.Background && !facts.IsGuess(edge)
	v.declared = from.declared && isStated && isFirm
	return v
}

func extentAfter(from *visit, edge graph.Edge) extent {
	to := edge.To
	switch {
	case edge.Relation == graph.Background && to.Parent == nil && !isWritten(edge):
		return some // though its title may make a story of it
	case edge.Label == enclosing && !to.Kind.IsWork():
		return opening
	case edge.Label == always || !isWholeDocument(to):
		return whole
	case edge.Relation == graph.Background, edge.Relation == graph.Mentions:
		return some
	case edge.Relation == graph.Cites && !from.isTarget() && to.Kind != graph.KindDecision:
		return some
	}
	return whole
}

// addRoute gives a visit the better of what it has and what another way to its node has.
func (v *visit) addRoute(other *visit) {
	if v.isTarget() {
		return
	}
	isFirmer := other.extent > v.extent || other.extent == v.extent && other.declared && !v.declared
	if other.depth < v.depth || other.depth == v.depth && isFirmer && !other.from.passes(v) {
		v.depth, v.from, v.via, v.target = other.depth, other.from, other.via, other.target
	}
	v.extent = max(v.extent, other.extent)
	v.declared = v.declared || other.declared
	v.lineage = v.lineage || other.lineage
}

// passes reports whether the way from the target to v goes through another visit.
func (v *visit) passes(other *visit) bool {
	for ; v != nil; v = v.from {
		if v == other {
			return true
		}
	}
	return false
}

// isDependency reports whether an edge leads to other work that comes first, as against the story above.
func isDependency(from *visit, edge graph.Edge) bool {
	return edge.Relation == graph.DependsOn && edge.To.Kind.IsWork() && !edge.To.Kind.Above(from.node.Kind)
}

// citesPeer reports whether an edge leads to earlier work that an item names as a source, without waiting for it.
func citesPeer(from *visit, edge graph.Edge) bool {
	isPeer := edge.To.Kind.IsWork() && edge.To.Kind == from.node.Kind
	return edge.Relation == graph.Cites && isPeer && isWritten(edge)
}

// isWritten reports whether an author wrote an edge, as against one that a layout implies.
func isWritten(edge graph.Edge) bool { return edge.Span != graph.Span{} }

// isWholeDocument reports whether a node is a file that is not a work item's own.
func isWholeDocument(node *graph.Node) bool { return node.Parent == nil && !node.Kind.IsWork() }

// isMostlyContracts reports whether a file is an API or a schema, whatever prose it also holds.
func isMostlyContracts(file *graph.Node) bool {
	if !isWholeDocument(file) {
		return false
	}
	bytes, count := 0, 0
	for _, node := range file.Document.Nodes[1:] {
		if node.Kind.IsContract() {
			bytes += len(node.Text())
			count++
		}
	}
	overHalf, overQuarter := 2*bytes > len(file.Text()), 4*bytes > len(file.Text())
	return overHalf || overQuarter && count > 1 && file.Kind != graph.KindPlan
}
