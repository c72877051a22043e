package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

const (
	// mostSchemaSteps bounds the chain of schemas that comes with an operation.
	mostSchemaSteps = 3
	// mostVisits bounds the walk; no budget holds as many nodes.
	mostVisits = 2000
	// belowTarget is the most weight that a node gains by belonging with another.
	belowTarget = 0.99
)

// reach walks upstream, breadth first, so that each node's depth is its shortest distance.
func (b *builder) reach(target *graph.Node) {
	b.target = &visit{node: target, standing: standing{mode: named, weight: 1, declared: true, lineage: true}, expanded: true}
	b.add(b.target)
	b.attach(b.target, 0)
	if b.isAlone() {
		return
	}
	b.walkUpstream()
	for _, edge := range b.mentions() {
		b.follow(b.target, edge, 1)
	}
	for _, node := range b.options.Always {
		b.follow(b.target, graph.Edge{From: target, To: node, Relation: graph.Cites, Label: always}, 1)
	}
	// An edge too far out to follow still orders two nodes that were reached by shorter ways.
	for _, edge := range b.beyond {
		if b.visited[edge.To] != nil {
			b.edges = append(b.edges, edge)
		}
	}
}

func (b *builder) add(v *visit) {
	b.visits = append(b.visits, v)
	b.visited[v.node] = v
}

func (b *builder) walkUpstream() {
	level := []*visit{b.target}
	for depth := 1; len(level) > 0; depth++ {
		var next []*visit
		for _, from := range level {
			for _, edge := range b.leadsFrom(from) {
				if depth > b.depth || len(b.visits) >= mostVisits && b.visited[edge.To] == nil {
					edge.From = from.node
					b.beyond = append(b.beyond, edge)
				} else if v := b.follow(from, edge, depth); !v.expanded && v.mode >= cited && !citesPeer(from, edge) {
					v.expanded = true
					next = append(next, v)
				}
			}
		}
		level = next
	}
}

// leadsFrom returns the edges to follow from a visit.
func (b *builder) leadsFrom(v *visit) []graph.Edge {
	if !v.isTarget() && isMostlyContracts(v.node) {
		return nil // or a schema that lists the stories it serves would lead to them all
	}
	upstream := b.graph.Upstream(v.node)
	for inner := range v.node.All() {
		if speaksFor(inner, v) {
			upstream = append(upstream, b.graph.From(inner)...)
		}
	}
	if v.isTarget() {
		upstream = slices.Concat(upstream, b.aroundLines(), b.toOriginal())
	}
	edges := enclosures(v)
	for _, edge := range upstream {
		if b.leadsOn(v, edge) {
			edges = append(edges, edge)
		}
	}
	for _, edge := range b.graph.From(v.node) {
		if edge.Relation == graph.SupersededBy {
			edges = append(edges, edge)
		}
	}
	return edges
}

// aroundLines returns what a target that is no work item rests on for lying where it does: what the
// references in its lines lead to, and what the layout gives its whole file.
func (b *builder) aroundLines() []graph.Edge {
	target := b.target.node
	if target.Kind.IsWork() || target.Parent == nil {
		return nil
	}
	var edges []graph.Edge
	for _, edge := range b.graph.Links(target.Document).Edges {
		isWithin := isWritten(edge) && target.Span.Contains(edge.Span) && !target.Contains(edge.From)
		if isWithin || edge.From.Parent == nil && !isWritten(edge) {
			edges = append(edges, edge)
		}
	}
	return edges
}

// toOriginal returns an edge to the definition of an item that the target merely restates, as a
// sprint's row does a story.
func (b *builder) toOriginal() []graph.Edge {
	target := b.target.node
	if target.Parent == nil || target.Local == "" || !b.graph.Shadowed(target) {
		return nil
	}
	original := graph.Preferred(b.graph.Named(name.ID(target.Local)), target.Local)
	if len(original) != 1 || original[0] == target {
		return nil
	}
	return []graph.Edge{{From: target, To: original[0], Relation: graph.Cites, Label: facts.LabelSameID}}
}

// speaksFor reports whether a visit rests on whatever a node inside it does.
func speaksFor(inner *graph.Node, v *visit) bool {
	if !v.isTarget() {
		return v.node.Kind == graph.KindRequirement
	}
	// A checkbox rests on what its subtasks do, but an epic not on what its stories do.
	isSubtask := v.node.Parent != nil && !v.node.Kind.Above(inner.Kind)
	return inner != v.node && (!inner.Kind.IsWork() || isSubtask)
}

