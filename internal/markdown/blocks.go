package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
)

var structureParser = sync.OnceValue(func() parser.Parser {
	return newParser(util.Prioritized[parser.ParagraphTransformer](definitions{}, 100), util.Prioritized[parser.ParagraphTransformer](prose{}, 1000))
})

// newParser returns CommonMark with tables, less the inline parsers that say nothing of structure.
func newParser(transformers ...util.PrioritizedValue[parser.ParagraphTransformer]) parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewHTMLBlockParser(), 900),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewRawHTMLParser(), 400),
		),
		parser.WithParagraphTransformers(transformers...),
		parser.WithExtensions(extension.NewTableParser()),
	)
}

// reader flattens goldmark's tree, whose offsets count from the end of the front matter.
type reader struct {
	file   *File
	text   string
	body   []byte
	base   int
	within int
	quoted bool
	slugs  map[string]int
}

func readBlocks(file *File, using parser.Parser, text string, base int) {
	r := reader{file: file, text: text, body: util.StringToReadOnlyBytes(text[base:]), base: base, within: -1, slugs: map[string]int{}}
	r.children(using.Parse(r.body).FirstChild())
}

func (r *reader) children(first ast.Node) {
	for node := first; node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Paragraph:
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
			if content, ok := r.extent(node.Value.Segments()); ok {
				r.add(Block{Kind: HTML, Span: r.lines(content), Text: content, Inlines: r.tags(content, nil)})
			}
		case *ast.LinkReferenceDefinition:
			written := r.index(node.Destination.Index())
			r.file.Definitions = append(r.file.Definitions,
				Inline{Kind: Link, Span: written, Written: written, Destination: node.Destination.Value(r.body)})
		case *tableast.Table:
			r.rows(node, len(r.file.Blocks))
		}
	}
}

func (r *reader) add(block Block) {
	block.Within, block.Quoted = r.within, r.quoted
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
	for span.End > span.Start && isSpace(r.text[span.End-1]) {
		span.End--
	}
	return span, true
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }

func (r *reader) lines(span graph.Span) graph.Span {
	return graph.Span{Start: source.LineStart(r.text, span.Start), End: source.LineEnd(r.text, span.End)}
}

func (r *reader) at(node ast.Node) graph.Span {
	offset := min(r.base+max(node.Pos(), 0), len(r.text))
	return graph.Span{Start: offset, End: offset}
}

func (r *reader) heading(node *ast.Heading) {
	content, ok := r.extent(node.Source())
	if !ok {
		content = r.at(node)
	}
	block := Block{Kind: Heading, Span: r.lines(content), Text: content, Level: node.Level, Inlines: r.inlines(node)}
	if node.HeadingKind == ast.HeadingKindSetext {
		block.Span.End = source.LineEnd(r.text, block.Span.End)
	}
	plain := Plain(r.text, content, block.Inlines)
	if open := strings.LastIndex(plain, "{#"); open >= 0 && strings.HasSuffix(plain, "}") {
		r.file.Anchors = append(r.file.Anchors, Anchor{Name: strings.TrimSpace(plain[open+2 : len(plain)-1]), Offset: content.Start})
		plain = strings.TrimSpace(plain[:open])
	}
	block.Title = strings.TrimSpace(plain)
	slug := name.Slug(name.Composed(plain))
	for block.Anchor = slug; r.slugs[block.Anchor] > 0; r.slugs[slug]++ {
		block.Anchor = slug + "-" + strconv.Itoa(r.slugs[slug])
	}
	r.slugs[block.Anchor]++
	r.add(block)
}

func (r *reader) list(list *ast.List) {
	number := list.Start
	for node := range list.Children() {
		item := Block{Kind: Item, Span: r.lines(r.at(node)), Text: r.at(node)}
		if list.IsOrdered() {
			item.Number = strconv.Itoa(number)
			number++
		}
		rest := node.FirstChild()
		if lead, ok := rest.(*ast.Paragraph); ok {
			if content, inlines, ok := r.paragraph(lead); ok {
				item.Text, item.Inlines, item.Span.End = content, inlines, source.LineEnd(r.text, content.End)
				r.checkbox(&item)
			}
			rest = lead.NextSibling()
		}
		r.add(item)
		index, outer := len(r.file.Blocks)-1, r.within
		r.within = index
		r.children(rest)
		r.within = outer
		r.file.Blocks[index].Span.End = max(item.Span.End, r.file.Blocks[len(r.file.Blocks)-1].Span.End)
	}
}

// checkbox also accepts the marks that tools use for work in progress, and Kiro's star for optional work.
func (r *reader) checkbox(item *Block) {
	content := r.text[item.Text.Start:item.Text.End]
	if len(content) < 3 || content[0] != '[' || content[2] != ']' || !strings.Contains(" xX-~/", content[1:2]) {
		return
	}
	rest := content[3:]
	if strings.HasPrefix(rest, "* ") {
		rest = rest[1:]
	}
	if rest != "" && !strings.Contains(" \t\n", rest[:1]) {
		return
	}
	item.Box = item.Text.Start + 1
	item.Text.Start = item.Text.End - len(strings.TrimLeft(rest, " \t\n"))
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
		if segments := node.Value.Segments(); ok {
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
			row.Cells, row.Text.End, row.Inlines = append(row.Cells, content), content.End, r.appendInlines(cell, row.Inlines)
		}
		row.Span = r.lines(row.Text)
		r.add(row)
	}
}

