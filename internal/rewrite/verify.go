package rewrite

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/link"
	"github.com/docugraph/docugraph/internal/parallel"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/tree"
)

// lostEdges tries a plan on the facts of the project's files, and returns the edges that it would
// break or turn to another node. Both sides are linked here, in the same way, so that only the plan differs.
func (p *Project) lostEdges(plan *Plan, files []*facts.File) []graph.Edge {
	moves := map[string]string{}
	for _, move := range plan.Moves {
		moves[move.From] = move.To
	}
	rewritten := make([]*facts.File, len(files))
	parallel.For(len(files), func(i int) {
		document := files[i].Document
		rewritten[i] = p.reread(files[i], cmp.Or(moves[document.Path], document.Path), plan.textOf(document))
	})
	before, after := newPlaces(moves), newPlaces(nil)
	remaining := map[edgePlace]int{}
	for _, edge := range allEdges(link.Graph(rewritten, &tree.Listing{}, nil, p.Words)) {
		remaining[after.ofEdge(edge)]++
	}
	var lost []graph.Edge
	for _, edge := range allEdges(link.Graph(files, &tree.Listing{}, nil, p.Words)) {
		if at := before.ofEdge(edge); remaining[at] > 0 {
			remaining[at]--
		} else if !facts.IsGuess(edge) {
			lost = append(lost, edge)
		}
	}
	return lost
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

// places finds the places of one graph, as they are after some moves.
type places struct {
	moves      map[string]string
	lineStarts map[*graph.Document][]int
}

func newPlaces(moves map[string]string) places { return places{moves, map[*graph.Document][]int{}} }

func (p places) ofEdge(edge graph.Edge) edgePlace {
	if isImplied(edge) {
		return edgePlace{p.ofNode(edge.From), p.ofNode(edge.To)}
	}
	return edgePlace{p.at(edge.Document, edge.Span.Start), p.ofNode(namedEnd(edge))}
}

func (p places) ofNode(node *graph.Node) place {
	if node.Parent == nil {
		return place{path: p.pathOf(node.Document)}
	}
	return p.at(node.Document, node.Span.Start)
}

func (p places) pathOf(document *graph.Document) string {
	return cmp.Or(p.moves[document.Path], document.Path)
}

func (p places) at(document *graph.Document, offset int) place {
	starts := p.lineStarts[document]
	if starts == nil {
		for start := 0; start < len(document.Text); start = source.LineEnd(document.Text, start) {
			starts = append(starts, start)
		}
		p.lineStarts[document] = starts
	}
	line, _ := slices.BinarySearch(starts, offset+1)
	return place{p.pathOf(document), line}
}
