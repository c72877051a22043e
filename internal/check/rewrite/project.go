package rewrite

import (
	"io/fs"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/parse"
)

// A Project is what a plan is made for.
type Project struct {
	Graph *graph.Graph
	Words *vocab.Vocabulary
	Files fs.FS
	// Compile returns the project that Graph is of, with the changes laid over it.
	Compile func(parse.Overlay) (*parse.Snapshot, error)
	// Ignored reports of each file whether git ignores it, with the given ignore files in place.
	Ignored func(files []string, ignoreFiles map[string]string) ([]bool, error)
	// CompareHistory says how a document relates to a file that is gone.
	CompareHistory func(gone string, document *graph.Document) PathHistory
	// Versions returns the texts that a file had in its latest commits.
	Versions func(file string) []string
	// Citing returns the places in source files, as "path:line", whose comments or test names cite a node by its ID.
	Citing func(*graph.Node) []string
}

// A PathHistory is what git's history says of a missing path and an existing one.
type PathHistory int

// The answers that history can give.
const (
	Unknown      PathHistory = iota
	Moved                    // they are one file
	Coexisted                // both existed at once, so they are different files
	NeverExisted             // no commit had the file that is missing
)

// graphAfter returns the graph that the project will have once the plan is carried out.
func (p *Project) graphAfter(plan *Plan) (*graph.Graph, error) {
	overlay, moves := parse.Overlay{Files: map[string]string{}}, plan.destinations()
	for _, document := range slices.Concat(p.Graph.Documents(), p.Graph.Auxiliary()) {
		if to, moved := moves[document.Path]; moved {
			overlay.Deleted = append(overlay.Deleted, document.Path)
			overlay.Files[to] = plan.textOf(document)
		} else if len(plan.editsOf(document.Path)) > 0 {
			overlay.Files[document.Path] = plan.textOf(document)
		}
	}
	snapshot, err := p.Compile(overlay)
	if err != nil {
		return nil, err
	}
	return snapshot.Graph, nil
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

// isImplied reports whether an edge follows from the layout, with no reference in the text.
func isImplied(edge graph.Edge) bool { return edge.Span.End == 0 }
