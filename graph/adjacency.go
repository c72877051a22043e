package graph

import (
	"slices"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
)

// adjacency is a gonum graph over sorted slices: vertex i points at each of adjacency[i]. It is
// far cheaper than gonum's own, and iterates in a fixed order.
type adjacency [][]int

func (a adjacency) Node(id int64) gonum.Node { return simple.Node(id) }

func (a adjacency) Nodes() gonum.Nodes {
	return iterator.NewImplicitNodes(0, len(a), func(id int) gonum.Node { return simple.Node(id) })
}

func (a adjacency) From(id int64) gonum.Nodes {
	return iterator.NewImplicitNodes(0, len(a[id]), func(i int) gonum.Node { return simple.Node(a[id][i]) })
}

func (a adjacency) To(id int64) gonum.Nodes {
	var sources []gonum.Node
	for from := range a {
		if a.HasEdgeFromTo(int64(from), id) {
			sources = append(sources, simple.Node(from))
		}
	}
	return iterator.NewOrderedNodes(sources)
}

func (a adjacency) HasEdgeFromTo(from, to int64) bool {
	_, found := slices.BinarySearch(a[from], int(to))
	return found
}

func (a adjacency) HasEdgeBetween(x, y int64) bool {
	return a.HasEdgeFromTo(x, y) || a.HasEdgeFromTo(y, x)
}

func (a adjacency) Edge(from, to int64) gonum.Edge {
	if !a.HasEdgeFromTo(from, to) {
		return nil
	}
	return simple.Edge{F: simple.Node(from), T: simple.Node(to)}
}

func newAdjacency(nodes []*Node, edges []Edge) adjacency {
	index := make(map[*Node]int, len(nodes))
	for i, node := range nodes {
		index[node] = i
	}
	a := make(adjacency, len(nodes))
	for _, edge := range edges {
		from, hasFrom := index[edge.From]
		to, hasTo := index[edge.To]
		if hasFrom && hasTo {
			a[from] = append(a[from], to)
		}
	}
	for i := range a {
		slices.Sort(a[i])
		a[i] = slices.Compact(a[i])
	}
	return a
}

// components returns the strongly connected components, each sorted.
func (a adjacency) components() [][]int {
	var components [][]int
	for _, component := range topo.TarjanSCC(a) {
		members := make([]int, len(component))
		for i, node := range component {
			members[i] = int(node.ID())
		}
		slices.Sort(members)
		components = append(components, members)
	}
	return components
}
