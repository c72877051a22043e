package rewrite

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// An effect is what a plan would do to the project's present edges.
type effect struct {
	lost []graph.Edge // they would lead nowhere, or elsewhere, or from now on only by tolerance
	// stillStale resolve only by tolerance, before the plan and after it.
	stillStale []graph.Edge
}

// verify compares the project's edges with those that it will have after a plan.
func (p *Project) verify(plan *Plan) (effect, error) {
	planned, err := p.graphAfter(plan)
	if err != nil {
		return effect{}, err
	}
	before, after := newSide(p.Graph, plan.destinations()), newSide(planned, nil)
	// Our reader copes with front matter that an edit broke, but other tools will not, so its edges count as lost.
	broken := map[*graph.Document]bool{}
	for _, edit := range plan.Edits {
		old := p.Graph.Document(edit.Path)
		if old == nil {
			continue // an auxiliary file
		}
		if edited := planned.Document(before.pathOf(old)); edited != nil {
			broken[edited] = after.syntaxFaults(edited) > before.syntaxFaults(old)
		}
	}
	sound, stale := map[edgeKey]int{}, map[edgeKey]int{}
	for _, edge := range allEdges(planned) {
		switch {
		case broken[edge.Document]:
		case after.isStale(edge):
			stale[after.keyOf(edge)]++
		default:
			sound[after.keyOf(edge)]++
		}
	}
	var outcome effect
	for _, edge := range allEdges(p.Graph) {
		switch key := before.keyOf(edge); {
		case stale[key] > 0 && before.isStale(edge):
			stale[key]--
			outcome.stillStale = append(outcome.stillStale, edge)
		case sound[key] > 0:
			sound[key]--
		case !facts.IsGuess(edge):
			outcome.lost = append(outcome.lost, edge)
		}
	}
	return outcome, nil
}

// A fileLine is a line of a file, or with line zero the whole of it. No edit adds or removes a line,
// so it is the same before and after a plan, whatever becomes of names.
type fileLine struct {
	path string
	line int
}

// An edgeKey is where a reference stands, or an implied edge starts, and where it leads.
type edgeKey struct{ from, to fileLine }

// A side is the graph before a plan or after it, with the moves that it has yet to undergo.
type side struct {
	graph      *graph.Graph
	moves      map[string]string
	lineStarts map[*graph.Document][]int
}

func newSide(g *graph.Graph, moves map[string]string) side {
	return side{graph: g, moves: moves, lineStarts: map[*graph.Document][]int{}}
}

func (s side) syntaxFaults(document *graph.Document) (count int) {
	for _, fault := range s.graph.Links(document).Diagnostics {
		if fault.Code == "bad-front-matter" {
			count++
		}
	}
	return count
}

// isStale reports whether an edge's reference has a diagnostic, though it resolves.
func (s side) isStale(edge graph.Edge) bool {
	return !isImplied(edge) && slices.ContainsFunc(s.graph.Links(edge.Document).Diagnostics, func(fault graph.Diagnostic) bool {
		return fault.Span == edge.Span
	})
}

func (s side) keyOf(edge graph.Edge) edgeKey {
	if isImplied(edge) {
		return edgeKey{s.lineOfNode(edge.From), s.lineOfNode(edge.To)}
	}
	return edgeKey{s.lineAt(edge.Document, edge.Span.Start), s.lineOfNode(namedEnd(edge))}
}

func (s side) lineOfNode(node *graph.Node) fileLine {
	if node.Parent == nil {
		return fileLine{path: s.pathOf(node.Document)}
	}
	return s.lineAt(node.Document, node.Span.Start)
}

func (s side) pathOf(document *graph.Document) string {
	return cmp.Or(s.moves[document.Path], document.Path)
}

func (s side) lineAt(document *graph.Document, offset int) fileLine {
	starts := s.lineStarts[document]
	if starts == nil {
		for start := 0; start < len(document.Text); start = source.LineEnd(document.Text, start) {
			starts = append(starts, start)
		}
		s.lineStarts[document] = starts
	}
	line, _ := slices.BinarySearch(starts, offset+1)
	return fileLine{s.pathOf(document), line}
}
