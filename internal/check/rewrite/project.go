package rewrite

import (
	"io/fs"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A Project is what a plan is made for.
type Project struct {
	Graph *graph.Graph
	Words *vocab.Vocabulary
	Files fs.FS
	// Include and Exclude are the globs that choose which files are read.
	Include, Exclude []string
}

// readFacts returns the facts of each document, in the graph's order. The graph does not keep the
// forms of references, so Markdown is read again. A contract's own references are never rewritten,
// and are left out.
func (p *Project) readFacts() []*facts.File {
	documents := p.Graph.Documents()
	files := make([]*facts.File, len(documents))
	parallel.For(len(documents), func(i int) {
		if document := documents[i]; document.IsMarkdown() {
			files[i] = layout.Read(document.Path, document.Text, p.Words)
		} else {
			files[i] = &facts.File{Document: document}
		}
	})
	return files
}

// allEdges returns every edge of a graph.
func allEdges(g *graph.Graph) []graph.Edge {
	documents := g.Documents()
	parallel.For(len(documents), func(i int) { g.Links(documents[i]) })
	var edges []graph.Edge
	for node := range g.Nodes() {
		edges = append(edges, g.From(node)...)
	}
	return edges
}

// namedEnd returns the node that an edge's reference names. That is its From where the edge is
// written at its far end, as in a list of downstream items.
func namedEnd(edge graph.Edge) *graph.Node {
	writtenInTo := edge.To.Document == edge.Document && edge.To.Span.Contains(edge.Span) && !edge.From.Span.Contains(edge.Span)
	if edge.From.Document != edge.Document || writtenInTo {
		return edge.From
	}
	return edge.To
}

// isImplied reports an edge that no reference stands for, and that follows from the layout.
func isImplied(edge graph.Edge) bool { return edge.Span.End == 0 }
