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
	// lookAhead is how far the walk goes past the depth limit, so that what lies there can be named,
	// and does not come back as a file near the task.
	lookAhead = 3
)

// A walk is all that some targets depend on, found breadth first so that each depth is the shortest distance.
type walk struct {
	*request
	targets    []*visit
	visits     []*visit // in the order reached
	visited    map[*graph.Node]*visit
	byDocument map[*graph.Document][]*visit
	edges      []graph.Edge // all that were followed, each from a visited node

	// What isDownstream and isAnswered have found.
	downstream map[*graph.Node]bool
	answered   map[*graph.Document]bool
}

func newWalk(r *request, targets []*graph.Node) *walk {
	w := &walk{
		request: r, visited: map[*graph.Node]*visit{}, byDocument: map[*graph.Document][]*visit{},
		downstream: map[*graph.Node]bool{}, answered: map[*graph.Document]bool{},
	}
	for _, node := range targets {
		v := &visit{node: node, extent: whole, declared: true, lineage: true, expanded: true, strength: 1}
		v.target = v
		w.targets = append(w.targets, v)
		w.add(v)
	}
	for _, target := range w.targets {
		w.attach(target, 0)
	}
	if w.isAlone() {
		return w
	}
	w.walkUpstream()
	for _, target := range w.targets {
		for _, edge := range w.mentions(target.node) {
			w.follow(target, edge, 1)
		}
	}
	for _, node := range r.options.Always {
		if len(w.targets) > 0 {
			w.follow(w.targets[0], graph.Edge{From: targets[0], To: node, Relation: graph.Cites, Label: always}, 1)
		}
	}
	return w
}

func (w *walk) add(v *visit) {
	w.visits = append(w.visits, v)
	w.visited[v.node] = v
	w.byDocument[v.node.Document] = append(w.byDocument[v.node.Document], v)
}

func (w *walk) walkUpstream() {
	level := w.targets
	for depth := 1; len(level) > 0 && depth <= w.depth+lookAhead; depth++ {
		var next []*visit
		for _, from := range level {
			for _, edge := range w.leadsFrom(from) {
				if len(w.visits) >= mostVisits && w.visited[edge.To] == nil {
					continue
				}
				if v := w.follow(from, edge, depth); !v.expanded && v.extent == whole && !citesPeer(from, edge) {
					v.expanded = true
					next = append(next, v)
				}
			}
		}
		level = next
	}
}

// leadsFrom returns the edges to follow from a visit.
func (w *walk) leadsFrom(v *visit) []graph.Edge {
	if !v.isTarget() && isMostlyContracts(v.node) {
		return nil // or a schema that lists the stories it serves would lead to them all
	}
	upstream := w.graph.Upstream(v.node)
	for inner := range v.node.All() {
		if inheritsEdgesOf(inner, v) {
			upstream = append(upstream, w.graph.From(inner)...)
		}
	}
	if v.isTarget() {
		upstream = slices.Concat(upstream, w.aroundLines(v.node), w.toOriginal(v.node))
	}
	edges := enclosures(v)
	for _, edge := range upstream {
		if leadsOn(v, edge) {
			edges = append(edges, edge)
		}
	}
	for _, edge := range w.graph.From(v.node) {
		if edge.Relation == graph.SupersededBy {
			edges = append(edges, edge)
		}
	}
	return edges
}

// aroundLines returns the edges of a target that is a section or some lines: the references in its
// lines, and what the layout gives its whole file.
func (w *walk) aroundLines(target *graph.Node) []graph.Edge {
	if target.Kind.IsWork() || target.Parent == nil {
		return nil
	}
	var edges []graph.Edge
	for _, edge := range w.graph.Links(target.Document).Edges {
		isWithin := isWritten(edge) && target.Span.Contains(edge.Span) && !target.Contains(edge.From)
		if isWithin || edge.From.Parent == nil && !isWritten(edge) {
			edges = append(edges, edge)
		}
	}
	return edges
}

// toOriginal returns an edge to the definition of an item that the target merely restates, as a
// sprint's row does a story.
func (w *walk) toOriginal(target *graph.Node) []graph.Edge {
	if original := w.originalOf(target); original != target {
		return []graph.Edge{{From: target, To: original, Relation: graph.Cites, Label: facts.LabelSameID}}
	}
	return nil
}

// originalOf returns the definition that a node restates, or else the node, which may be nil.
func (r *request) originalOf(node *graph.Node) *graph.Node {
	if node == nil || node.Parent == nil || node.Local == "" || !r.graph.Shadowed(node) {
		return node
	}
	if original := graph.Preferred(r.graph.Named(name.ID(node.Local)), node.Local); len(original) == 1 {
		return original[0]
	}
	return node
}

