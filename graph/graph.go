// Package graph holds a project's documents as nodes, typed edges, and references with their positions.
//
// A Graph never changes, and is safe for concurrent use; so are its nodes and documents, which
// successive graphs of one project share and which callers must not modify. A document's
// references are resolved the first time that they are asked for, so a question about one task
// costs little however large the project is.
//
// Most programs get a Graph from package parse, name a node with [Graph.Resolve], and follow
// [Graph.Upstream], [Graph.From] and [Graph.To]; an editor also needs [Graph.References]. [New],
// [Linker] and the keys and ranks of nodes are for those that build a graph of their own. Later
// releases may add kinds, roles, relations and forms.
package graph

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/parallel"
)

// A Graph is one consistent view of a project.
type Graph struct {
	documents []*Document
	auxiliary []*Document
	byPath    map[string]*linked
	byKey     map[string][]*Node
	linker    Linker

	byEnding    func() map[string][]*Document
	reversed    func() map[*Node][]Edge
	inbound     func() map[*Node][]Edge
	diagnostics func() []Diagnostic
	lowestRanks parallel.Memo[string, *ranks]            // by key; see Shadowed
	fragments   parallel.Memo[*Node, map[string][]*Node] // by a file's root; see AtFragment
}

// New returns the graph of the documents, which must have distinct paths and a root node each. The
// graph keeps them, so they must not change afterwards.
func New(documents []*Document, linker Linker) *Graph {
	byPath := func(a, b *Document) int { return strings.Compare(a.Path, b.Path) }
	g := &Graph{
		documents: slices.SortedFunc(slices.Values(documents), byPath),
		byPath:    make(map[string]*linked, len(documents)),
		byKey:     make(map[string][]*Node, 2*len(documents)),
		linker:    linker,
	}
	g.auxiliary = slices.DeleteFunc(slices.Clone(g.documents), func(d *Document) bool { return !d.Auxiliary })
	g.documents = slices.DeleteFunc(g.documents, func(d *Document) bool { return d.Auxiliary })
	entries := make([]linked, len(documents))
	for i, document := range g.documents {
		entries[i].document = document
		g.byPath[document.Path] = &entries[i]
		for _, node := range document.Nodes {
			for _, key := range node.Keys {
				g.byKey[key] = append(g.byKey[key], node)
			}
		}
	}
	g.byEnding = sync.OnceValue(g.indexEndings)
	g.reversed = sync.OnceValue(g.indexReversed)
	g.inbound = sync.OnceValue(g.indexInbound)
	g.diagnostics = sync.OnceValue(func() []Diagnostic { return g.collectDiagnostics(g.documents) })
	return g
}

// Documents returns every document, ordered by path.
func (g *Graph) Documents() []*Document { return g.documents }

// Auxiliary returns the files in which other tools keep their settings or the statuses of work, ordered by
// path. They have no edges, and no other method finds them or their nodes.
func (g *Graph) Auxiliary() []*Document { return g.auxiliary }

// Document returns the document with exactly this path, or nil.
func (g *Graph) Document(path string) *Document {
	if entry := g.byPath[path]; entry != nil {
		return entry.document
	}
	return nil
}

// DocumentsEnding returns the documents whose path is, or ends with the folders and file name of,
// suffix. Letter case, slash direction and Unicode form do not count.
func (g *Graph) DocumentsEnding(suffix string) []*Document {
	suffix = name.Path(suffix)
	key := lastTwoNames(suffix)
	found := slices.Clip(g.byEnding()[key])
	if key == suffix {
		return found
	}
	return lists.Filter(found, func(d *Document) bool { return strings.HasSuffix("/"+name.Path(d.Path), "/"+suffix) })
}

// indexEndings indexes the documents by their file's name, alone and after its folder's. Few share both.
func (g *Graph) indexEndings() map[string][]*Document {
	index := make(map[string][]*Document, 2*len(g.documents))
	for _, document := range g.documents {
		for ending, more := lastTwoNames(name.Path(document.Path)), true; more; _, ending, more = strings.Cut(ending, "/") {
			index[ending] = append(index[ending], document)
		}
	}
	return index
}

func lastTwoNames(path string) string {
	return path[strings.LastIndexByte(path[:max(0, strings.LastIndexByte(path, '/'))], '/')+1:]
}

// Nodes yields every node, by path and then in source order.
func (g *Graph) Nodes() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, document := range g.documents {
			for _, node := range document.Nodes {
				if !yield(node) {
					return
				}
			}
		}
	}
}
