package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// mode says how much of a reached node is wanted, from least to most.
type mode int

const (
	frame      mode = iota // its heading and opening words, around something inside it
	background             // the parts that match the target well
	cited                  // all of it if it is short, else the parts that bear on the target
	named                  // all of it, unless it is very long
)

const (
	// eachStep is what a node's weight keeps at each step after the first.
	eachStep = 0.8
	// mostSchemaSteps bounds the chain of schemas that comes with an operation.
	mostSchemaSteps = 3
	// mostVisits bounds the walk; no budget holds as many nodes.
	mostVisits = 2000

	enclosing = "enclosing"
	always    = "always"
	sameID    = "same id"
)

// A visit is a node that the walk reached.
type visit struct {
	node  *graph.Node
	depth int
	from  *visit // nil for the target
	via   graph.Edge

	mode     mode
	weight   float64 // 1 for the target, and less the more loosely it is tied to it
	declared bool    // every edge on the way was declared
	lineage  bool    // the way passes through no dependency, only through what the target is part of
	expanded bool

	host     *visit      // the outer visit whose text holds this one's
	lead     *graph.Node // the section that belongs to its core
	excluded bool
	answered bool // the parts of it that matter are named, and are visits of their own
	size     int  // of its pieces, in bytes
	pieces   []*piece
}

type pending struct {
	visit *visit
	depth int
}

