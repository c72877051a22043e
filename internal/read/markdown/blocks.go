package markdown

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
)

// reader flattens goldmark's tree, whose offsets count from the end of the front matter.
type reader struct {
	file         *File
	text         string
	body         []byte // the text from base on, which is what goldmark sees
	base         int
	within       int // the index of the item being read, or -1
	quoted       bool
	inAdmonition bool
	slugs        name.Slugs
}

var blockLists lists.Pool[Block]

// readBlocks reads the text from base on into the file, unless it passes a limit, which is then returned.
func readBlocks(file *File, using parser.Parser, text string, base int) *limitError {
	if exceeded := checkLineCount(text[base:]); exceeded != nil {
		return exceeded
	}
	body := []byte(text[base:])
	limits, context := &limitState{}, parser.NewContext()
	context.Set(limitStateKey, limits)
	tree := using.Parse(body, parser.WithContext(context))
	if limits.exceeded == nil {
		r := reader{file: file, text: text, body: body, base: base, within: -1, slugs: name.Slugs{}}
		file.Blocks = blockLists.Start()
		r.children(tree.FirstChild())
		file.Blocks = blockLists.Finish(file.Blocks)
	}
	return limits.exceeded
}

func (r *reader) children(first ast.Node) {
	for node := first; node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Paragraph, *prose:
			if content, inlines, ok := r.paragraph(node); ok {
				r.add(Block{Kind: Paragraph, Span: r.lines(content), Text: content, Inlines: inlines})
			}
		case *ast.Heading:
			r.heading(node)
		case *ast.List:
			r.list(node)
		case *ast.Blockquote:
			outer := r.quoted
			r.quoted = true
			r.children(node.FirstChild())
			r.quoted = outer
		case *ast.CodeBlock:
			r.code(node)
		case *ast.HTMLBlock:
			r.html(node.Value.Segments())
		case *container:
			r.container(node)
		case *ast.LinkReferenceDefinition:
			written := r.index(node.Destination.Index())
			r.file.Definitions = append(r.file.Definitions,
				Inline{Kind: Link, Span: written, Written: written, Destination: node.Destination.Value(r.body)})
		case *tableast.Table:
			r.rows(node, len(r.file.Blocks))
		}
	}
}

func (r *reader) html(lines []text.Segment) {
	if content, ok := r.extent(lines); ok {
		r.add(Block{Kind: HTML, Span: r.lines(content), Text: content, Inlines: r.tags(content, nil)})
	}
}

func (r *reader) add(block Block) {
	// A heading in an admonition, like a quoted one, does not head the text after it.
	block.Within, block.Quoted = r.within, r.quoted || r.inAdmonition && block.Kind == Heading
	r.file.Blocks = append(r.file.Blocks, block)
}

func (r *reader) index(i text.Index) graph.Span {
	return graph.Span{Start: r.base + i.Start, End: r.base + max(i.Start, i.Stop)}
}

// extent returns the span from the first segment to the last, without trailing space.
func (r *reader) extent(segments []text.Segment) (graph.Span, bool) {
	if len(segments) == 0 {
		return graph.Span{}, false
	}
	span := r.index(text.Index{Start: segments[0].Start, Stop: segments[len(segments)-1].Stop})
	span.End = span.Start + len(strings.TrimRight(r.text[span.Start:span.End], " \t\n"))
	return span, true
}

func (r *reader) lines(span graph.Span) graph.Span {
	return graph.Span{Start: source.LineStart(r.text, span.Start), End: source.LineEnd(r.text, span.End)}
}

func (r *reader) at(node ast.Node) graph.Span {
	offset := min(r.base+max(node.Pos(), 0), len(r.text))
	return graph.Span{Start: offset, End: offset}
}

// paragraph returns the content and the inlines of a node, if it is a paragraph.
func (r *reader) paragraph(node ast.Node) (content graph.Span, inlines []Inline, ok bool) {
	switch node := node.(type) {
	case *ast.Paragraph:
		content, ok = r.extent(node.Source())
		return content, r.appendInlines(node, nil), ok
	case *prose:
		content, _ = r.extent([]text.Segment{node.extent})
		return content, r.codeSpans(content), true
	}
	return graph.Span{}, nil, false
}

