package web

import (
	"html/template"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/service/query"
)

// prose renders one node's Markdown. Nothing that a document holds becomes markup of its own
// choosing: raw HTML is shown as text, an image is not loaded, and a link leads to a node, to the
// web or nowhere.
type prose struct {
	*query.Reading
	body     []byte // the source after the front matter, which the tree's offsets count from
	decoder  text.Decoder
	links    int  // how many links are open
	inAnchor bool // the last HTML tag set an anchor
}

func renderProse(reading *query.Reading) (template.HTML, error) {
	if inFrontMatter := reading.Span.End <= reading.Body && len(reading.Fields) == 0; inFrontMatter || !reading.Markdown {
		return template.HTML("<pre><code>" + escape(reading.Source[reading.Span.Start:reading.Span.End]) + "</code></pre>"), nil
	}
	p := &prose{Reading: reading, body: []byte(reading.Source[reading.Body:]), decoder: text.NewDecoder()}
	tree := proseParser().Parse(p.body)
	p.prune(tree, len(reading.Source))
	first, isHeading := tree.FirstChild().(*ast.Heading)
	if isHeading && first.NextSibling() != nil && (first.Level == 1 || len(p.Within) > 0) {
		tree.RemoveChild(first) // the page's own heading says it
	}
	return p.render(tree)
}

// renderInline renders one sentence, such as a criterion, with its code and emphasis. Text that
// would be anything but a paragraph stays as it is written.
func renderInline(sentence string) (template.HTML, error) {
	const longest = 4000
	if len(sentence) <= longest && strings.ContainsAny(sentence, "`*[") {
		// Its links are relative to a file that is not known here, so they count as being inside one.
		p := &prose{Reading: &query.Reading{Source: sentence}, body: []byte(sentence), decoder: text.NewDecoder(), links: 1}
		if tree := proseParser().Parse(p.body); tree.ChildCount() == 1 && tree.FirstChild().Kind() == ast.KindParagraph {
			rendered, err := p.render(tree)
			return template.HTML(strings.TrimSuffix(strings.TrimPrefix(string(rendered), "<p>"), "</p>\n")), err
		}
	}
	return template.HTML(escape(sentence)), nil
}

func (p *prose) render(tree ast.Node) (template.HTML, error) {
	var out strings.Builder
	err := html.New(html.WithExtensions(
		extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.NewTaskListItemHTMLRenderer(), extension.NewStrikethroughHTMLRenderer(), extension.NewFootnoteHTMLRenderer(), p,
	)).Render(&out, p.body, tree)
	return template.HTML(out.String()), err
}

// prune removes the blocks that lie outside the node. The whole file is parsed, since a row needs
// its table's header, and a link may be defined anywhere.
func (p *prose) prune(parent ast.Node, end int) {
	for child := parent.LastChild(); child != nil; {
		previous := child.PreviousSibling()
		start := source.LineStart(p.Source, min(p.Body+firstOffset(child), len(p.Source)))
		outside := start >= p.Span.End || end <= p.Span.Start
		switch child.(type) {
		case *tableast.TableHeader, *tableast.FootnoteDefinition: // a footnote is shown only if what remains refers to it
			outside = false
		case *ast.List, *ast.ListItem, *ast.Blockquote, *callout, *tableast.Table, *tableast.TableBody:
			if !outside && !p.Span.Contains(graph.Span{Start: start, End: end}) {
				p.prune(child, end)
			}
		}
		if list, numbered := parent.(*ast.List); numbered && end <= p.Span.Start {
			list.Start++
		}
		if outside {
			parent.RemoveChild(child)
		}
		child = previous
		end = start
	}
}

func firstOffset(node ast.Node) int {
	for node.Pos() < 0 && node.FirstChild() != nil {
		node = node.FirstChild()
	}
	return max(node.Pos(), 0)
}

// RendererOptions makes prose an extension of goldmark's renderer.
func (p *prose) RendererOptions(*html.Config) []html.Option {
	with := func(render func(w io.Writer, node ast.Node, entering bool)) html.NodeRenderer {
		adapted := func(w io.Writer, _ []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
			render(w, node, entering)
			return ast.WalkContinue, nil
		}
		return html.NodeRendererFunc(adapted)
	}
	leaf, enclosing := with(p.leaf), with(p.enclosing)
	return []html.Option{html.WithNodeRenderers(map[ast.NodeKind]html.NodeRenderer{
		ast.KindText: leaf, ast.KindCodeSpan: leaf, ast.KindAutoLink: leaf, ast.KindRawHTML: leaf, ast.KindHTMLBlock: leaf,
		ast.KindLink: enclosing, ast.KindImage: enclosing, kindWikilink: leaf, kindCallout: with(writeCallout),
	})}
}