// reach walks upstream, breadth first, so that each node's depth is its shortest distance.
func (b *builder) reach(target *graph.Node) {
	b.target = &visit{node: target, mode: named, weight: 1, declared: true, lineage: true, expanded: true}
	b.visits, b.visited[target] = []*visit{b.target}, b.target
	if b.attach(b.target, 0); b.depth == 0 {
		return
	}
	for queue := []pending{{b.target, 0}}; len(queue) > 0; queue = queue[1:] {
		from, depth := queue[0].visit, queue[0].depth+1
		for _, edge := range b.leadsFrom(from) {
			if depth > b.depth || len(b.visits) >= mostVisits && b.visited[edge.To] == nil {
				edge.From = from.node
				b.beyond = append(b.beyond, edge)
			} else if v := b.follow(from, edge, depth); v != nil && !v.expanded && v.mode >= cited {
				v.expanded = true
				queue = append(queue, pending{v, depth})
			}
		}
	}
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

// leadsFrom returns the edges to follow from a visit.
func (b *builder) leadsFrom(v *visit) []graph.Edge {
	node := v.node
	if v != b.target && isMostlyContracts(node) {
		return nil // or a schema that lists the stories it serves would lead to them all
	}
	edges := b.graph.Upstream(node)
	if v == b.target {
		for inner := range node.All() {
			// A checkbox rests on what its subtasks do, but an epic not on what its stories do.
			if inner != node && (!inner.Kind.IsWork() || node.Parent != nil && !node.Kind.Above(inner.Kind)) {
				edges = append(edges, b.graph.From(inner)...)
			}
		}
	} else if node.Kind == graph.KindRequirement {
		for inner := range node.All() {
			edges = append(edges, b.graph.From(inner)...)
		}
	}
	edges = slices.DeleteFunc(edges, func(edge graph.Edge) bool {
		guess := edge.Label == "name" && !edge.To.Kind.IsContract()
		return !edge.Relation.Upstream() || b.target.node.Contains(edge.To) || node.Contains(edge.To) ||
			node.Kind.IsContract() && edge.To.Kind != graph.KindDecision ||
			guess && (!v.lineage || v.depth > 1) || edge.Relation == graph.Background && (!v.lineage || v != b.target && edge.To.Contains(node))
	})
	for _, edge := range b.graph.From(node) {
		if edge.Relation == graph.SupersededBy {
			edges = append(edges, edge)
		}
	}
	var around []graph.Edge
	if node.Kind.IsWork() || v == b.target && node.Kind == graph.KindCriterion {
		for outer := node.Parent; outer != nil; outer = outer.Parent {
			if outer.Kind.IsWork() || v == b.target && outer.Parent != nil {
				around = append(around, graph.Edge{From: node, To: outer, Relation: graph.PartOf, Label: enclosing})
			}
		}
	}
	return append(around, edges...)
}

// follow visits the end of an edge, or improves the standing of an earlier visit to it.
func (b *builder) follow(from *visit, edge graph.Edge, depth int) *visit {
	if edge.To == b.target.node {
		return nil
	}
	inherited := edge.From != from.node && edge.From.Contains(from.node)
	if inherited && edge.To.Parent == nil && !edge.To.Kind.IsWork() && edge.Span != (graph.Span{}) {
		edge.Relation = graph.Background // named at the head of a task list, for all its tasks
	}
	next := standing(from, edge)
	next.node, next.depth, next.from, next.via = edge.To, depth, from, edge
	if from != b.target && depth > from.depth {
		next.weight *= eachStep
	}
	edge.From = from.node
	b.edges = append(b.edges, edge)
	v := b.visited[edge.To]
	if v == nil {
		v = &next
		b.visits, b.visited[edge.To] = append(b.visits, v), v
		b.attach(v, 0)
		return v
	}
	if depth < v.depth || depth == v.depth && next.mode >= v.mode && next.weight > v.weight && !next.from.passes(v) {
		v.depth, v.from, v.via = depth, from, next.via
	}
	// A file that the target's layout merely offers stays so, whoever else cites it whole.
	if v.mode != background || v.depth > 1 || depth == 1 || v.via.Relation == graph.Mentions {
		v.mode = max(v.mode, next.mode)
	}
	v.weight, v.declared, v.lineage = max(v.weight, next.weight), v.declared || next.declared, v.lineage || next.lineage
	return v
}

func (v *visit) passes(other *visit) bool {
	for ; v != nil; v = v.from {
		if v == other {
			return true
		}
	}
	return false
}

// standing says how much of an edge's end is wanted, and how badly.
func standing(from *visit, edge graph.Edge) visit {
	to := edge.To
	isFile := to.Parent == nil && !to.Kind.IsWork()
	v := visit{mode: named, weight: 0.9, lineage: from.lineage}
	if isFile {
		v.mode = cited
	}
	switch edge.Relation {
	case graph.DependsOn:
		v.declared = from.declared
		if to.Kind.IsWork() && !to.Kind.Above(from.node.Kind) {
			v.weight, v.lineage = 0.85, false
		}
		if from.node.Kind == graph.KindEpic && from.from != nil {
			v.weight = 0.65 // an epic's dependencies hold for all its stories, and so say little of one
		}
	case graph.PartOf, graph.Implements:
		v.declared = from.declared
	case graph.Background:
		if v.weight = 0.7; isFile {
			v.mode = background
		} else {
			v.weight = 0.4 // an earlier or later state of something that the bundle holds
		}
	case graph.Mentions:
		if v.weight = 0.55; isFile && (edge.Role == graph.RoleRelated && to.Kind == graph.KindDocument || len(to.Text()) > shortText) {
			v.mode = background
		}
	default:
		if isFile && from.from != nil && to.Kind != graph.KindDecision {
			v.mode = background
		}
	}
	switch {
	case edge.Label == always:
		v.mode, v.weight = named, 0.95
	case edge.Label == sameID && !from.lineage:
		v.weight = 0.7
	case edge.Label == enclosing && !to.Kind.IsWork():
		v.mode, v.weight = frame, 1
	case !isFile && !to.Kind.IsWork() && edge.Relation != graph.Mentions && edge.Relation != graph.Background:
		v.weight = 1
	}
	if !from.lineage && !v.declared {
		v.weight *= 0.7 // what a dependency needed is further from the task than what its story did
	}
	v.weight *= from.weight
	return v
}

// attach visits what belongs with a node and is no farther from the target: an operation's schemas,
// a table's later migrations, the requirement around a criterion.
func (b *builder) attach(v *visit, steps int) {
	add := func(edge graph.Edge, m mode, weight float64) {
		b.edges = append(b.edges, edge)
		if known := b.visited[edge.To]; known != nil {
			known.weight = max(known.weight, min(weight, 0.99))
			return
		}
		next := &visit{node: edge.To, depth: v.depth, from: v, via: edge, mode: m, weight: weight, declared: v.declared, lineage: v.lineage}
		b.visits, b.visited[edge.To] = append(b.visits, next), next
		if m != frame {
			b.attach(next, steps+1)
		}
	}
	if v.node.Kind.IsContract() {
		// Migrations are ranked in their order, which is not that of their paths.
		byRank := func(x, y graph.Edge) int { return x.To.Rank - y.To.Rank }
		for _, edge := range slices.SortedStableFunc(slices.Values(b.graph.From(v.node)), byRank) {
			switch {
			case edge.Relation == graph.AmendedBy:
				add(edge, named, v.weight)
			case edge.Relation != graph.Includes || b.depth == 0:
			case steps < mostSchemaSteps && len(b.visits) < mostVisits:
				add(edge, named, v.weight*0.85)
			default:
				b.beyond = append(b.beyond, edge)
			}
		}
	}
	if v != b.target && v.node.Kind == graph.KindCriterion {
		for outer := v.node.Parent; outer != nil; outer = outer.Parent {
			if outer.Kind == graph.KindRequirement || outer.Kind.IsWork() {
				add(graph.Edge{From: v.node, To: outer, Relation: graph.PartOf, Label: enclosing}, frame, v.weight)
				break
			}
		}
	}
}

// mentions returns the edges to what the target's brief merely names. Siblings, related work and
// whatever rests on the target are not context, however often they are named.
func (b *builder) mentions() []graph.Edge {
	target := b.target.node
	var edges []graph.Edge
	judged := map[*graph.Node]bool{}
	for inner := range target.All() {
		if inner != target && inner.Kind.IsWork() && target.Parent == nil {
			continue
		}
		for _, edge := range b.graph.From(inner) {
			to := edge.To
			if edge.Relation != graph.Mentions || edge.Role == graph.RoleRecord || edge.Role == graph.RoleExcluded || judged[to] ||
				to.Kind == graph.KindIndex || target.Kind == graph.KindIndex || target.Kind.IsContract() || target.Contains(to) || to.Contains(target) {
				continue
			}
			item := to.WorkItem()
			// Some teams have no other word than "related" for the story of a task.
			isOnlyStory := item != nil && item.Kind.Above(target.Kind) && len(b.parents(target)) == 0
			if edge.Role == graph.RoleRelated && (item != nil && !isOnlyStory || to.Kind.IsContract()) {
				continue
			}
			if judged[to] = true; b.visited[to] != nil || !b.restsOnTarget(to) && (item == nil || !b.isSibling(item) && !b.restsOnTarget(item)) {
				edges = append(edges, edge)
			}
		}
	}
	return edges
}

func (b *builder) isSibling(item *graph.Node) bool {
	if item.Kind.Above(b.target.node.Kind) || b.visited[item] != nil {
		return false
	}
	own := b.parents(b.target.node)
	return slices.ContainsFunc(b.parents(item), func(parent *graph.Node) bool { return slices.Contains(own, parent) })
}

// parents returns what an item is one of several parts of.
func (b *builder) parents(item *graph.Node) []*graph.Node {
	var parents []*graph.Node
	if item.Parent != nil {
		parents = append(parents, item.Document.Root())
	}
	for _, edge := range b.graph.Upstream(item) {
		switch to := edge.To; {
		case edge.Relation == graph.PartOf, to.Kind.IsWork() && to.Kind.Above(item.Kind):
			parents = append(parents, to)
		case edge.Label == sameID:
			parents = append(parents, to.Parent) // the item's own section, in its epic
		}
	}
	return parents
}

func (b *builder) restsOnTarget(node *graph.Node) bool {
	seen := map[*graph.Node]bool{node: true}
	for queue := []*graph.Node{node}; len(queue) > 0 && len(seen) < mostVisits; queue = queue[1:] {
		for _, edge := range b.graph.Upstream(queue[0]) {
			if b.target.node.Contains(edge.To) {
				return true
			}
			if !seen[edge.To] {
				seen[edge.To], queue = true, append(queue, edge.To)
			}
		}
	}
	return false
}
