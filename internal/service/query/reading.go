package query

import (
	"cmp"
	"context"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/work"
)

// A Reading is one node, with what a person needs to read it and to move on from it.
type Reading struct {
	work.Summary
	Location string
	Within   []work.Summary // what encloses it in its file, outermost first
	Parts    []work.Summary // the work items and contracts written inside it

	Source    string     // the whole file, so that link definitions and table headers are at hand
	Body      int        // the offset at which the front matter ends
	Span      graph.Span // the node's part of Source
	Markdown  bool       // false for other syntaxes, and for a file too costly to parse
	Fields    []Field    // the front matter, where the node is a whole file
	Citations []Citation // in source order

	Upstream, Downstream, MentionedBy []work.Summary
	Unresolved                        []string
}

// A Field is one key of a file's front matter.
type Field struct {
	Name   string
	Values []Citation
}

// A Citation is a stretch of a file's text. Where that names a node, ID is its address.
type Citation struct {
	Span graph.Span
	Text string
	ID   string
}

// ReadRequest names the node to read.
type ReadRequest struct {
	Target string `json:"id" arg:"required,target"`
}

// Read returns a node for a person to read.
func (q Queries) Read(ctx context.Context, request ReadRequest) (*Reading, error) {
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	node, err := m.Resolve(request.Target)
	if err != nil {
		return nil, err
	}
	r := &Reading{Summary: m.Summary(node), Location: node.Location(), Source: node.Document.Text, Span: node.Span}
	for outer := node.Parent; outer != nil; outer = outer.Parent {
		r.Within = slices.Insert(r.Within, 0, m.Summary(outer))
	}
	for part := range node.All() {
		if part != node && (part.Kind.IsWork() || part.Kind.IsContract()) {
			r.Parts = append(r.Parts, m.Summary(part))
		}
	}
	readCitations(m, r, node)
	readNeighbours(m, r, node)
	if node.Document.IsMarkdown() {
		r.readStructure(node)
	}
	return r, nil
}

func readCitations(m *work.Model, r *Reading, node *graph.Node) {
	document := node.Document
	add := func(edge graph.Edge, far *graph.Node) {
		if edge.Document == document && edge.Span.Start < edge.Span.End {
			r.Citations = append(r.Citations, Citation{edge.Span, document.Slice(edge.Span), m.Graph.Address(far)})
		}
	}
	links := m.Graph.Links(document)
	for _, edge := range links.Edges {
		add(edge, edge.To)
	}
	// A list of downstream items is written at the end that its edges lead to.
	for _, part := range document.Nodes {
		for _, edge := range m.Graph.To(part) {
			if edge.From.Document != document {
				add(edge, edge.From)
			}
		}
	}
	// A link within a file, or one that an index lists, is no edge.
	for _, reference := range m.Graph.References(document) {
		if isLink := reference.Form == graph.FormLink || reference.Form == graph.FormWiki; isLink && len(reference.To) > 0 {
			r.Citations = append(r.Citations, Citation{reference.Span, document.Slice(reference.Span), m.Graph.Address(reference.To[0])})
		}
	}
	slices.SortStableFunc(r.Citations, func(a, b Citation) int { return a.Span.Start - b.Span.Start })
	r.Citations = slices.CompactFunc(r.Citations, func(a, b Citation) bool { return a.Span == b.Span })
	for _, missing := range links.Unresolved {
		if node.Span.Contains(missing.Span) && missing.Relation.Upstream() && !slices.Contains(r.Unresolved, missing.Text) {
			r.Unresolved = append(r.Unresolved, missing.Text)
		}
	}
}

func readNeighbours(m *work.Model, r *Reading, node *graph.Node) {
	listed := map[*graph.Node]bool{}
	add := func(list *[]work.Summary, other *graph.Node) {
		if !listed[other] && !node.Contains(other) {
			listed[other] = true
			*list = append(*list, m.Summary(other))
		}
	}
	for _, edge := range m.Graph.Upstream(node) {
		add(&r.Upstream, edge.To)
	}
	var inbound []graph.Edge
	for part := range node.All() {
		inbound = append(inbound, m.Graph.To(part)...)
	}
	clear(listed) // on a cycle, a node is both upstream and downstream
	for _, edge := range inbound {
		if edge.Relation.Upstream() {
			add(&r.Downstream, edge.From)
		}
	}
	for _, edge := range inbound {
		add(&r.MentionedBy, edge.From)
	}
}

func (r *Reading) readStructure(node *graph.Node) {
	file := markdown.Parse(node.Document)
	r.Body = file.FrontMatter.Span.End
	r.Markdown = !slices.ContainsFunc(file.Diagnostics, func(d graph.Diagnostic) bool { return d.Code == "limit-exceeded" })
	if node.Parent != nil {
		return
	}
	for _, entry := range file.FrontMatter.Entries {
		field := Field{Name: entry.Key}
		for _, value := range entry.Values {
			named, _ := r.CitationIn(value.Span)
			field.Values = append(field.Values, Citation{value.Span, cmp.Or(value.Text, "—"), named.ID})
		}
		if len(field.Values) > 0 {
			r.Fields = append(r.Fields, field)
		}
	}
}

// CitationIn returns the first reference that overlaps a span of Source.
func (r *Reading) CitationIn(span graph.Span) (Citation, bool) {
	at, _ := slices.BinarySearchFunc(r.Citations, span.Start, func(c Citation, start int) int { return c.Span.Start - start })
	if at > 0 && r.Citations[at-1].Span.End > span.Start {
		at--
	}
	if at < len(r.Citations) && r.Citations[at].Span.Start < span.End {
		return r.Citations[at], true
	}
	return Citation{}, false
}
