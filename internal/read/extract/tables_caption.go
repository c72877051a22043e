package extract

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/dbschema"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// defineCaptioned gives a node to each table of columns that a bold line names, such as **users**,
// and reports whether there was any. Bold lines label all sorts of things, so the name must be
// spelled as a database would, or be called a table.
func (r *Reader) defineCaptioned(section *graph.Node, text *schemaText) bool {
	own := readTableHeading(section.Title)
	var nodes []*graph.Node // added after the loop, since overlapsAny needs the children in order
	for _, header := range text.columns {
		first, title := r.captionAbove(header)
		heading := readTableHeading(title)
		table := heading.table()
		if table.Name == "" || !heading.isExact && !heading.hasTableWord || own.hasTableWord || own.names(table) {
			continue
		}
		container := r.containers[header]
		node := &graph.Node{Title: title, Role: container.Role, Parent: container, Span: r.captionedSpan(first, header, text)}
		if r.isDatabaseTable(node, heading, header) && !overlapsAny(container.Children, node.Span) {
			table.References = r.columnReferences(header)
			dbschema.Define(r.File, node, table, r.headedTableRank())
			nodes = append(nodes, node)
		}
	}
	for _, node := range nodes {
		r.Add(node.Parent, node)
	}
	return len(nodes) > 0
}

// captionAbove returns the index and the words of the bold line over a header row, with nothing but
// paragraphs between them. The words are empty if there is none.
func (r *Reader) captionAbove(header int) (index int, title string) {
	blocks := r.markdown.Blocks
	if blocks[header].Within >= 0 {
		return header, ""
	}
	for i := header - 1; i >= 0 && blocks[i].Kind == markdown.Paragraph && r.isSibling(i, header); i-- {
		if title := r.caption(&blocks[i]); title != "" {
			return i, title
		}
	}
	return header, ""
}

// isSibling reports whether a block is in the same node as another, and in no list or quote.
func (r *Reader) isSibling(block, other int) bool {
	return r.containers[block] == r.containers[other] && r.markdown.Blocks[block].Within < 0 && !r.markdown.Blocks[block].Quoted
}

// caption returns the words of a paragraph that is a bold name, with or without a remark: "**users**
// (new)", "**Table:** users". A label with a value, or one such as "**Indexes**", is no caption.
func (r *Reader) caption(block *markdown.Block) string {
	line, _, _ := strings.Cut(r.Document.Slice(block.Text), "\n")
	rest, isBold := strings.CutPrefix(line, "**")
	bold, after, isClosed := strings.Cut(rest, "**")
	if block.Kind != markdown.Paragraph || !isBold || !isClosed {
		return ""
	}
	label, after := strings.TrimSuffix(bold, ":"), strings.TrimSpace(strings.TrimPrefix(after, ":"))
	switch {
	case slices.Contains(tableWords, strings.ToLower(label)):
		label += ": " + after
	case slices.Contains(tableWords, strings.TrimSuffix(after, ":")):
		label += " " + after
	case isPartOfTable(label):
		return ""
	case after != "" && strings.TrimLeft(after, "(-–—") == after && label != strings.ToLower(label):
		return ""
	}
	return strings.ReplaceAll(label, "`", "")
}

// captionedSpan returns the lines from a caption to the next one, or to whatever else is a node or may become one.
func (r *Reader) captionedSpan(first, header int, text *schemaText) graph.Span {
	blocks := r.markdown.Blocks
	span := graph.Span{Start: blocks[first].Span.Start, End: blocks[header].Span.End}
	for i := header + 1; i < len(blocks) && r.containers[i] == r.containers[header]; i++ {
		_, isFence := slices.BinarySearchFunc(text.fences, i, func(f fence, block int) int { return f.block - block })
		if isFence || blocks[i].Kind == markdown.Heading || r.caption(&blocks[i]) != "" {
			break
		}
		if blocks[i].Kind == markdown.Item { // whose own span covers what is nested in it
			span.End = source.LineEnd(r.text, blocks[i].Text.End)
		} else {
			span.End = blocks[i].Span.End
		}
	}
	return span
}

// overlapsAny reports whether a span overlaps one of the nodes, which must be in source order.
func overlapsAny(nodes []*graph.Node, span graph.Span) bool {
	next, _ := slices.BinarySearchFunc(nodes, span.Start+1, func(node *graph.Node, offset int) int { return node.Span.End - offset })
	return next < len(nodes) && nodes[next].Span.Start < span.End
}
