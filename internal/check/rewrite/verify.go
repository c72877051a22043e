package rewrite

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/compile/link"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// A trial is what a plan would do to the project's present edges.
type trial struct {
	lost []graph.Edge // they would lead nowhere, or elsewhere, or from now on only by tolerance
	// stillStale resolve only by tolerance, before the plan and after it.
	stillStale []graph.Edge
}

// try carries out a plan on the facts of the project's files, and resolves their references again.
// Both sides are linked here, in the same way, so that only the plan differs.
func (p *Project) try(plan *Plan, files []*facts.File) trial {
	moves := map[string]string{}
	for _, move := range plan.Moves {
		moves[move.From] = move.To
	}
	rewritten := make([]*facts.File, len(files))
	parallel.For(len(files), func(i int) {
		document := files[i].Document
		rewritten[i] = p.reread(files[i], cmp.Or(moves[document.Path], document.Path), plan.textOf(document))
	})
	before, after := p.link(files, moves), p.link(rewritten, nil)
	sound, stale := map[edgePlace]int{}, map[edgePlace]int{}
	for _, edge := range allEdges(after.graph) {
		if after.isStale(edge) {
			stale[after.placeOfEdge(edge)]++
		} else {
			sound[after.placeOfEdge(edge)]++
		}
	}
	var outcome trial
	for _, edge := range allEdges(before.graph) {
		switch at := before.placeOfEdge(edge); {
		case stale[at] > 0 && before.isStale(edge):
			stale[at]--
			outcome.stillStale = append(outcome.stillStale, edge)
		case sound[at] > 0:
			sound[at]--
		case !facts.IsGuess(edge):
			outcome.lost = append(outcome.lost, edge)
		}
	}
	return outcome
}

// reread returns the facts that a file will have with another path and text.
func (p *Project) reread(file *facts.File, path, text string) *facts.File {
	switch document := file.Document; {
	case path == document.Path && text == document.Text:
		return file
	case !document.IsMarkdown():
		return copyAt(document, path)
	}
	after := layout.Read(path, text, p.Words)
	if len(after.Diagnostics) > len(file.Diagnostics) {
		// The edits broke its syntax. Our reader may cope, but other tools will not, so they count as lost.
		after.Refs = nil
	}
	return after
}

// copyAt returns a contract's nodes under another path. It cannot simply be read again, since it
// may be one part of several.
func copyAt(document *graph.Document, path string) *facts.File {
	file := facts.NewFile(path, document.Text, document.Syntax)
	copies := map[*graph.Node]*graph.Node{}
	for _, node := range document.Nodes {
		copied := *node
		copied.Document, copied.Children = file.Document, nil
		if node.Parent == nil {
			file.Document.Nodes[0] = &copied
		} else {
			file.Add(copies[node.Parent], &copied)
		}
		copies[node] = &copied
	}
	return file
}

// A place is a line of a file, or with line zero the whole of it. No edit adds or removes a line, so
// a place is the same before and after a plan, whatever becomes of names.
type place struct {
	path string
	line int
}

// An edgePlace is where a reference stands, or an implied edge starts, and where it leads.
type edgePlace struct{ from, to place }

// A side is the graph before a plan or after it, with the moves that it has yet to undergo.
type side struct {
	graph      *graph.Graph
	moves      map[string]string
	lineStarts map[*graph.Document][]int
}

func (p *Project) link(files []*facts.File, moves map[string]string) side {
	return side{graph: link.Graph(files, &tree.Listing{}, nil, p.Words), moves: moves, lineStarts: map[*graph.Document][]int{}}
}

// isStale reports an edge whose reference is found fault with, though it resolves.
func (s side) isStale(edge graph.Edge) bool {
	return !isImplied(edge) && slices.ContainsFunc(s.graph.Links(edge.Document).Diagnostics, func(fault graph.Diagnostic) bool {
		return fault.Span == edge.Span
	})
}

func (s side) placeOfEdge(edge graph.Edge) edgePlace {
	if isImplied(edge) {
		return edgePlace{s.placeOfNode(edge.From), s.placeOfNode(edge.To)}
	}
	return edgePlace{s.placeAt(edge.Document, edge.Span.Start), s.placeOfNode(namedEnd(edge))}
}

func (s side) placeOfNode(node *graph.Node) place {
	if node.Parent == nil {
		return place{path: s.pathOf(node.Document)}
	}
	return s.placeAt(node.Document, node.Span.Start)
}

func (s side) pathOf(document *graph.Document) string {
	return cmp.Or(s.moves[document.Path], document.Path)
}

func (s side) placeAt(document *graph.Document, offset int) place {
	starts := s.lineStarts[document]
	if starts == nil {
		for start := 0; start < len(document.Text); start = source.LineEnd(document.Text, start) {
			starts = append(starts, start)
		}
		s.lineStarts[document] = starts
	}
	line, _ := slices.BinarySearch(starts, offset+1)
	return place{s.pathOf(document), line}
}
