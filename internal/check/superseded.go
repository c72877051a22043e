package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/drift"
	"github.com/docugraph/docugraph/internal/work"
)

// supersededDecisions passes over history: finished work, other decisions, records, and whoever
// names the successor too.
func supersededDecisions(p *Project, report reporter) {
	successors := map[*graph.Node]*graph.Node{}
	for node := range p.Graph.Nodes() {
		if node.Kind != graph.KindDecision {
			continue
		}
		status, _ := node.Field("status")
		if successor := p.latest(node); successor != nil || strings.HasPrefix(strings.ToLower(status.Value), "superseded") {
			successors[node] = successor
		}
	}
	if len(successors) == 0 {
		return
	}
	for _, document := range p.Graph.Documents() {
		type citation struct{ by, of *graph.Node }
		reported, edges := map[citation]bool{}, p.Graph.Links(document).Edges
		for _, edge := range edges {
			decision := enclosingDecision(edge.To)
			successor, superseded := successors[decision]
			if !superseded || !edge.Relation.Upstream() || edge.Span.End == 0 || reported[citation{edge.From, decision}] || p.isHistory(edge.From) ||
				slices.ContainsFunc(edges, func(other graph.Edge) bool { return other.From == edge.From && successor.Contains(other.To) }) {
				continue
			}
			reported[citation{edge.From, decision}] = true
			suggestion := "cite the decision that replaced it, or list it as related"
			if successor != nil {
				suggestion = fmt.Sprintf("read %s, which replaced it, and cite that", p.Graph.Address(successor))
			}
			report(document, edge.Span, isWarning, fmt.Sprintf("%s rests on %s, which is superseded", called(edge.From), document.Slice(edge.Span)), suggestion)
		}
	}
}

// latest follows a chain of successors to its end, or until it turns on itself.
func (p *Project) latest(decision *graph.Node) *graph.Node {
	var last *graph.Node
	seen := map[*graph.Node]bool{decision: true}
	for next := drift.Successor(p.Graph, decision); next != nil && !seen[next]; next = drift.Successor(p.Graph, next) {
		last, seen[next] = next, true
	}
	return last
}

func enclosingDecision(node *graph.Node) *graph.Node {
	for node != nil && node.Kind != graph.KindDecision {
		node = node.Parent
	}
	return node
}

func (p *Project) isHistory(node *graph.Node) bool {
	if item := node.WorkItem(); item != nil && !p.isOpen(item) {
		return true
	}
	return node.Document.Archived || enclosingDecision(node) != nil || node.Document.Root().Kind == graph.KindPlan && work.Finished(node.Document.Root().Status)
}
