package graph

import (
	"slices"
	"sync"

	"github.com/docugraph/docugraph/internal/base/parallel"
)

// Links is the result of resolving the references of one document.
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
	// References lists the references of one document. It is separate from Document because most
	// requests need edges alone, and the list is several times their size.
	References func(*Graph, *Document) []Reference
	// Name is what Graph.ResolveFrom returns.
	Name func(g *Graph, from *Node, label, id string) []*Node
	// Reversed returns the edges that are written at their far end, as in a list of downstream tasks.
	Reversed func(*Graph) []Edge
	// Diagnostics returns the faults that belong to no one document's references.
	Diagnostics func(*Graph) []Diagnostic
	// NotCheckedOut is what Graph.NotCheckedOut returns.
	NotCheckedOut []string
}

// NotCheckedOut returns the paths that git has and the folder lacks: submodules that are not initialised, and
// files outside a sparse checkout. Nothing else is known of them.
func (g *Graph) NotCheckedOut() []string { return g.linker.NotCheckedOut }

// linked is a document with its references, which are resolved once.
type linked struct {
	document *Document
	once     sync.Once
	links    Links
	byNode   map[*Node][]Edge

	referencesOnce sync.Once
	references     []Reference
}

// Links returns the edges, unresolved references and diagnostics of a document.
func (g *Graph) Links(document *Document) Links { return g.link(document).links }

func (g *Graph) link(document *Document) *linked {
	entry := g.byPath[document.Path]
	if entry == nil {
		return &linked{} // it is of another graph, such as one from before the file was deleted
	}
	entry.once.Do(func() {
		if g.linker.Document != nil {
			entry.links = g.linker.Document(g, entry.document)
		}
		entry.byNode = groupByStart(entry.links.Edges)
	})
	return entry
}

func (g *Graph) linkAll(documents []*Document) {
	parallel.For(len(documents), func(i int) { g.link(documents[i]) })
}

func groupByStart(edges []Edge) map[*Node][]Edge {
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
func (g *Graph) To(n *Node) []Edge { return slices.Clip(g.inbound()[n]) }

func (g *Graph) indexInbound() map[*Node][]Edge {
	g.linkAll(g.documents)
	inbound := map[*Node][]Edge{}
	for node := range g.Nodes() {
		for _, edge := range g.From(node) {
			inbound[edge.To] = append(inbound[edge.To], edge)
		}
	}
	return inbound
}

// Upstream returns the edges to what n depends on. A work item written inside a file, such as a
// checkbox, also inherits the dependencies of its enclosing items and headings; those edges come last, and
// start at the enclosing node.
func (g *Graph) Upstream(n *Node) []Edge {
	var edges []Edge
	for from := n; from != nil; from = from.Parent {
		all := g.From(from)
		for i, edge := range all {
			if edge.Relation.Upstream() && !n.Contains(edge.To) {
				edges = append(slices.Grow(edges, len(all)-i), edge)
			}
		}
		if !n.Kind.IsWork() {
			break
		}
	}
	return edges
}
