package graph

import (
	"fmt"
	"slices"
	"strings"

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

// Order returns the nodes so that each stands before those that its edges lead to. Where the edges
// leave a choice, and within a cycle, the given order is kept.
func Order(nodes []*Node, edges []Edge) []*Node {
	a := newAdjacency(nodes, edges)
	leader, members := make([]int, len(a)), make([][]int, len(a))
	for _, component := range a.components() {
		members[component[0]] = component
		for _, member := range component {
			leader[member] = component[0]
		}
	}
	waiting := make([]int, len(a))
	for from, targets := range a {
		for _, to := range targets {
			if leader[from] != leader[to] {
				waiting[leader[to]]++
			}
		}
	}
	var ready []int
	for i := range a {
		if leader[i] == i && waiting[i] == 0 {
			ready = append(ready, i)
		}
	}
	ordered := make([]*Node, 0, len(nodes))
	for len(ready) > 0 {
		next := ready[0]
		ready = ready[1:]
		for _, member := range members[next] {
			ordered = append(ordered, nodes[member])
			for _, to := range a[member] {
				if to = leader[to]; to != next {
					if waiting[to]--; waiting[to] == 0 {
						at, _ := slices.BinarySearch(ready, to)
						ready = slices.Insert(ready, at, to)
					}
				}
			}
		}
	}
	return ordered
}

// Cycles returns one shortest cycle for each knot of declared dependencies.
func (g *Graph) Cycles() [][]Edge {
	g.linkAll()
	var nodes []*Node
	var edges []Edge
	for node := range g.Nodes() {
		before := len(edges)
		for _, edge := range g.From(node) {
			if edge.Relation.declared() {
				edges = append(edges, edge)
			}
		}
		if len(edges) > before {
			nodes = append(nodes, node)
		}
	}
	a := newAdjacency(nodes, edges)
	components := a.components()
	slices.SortFunc(components, func(x, y []int) int { return x[0] - y[0] })
	var cycles [][]Edge
	for _, component := range components {
		first := int64(component[0])
		if len(component) > 1 || a.HasEdgeFromTo(first, first) {
			knot := make(map[*Node]bool, len(component))
			for _, member := range component {
				knot[nodes[member]] = true
			}
			cycles = append(cycles, g.shortestCycle(nodes[first], knot))
		}
	}
	return cycles
}

func (g *Graph) shortestCycle(start *Node, knot map[*Node]bool) []Edge {
	via := map[*Node]Edge{}
	for queue := []*Node{start}; via[start].From == nil; queue = queue[1:] {
		for _, edge := range g.From(queue[0]) {
			if edge.Relation.declared() && knot[edge.To] && via[edge.To].From == nil {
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

// longestCycleShown keeps the message of a very long cycle readable.
const longestCycleShown = 12

func (g *Graph) cycleDiagnostics() []Diagnostic {
	var found []Diagnostic
	for _, cycle := range g.Cycles() {
		var path []string
		for _, edge := range cycle[:min(len(cycle), longestCycleShown)] {
			path = append(path, g.Address(edge.From))
		}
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
