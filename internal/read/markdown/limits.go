package markdown

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// Past these the parser's time or memory grows faster than the file does.
const (
	maxLines          = 200_000
	maxTableColumns   = 256
	maxTableCells     = 500_000
	maxNesting        = 100
	maxBracketsInText = 20_000
	// maxCodeSearch bounds a paragraph's bytes times its runs of backticks that may stay open: each is followed to its end.
	maxCodeSearch = 1 << 27
)

// A limitError is a limit that a text exceeds, and where.
type limitError struct {
	offset int
	limit  string
}

// checkLineCount returns where a text passes maxLines, or nil.
func checkLineCount(body string) *limitError {
	offset, lines := 0, 0
	for line := range strings.Lines(body) {
		if lines++; lines > maxLines {
			return &limitError{offset, fmt.Sprintf("it has more than %d lines", maxLines)}
		}
		offset += len(line)
	}
	return nil
}

// A limitState is what one parse has used up. The other limits are kept by guards inside goldmark, which
// alone knows what is a list or a table and what is only an example in a code block.
type limitState struct {
	cells    int
	exceeded *limitError // the first
}

var limitStateKey = parser.NewContextKey()

func limitStateOf(context parser.Context) *limitState {
	return context.Get(limitStateKey).(*limitState)
}

func (b *limitState) exceed(offset int, format string, limit int) {
	if b.exceeded == nil {
		b.exceeded = &limitError{offset, fmt.Sprintf(format, limit)}
	}
}

// nestingGuard keeps the parser of quotes or lists from opening one too deep.
type nestingGuard struct{ parser.BlockParser }

func (g nestingGuard) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	_, position := reader.Position()
	node, state := g.BlockParser.Open(parent, reader, context)
	if node == nil || depthOf(parent) < maxNesting {
		return node, state
	}
	limitStateOf(context).exceed(position.Start, "quotes or lists nest more than %d deep", maxNesting)
	return nil, parser.NoChildren
}

func depthOf(node ast.Node) int {
	depth := 0
	for ; node != nil; node = node.Parent() {
		if kind := node.Kind(); kind == ast.KindList || kind == ast.KindBlockquote {
			depth++
		}
	}
	return depth
}

// sizeGuard measures a paragraph before it is searched for tables and links. Once a limit is passed
// it drops every paragraph, since the tree will not be read.
type sizeGuard struct{}

func (sizeGuard) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	limits := limitStateOf(context)
	limits.measure(node.Source(), reader.Source())
	if limits.exceeded != nil {
		node.Parent().RemoveChild(node)
	}
}

func (b *limitState) measure(lines []text.Segment, source []byte) {
	columns, brackets := 0, 0
	var ticks tickCount
	for i, segment := range lines {
		line := source[segment.Start:segment.Stop]
		if i > 0 {
			columns = max(columns, ruledColumns(line))
		}
		if columns > 0 && bytes.IndexByte(line, '|') >= 0 {
			brackets, ticks = 0, tickCount{} // a table's rows are searched one by one
		}
		ticks.add(line)
		brackets += bytes.Count(line, []byte("["))
		b.cells += columns
		switch {
		case columns > maxTableColumns:
			b.exceed(segment.Start, "a table has more than %d columns", maxTableColumns)
		case b.cells > maxTableCells:
			b.exceed(segment.Start, "its tables have more than %d cells", maxTableCells)
		case brackets > maxBracketsInText:
			b.exceed(segment.Start, "a paragraph has more than %d brackets", maxBracketsInText)
		case ticks.longest+ticks.escaped > ticks.limit():
			b.exceed(segment.Start, "a paragraph of this size has more than %d backticks in a row or escaped", ticks.limit())
		}
	}
}

// A tickCount bounds the runs of backticks in a text that nothing closes: one of each length, and any after a backslash.
type tickCount struct{ bytes, longest, escaped int }

func (c *tickCount) limit() int { return maxCodeSearch / max(c.bytes, 1) }

func (c *tickCount) add(line []byte) {
	c.bytes += len(line)
	for at := bytes.IndexByte(line, '`'); at >= 0; at = bytes.IndexByte(line, '`') {
		if at > 0 && line[at-1] == '\\' {
			c.escaped++
		}
		rest := bytes.TrimLeft(line[at:], "`")
		c.longest = max(c.longest, len(line)-at-len(rest))
		line = rest
	}
}

// ruledColumns returns how many columns a line rules off, if it could lie under a table's header, or 0.
func ruledColumns(line []byte) int {
	if len(line) == 0 || isWordByte(line[0]) || len(bytes.TrimLeft(line, "|-: \t\n")) > 0 {
		return 0
	}
	return 1 + bytes.Count(bytes.Trim(line, "| \t\n"), []byte("|"))
}
