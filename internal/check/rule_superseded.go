package check

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// supersededDecisions skips history, and whoever names the successor too.
func supersededDecisions(p *Project, report reporter) {
	type citation struct{ by, of *graph.Node }
	reported := map[citation]bool{}
	for _, document := range p.documents {
		edges := p.Graph.Links(document).Edges
		for _, edge := range edges {
			cited := citation{edge.From, enclosingDecision(edge.To)}
			if cited.of == nil || reported[cited] || !edge.Relation.Upstream() || edge.Span.End == 0 {
				continue
			}
			successor := p.lastSuccessor(cited.of)
			if status, _ := cited.of.Field("status"); successor == nil && !saysSuperseded.MatchString(status.Value) {
				continue
			}
			namesSuccessor := func(other graph.Edge) bool { return other.From == edge.From && successor.Contains(other.To) }
			if p.isHistorical(edge.From) || slices.ContainsFunc(edges, namesSuccessor) {
				continue
			}
			reported[cited] = true
			suggestion := "cite the decision that replaced it, or list it as related"
			if successor != nil {
				suggestion = fmt.Sprintf("read %s, which replaced it, and cite that", p.Graph.Address(successor))
			}
			message := fmt.Sprintf("%s depends on %s, which is superseded", facts.Called(edge.From), document.Slice(edge.Span))
			report(document, edge.Span, isWarning, message, suggestion)
		}
	}
}

var saysSuperseded = regexp.MustCompile(`(?i)^super[cs]eded`)

// lastSuccessor follows a chain of successors to its end, or until it turns on itself.
func (p *Project) lastSuccessor(decision *graph.Node) *graph.Node {
	var last *graph.Node
	seen := map[*graph.Node]bool{decision: true}
	for next := drift.Successor(p.Graph, decision); next != nil && !seen[next]; next = drift.Successor(p.Graph, next) {
		seen[next] = true
		last = next
	}
	return last
}

func enclosingDecision(node *graph.Node) *graph.Node {
	for node != nil && node.Kind != graph.KindDecision {
		node = node.Parent
	}
	return node
}

// isHistorical reports whether text may rightly name old decisions: finished work and plans, archives, and
// other decisions.
func (p *Project) isHistorical(node *graph.Node) bool {
	if item := node.WorkItem(); item != nil && !p.isOpen(item) {
		return true
	}
	file := node.Document.Root()
	return node.Document.Archived || enclosingDecision(node) != nil || file.Kind == graph.KindPlan && work.Finished(file.Status)
}
