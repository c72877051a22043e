package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/docugraph/docugraph/graph"
)

// The shortcuts spare goldmark the paragraphs that can hold no link, definition or tag, which are
// nine in ten. A fuzz test holds their result equal to goldmark's own.

// definitions looks for link reference definitions only where one could start.
type definitions struct{}

func (definitions) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	if lines := node.Source(); len(lines) == 0 || bytes.IndexByte(reader.Source()[lines[0].Start:lines[0].Stop], '[') >= 0 {
		parser.LinkReferenceParagraphTransformer.Transform(node, reader, context)
	}
}

// prose hides a paragraph without brackets or tags from the inline parser, which skips one that has
// no lines. Its extent waits just past the end of the emptied list of lines.
type prose struct{}

func (prose) Transform(node *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := node.Source()
	if len(lines) == 0 {
		return
	}
	whole := text.Segment{Start: lines[0].Start, Stop: lines[len(lines)-1].Stop}
	if content := reader.Source()[whole.Start:whole.Stop]; bytes.IndexByte(content, '[') >= 0 || bytes.IndexByte(content, '<') >= 0 {
		return
	}
	next, _ := reader.PeekLine()
	if next = bytes.TrimSpace(next); len(next) > 0 && len(bytes.TrimLeft(next, "-=")) == 0 {
		return // it may be about to become a heading
	}
	lines[0] = whole
	node.SetSource(lines[:0])
}

// paragraph returns a paragraph's content and inlines, whether or not it was hidden.
func (r *reader) paragraph(node *ast.Paragraph) (content graph.Span, inlines []Inline, ok bool) {
	lines := node.Source()
	if len(lines) > 0 || cap(lines) == 0 {
		content, ok = r.extent(lines)
		return content, r.inlines(node), ok
	}
	content, _ = r.extent(lines[:1])
	first := len(r.file.inlines)
	r.codeSpans(content)
	return content, r.inlinesFrom(first), true
}

// codeSpans adds the code spans of a text that has no other inlines.
func (r *reader) codeSpans(within graph.Span) {
	text := r.text[:within.End]
	for at := within.Start; ; {
		distance := strings.IndexByte(text[at:], '`')
		if distance < 0 {
			return
		}
		open := at + distance
		if backslashes := open - at - len(strings.TrimRight(text[at:open], `\`)); backslashes%2 == 1 {
			at = open + 1
			continue
		}
		ticks := ticksAt(text, open)
		at = open + ticks
		if closing := closingTicks(text, at, ticks); closing >= 0 {
			r.file.inlines = append(r.file.inlines, Inline{
				Kind: CodeSpan, Span: graph.Span{Start: open, End: closing + ticks}, Text: graph.Span{Start: at, End: closing},
			})
			at = closing + ticks
		}
	}
}

// closingTicks returns where the next run of exactly so many backticks starts, or -1.
func closingTicks(text string, at, ticks int) int {
	for {
		distance := strings.IndexByte(text[at:], '`')
		if distance < 0 {
			return -1
		}
		run := ticksAt(text, at+distance)
		if at += distance + run; run == ticks {
			return at - run
		}
	}
}
