package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/lists"
)

// declaredFrom returns the declared dependencies that can be reached from some documents, and the nodes at which they
// start, by path and then in source order.
func (g *Graph) declaredFrom(documents []*Document) (nodes []*Node, edges []Edge) {
	queue, reached := slices.Clone(documents), map[*Document][]*Node{}
	for _, document := range documents {
		reached[document] = nil
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, node := range queue[0].Nodes {
			before := len(edges)
			for _, edge := range g.From(node) {
				if !edge.Relation.declared() {
					continue
				}
				edges = append(edges, edge)
				if _, known := reached[edge.To.Document]; !known {
					reached[edge.To.Document], queue = nil, append(queue, edge.To.Document)
				}
			}
			if len(edges) > before {
				reached[node.Document] = append(reached[node.Document], node)
			}
		}
	}
	for _, document := range g.documents {
		nodes = append(nodes, reached[document]...)
	}
	return nodes, edges
}

// cycles returns one shortest cycle for each strongly connected component of declared dependencies that can be reached
// from some documents.
func (g *Graph) cycles(documents []*Document) [][]Edge {
	nodes, edges := g.declaredFrom(documents)
	a := newAdjacency(nodes, edges)
	if a.isAcyclic() {
		return nil
	}
	components := a.components()
	slices.SortFunc(components, func(x, y []int) int { return x[0] - y[0] })
	var cycles [][]Edge
	for _, component := range components {
		first := component[0]
		if len(component) > 1 || slices.Contains(a[first], first) {
			members := make(map[*Node]bool, len(component))
			for _, member := range component {
				members[nodes[member]] = true
			}
			cycles = append(cycles, g.shortestCycle(nodes[first], members))
		}
	}
	return cycles
}

func (g *Graph) shortestCycle(start *Node, component map[*Node]bool) []Edge {
	via := map[*Node]Edge{}
	for queue := []*Node{start}; via[start].From == nil; queue = queue[1:] {
		for _, edge := range g.From(queue[0]) {
			if edge.Relation.declared() && component[edge.To] && via[edge.To].From == nil {
				via[edge.To] = edge
				queue = append(queue, edge.To)
			}
		}
	}
	cycle := []Edge{via[start]}
	for from := via[start].From; from != start; from = via[from].From {
		cycle = append(cycle, via[from])
	}
	slices.Reverse(cycle)
	return cycle
}

// maxCycleShown keeps the message of a very long cycle readable.
const maxCycleShown = 12

func (g *Graph) cycleDiagnostics(documents []*Document) []Diagnostic {
	var found []Diagnostic
	for _, cycle := range g.cycles(documents) {
		path := lists.Map(lists.First(cycle, maxCycleShown), func(edge Edge) string { return g.Address(edge.From) })
		if more := len(cycle) - len(path); more > 0 {
			path = append(path, fmt.Sprintf("(%d more)", more))
		}
		first := cycle[0]
		found = append(found, first.Document.Diagnose(first.Span, SeverityError, "dependency-cycle",
			"these depend on each other: "+strings.Join(append(path, path[0]), " → "),
			"remove one of the dependencies, or list it as related"))
	}
	return found
}
