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
// nine in ten. That saves about an eighth of the instructions of a first compile; BenchmarkShortcuts
// shows their share of the parse. A fuzz test checks that the result equals goldmark's own.

// definitionsShortcut looks for link reference definitions only where one could start.
type definitionsShortcut struct{}

func (definitionsShortcut) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	if lines := node.Source(); len(lines) == 0 || bytes.IndexByte(reader.Source()[lines[0].Start:lines[0].Stop], '[') >= 0 {
		parser.LinkReferenceParagraphTransformer.Transform(node, reader, context)
	}
}

// A prose node stands in for a paragraph whose only inlines can be code spans. It has no source
// lines, so goldmark makes no nodes of its text, which would be a third of the whole parse.
type prose struct {
	ast.BaseBlock
	extent text.Segment
}

var kindProse = ast.NewNodeKind("Prose")

func (*prose) Kind() ast.NodeKind          { return kindProse }
func (p *prose) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(p, nil) }

// proseShortcut replaces each paragraph without brackets or tags by a prose node.
type proseShortcut struct{}

func (proseShortcut) Transform(node *ast.Paragraph, reader text.Reader, _ parser.Context) {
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
		return // the next line may make it a heading
	}
	standIn := &prose{extent: whole}
	standIn.Init(standIn)
	node.Parent().ReplaceChild(node, standIn)
}

// usualCodeSpans bounds the room that is made for a paragraph's code spans beforehand.
const usualCodeSpans = 64

// codeSpans returns the code spans of a text that has no other inlines.
func (r *reader) codeSpans(within graph.Span) (found []Inline) {
	text := r.text[:within.End]
	for at := within.Start; ; {
		distance := strings.IndexByte(text[at:], '`')
		if distance < 0 {
			return found
		}
		open := at + distance
		if backslashes := open - at - len(strings.TrimRight(text[at:open], `\`)); backslashes%2 == 1 {
			at = open + 1
			continue
		}
		ticks := ticksAt(text, open)
		at = open + ticks
		if closing := closingTicks(text, at, ticks); closing >= 0 {
			if found == nil {
				found = make([]Inline, 0, min(strings.Count(text[open:], "`")/2, usualCodeSpans))
			}
			found = append(found, Inline{
				Kind: CodeSpan, Span: graph.Span{Start: open, End: closing + ticks}, Text: graph.Span{Start: at, End: closing},
			})
			at = closing + ticks
		}
	}
}
