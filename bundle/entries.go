package bundle

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// An entry is the text that stands under one header: a target, a work item, a contract with its
// schemas, or all that is held of some other file.
type entry struct {
	node     *graph.Node
	first    *passage // the most wanted, which gives the reason
	number   int      // from 1
	visits   []*visit // that bring its text
	spans    []graph.Span
	needs    []*entry
	isTarget bool
}

// entries gathers the kept passages, and orders them so that each stands before what it depends on.
func (b *builder) entries() []*entry {
	var all []*entry
	byOwner := map[*graph.Node]*entry{}
	for _, p := range b.passages {
		if !p.kept && p != b.passages[0] || !p.kept && len(b.targets) == 0 {
			continue
		}
		owner := b.ownerOf(p)
		e := byOwner[owner]
		if e == nil {
			e = &entry{node: owner, first: p, isTarget: slices.Contains(b.targets, owner)}
			byOwner[owner] = e
			all = append(all, e)
		}
		if p.visit != nil && !slices.Contains(e.visits, p.visit) {
			e.visits = append(e.visits, p.visit)
		}
		if p.kept {
			e.spans = append(e.spans, p.span)
		}
	}
	b.settleSpans(all)
	all = slices.DeleteFunc(all, func(e *entry) bool { return !e.isTarget && e.isEmpty() })
	all = b.order(all)
	for i, e := range all {
		e.number = i + 1
	}
	return all
}

// isEmpty reports whether an entry holds nothing, or only the title of a longer file. The map then names the file.
func (e *entry) isEmpty() bool {
	if len(e.spans) != 1 || !isWholeDocument(e.node) || !e.node.Document.IsMarkdown() {
		return len(e.spans) == 0
	}
	title, rest, _ := strings.Cut(e.node.Document.Slice(e.spans[0]), "\n")
	return strings.HasPrefix(title, "# ") && search.IsBlank(rest) && len(missing(e.node.Document, e.node.Span, e.spans)) > 0
}

// ownerOf returns the node under whose header a passage stands.
func (b *builder) ownerOf(p *passage) *graph.Node {
	v := p.visit
	for v != nil && v.via.Relation == graph.Includes && v.from.node.Document == v.node.Document {
		v = v.from
	}
	switch {
	case v != nil && (v.isTarget() && len(b.targets) > 0 || v.node.Kind.IsContract()):
		return v.node
	case p.node.WorkItem() != nil:
		return p.node.WorkItem()
	}
	return p.node.Document.Root()
}

// settleSpans gives each line to one entry, adds the lines without which a passage would make no sense,
// and narrows the entry of a file to the one section that it holds.
func (b *builder) settleSpans(entries []*entry) {
	written := map[*graph.Document][]graph.Span{}
	claim := func(e *entry, spans []graph.Span) {
		document := e.node.Document
		fresh := subtract(union(document, spans), written[document])
		written[document], e.spans = append(written[document], fresh...), append(e.spans, fresh...)
	}
	for _, e := range entries {
		spans := e.spans
		e.spans = nil
		claim(e, spans)
	}
	for _, e := range entries {
		document := e.node.Document
		e.narrow()
		var context []graph.Span
		for _, span := range e.spans {
			context = append(context, surroundings(e.node, span)...)
		}
		claim(e, context)
		e.spans = slices.DeleteFunc(e.spans, func(span graph.Span) bool { return len(missing(document, span, nil)) == 0 })
		e.spans = union(document, e.spans)
	}
}

func (e *entry) narrow() {
	if !isWholeDocument(e.node) || e.isTarget || len(e.spans) == 0 {
		return
	}
	all := hull(e.spans[0], e.spans[len(e.spans)-1])
	for _, v := range e.visits {
		if v.node.Span.Contains(all) && covers(e.node, v.node) {
			e.node = v.node
		}
	}
}

// surroundings returns the headings above some text, within a node, and the head of the table that it starts in.
func surroundings(within *graph.Node, span graph.Span) (spans []graph.Span) {
	document := within.Document
	if !document.IsMarkdown() {
		return nil
	}
	if start, end := markdown.TableHead(document.Text, span.Start); start < end {
		spans = append(spans, graph.Span{Start: start, End: end})
	}
	for node := within; node != nil; node = childAt(node, span.Start) {
		if node.Anchor != "" && node.Parent != nil && node.Span.Start < span.Start {
			spans = append(spans, graph.Span{Start: node.Span.Start, End: source.LineEnd(document.Text, node.Span.Start)})
		}
	}
	return spans
}

// childAt returns the child of a node that holds an offset, or nil.
func childAt(node *graph.Node, offset int) *graph.Node {
	i, _ := slices.BinarySearchFunc(node.Children, offset, func(child *graph.Node, at int) int { return child.Span.End - 1 - at })
	if i == len(node.Children) || node.Children[i].Span.Start > offset {
		return nil
	}
	return node.Children[i]
}

// order sorts the entries, and links each to those that it depends on. Nodes that are reached but not
// held take part, since what lies beyond them must still come later.
func (b *builder) order(entries []*entry) []*entry {
	depthOf := func(e *entry) int {
		switch v := e.first.visit; {
		case len(b.targets) == 0 && v != nil && v.isTarget():
			return 0 // a sentence's likeliest tasks lead, and the rest follows by its score
		case len(b.targets) == 0 || v == nil:
			return b.depth + 1
		}
		return e.first.visit.depth
	}
	slices.SortStableFunc(entries, func(x, y *entry) int { return depthOf(x) - depthOf(y) })
	byNode := map[*graph.Node]*entry{}
	var nodes []*graph.Node
	for _, e := range entries {
		nodes, byNode[e.node] = append(nodes, e.node), e
	}
	holders := entriesByVisit(entries)
	for _, v := range b.walk.visits {
		if holders[v] == nil && byNode[v.node] == nil {
			nodes = append(nodes, v.node)
		}
	}
	standIn := func(node *graph.Node) *graph.Node {
		if e := holders[b.walk.visited[node]]; e != nil {
			return e.node
		}
		return node
	}
	var edges []graph.Edge
	for _, edge := range b.walk.edges {
		edge.From, edge.To = standIn(edge.From), standIn(edge.To)
		from, to := byNode[edge.From], byNode[edge.To]
		if edge.From == edge.To || to != nil && to.isTarget && (from == nil || !from.isTarget) {
			continue
		}
		edges = append(edges, edge)
		// The files of a feature are the background of all its work, and need a link only from the target.
		if from != nil && to != nil && (from.isTarget || edge.Relation != graph.Background) && !slices.Contains(from.needs, to) {
			from.needs = append(from.needs, to)
		}
	}
	entries = entries[:0]
	for _, node := range graph.Order(nodes, edges) {
		if e := byNode[node]; e != nil {
			entries = append(entries, e)
		}
	}
	return entries
}

func entriesByVisit(entries []*entry) map[*visit]*entry {
	holders := map[*visit]*entry{}
	for _, e := range entries {
		for _, v := range e.visits {
			if holders[v] == nil {
				holders[v] = e
			}
		}
	}
	return holders
}