func (p *prose) leaf(w io.Writer, node ast.Node, entering bool) {
	if !entering {
		return
	}
	switch node := node.(type) {
	case *ast.Text:
		p.text(w, node)
	case *ast.CodeSpan:
		address := ""
		if indices := node.Value.Indices(); !node.Value.IsOwned() && len(indices) > 0 {
			address = p.named(indices[0])
		}
		p.link(w, address, "<code>"+escape(node.Value.Value(p.body))+"</code>")
	case *wikilink:
		if address := p.named(node.target); address != "" {
			p.link(w, address, escape(node.label))
		} else {
			target := string(p.body[node.target.Start:node.target.Stop])
			writeAll(w, `<span class="unlinked" title="`, escape(target), `">`, escape(node.label), "</span>")
		}
	case *ast.AutoLink:
		p.link(w, outwardLink(node.Destination.Value(p.body)), escape(node.Label.Value(p.body)))
	case *ast.RawHTML:
		p.tag(w, node.Value.Str(p.body))
	case *ast.HTMLBlock:
		if raw := node.Value.Str(p.body); !htmlAnchor().MatchString(raw) {
			writeAll(w, `<pre class="raw">`, escape(raw), "</pre>\n")
		}
	}
}

// tag writes an HTML tag as text, unless it breaks a line, as a table cell has no other way to, or only sets an anchor.
func (p *prose) tag(w io.Writer, raw string) {
	endsAnchor := p.inAnchor && (strings.EqualFold(raw, "</a>") || strings.EqualFold(raw, "</span>"))
	switch p.inAnchor = htmlAnchor().MatchString(raw); {
	case p.inAnchor, endsAnchor:
	case slices.Contains([]string{"<br>", "<br/>", "<br />"}, raw):
		writeAll(w, "<br>")
	default:
		writeAll(w, `<span class="raw">`, escape(raw), "</span>")
	}
}

func writeCallout(w io.Writer, node ast.Node, entering bool) {
	if box := node.(*callout); entering {
		writeAll(w, `<div class="callout" data-tone="`, box.tone(), `"><p class="title">`, escape(box.title), "</p>\n")
	} else {
		writeAll(w, "</div>\n")
	}
}

// text writes plain text, with each name of a node in it as a link.
func (p *prose) text(w io.Writer, node *ast.Text) {
	if node.Value.IsOwned() {
		writeAll(w, escape(node.Value.Value(p.body)))
	} else {
		decoded := func(from, to int) string { return escape(string(p.decoder.Decode([]byte(p.Source[from:to])))) }
		for rest := p.span(node.Value.Index()); rest.Start < rest.End; {
			reference, found := p.CitationIn(rest)
			if !found {
				writeAll(w, decoded(rest.Start, rest.End))
				break
			}
			start, end := max(reference.Span.Start, rest.Start), min(reference.Span.End, rest.End)
			writeAll(w, decoded(rest.Start, start))
			p.link(w, nodeURL(reference.ID), decoded(start, end))
			rest.Start = end
		}
	}
	if node.HardLineBreak() || node.SoftLineBreak() && separatesLabelledLines(node) {
		writeAll(w, "<br>\n")
	} else if node.SoftLineBreak() {
		writeAll(w, "\n")
	}
}

// separatesLabelledLines reports whether a break is within lines such as "**Status:** Done" and "**Owner:** Kim",
// which Markdown would run together.
func separatesLabelledLines(lineEnd ast.Node) bool {
	next := lineEnd.NextSibling()
	return next != nil && next.Kind() == ast.KindStrong && lineEnd.Parent().FirstChild().Kind() == ast.KindStrong
}

func (p *prose) enclosing(w io.Writer, node ast.Node, entering bool) {
	if !entering {
		p.links--
	}
	opening, closing := `<span class="picture">`, "</span>"
	if link, ok := node.(*ast.Link); ok {
		opening = `<span class="unlinked" title="` + escape(link.Destination.Value(p.body)) + `">`
		if address := p.destination(link); address != "" && p.links == 0 {
			opening, closing = anchor(address), "</a>"
		}
	}
	if entering {
		p.links++
		writeAll(w, opening)
	} else {
		writeAll(w, closing)
	}
}

// destination returns where a link leads, or nothing if that is neither a node nor the web.
func (p *prose) destination(link *ast.Link) string {
	if !link.Destination.IsOwned() {
		if address := p.named(link.Destination.Index()); address != "" {
			return address
		}
	}
	return outwardLink(link.Destination.Value(p.body))
}

func (p *prose) span(index text.Index) graph.Span {
	return graph.Span{Start: p.Body + index.Start, End: p.Body + index.Stop}
}

func (p *prose) named(index text.Index) string {
	if reference, found := p.CitationIn(p.span(index)); found {
		return nodeURL(reference.ID)
	}
	return ""
}

// link writes markup as a link, unless it has no address or stands within a link already.
func (p *prose) link(w io.Writer, address, markup string) {
	if address == "" || p.links > 0 {
		writeAll(w, markup)
	} else {
		writeAll(w, anchor(address), markup, "</a>")
	}
}

func anchor(address string) string {
	if strings.HasPrefix(address, "/") {
		return `<a href="` + escape(address) + `">`
	}
	return `<a rel="noreferrer nofollow" class="outward" href="` + escape(address) + `">`
}

// outwardLink returns an address on the web or in mail, and nothing for any other scheme.
func outwardLink(written string) string {
	if target, err := url.Parse(written); err == nil && slices.Contains([]string{"http", "https", "mailto"}, target.Scheme) {
		return target.String()
	}
	return ""
}

func escape(text string) string { return template.HTMLEscapeString(text) }

// writeAll writes to memory, which cannot fail.
func writeAll(w io.Writer, pieces ...string) {
	for _, piece := range pieces {
		_, _ = io.WriteString(w, piece)
	}
}
