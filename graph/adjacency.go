package graph

import (
	"slices"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/docugraph/docugraph/internal/base/lists"
)

// adjacency is a graph of numbered vertices: vertex i points at each of adjacency[i], which is sorted.
type adjacency [][]int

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

// isAcyclic reports whether every vertex can be removed once nothing points at it. That is the usual case, and several times
// quicker to tell than the components are to find.
func (a adjacency) isAcyclic() bool {
	inbound := make([]int, len(a))
	for _, to := range slices.Concat(a...) {
		inbound[to]++
	}
	removed := make([]int, 0, len(a))
	for vertex, count := range inbound {
		if count == 0 {
			removed = append(removed, vertex)
		}
	}
	for i := 0; i < len(removed); i++ {
		for _, to := range a[removed[i]] {
			if inbound[to]--; inbound[to] == 0 {
				removed = append(removed, to)
			}
		}
	}
	return len(removed) == len(a)
}

// components returns the strongly connected components, each sorted.
func (a adjacency) components() [][]int {
	directed := simple.NewDirectedGraph()
	for from := range a {
		directed.AddNode(simple.Node(from))
	}
	for from, targets := range a {
		for _, to := range targets {
			if to != from { // gonum refuses a loop, which joins no two vertices anyway
				directed.SetEdge(simple.Edge{F: simple.Node(from), T: simple.Node(to)})
			}
		}
	}
	return lists.Map(topo.TarjanSCC(directed), func(component []gonum.Node) []int {
		members := lists.Map(component, func(node gonum.Node) int { return int(node.ID()) })
		slices.Sort(members)
		return members
	})
}
