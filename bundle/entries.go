package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// An entry is a visit as it is written out, with the visits inside it.
type entry struct {
	*visit
	number int // from 1; 0 if other entries hold all its text
	inner  []*visit
	spans  []graph.Span // in order, apart from each other, and in no other entry
	needs  []*entry
	users  []*entry
}

// entries gathers the kept pieces, and orders them so that each stands before what it rests on.
func (b *builder) entries() []*entry {
	byNode := map[*graph.Node]*entry{b.target.node: {visit: b.target}}
	nodes := []*graph.Node{b.target.node}
	for _, v := range b.visits {
		if !slices.ContainsFunc(v.pieces, func(p *piece) bool { return p.kept && !isBlank(p.text()) }) {
			continue
		}
		outer := v.outermost()
		e := byNode[outer.node]
		if e == nil {
			e = &entry{visit: outer}
			byNode[outer.node] = e
			nodes = append(nodes, outer.node)
		}
		if v != outer {
			e.inner = append(e.inner, v)
		}
		for _, p := range v.pieces {
			if p.kept {
				e.spans = append(append(e.spans, p.span), surroundings(p, outer.node)...)
			}
		}
	}
	var ordered []*entry
	written := map[*graph.Document][]graph.Span{}
	for _, node := range b.order(nodes, byNode) {
		e := byNode[node]
		e.spans = subtract(union(node.Document, e.spans), written[node.Document])
		written[node.Document] = append(written[node.Document], e.spans...)
		if len(e.spans) > 0 || e.isTarget() {
			ordered = append(ordered, e)
			e.number = len(ordered)
		}
	}
	return ordered
}

// order sorts the entries' nodes, and links each entry to its neighbours. Nodes that are reached
// but not held take part, since what lies beyond them must still come later.
func (b *builder) order(held []*graph.Node, byNode map[*graph.Node]*entry) []*graph.Node {
	var edges []graph.Edge
	linked := map[[2]*graph.Node]bool{}
	for _, edge := range b.edges {
		edge.From, edge.To = b.visited[edge.From].outermost().node, b.visited[edge.To].outermost().node
		pair := [2]*graph.Node{edge.From, edge.To}
		if edge.From == edge.To || edge.To == b.target.node || linked[pair] {
			continue
		}
		linked[pair] = true
		edges = append(edges, edge)
		if from, to := byNode[edge.From], byNode[edge.To]; from != nil && to != nil {
			from.needs = append(from.needs, to)
			to.users = append(to.users, from)
		}
	}
	all := held
	for _, v := range b.visits {
		if v.host == nil && byNode[v.node] == nil {
			all = append(all, v.node)
		}
	}
	return slices.DeleteFunc(graph.Order(all, edges), func(node *graph.Node) bool { return byNode[node] == nil })
}

// surroundings returns the lines without which a piece would not make sense: the headings above it
// within its entry, and the head of its table.
func surroundings(p *piece, within *graph.Node) []graph.Span {
	document := p.node.Document
	if !document.IsMarkdown() {
		return nil
	}
	var spans []graph.Span
	if start, end := markdown.TableHead(document.Text, p.span.Start); start < end {
		spans = append(spans, graph.Span{Start: start, End: end})
	}
	for node := p.node; node != nil && node.Parent != nil && within.Contains(node); node = node.Parent {
		if node.Anchor != "" {
			spans = append(spans, graph.Span{Start: node.Span.Start, End: source.LineEnd(document.Text, node.Span.Start)})
		}
	}
	return spans
}

// held returns how many bytes of a node the entry holds, and whether any of its text is missing.
func (e *entry) held(node *graph.Node) (bytes int, trimmed bool) {
	bytes = node.Span.End - node.Span.Start
	for _, gap := range subtract([]graph.Span{node.Span}, e.spans) {
		bytes -= gap.End - gap.Start
		trimmed = trimmed || !isBlank(node.Document.Slice(gap))
	}
	return bytes, trimmed
}

// nearest returns the least depth of anything in the entry.
func (e *entry) nearest() int {
	depth := e.depth
	for _, inner := range e.inner {
		depth = min(depth, inner.depth)
	}
	return depth
}
