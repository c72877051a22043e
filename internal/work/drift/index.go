package drift

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// An Index answers questions about one graph's items. It remembers what they share, so that a story with a
// thousand tasks is read once. It is safe for concurrent use.
type Index struct {
	graph *graph.Graph
	parts parallel.Memo[*graph.Node, part]
	cited parallel.Memo[*graph.Node, map[*graph.Node]bool]
	since parallel.Memo[itemAt, []Change]
}

// An itemAt is an item at the moment of a fingerprint.
type itemAt struct {
	item        *graph.Node
	fingerprint string
}

// NewIndex returns the index of a graph. It does no work until it is asked.
func NewIndex(g *graph.Graph) *Index { return &Index{graph: g} }

// Since is Of(item).Since(fingerprint), worked out once however many of the item's results share the fingerprint.
func (x *Index) Since(item *graph.Node, fingerprint string) []Change {
	if fingerprint == "" {
		return nil
	}
	return slices.Clone(x.since.Get(itemAt{item, fingerprint}, func() []Change { return x.Of(item).Since(fingerprint) }))
}

func (x *Index) partOf(r *reach) part {
	p := x.parts.Get(r.node, func() part {
		return part{node: r.node, name: hash(identity(r.node), nameLength), words: hash(substance(x.graph, r.node), wordsLength)}
	})
	p.loose = r.loose
	return p
}

// Narrows reports whether an item picks its own from the requirements that something above it cites: its story,
// say, or the head of its list. It then inherits none of them.
func (x *Index) Narrows(item, above *graph.Node) bool {
	if item == above {
		return false
	}
	for requirement := range x.citedRequirements(item) {
		if x.citedRequirements(above)[requirement] {
			return true
		}
	}
	return false
}

// citedRequirements returns the requirements that a node names itself, an item's criteria included.
func (x *Index) citedRequirements(node *graph.Node) map[*graph.Node]bool {
	return x.cited.Get(node, func() map[*graph.Node]bool { return x.findCited(node) })
}

func (x *Index) findCited(node *graph.Node) map[*graph.Node]bool {
	cited := map[*graph.Node]bool{}
	for inner := range node.All() {
		if Citer(inner) != node {
			continue
		}
		for _, edge := range x.graph.From(inner) {
			if edge.Relation.Upstream() && edge.Relation != graph.Background && !facts.IsGuess(edge) {
				for _, requirement := range RequirementsAt(edge.To) {
					cited[requirement] = true
				}
			}
		}
	}
	return cited
}

// Citer returns whose citation an edge from a node is: that of the work item around it, or else its own.
func Citer(node *graph.Node) *graph.Node {
	if item := node.WorkItem(); item != nil {
		return item
	}
	return node
}

// RequirementsAt returns the requirements that citing a node names: the one that it is or lies in, or those
// directly under a section. To cite a whole file names none.
func RequirementsAt(node *graph.Node) []*graph.Node {
	isRequirement := func(n *graph.Node) bool { return n.Kind == graph.KindRequirement }
	for outer := node; outer != nil && !outer.Kind.IsWork(); outer = outer.Parent {
		if isRequirement(outer) {
			return []*graph.Node{outer}
		}
	}
	if node.Parent == nil || node.Kind.IsWork() {
		return nil
	}
	return lists.Filter(node.Children, isRequirement)
}
