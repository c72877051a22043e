package graph

import (
	"slices"
)

// Order returns the nodes so that each stands before those that its edges lead to. Where the edges
// leave a choice, and within a cycle, the given order is kept.
func Order(nodes []*Node, edges []Edge) []*Node {
	// This is Kahn's algorithm over gonum's components. Its own topo.SortStabilized gives a steady
	// order too, but not the given one, and a bundle's nearest nodes must come first.
	targets, members := newAdjacency(nodes, edges).condensed()
	waiting := make([]int, len(nodes))
	for _, to := range slices.Concat(targets...) {
		waiting[to]++
	}
	var ready []int
	for leader := range nodes {
		if members[leader] != nil && waiting[leader] == 0 {
			ready = append(ready, leader)
		}
	}
	ordered := make([]*Node, 0, len(nodes))
	for len(ready) > 0 {
		next := ready[0]
		ready = ready[1:]
		for _, member := range members[next] {
			ordered = append(ordered, nodes[member])
		}
		for _, to := range targets[next] {
			waiting[to]--
			if waiting[to] == 0 {
				at, _ := slices.BinarySearch(ready, to)
				ready = slices.Insert(ready, at, to)
			}
		}
	}
	return ordered
}

// condensed lets the first vertex of each component stand for all of it. For each such leader it
// returns the leaders that the component points at, and the component's members.
func (a adjacency) condensed() (targets, members [][]int) {
	leader := make([]int, len(a))
	members = make([][]int, len(a))
	for _, component := range a.components() {
		members[component[0]] = component
		for _, member := range component {
			leader[member] = component[0]
		}
	}
	targets = make([][]int, len(a))
	for from := range a {
		for _, to := range a[from] {
			if leader[from] != leader[to] {
				targets[leader[from]] = append(targets[leader[from]], leader[to])
			}
		}
	}
	return targets, members
}
