package drift

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/read/facts"
)

const (
	// maxSteps is a bundle's default depth. It is fixed, since a setting must not turn passes stale.
	maxSteps = 5
	// maxSchemaSteps bounds the chain of schemas behind an operation, as a bundle does.
	maxSchemaSteps = 3
)

// A reach is an upstream node and how the walk came to it.
type reach struct {
	node        *graph.Node
	steps       int
	schemaSteps int
	lineage     bool // the way passes through no other work that the item merely waits for
	offered     bool // only the layout puts it upstream
	loose       bool // most of it has nothing to do with the item
}

// isForOtherWork reports whether an edge leads to a requirement that is for other work, since the item, or work between
// it and the edge's start, picks others.
func (x *Index) isForOtherWork(lineage []*graph.Node, edge graph.Edge) bool {
	citer := Citer(edge.From)
	for _, below := range lineage {
		if below == citer {
			break
		}
		if x.Narrows(below, citer) {
			named := RequirementsAt(edge.To)
			return len(named) > 1 || len(named) == 1 && !x.citedRequirements(below)[named[0]]
		}
	}
	return false
}

// upstream returns what an item depends on, the nearest first. With narrow, it leaves out the requirements that the
// item leaves to other work.
func (x *Index) upstream(item *graph.Node, narrow bool) []*reach {
	var lineage []*graph.Node // the item, and the work that it belongs to
	start := &reach{node: item, lineage: true}
	queue := []*reach{start}
	seen := map[*graph.Node]*reach{item: start}
	for i := 0; i < len(queue); i++ {
		from := queue[i]
		if from.offered || !from.lineage && isSpecification(from.node) {
			continue
		}
		inLineage := from.lineage && from.node.Kind.IsWork()
		if inLineage {
			lineage = append(lineage, from.node)
		}
		for _, edge := range edgesFrom(x.graph, from) {
			if narrow && inLineage && x.isForOtherWork(lineage, edge) {
				continue
			}
			next := follow(from, edge)
			tooFar := next.steps > maxSteps || next.schemaSteps > maxSchemaSteps
			if tooFar || item.Contains(edge.To) || next.offered && !from.lineage {
				continue
			}
			if known := seen[edge.To]; known == nil {
				seen[edge.To] = next
				queue = append(queue, next)
			} else {
				known.lineage = known.lineage || next.lineage
				known.offered = known.offered && next.offered
			}
		}
	}
	markLoose(queue[1:])
	return queue[1:]
}

// isSpecification reports whether a node is a whole file that is neither work nor one decision or contract, and so
// speaks of many things.
func isSpecification(node *graph.Node) bool {
	return node.Parent == nil && !node.Kind.IsWork() && !node.Kind.IsContract() && node.Kind != graph.KindDecision
}

func edgesFrom(g *graph.Graph, from *reach) []graph.Edge {
	node := from.node
	if node.Kind.IsContract() {
		return lists.Filter(g.From(node), func(edge graph.Edge) bool { return edge.Relation == graph.Includes })
	}
	edges := g.Upstream(node)
	if from.steps == 0 || node.Kind == graph.KindRequirement {
		for inner := range node.All() {
			if inner != node && (!inner.Kind.IsWork() || !node.Kind.Above(inner.Kind)) {
				edges = append(edges, g.From(inner)...)
			}
		}
	}
	// A name that merely occurs in the text is a guess, which the next heading added anywhere may change.
	edges = slices.DeleteFunc(edges, func(edge graph.Edge) bool {
		return !edge.Relation.Upstream() || facts.IsGuess(edge)
	})
	for outer := node.Parent; outer != nil && node.Kind.IsWork(); outer = outer.Parent {
		if outer.Kind.IsWork() {
			edges = append(edges, graph.Edge{From: node, To: outer, Relation: graph.PartOf})
		}
	}
	return edges
}

func follow(from *reach, edge graph.Edge) *reach {
	next := &reach{node: edge.To, steps: from.steps + 1, lineage: from.lineage, offered: edge.Relation == graph.Background}
	if edge.From != from.node && edge.From.Contains(from.node) && edge.Span.End > 0 && isSpecification(edge.To) {
		next.offered = true // named at the head of a list, for all its tasks
	}
	if edge.Relation == graph.Includes {
		next.steps = from.steps
		next.schemaSteps = from.schemaSteps + 1
	}
	if edge.Relation == graph.DependsOn && edge.To.Kind.IsWork() && !edge.To.Kind.Above(from.node.Kind) {
		next.lineage = false
	}
	return next
}

// markLoose sets aside the whole files of which only a part concerns the item: those whose sections
// it names, those that only its dependencies cite, and, where it cites anything itself, those that
// its layout offers.
func markLoose(reached []*reach) {
	partly, citesAny := map[*graph.Document]bool{}, false
	for _, r := range reached {
		if r.lineage && !r.offered {
			partly[r.node.Document] = partly[r.node.Document] || r.node.Parent != nil
			saysWhatToBuild := !r.node.Kind.IsContract() && r.node.Kind != graph.KindTask
			citesAny = citesAny || saysWhatToBuild
		}
	}
	for _, r := range reached {
		r.loose = r.offered && citesAny || isSpecification(r.node) && (!r.lineage || partly[r.node.Document])
	}
}
