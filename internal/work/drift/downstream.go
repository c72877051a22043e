package drift

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// A Dependent is a node that depends on another, directly or through others.
type Dependent struct {
	Node     *graph.Node
	Distance int
	Via      *graph.Node    // what it depends on directly
	Relation graph.Relation // to Via
}

// Downstream returns everything that depends on a node or on a part of it, the nearest first.
func Downstream(g *graph.Graph, node *graph.Node) []Dependent {
	return spread(g, node, slices.Concat(edgesInto(g, node), edgesToEnclosing(g, node)))
}

// Downstream returns everything that a difference reaches, in the graph that holds its node. New
// words at the head of a file or section do not reach those who cite only what is below it.
func (d Difference) Downstream(g *graph.Graph) []Dependent {
	isHead := d.Node.Kind == graph.KindSection || isSpecification(d.Node) && d.Node.Kind != graph.KindRequirement
	if d.How == Modified && isHead {
		return spread(g, d.Node, slices.Concat(edgesToWhole(g, d.Node), edgesToEnclosing(g, d.Node)))
	}
	return Downstream(g, d.Node)
}

// spread walks downstream from a node, taking the given edges as its first step.
func spread(g *graph.Graph, start *graph.Node, edges []graph.Edge) []Dependent {
	x := NewIndex(g)
	var found []Dependent
	seen := map[*graph.Node]bool{start: true, start.WorkItem(): true}
	waiting := x.dependentsBy(Dependent{Node: start}, edges)
	for distance := 1; len(waiting) > 0; distance++ {
		var further []Dependent
		for _, dependent := range waiting {
			switch {
			case seen[dependent.Node]: // a way at least as short has reached it
			case dependent.Distance > distance:
				further = append(further, dependent)
			default:
				seen[dependent.Node] = true
				found = append(found, dependent)
				further = append(further, x.dependentsBy(dependent, onwardEdges(g, dependent.Node))...)
			}
		}
		waiting = further
	}
	return slices.DeleteFunc(found, func(d Dependent) bool { return d.Node.Kind.IsWork() && g.Shadowed(d.Node) })
}

// dependentsBy returns who depends on a node by some edges to it, or to what is in or around it.
func (x *Index) dependentsBy(from Dependent, edges []graph.Edge) []Dependent {
	byRequirement := from.Via != nil && len(RequirementsAt(from.Via)) > 0
	var found []Dependent
	for _, edge := range edges {
		via := from.Node
		if edge.To.Contains(via) {
			via = edge.To // it names what is around the node, and not the node itself
		}
		heirs := Heirs(edge.From)
		toRequirement := len(heirs) > 1 && len(RequirementsAt(edge.To)) > 0
		for i, heir := range heirs {
			isPart := edge.Relation == graph.PartOf || from.Node.Kind.Above(heir.Kind)
			switch {
			case byRequirement && isPart && x.Narrows(heir, from.Node), toRequirement && x.Narrows(heir, heirs[0]):
				// It picks its own requirements, and is reached by its own edge if this is one of them.
			case i == 0 || !isSpecification(edge.To):
				found = append(found, Dependent{Node: heir, Distance: from.Distance + 1, Via: via, Relation: edge.Relation})
			case !namesParts(x.graph, heir, edge.To.Document):
				// The head of its list names the file for all tasks alike, so those that cite it themselves come first.
				found = append(found, Dependent{Node: heir, Distance: from.Distance + 2, Via: heirs[0], Relation: graph.PartOf})
			}
		}
	}
	return found
}

// onwardEdges returns the edges along which a change goes on from a node that it has reached. The
// work in a list is reached item by item, and takes the change on from there.
func onwardEdges(g *graph.Graph, node *graph.Node) []graph.Edge {
	return slices.DeleteFunc(edgesInto(g, node), func(edge graph.Edge) bool {
		return !node.Kind.IsWork() && (node.Contains(edge.From) || edge.To.WorkItem() != nil)
	})
}

// edgesInto returns the edges to a node and to its parts.
func edgesInto(g *graph.Graph, node *graph.Node) []graph.Edge {
	var edges []graph.Edge
	for inner := range node.All() {
		if inner != node && inner.Kind.IsWork() && node.Kind.IsWork() {
			edges = append(edges, graph.Edge{From: inner, To: node, Relation: graph.PartOf})
		}
		for _, edge := range g.To(inner) {
			if propagates(edge) && (!node.Contains(edge.From) || edge.From.Kind.IsWork()) {
				edges = append(edges, edge)
			}
		}
	}
	return edges
}

// edgesToWhole returns the edges to a node as a whole. Whoever names parts of a file depends on those.
func edgesToWhole(g *graph.Graph, node *graph.Node) []graph.Edge {
	return slices.DeleteFunc(slices.Clone(g.To(node)), func(edge graph.Edge) bool {
		return !propagates(edge) || isSpecification(node) && namesParts(g, edge.From, node.Document)
	})
}

// edgesToEnclosing returns the edges to whatever holds a node as part of what it says.
func edgesToEnclosing(g *graph.Graph, node *graph.Node) []graph.Edge {
	var edges []graph.Edge
	for outer := node.Parent; outer != nil && contributesTo(node, outer); outer = outer.Parent {
		edges = append(edges, edgesToWhole(g, outer)...)
		for inner := range outer.All() {
			if outer.Kind.IsWork() && inner != outer && inner.Kind.IsWork() {
				edges = append(edges, graph.Edge{From: inner, To: outer, Relation: graph.PartOf})
			}
		}
	}
	// The lines asked about may be no node of the graph, and cut across several.
	if node.Parent != nil && !slices.Contains(node.Parent.Children, node) {
		for _, child := range node.Parent.Children {
			if child.Span.Overlaps(node.Span) {
				edges = append(edges, edgesInto(g, child)...)
			}
		}
	}
	return edges
}

// propagates reports whether a change travels along an edge, from its To to its From.
func propagates(edge graph.Edge) bool {
	return edge.Relation.Upstream() || edge.Relation == graph.Includes || edge.Relation == graph.AmendedBy
}

// namesParts takes no guess for a citation, since that would hide the rest of the file from the node.
func namesParts(g *graph.Graph, node *graph.Node, document *graph.Document) bool {
	return slices.ContainsFunc(g.Upstream(node), func(edge graph.Edge) bool {
		return edge.To.Document == document && edge.To.Parent != nil && edge.Relation != graph.Background && !facts.IsGuess(edge)
	})
}

// Heirs returns who is bound by an edge from a node: the work item around it, or else the node and
// the work items written under it.
func Heirs(node *graph.Node) []*graph.Node {
	node = Citer(node)
	found := []*graph.Node{node}
	for inner := range node.All() {
		if inner != node && inner.Kind.IsWork() && !node.Kind.IsWork() {
			found = append(found, inner)
		}
	}
	return found
}
