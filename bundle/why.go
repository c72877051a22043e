package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// A Step is one link in the chain from a target to a node of its bundle.
type Step struct {
	From     string         `json:"from"`
	To       string         `json:"to"`
	Relation graph.Relation `json:"relation"`
	Reason   string         `json:"reason"`
	Written  string         `json:"written,omitempty"` // "path:line" of the reference; empty where the layout implies it
}

// Why returns the chain by which a bundle of target reaches node, or the node that holds it. It
// reports false when the bundle does not reach it.
func Why(g *graph.Graph, target, node *graph.Node, options Options) ([]Step, bool) {
	b := newBuilder(g, options)
	b.reach(target)
	found := b.innermostVisit(node)
	steps := []Step{}
	for v := found; v != nil && !v.isTarget(); v = v.from {
		step := Step{From: b.address(v.from.node), To: b.address(v.node), Relation: v.via.Relation, Reason: b.reason(v, nil)}
		if isWritten(v.via) {
			step.Written = lineAddress(v.via.Document, v.via.Span)
		}
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return steps, found != nil
}

// innermostVisit returns the visit that brings a node's text, or nil.
func (b *builder) innermostVisit(node *graph.Node) *visit {
	var found *visit
	for _, v := range b.visits {
		brings := v.node == node || covers(v.node, node) && v.mode != frame && !standsAlone(node)
		if brings && (found == nil || covers(found.node, v.node)) {
			found = v
		}
	}
	return found
}
