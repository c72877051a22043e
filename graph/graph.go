// Package graph holds a project's documents as nodes and typed edges.
//
// A Graph never changes, and is safe for concurrent use; so are its nodes and documents, which
// successive graphs of one project share and which callers must not modify. A document's
// references are resolved the first time that they are asked for, so a question about one task
// costs little however large the project is.
package graph

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/parallel"
)

// Links is what the references written in one document come to.
type Links struct {
	Edges       []Edge // those that start in the document
	Unresolved  []Unresolved
	Diagnostics []Diagnostic
}

// A Linker resolves references for a Graph. Its functions may look nodes up in the graph that they
// are given, but not ask it for edges. They are called concurrently; any may be nil.
type Linker struct {
	// Document resolves the references of one document.
	Document func(*Graph, *Document) Links
	// Reversed returns the edges that are written at their far end, as in a list of downstream tasks.
	Reversed func(*Graph) []Edge
	// Diagnostics returns the faults that belong to no one document's references.
	Diagnostics func(*Graph) []Diagnostic
}

// A Graph is one consistent view of a project.
type Graph struct {
	documents []*Document
	byPath    map[string]*linked
	byKey     map[string][]*Node
	ranked    sync.Map // a key to its nodes by rank, for the keys asked about
	linker    Linker

	byEnding    func() map[string][]*Document
	reversed    func() map[*Node][]Edge
	inbound     func() map[*Node][]Edge
	diagnostics func() []Diagnostic
}

type linked struct {
	document *Document
	once     sync.Once
	links    Links
	byNode   map[*Node][]Edge
}

// New returns the graph of the documents, which must have distinct paths and a root node each.
func New(documents []*Document, linker Linker) *Graph {
	g := &Graph{
		documents: slices.SortedFunc(slices.Values(documents), func(a, b *Document) int { return strings.Compare(a.Path, b.Path) }),
		byPath:    make(map[string]*linked, len(documents)),
		byKey:     make(map[string][]*Node, 2*len(documents)),
		linker:    linker,
	}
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
	g.diagnostics = sync.OnceValue(g.collectDiagnostics)
	return g
}

// Documents returns every document, ordered by path.
func (g *Graph) Documents() []*Document { return g.documents }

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
	return slices.Clip(g.byEnding()[name.Path(suffix)])
}

