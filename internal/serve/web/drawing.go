package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

// The measures of a drawing, in its own pixels.
const (
	boxWidth, boxHeight = 184, 62
	boxGap              = 14 // within a layer
	rowGap, columnGap   = 46, 60
	margin              = 20
	arrowLength         = 8
	lineWidth           = boxWidth - 20

	// Rows read best, so columns are taken only where their long side is below this share of the rows'.
	columnsBelow = 0.85
	titleLines   = 2

	// Past these a drawing is no longer legible. The lists beside it are complete.
	maxBoxes, maxBranches = 40, 14
)

// A drawing is a subgraph laid out for SVG.
type drawing struct {
	Width, Height float64
	Boxes         []box
	Wires         []wire
	LeftOut       int
}

type box struct {
	work.Summary
	X, Y  float64
	Label string
	Lines []string
	Focus bool
}

func (box) Width() float64  { return boxWidth }
func (box) Height() float64 { return boxHeight }

// DotX is where the mark of its status lies across the box.
func (box) DotX() float64 { return boxWidth - 13 }

type wire struct {
	query.Arrow
	Path string
}

// draw lays out what is nearest to the focus, which is the subgraph's first node.
func draw(subgraph *query.Subgraph) *drawing {
	nodes := nearest(subgraph)
	index := make(map[string]int, len(nodes))
	for i, node := range nodes {
		index[node.ID] = i
	}
	var arcs []arc
	arrows := map[arc]query.Arrow{}
	for _, arrow := range subgraph.Edges {
		from, hasFrom := index[arrow.From]
		if to, hasTo := index[arrow.To]; hasFrom && hasTo && from != to {
			arcs = append(arcs, arc{from, to})
			arrows[arc{from, to}] = arrow
		}
	}
	arcs = withoutImplied(arcs)

	// The pane is about square, so the better orientation is the one with the shorter long side.
	o := inRows(len(nodes), arcs)
	if other := inColumns(len(nodes), arcs); max(other.size()) < columnsBelow*max(o.size()) {
		o = other
	}
	d := &drawing{LeftOut: len(subgraph.Nodes) - len(nodes)}
	d.Width, d.Height = o.size()
	for i, node := range nodes {
		x, y := o.point(o.slots[i], 0)
		d.Boxes = append(d.Boxes, box{
			Summary: node, X: x - boxWidth/2, Y: y - boxHeight/2, Focus: i == 0,
			Label: boxLabel(node), Lines: wrap(titleOf(node), titleLines, titleAdvance),
		})
	}
	for i, route := range o.routes {
		d.Wires = append(d.Wires, wire{arrows[arcs[i]], o.curve(route)})
	}
	return d
}

// nearest takes nodes breadth first from the focus, as many as stay legible.
func nearest(subgraph *query.Subgraph) []work.Summary {
	byID := make(map[string]work.Summary, len(subgraph.Nodes))
	for _, node := range subgraph.Nodes[1:] {
		byID[node.ID] = node
	}
	up, down := map[string][]string{}, map[string][]string{}
	for _, arrow := range subgraph.Edges {
		up[arrow.From] = append(up[arrow.From], arrow.To)
		down[arrow.To] = append(down[arrow.To], arrow.From)
	}
	nodes := []work.Summary{subgraph.Nodes[0]}
	for i := 0; i < len(nodes); i++ {
		for _, neighbours := range [][]string{up[nodes[i].ID], down[nodes[i].ID]} {
			limit := min(len(nodes)+maxBranches, maxBoxes)
			for _, id := range neighbours {
				if node, waiting := byID[id]; waiting && len(nodes) < limit {
					nodes = append(nodes, node)
					delete(byID, id)
				}
			}
		}
	}
	return nodes
}

// withoutImplied drops each arc that a longer way already implies, except those of the focus.
func withoutImplied(arcs []arc) []arc {
	for i := len(arcs) - 1; i >= 0; i-- {
		if others := slices.Concat(arcs[:i], arcs[i+1:]); arcs[i].from != 0 && leads(others, arcs[i].from, arcs[i].to) {
			arcs = others
		}
	}
	return arcs
}

func leads(arcs []arc, from, to int) bool {
	reached := []int{from}
	for i := 0; i < len(reached); i++ {
		for _, arc := range arcs {
			if arc.from == reached[i] && !slices.Contains(reached, arc.to) {
				reached = append(reached, arc.to)
			}
		}
	}
	return slices.Contains(reached, to)
}

// An orientation turns layers into rows, or into columns.
type orientation struct {
	*arrangement
	columns        bool
	thickness, gap float64 // of a layer, and between layers
}

func inRows(vertices int, arcs []arc) orientation {
	return orientation{arrangement: arrange(vertices, arcs, boxWidth, boxGap), thickness: boxHeight, gap: rowGap}
}

func inColumns(vertices int, arcs []arc) orientation {
	return orientation{arrangement: arrange(vertices, arcs, boxHeight, boxGap), columns: true, thickness: boxWidth, gap: columnGap}
}

func (o orientation) turn(across, along float64) (x, y float64) {
	if o.columns {
		return along, across
	}
	return across, along
}

func (o orientation) size() (w, h float64) {
	return o.turn(o.breadth+2*margin, float64(len(o.layers))*(o.thickness+o.gap)-o.gap+2*margin)
}

// point returns the centre of a slot, moved along the layers by shift.
func (o orientation) point(p *slot, shift float64) (x, y float64) {
	return o.turn(margin+p.across, margin+float64(p.layer)*(o.thickness+o.gap)+o.thickness/2+shift)
}

// curve returns the SVG path of a route: straight through each layer, and bending between them.
func (o orientation) curve(route []*slot) string {
	var path strings.Builder
	for i, next := range route[1:] {
		direction := float64(next.layer - route[i].layer)
		edge, middle := direction*o.thickness/2, direction*(o.thickness+o.gap)/2
		at := func(p *slot, shift float64) string {
			x, y := o.point(p, shift)
			return fmt.Sprintf("%.0f %.0f", x, y)
		}
		command := "L"
		if i == 0 {
			command = "M"
		}
		// The last stretch is straight, so that the arrowhead meets its box squarely.
		straight := arrowLength * direction
		fmt.Fprintf(&path, "%s%sC%s %s %sL%s", command, at(route[i], edge),
			at(route[i], middle), at(next, -middle-straight/2), at(next, -edge-straight), at(next, -edge-direction))
	}
	return path.String()
}

// boxLabel names a node above its title: by its own ID where it has one, and else by its file.
func boxLabel(node work.Summary) string {
	file, fragment, _ := strings.Cut(node.ID, "#")
	label := shortID(file)
	switch {
	case node.Kind.IsContract():
		label = string(node.Kind)
	case fragment != "" && node.Kind != graph.KindSection:
		label = fragment
	}
	return wrap(label, 1, labelAdvance)[0]
}