// inlines returns the inlines of a block, which lie side by side with those of the others.
func (r *reader) inlines(block ast.Node) []Inline {
	first := len(r.file.inlines)
	r.file.inlines = r.appendInlines(block, r.file.inlines)
	return r.inlinesFrom(first)
}

func (r *reader) inlinesFrom(first int) []Inline { return slices.Clip(r.file.inlines[first:]) }

func (r *reader) appendInlines(parent ast.Node, found []Inline) []Inline {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.CodeSpan:
			found = append(found, r.codeSpan(node, found))
		case *ast.Link:
			found = r.appendInlines(node, append(found, r.link(Link, node, node.Destination, node.Reference)))
		case *ast.Image:
			found = append(found, r.link(Hidden, node, node.Destination, node.Reference))
		case *ast.RawHTML:
			if parts := node.Value.Indices(); len(parts) > 0 {
				span := r.index(text.Index{Start: parts[0].Start, Stop: parts[len(parts)-1].Stop})
				// Inlines are read side by side, so the tag is hidden around its links.
				for _, link := range r.tags(span, nil) {
					found = append(found, Inline{Kind: Hidden, Span: graph.Span{Start: span.Start, End: link.Span.Start}}, link)
					span.Start = link.Span.End
				}
				found = append(found, Inline{Kind: Hidden, Span: span})
			}
		}
	}
	return found
}

// codeSpan finds a code span's backticks from its content. The node's own position may be that of
// the text before it.
func (r *reader) codeSpan(node *ast.CodeSpan, before []Inline) Inline {
	parts := node.Value.Indices()
	if len(parts) == 0 {
		// In a table cell with an escaped pipe the content is a copy, and has no position.
		from := 0
		for outer := node.Parent(); outer != nil && from == 0; outer = outer.Parent() {
			if cell, ok := outer.(*tableast.TableCell); ok {
				content, _ := r.extent(cell.Source())
				from = content.Start
			}
		}
		for _, earlier := range before {
			if earlier.Kind == CodeSpan {
				from = max(from, earlier.Span.End)
			}
		}
		open := from + max(strings.IndexByte(r.text[from:], '`'), 0)
		start := open + ticksAt(r.text, open)
		length := max(strings.Index(r.text[start:source.LineEnd(r.text, start)], r.text[open:start]), 0)
		parts = []text.Index{{Start: start - r.base, Stop: start + length - r.base}}
	}
	content := r.index(text.Index{Start: parts[0].Start, Stop: parts[len(parts)-1].Stop})
	closing := content.End + strings.IndexByte(r.text[content.End:], '`')
	ticks := ticksAt(r.text, closing)
	opened := strings.LastIndexByte(r.text[:content.Start], '`') + 1
	return Inline{Kind: CodeSpan, Span: graph.Span{Start: max(opened-ticks, 0), End: closing + ticks}, Text: content}
}

func ticksAt(text string, at int) int { return len(text[at:]) - len(strings.TrimLeft(text[at:], "`")) }

// link finds the end of a link, which goldmark does not record.
func (r *reader) link(kind InlineKind, node ast.Node, destination text.SingleLineValue, reference *ast.ReferenceLink) Inline {
	start := r.at(node).Start
	open := start + max(strings.IndexByte(r.text[start:], '['), 0)
	closed := closingBracket(r.text, open)
	link := Inline{Kind: kind, Text: graph.Span{Start: min(open+1, closed), End: closed}, Destination: destination.Value(r.body)}
	end := min(closed+1, len(r.text))
	switch {
	case reference == nil:
		if link.Written = (graph.Span{Start: end, End: end}); !destination.IsOwned() && !destination.IsEmpty() {
			link.Written = r.index(destination.Index())
		}
		end = link.Written.End + strings.IndexByte(r.text[link.Written.End:], ')') + 1
	case strings.HasPrefix(r.text[end:], "["):
		end = min(closingBracket(r.text, end)+1, len(r.text))
	}
	link.Span = graph.Span{Start: start, End: end}
	return link
}

func closingBracket(text string, open int) int {
	depth := 0
	for i := open; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '`':
			ticks := text[i : i+ticksAt(text, i)]
			i += len(ticks)
			if length := strings.Index(text[i:source.LineEnd(text, i)], ticks); length >= 0 {
				i += length + len(ticks)
			}
			i--
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return open
}

var tagAttribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)<!--.*?(?:-->|$)|\s(name|id|href)\s*=\s*("[^"\n>]+|'[^'\n>]+|[^"'\s>]+)`)
})

// tags records the anchors that HTML sets, and appends its links.
func (r *reader) tags(span graph.Span, found []Inline) []Inline {
	html := r.text[span.Start:span.End]
	if !strings.Contains(html, "=") {
		return found
	}
	for _, match := range tagAttribute().FindAllStringSubmatchIndex(html, -1) {
		if match[2] < 0 {
			continue
		}
		if quote := html[match[4]]; quote == '"' || quote == '\'' {
			match[4]++
		}
		if value := html[match[4]:match[5]]; strings.Contains(value, "{") {
			continue // a template fills it in
		}
		written := graph.Span{Start: span.Start + match[4], End: span.Start + match[5]}
		if value := html[match[4]:match[5]]; strings.EqualFold(html[match[2]:match[3]], "href") {
			empty := graph.Span{Start: written.Start, End: written.Start}
			found = append(found, Inline{Kind: Link, Span: written, Text: empty, Written: written, Destination: value})
		} else {
			r.file.Anchors = append(r.file.Anchors, Anchor{Name: value, Offset: written.Start})
		}
	}
	return found
}