// inheritsEdgesOf reports whether a visit depends on whatever a node inside it does.
func inheritsEdgesOf(inner *graph.Node, v *visit) bool {
	if !v.isTarget() {
		return v.node.Kind == graph.KindRequirement
	}
	// A list depends on what its tasks do, but an epic not on what its stories do.
	isEpic := v.node.Parent == nil && v.node.Kind == graph.KindEpic
	return inner != v.node && (!isEpic || !inner.Kind.IsWork())
}

func leadsOn(v *visit, edge graph.Edge) bool {
	switch {
	case !edge.Relation.Upstream() || v.target.node.Contains(edge.To) || v.node.Contains(edge.To):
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

// enclosures returns edges to the work that an item is written inside, and for a target to the
// headings above it and its file too.
func enclosures(v *visit) []graph.Edge {
	if !v.node.Kind.IsWork() && (!v.isTarget() || v.node.Kind.IsContract() || !v.node.Document.IsMarkdown()) {
		return nil
	}
	var edges []graph.Edge
	for outer := v.node.Parent; outer != nil; outer = outer.Parent {
		if outer.Kind.IsWork() || v.isTarget() && outer.Parent != nil {
			edges = append(edges, enclosure(v.node, outer))
		} else if v.isTarget() {
			edges = append(edges, graph.Edge{From: v.node, To: outer, Relation: graph.Background, Label: enclosing})
		}
	}
	return edges
}

func enclosure(inner, outer *graph.Node) graph.Edge {
	return graph.Edge{From: inner, To: outer, Relation: graph.PartOf, Label: enclosing}
}

// follow visits the end of an edge, or adds the route to an earlier visit of it.
func (w *walk) follow(from *visit, edge graph.Edge, depth int) *visit {
	inherited := edge.From != from.node && edge.From.Contains(from.node)
	if inherited && isWholeDocument(edge.To) && isWritten(edge) {
		edge.Relation = graph.Background // named at the head of a task list, for all its tasks
	}
	next := visitAfter(from, edge, depth)
	edge.From = from.node
	w.edges = append(w.edges, edge)
	if known := w.visited[edge.To]; known != nil {
		if depth <= w.depth {
			known.addRoute(next)
		}
		return known
	}
	w.add(next)
	w.attach(next, 0)
	return next
}

// attach visits what belongs with a node and is no farther from the target: an operation's schemas,
// a table's later migrations, the requirement around a criterion. Steps counts how often it has.
func (w *walk) attach(v *visit, steps int) {
	if v.node.Kind == graph.KindCriterion && !v.isTarget() {
		for outer := v.node.Parent; outer != nil; outer = outer.Parent {
			if outer.Kind == graph.KindRequirement || outer.Kind.IsWork() {
				w.visitWith(v, enclosure(v.node, outer), opening)
				return
			}
		}
	}
	if !v.node.Kind.IsContract() || v.depth > w.depth {
		return
	}
	// Migrations are ranked in their order, which is not that of their paths.
	byRank := func(x, y graph.Edge) int { return x.To.Rank - y.To.Rank }
	for _, edge := range slices.SortedStableFunc(slices.Values(w.graph.From(v.node)), byRank) {
		isSchema := edge.Relation == graph.Includes && !w.isAlone() && len(w.visits) < mostVisits
		if !isSchema && edge.Relation != graph.AmendedBy {
			continue
		}
		if attached := w.visitWith(v, edge, whole); attached != nil {
			if isSchema && steps >= mostSchemaSteps {
				attached.depth = w.depth + 1
			}
			w.attach(attached, steps+1)
		}
	}
}

// visitWith visits the end of an edge at the depth of its start. It returns the visit if that is new.
func (w *walk) visitWith(v *visit, edge graph.Edge, e extent) *visit {
	w.edges = append(w.edges, edge)
	if w.visited[edge.To] != nil {
		return nil
	}
	next := *v
	next.node, next.from, next.via, next.extent, next.expanded = edge.To, v, edge, e, false
	w.add(&next)
	return &next
}

// isInTarget reports whether some text lies within a target.
func (w *walk) isInTarget(document *graph.Document, span graph.Span) bool {
	for _, v := range w.byDocument[document] {
		if !v.isTarget() {
			break // the targets come first
		}
		if v.node.Span.Contains(span) {
			return true
		}
	}
	return false
}

// visitOf returns the innermost visit that brings some text of a node, or nil. A file does not bring
// the work that is written inside it.
func (w *walk) visitOf(node *graph.Node, span graph.Span) *visit {
	var found *visit
	item := node.WorkItem()
	for _, v := range w.byDocument[node.Document] {
		brings := v.extent != opening && v.node.Span.Contains(span) && (item == nil || item.Span.Contains(v.node.Span))
		if !brings || found != nil && v.depth > w.depth {
			continue
		}
		if found == nil || found.depth > w.depth || found.node.Span.Contains(v.node.Span) {
			found = v
		}
	}
	return found
}