func (r *reader) heading(node *ast.Heading) {
	content, ok := r.extent(node.Source())
	if !ok {
		content = r.at(node)
	}
	block := Block{Kind: Heading, Span: r.lines(content), Text: content, Level: node.Level, Inlines: r.appendInlines(node, nil)}
	if node.HeadingKind == ast.HeadingKindSetext {
		block.Span.End = source.LineEnd(r.text, block.Span.End)
	}
	plain := Plain(r.text, content, block.Inlines)
	id, length := headingID(r.slice(content))
	if block.ID = id; id != "" {
		r.file.Anchors = append(r.file.Anchors, Anchor{Name: id, Offset: content.Start})
	}
	if content.Start+length < content.End {
		// GitHub knows no attributes, and makes its anchor of them too.
		r.file.Anchors = append(r.file.Anchors, Anchor{Name: name.Slug(name.Composed(plain)), Offset: content.Start})
		plain = strings.TrimSpace(Plain(r.text, graph.Span{Start: content.Start, End: content.Start + length}, block.Inlines))
	}
	block.Title = strings.TrimSpace(plain)
	block.Anchor = r.slugs.Unique(name.Slug(name.Composed(plain)))
	r.add(block)
}

func (r *reader) list(list *ast.List) {
	number := list.Start
	var items []int
	for node := range list.Children() {
		item := Block{Kind: Item, Span: r.lines(r.at(node)), Text: r.at(node)}
		if list.IsOrdered() {
			item.Number = strconv.Itoa(number)
			number++
		}
		rest := node.FirstChild()
		if content, inlines, ok := r.paragraph(rest); ok {
			item.Text, item.Inlines = content, inlines
			item.Span.End = source.LineEnd(r.text, content.End)
			rest = rest.NextSibling()
		}
		r.add(item)
		index, outer := len(r.file.Blocks)-1, r.within
		items = append(items, index)
		r.within = index
		r.children(rest)
		r.within = outer
		r.file.Blocks[index].Span.End = max(item.Span.End, r.file.Blocks[len(r.file.Blocks)-1].Span.End)
	}
	r.readCheckboxes(items)
}

func (r *reader) code(node *ast.CodeBlock) {
	content, ok := r.extent(node.Value.Segments())
	if !ok {
		content = r.at(node)
	}
	block := Block{Kind: Code, Span: r.lines(content), Text: content}
	if node.CodeBlockKind == ast.CodeBlockKindFenced {
		language, _ := node.Language(r.body)
		block.Language = strings.ToLower(language)
		block.Span.Start = source.LineStart(r.text, r.at(node).Start)
		if ok {
			segments := node.Value.Segments()
			block.Span.End = source.LineEnd(r.text, max(content.Start, r.base+segments[len(segments)-1].Stop-1))
		}
		end := source.LineEnd(r.text, block.Span.End)
		if fenceOf(strings.TrimLeft(r.text[block.Span.End:end], " \t>")) != "" {
			block.Span.End = end
		}
	}
	r.add(block)
}

func (r *reader) rows(parent ast.Node, header int) {
	for node := range parent.Children() {
		if _, ok := node.(*tableast.TableBody); ok {
			r.rows(node, header)
			continue
		}
		row := Block{Kind: Row, Header: header, Text: r.at(node)}
		for child := range node.Children() {
			cell, ok := child.(*tableast.TableCell)
			if !ok {
				continue
			}
			content, ok := r.extent(cell.Source())
			if !ok {
				content = graph.Span{Start: row.Text.End, End: row.Text.End}
			}
			if len(row.Cells) == 0 {
				row.Text.Start = content.Start
			}
			row.Cells = append(row.Cells, content)
			row.Text.End = content.End
			row.Inlines = r.appendInlines(cell, row.Inlines)
		}
		row.Span = r.lines(row.Text)
		r.add(row)
	}
}