func (b *builder) leadsOn(v *visit, edge graph.Edge) bool {
	switch {
	case !edge.Relation.Upstream() || b.target.node.Contains(edge.To) || v.node.Contains(edge.To):
		return false
	case v.node.Kind.IsContract() && edge.To.Kind != graph.KindDecision:
		return false
	case facts.IsGuess(edge) && (!v.lineage || v.depth > 1):
		return false
	case edge.Relation == graph.Background:
		return v.lineage && (v.isTarget() || !edge.To.Contains(v.node))
	}
	return true
}

// enclosures returns edges to the work that an item is written inside, and for the target to the
// headings above it too. A target that is mere prose has its file for background, as work does.
func enclosures(v *visit) []graph.Edge {
	if !v.node.Kind.IsWork() && (!v.isTarget() || v.node.Kind.IsContract() || !v.node.Document.IsMarkdown()) {
		return nil
	}
	var edges []graph.Edge
	for outer := v.node.Parent; outer != nil; outer = outer.Parent {
		if outer.Kind.IsWork() || v.isTarget() && outer.Parent != nil {
			edges = append(edges, enclosure(v.node, outer))
		} else if v.isTarget() && v.node.Kind == graph.KindSection {
			edges = append(edges, graph.Edge{From: v.node, To: outer, Relation: graph.Background})
		}
	}
	return edges
}

func enclosure(inner, outer *graph.Node) graph.Edge {
	return graph.Edge{From: inner, To: outer, Relation: graph.PartOf, Label: enclosing}
}

// follow visits the end of an edge, or improves the standing of an earlier visit to it.
func (b *builder) follow(from *visit, edge graph.Edge, depth int) *visit {
	if edge.To == b.target.node {
		return b.target
	}
	inherited := edge.From != from.node && edge.From.Contains(from.node)
	if inherited && isWholeDocument(edge.To) && isWritten(edge) {
		edge.Relation = graph.Background // named at the head of a task list, for all its tasks
	}
	next := &visit{standing: standingAfter(from, edge), node: edge.To, depth: depth, from: from, via: edge}
	if !from.isTarget() && depth > from.depth {
		next.weight *= eachStep
	}
	edge.From = from.node
	b.edges = append(b.edges, edge)
	if known := b.visited[edge.To]; known != nil {
		known.improve(next)
		return known
	}
	b.add(next)
	b.attach(next, 0)
	return next
}

// attach visits what belongs with a node and is no farther from the target: an operation's schemas,
// a table's later migrations, the requirement around a criterion. Steps counts how often it has.
func (b *builder) attach(v *visit, steps int) {
	if v.node.Kind == graph.KindCriterion && !v.isTarget() {
		for outer := v.node.Parent; outer != nil; outer = outer.Parent {
			if outer.Kind == graph.KindRequirement || outer.Kind.IsWork() {
				b.visitWith(v, enclosure(v.node, outer), frame, v.weight)
				return
			}
		}
	}
	if !v.node.Kind.IsContract() {
		return
	}
	// Migrations are ranked in their order, which is not that of their paths.
	byRank := func(x, y graph.Edge) int { return x.To.Rank - y.To.Rank }
	for _, edge := range slices.SortedStableFunc(slices.Values(b.graph.From(v.node)), byRank) {
		var attached *visit
		isSchema := edge.Relation == graph.Includes && !b.isAlone()
		switch {
		case edge.Relation == graph.AmendedBy:
			attached = b.visitWith(v, edge, named, v.weight)
		case isSchema && steps < mostSchemaSteps && len(b.visits) < mostVisits:
			attached = b.visitWith(v, edge, named, v.weight*schemaWeight)
		case isSchema:
			b.beyond = append(b.beyond, edge)
		}
		if attached != nil {
			b.attach(attached, steps+1)
		}
	}
}

// visitWith visits the end of an edge at the depth of its start. It returns the visit if that is new.
func (b *builder) visitWith(v *visit, edge graph.Edge, m mode, weight float64) *visit {
	b.edges = append(b.edges, edge)
	if known := b.visited[edge.To]; known != nil {
		known.weight = max(known.weight, min(weight, belowTarget))
		return nil
	}
	next := &visit{standing: v.standing, node: edge.To, depth: v.depth, from: v, via: edge}
	next.mode, next.weight = m, weight
	b.add(next)
	return next
}
