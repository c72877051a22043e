package drift

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// A Dependent is a node that rests on another, directly or through others.
type Dependent struct {
	Node     *graph.Node
	Distance int
	Via      *graph.Node    // what it rests on directly
	Relation graph.Relation // to Via
	Origin   *graph.Node    // the start that it is nearest to
}

// Downstream returns everything that rests on any of the nodes, the nearest first.
func Downstream(g *graph.Graph, starts ...*graph.Node) []Dependent {
	var queue []Dependent
	seen := map[*graph.Node]bool{}
	for _, start := range starts {
		queue, seen[start] = append(queue, Dependent{Node: start, Origin: start}), true
	}
	for i := 0; i < len(queue); i++ {
		from := queue[i]
		for _, edge := range restingOn(g, from.Node, from.Distance == 0) {
			for _, node := range heirs(edge.From) {
				if !seen[node] {
					seen[node], queue = true, append(queue, Dependent{node, from.Distance + 1, from.Node, edge.Relation, from.Origin})
				}
			}
		}
	}
	return queue[len(starts):]
}

// restingOn returns the edges to a node and to its parts. For a node whose own text changes, those
// to what encloses it count too, unless they come from someone who names other parts of the file.
func restingOn(g *graph.Graph, node *graph.Node, changes bool) []graph.Edge {
	var edges []graph.Edge
	for inner := range node.All() {
		if inner != node && inner.Kind.IsWork() && node.Kind.IsWork() {
			edges = append(edges, graph.Edge{From: inner, To: node, Relation: graph.PartOf})
		}
		for _, edge := range g.To(inner) {
			if carries(edge) && !node.Contains(edge.From) {
				edges = append(edges, edge)
			}
		}
	}
	if !changes {
		return edges
	}
	for outer := node.Parent; outer != nil && speaksFor(node, outer); outer = outer.Parent {
		for _, edge := range g.To(outer) {
			if carries(edge) && (!isSpecification(outer) || !namesParts(g, edge.From, node.Document)) {
				edges = append(edges, edge)
			}
		}
		if outer.Kind.IsWork() {
			edges = append(edges, restingOn(g, outer, false)...)
		}
	}
	// The lines asked about may be no node of the graph, and cut across several.
	if node.Parent != nil && !slices.Contains(node.Parent.Children, node) {
		for _, child := range node.Parent.Children {
			if child.Span.Start < node.Span.End && node.Span.Start < child.Span.End {
				edges = append(edges, restingOn(g, child, false)...)
			}
		}
	}
	return edges
}

// carries reports an edge along which a change travels, from its To to its From.
func carries(edge graph.Edge) bool {
	return edge.Relation.Upstream() || edge.Relation == graph.Includes || edge.Relation == graph.AmendedBy
}

func namesParts(g *graph.Graph, node *graph.Node, document *graph.Document) bool {
	return slices.ContainsFunc(g.Upstream(node), func(edge graph.Edge) bool {
		return edge.To.Document == document && edge.To.Parent != nil && edge.Relation != graph.Background
	})
}

// heirs returns who is bound by an edge from a node: the work item around it, or else the node and
// the work items written under it.
func heirs(node *graph.Node) []*graph.Node {
	if item := Owner(node); item != nil {
		node = item
	}
	found := []*graph.Node{node}
	for inner := range node.All() {
		if inner != node && inner.Kind.IsWork() && !node.Kind.IsWork() {
			found = append(found, inner)
		}
	}
	return found
}

// Owner returns the nearest work item that is or holds the node, or nil.
func Owner(node *graph.Node) *graph.Node {
	for node != nil && !node.Kind.IsWork() {
		node = node.Parent
	}
	return node
}