func (g *Graph) indexEndings() map[string][]*Document {
	index := make(map[string][]*Document, 3*len(g.documents))
	for i, document := range g.documents {
		for ending, more := name.Path(document.Path), true; more; _, ending, more = strings.Cut(ending, "/") {
			if known := index[ending]; known != nil {
				index[ending] = append(known, document)
			} else {
				index[ending] = g.documents[i : i+1 : i+1]
			}
		}
	}
	return index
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

// Named returns the nodes that have the key among their Keys, by path and then in source order.
func (g *Graph) Named(key string) []*Node { return g.byKey[key] }

// Shadowed reports whether n only restates an item that is better defined elsewhere, as an epic's
// line about a story does when the story has a file.
func (g *Graph) Shadowed(n *Node) bool {
	folder := n.Document.Path[:strings.LastIndexByte(n.Document.Path, '/')+1]
	for _, key := range n.Keys {
		for _, other := range g.byRank(key) {
			if other.Rank >= n.Rank {
				break
			}
			file, inside := strings.CutPrefix(other.Document.Path, folder)
			isOwnFile := other.Parent == nil && strings.Contains(n.Local, "-") && strings.EqualFold(other.Local, n.Local)
			inScope := other.Global && (n.Global || isOwnFile) || !n.Global && inside && !strings.Contains(file, "/")
			if inScope && other.Kind.IsWork() == n.Kind.IsWork() {
				return true
			}
		}
	}
	return false
}

// byRank returns the nodes that have a key, the most authoritative first.
func (g *Graph) byRank(key string) []*Node {
	nodes := g.byKey[key]
	if len(nodes) < 2 {
		return nodes
	}
	ranked, known := g.ranked.Load(key)
	if !known {
		ranked = slices.SortedStableFunc(slices.Values(nodes), func(a, b *Node) int { return a.Rank - b.Rank })
		g.ranked.Store(key, ranked)
	}
	return ranked.([]*Node)
}

// Links returns what the references written in a document come to.
func (g *Graph) Links(document *Document) Links { return g.link(document).links }

func (g *Graph) link(document *Document) *linked {
	entry := g.byPath[document.Path]
	entry.once.Do(func() {
		if g.linker.Document != nil {
			entry.links = g.linker.Document(g, entry.document)
		}
		entry.byNode = groupByStart(entry.links.Edges)
	})
	return entry
}

func (g *Graph) linkAll() {
	parallel.For(len(g.documents), func(i int) { g.link(g.documents[i]) })
}

func groupByStart(edges []Edge) map[*Node][]Edge {
	if len(edges) == 0 {
		return nil
	}
	// Edges mostly come in runs from one node, and a node's first run needs no copy.
	groups := map[*Node][]Edge{}
	for len(edges) > 0 {
		node, run := edges[0].From, 1
		for run < len(edges) && edges[run].From == node {
			run++
		}
		if known := groups[node]; known != nil {
			groups[node] = append(known, edges[:run]...)
		} else {
			groups[node] = edges[:run:run]
		}
		edges = edges[run:]
	}
	return groups
}

func (g *Graph) indexReversed() map[*Node][]Edge {
	if g.linker.Reversed == nil {
		return nil
	}
	return groupByStart(g.linker.Reversed(g))
}

// From returns every edge that starts at n, one for each time that the reference is written.
func (g *Graph) From(n *Node) []Edge {
	own, reversed := g.link(n.Document).byNode[n], g.reversed()[n]
	if len(reversed) == 0 {
		return own
	}
	return slices.Concat(own, reversed)
}

// To returns every edge that ends at n. The first call resolves the whole project.
func (g *Graph) To(n *Node) []Edge { return g.inbound()[n] }

func (g *Graph) indexInbound() map[*Node][]Edge {
	g.linkAll()
	var runs [][]Edge
	counts, total := map[*Node]int{}, 0
	for node := range g.Nodes() {
		if edges := g.From(node); len(edges) > 0 {
			runs, total = append(runs, edges), total+len(edges)
			for i := range edges {
				counts[edges[i].To]++
			}
		}
	}
	inbound, room := make(map[*Node][]Edge, len(counts)), make([]Edge, total)
	for node, count := range counts {
		inbound[node], room = room[:0:count], room[count:]
	}
	for _, edges := range runs {
		for _, edge := range edges {
			inbound[edge.To] = append(inbound[edge.To], edge)
		}
	}
	return inbound
}

// Upstream returns the edges to what n rests on. A work item written inside a file, such as a
// checkbox, also rests on what its enclosing items and headings do; those edges come last, and
// start at the enclosing node.
func (g *Graph) Upstream(n *Node) []Edge {
	var edges []Edge
	for from := n; from != nil; from = from.Parent {
		for _, edge := range g.From(from) {
			if edge.Relation.Upstream() && !n.Contains(edge.To) {
				edges = append(edges, edge)
			}
		}
		if !n.Kind.IsWork() {
			break
		}
	}
	return edges
}

// Diagnostics returns every fault found in reading and linking, ordered by position.
func (g *Graph) Diagnostics() []Diagnostic { return g.diagnostics() }

func (g *Graph) collectDiagnostics() []Diagnostic {
	g.linkAll()
	var cycles, others []Diagnostic
	parallel.For(2, func(i int) {
		if i == 0 {
			cycles = g.cycleDiagnostics()
		} else if g.linker.Diagnostics != nil {
			others = g.linker.Diagnostics(g)
		}
	})
	all := slices.Concat(cycles, others)
	for _, document := range g.documents {
		all = append(all, g.Links(document).Diagnostics...)
	}
	slices.SortFunc(all, func(a, b Diagnostic) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column,
			strings.Compare(a.Code, b.Code), strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(all)
}
