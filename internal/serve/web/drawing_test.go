package web

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

// subgraphOf reads arrows written as "a>b"; the first node named is the focus.
func subgraphOf(arrows ...string) *query.Subgraph {
	subgraph := &query.Subgraph{}
	for _, arrow := range arrows {
		from, to, _ := strings.Cut(arrow, ">")
		subgraph.Edges = append(subgraph.Edges, query.Arrow{From: from, To: to})
		for _, id := range []string{from, to} {
			if node := (work.Summary{ID: id}); !slices.Contains(subgraph.Nodes, node) {
				subgraph.Nodes = append(subgraph.Nodes, node)
			}
		}
	}
	return subgraph
}

func TestNoTwoBoxesOverlapInAnyGraph(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		size, cyclic := 1+random.IntN(60), round%2 == 0
		var arrows []string
		for range 1 + random.IntN(3*size) {
			from, to := random.IntN(size), random.IntN(size)
			if !cyclic {
				from, to = max(from, to), min(from, to)
			}
			arrows = append(arrows, strconv.Itoa(from)+">"+strconv.Itoa(to))
		}
		subgraph := subgraphOf(slices.Compact(slices.Sorted(slices.Values(arrows)))...)
		d := draw(subgraph)
		if len(d.Boxes) > maxBoxes || len(d.Boxes)+d.LeftOut != len(subgraph.Nodes) || !reflect.DeepEqual(d, draw(subgraph)) {
			t.Fatalf("%v: %d boxes and %d left out, or not the same twice", arrows, len(d.Boxes), d.LeftOut)
		}
		at := map[string]box{}
		for _, a := range d.Boxes {
			if a.X < 0 || a.Y < 0 || a.X+boxWidth > d.Width || a.Y+boxHeight > d.Height {
				t.Fatalf("%v: %s lies outside", arrows, a.ID)
			}
			for _, b := range at {
				if math.Abs(a.X-b.X) < boxWidth && math.Abs(a.Y-b.Y) < boxHeight {
					t.Fatalf("%v: %s overlaps %s", arrows, a.ID, b.ID)
				}
			}
			at[a.ID] = a
		}
		notUp := slices.ContainsFunc(d.Wires, func(w wire) bool { return at[w.To].Y >= at[w.From].Y })
		notLeft := slices.ContainsFunc(d.Wires, func(w wire) bool { return at[w.To].X >= at[w.From].X })
		if !cyclic && notUp && notLeft {
			t.Fatalf("%v: the arrows do not all point one way", arrows)
		}
	}
}

func TestImpliedArrowsAreDrawnOnlyFromTheFocus(t *testing.T) {
	var drawn []string
	for _, w := range draw(subgraphOf("task>flow", "task>story", "flow>story", "next>task", "next>story")).Wires {
		drawn = append(drawn, w.From+">"+w.To)
	}
	if want := []string{"task>flow", "task>story", "flow>story", "next>task"}; !slices.Equal(drawn, want) {
		t.Errorf("got %v, want %v", drawn, want)
	}
}

func TestArrowsThatNeedNotCrossDoNot(t *testing.T) {
	a := arrange(6, []arc{{0, 5}, {1, 4}, {2, 3}}, 10, 2)
	for _, route := range a.routes {
		if math.Abs(route[0].across-route[1].across) > 0.01 {
			t.Errorf("an arc runs from %v to %v", route[0].across, route[1].across)
		}
	}
}

func TestTitlesWrapByTheirWidth(t *testing.T) {
	for title, want := range map[string][]string{
		"":                                {""},
		"Sign in with email and password": {"Sign in with email and", "password"},
		strings.Repeat("登", 40):           {strings.Repeat("登", 13), strings.Repeat("登", 12) + "…"},
	} {
		if got := wrap(title, 2, titleAdvance); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
