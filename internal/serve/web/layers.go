package web

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// This file arranges a directed graph in layers, after Sugiyama: break the cycles, give each vertex
// a layer, route long arcs through waypoints, reduce the crossings, then straighten.

// An arc says that one vertex depends on another, which then lies in an earlier layer.
type arc struct{ from, to int }

// A slot is a vertex, or a waypoint of an arc that passes through a layer.
type slot struct {
	layer          int
	across, extent float64 // its centre and size along the layer
	wish           float64 // where its neighbours would have it
	before, after  []*slot
}

// An arrangement holds a slot for each vertex, and for each arc the slots that it passes, ends included.
type arrangement struct {
	slots   []*slot
	routes  [][]*slot
	layers  [][]*slot
	breadth float64
}

const (
	waypointExtent = 2
	sweeps         = 3 // each there and back
)

// arrange lays out vertices that each take extent along their layer, with gap between them. Arcs
// join distinct vertices.
func arrange(vertices int, arcs []arc, extent, gap float64) *arrangement {
	a := &arrangement{}
	for _, layer := range assignLayers(vertices, arcs) {
		a.slots = append(a.slots, a.add(layer, extent))
	}
	for _, arc := range arcs {
		a.routes = append(a.routes, a.route(a.slots[arc.from], a.slots[arc.to]))
	}
	for _, layer := range a.layers {
		settle(layer, gap)
	}
	for range sweeps {
		reorder(slices.All(a.layers), func(p *slot) []*slot { return p.before }, gap)
		reorder(slices.Backward(a.layers), func(p *slot) []*slot { return p.after }, gap)
	}
	for range sweeps {
		straighten(slices.All(a.layers), gap)
		straighten(slices.Backward(a.layers), gap)
	}
	least, most := math.Inf(1), math.Inf(-1)
	for _, p := range slices.Concat(a.layers...) {
		least, most = min(least, p.across-p.extent/2), max(most, p.across+p.extent/2)
	}
	for _, p := range slices.Concat(a.layers...) {
		p.across -= least
	}
	a.breadth = max(most-least, 0)
	return a
}

func (a *arrangement) add(layer int, extent float64) *slot {
	for len(a.layers) <= layer {
		a.layers = append(a.layers, nil)
	}
	p := &slot{layer: layer, extent: extent}
	a.layers[layer] = append(a.layers[layer], p)
	return p
}

func (a *arrangement) route(from, to *slot) []*slot {
	route := []*slot{from}
	step := cmp.Compare(to.layer, from.layer)
	for layer := from.layer + step; layer != to.layer; layer += step {
		route = append(route, a.add(layer, waypointExtent))
	}
	route = append(route, to)
	for i := range route[1:] {
		early, late := route[i], route[i+1]
		if step < 0 {
			early, late = late, early
		}
		early.after = append(early.after, late)
		late.before = append(late.before, early)
	}
	return route
}

// assignLayers puts each vertex after all that it depends on, and then as near to what depends on it as
// that allows. An arc that closes a cycle counts in reverse.
func assignLayers(vertices int, arcs []arc) []int {
	targets := make([][]int, vertices)
	for _, arc := range arcs {
		targets[arc.from] = append(targets[arc.from], arc.to)
	}
	var order []int // each after its targets, except cycles
	rank, seen := make([]int, vertices), make([]bool, vertices)
	var visit func(int)
	visit = func(v int) {
		if !seen[v] {
			seen[v] = true
			for _, target := range targets[v] {
				visit(target)
			}
			rank[v] = len(order)
			order = append(order, v)
		}
	}
	for v := range vertices {
		visit(v)
	}
	earlier, later := make([][]int, vertices), make([][]int, vertices)
	for _, arc := range arcs {
		if rank[arc.from] < rank[arc.to] {
			arc.from, arc.to = arc.to, arc.from
		}
		earlier[arc.from] = append(earlier[arc.from], arc.to)
		later[arc.to] = append(later[arc.to], arc.from)
	}
	layers := make([]int, vertices)
	for _, v := range order {
		for _, other := range earlier[v] {
			layers[v] = max(layers[v], layers[other]+1)
		}
	}
	for _, v := range slices.Backward(order) {
		if len(later[v]) > 0 && len(later[v]) >= len(earlier[v]) {
			layers[v] = layers[slices.MinFunc(later[v], func(a, b int) int { return layers[a] - layers[b] })] - 1
		}
	}
	return layers
}

// reorder sorts each layer by where its neighbours in the layer just done lie.
func reorder(layers iter.Seq2[int, []*slot], done func(*slot) []*slot, gap float64) {
	for _, layer := range layers {
		for _, p := range layer {
			p.wish = p.amongNeighbours()
			if len(done(p)) > 0 {
				p.wish = meanAcross(done(p))
			}
		}
		slices.SortStableFunc(layer, func(p, q *slot) int { return cmp.Compare(p.wish, q.wish) })
		settle(layer, gap)
	}
}

// straighten moves each layer's slots toward all their neighbours, and keeps their order.
func straighten(layers iter.Seq2[int, []*slot], gap float64) {
	for _, layer := range layers {
		for _, p := range layer {
			p.wish = p.amongNeighbours()
		}
		settle(layer, gap)
	}
}

func (p *slot) amongNeighbours() float64 {
	if len(p.before)+len(p.after) == 0 {
		return p.across
	}
	return meanAcross(slices.Concat(p.before, p.after))
}

func meanAcross(slots []*slot) float64 {
	sum := 0.0
	for _, p := range slots {
		sum += p.across
	}
	return sum / float64(len(slots))
}

// settle puts a layer's slots, in their order, as near to their wishes as they fit: neighbours that
// would overlap are pooled, and move as one.
func settle(layer []*slot, gap float64) {
	type pool struct {
		sum  float64
		size int
	}
	mean := func(p pool) float64 { return p.sum / float64(p.size) }
	var pools []pool
	packed := make([]float64, len(layer))
	for i, p := range layer {
		if i > 0 {
			packed[i] = packed[i-1] + (layer[i-1].extent+p.extent)/2 + gap
		}
		next := pool{p.wish - packed[i], 1}
		for ; len(pools) > 0 && mean(pools[len(pools)-1]) > mean(next); pools = pools[:len(pools)-1] {
			next = pool{next.sum + pools[len(pools)-1].sum, next.size + pools[len(pools)-1].size}
		}
		pools = append(pools, next)
	}
	i := 0
	for _, pool := range pools {
		for range pool.size {
			layer[i].across = packed[i] + mean(pool)
			i++
		}
	}
}
