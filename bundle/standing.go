package bundle

import (
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// The share of a node's weight that each sort of edge passes on.
const (
	partWeight       = 1.0 // a section, requirement or contract that is named
	alwaysWeight     = 0.95
	upstreamWeight   = 0.9
	dependencyWeight = 0.85 // other work that must come first
	schemaWeight     = 0.85
	backgroundWeight = 0.7
	restatedWeight   = 0.7  // what an epic says of a dependency
	epicNeedsWeight  = 0.65 // an epic's dependencies hold for all its stories, and so say little of one
	mentionWeight    = 0.55
	otherStateWeight = 0.4 // an earlier or later state of something that the bundle holds

	// offLineage is the further share for what a dependency cites, which is farther from the task
	// than what its story does.
	offLineage = 0.7
	// eachStep is the further share at each step after the first.
	eachStep = 0.8
)

// standingAfter returns the standing of an edge's end.
func standingAfter(from *visit, edge graph.Edge) standing {
	isDeclared := edge.Relation == graph.DependsOn || edge.Relation == graph.PartOf || edge.Relation == graph.Implements
	next := standing{
		mode:     modeAfter(from, edge),
		weight:   shareOfWeight(from, edge),
		declared: from.declared && isDeclared,
		lineage:  from.lineage && !isDependency(from, edge) && !citesPeer(from, edge),
	}
	if !from.lineage && !next.declared {
		next.weight *= offLineage
	}
	next.weight *= from.weight
	return next
}

// isDependency reports an edge to other work that comes first, as against the story above.
func isDependency(from *visit, edge graph.Edge) bool {
	return edge.Relation == graph.DependsOn && edge.To.Kind.IsWork() && !edge.To.Kind.Above(from.node.Kind)
}

// citesPeer reports an edge to earlier work that an item names as a source, without waiting for it.
func citesPeer(from *visit, edge graph.Edge) bool {
	isPeer := edge.To.Kind.IsWork() && edge.To.Kind == from.node.Kind
	return edge.Relation == graph.Cites && isPeer && isWritten(edge)
}

func modeAfter(from *visit, edge graph.Edge) mode {
	to := edge.To
	switch {
	case edge.Label == enclosing && !to.Kind.IsWork():
		return frame
	case edge.Relation == graph.Background && to.Parent == nil && !isWritten(edge):
		return background // though its title may make a story of it
	case edge.Label == always || !isWholeDocument(to):
		return named
	}
	switch edge.Relation {
	case graph.DependsOn, graph.PartOf, graph.Implements:
		return cited
	case graph.Background:
		return background
	case graph.Mentions:
		isShort := len(to.Text()) <= shortText || to.Kind == graph.KindDecision && len(to.Text()) <= longText
		if edge.Role == graph.RoleRelated && to.Kind == graph.KindDocument || !isShort {
			return background
		}
	default:
		if !from.isTarget() && to.Kind != graph.KindDecision {
			return background
		}
	}
	return cited
}

func shareOfWeight(from *visit, edge graph.Edge) float64 {
	to := edge.To
	switch {
	case edge.Label == always:
		return alwaysWeight
	case edge.Label == facts.LabelSameID && !from.lineage:
		return restatedWeight
	case edge.Relation == graph.Mentions, citesPeer(from, edge):
		return mentionWeight
	case edge.Relation == graph.Background && to.Parent == nil:
		return backgroundWeight
	case edge.Relation == graph.Background:
		return otherStateWeight
	case to.Parent != nil && !to.Kind.IsWork():
		return partWeight
	case edge.Relation == graph.DependsOn && from.node.Kind == graph.KindEpic && !from.isTarget():
		return epicNeedsWeight
	case isDependency(from, edge):
		return dependencyWeight
	}
	return upstreamWeight
}

// improve gives a visit the better of its standing and that of another way to its node.
func (v *visit) improve(other *visit) {
	isFirmer := other.mode >= v.mode && other.weight > v.weight && !other.from.passes(v)
	if other.depth < v.depth || other.depth == v.depth && isFirmer {
		v.depth, v.from, v.via = other.depth, other.from, other.via
	}
	// A file that the target's layout merely offers stays so, whoever else cites it whole.
	isOffered := v.mode == background && v.depth <= 1 && v.via.Relation != graph.Mentions
	if !isOffered || other.depth == 1 {
		v.mode = max(v.mode, other.mode)
	}
	v.weight = max(v.weight, other.weight)
	v.declared = v.declared || other.declared
	v.lineage = v.lineage || other.lineage
}
