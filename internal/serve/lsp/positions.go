package lsp

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/docugraph/docugraph/graph"
)

// An encoding is the unit in which columns are counted.
type encoding protocol.PositionEncodingKind

const (
	utf8Bytes  = encoding(protocol.PositionEncodingKindUTF8)
	utf16Units = encoding(protocol.PositionEncodingKindUTF16)
	characters = encoding(protocol.PositionEncodingKindUTF32) // as findings count
)

const byteOrderMark = "\uFEFF"

func (e encoding) width(r rune) uint32 {
	switch e {
	case utf8Bytes:
		return uint32(utf8.RuneLen(r))
	case utf16Units:
		return uint32(utf16.RuneLen(r))
	}
	return 1
}

// A lineTable converts between the offsets and the positions of a text with LF line endings.
type lineTable struct {
	text   string
	starts []int
	// marked is set if the client's text starts with a byte order mark, which counts in its columns and is not in text.
	marked bool
}

func newLineTable(text string) lineTable {
	t := lineTable{starts: []int{0}}
	t.text, t.marked = strings.CutPrefix(text, byteOrderMark)
	for line := range strings.Lines(t.text) {
		if strings.HasSuffix(line, "\n") {
			t.starts = append(t.starts, t.starts[len(t.starts)-1]+len(line))
		}
	}
	return t
}

func (t lineTable) firstColumn(line int, unit encoding) uint32 {
	if line == 0 && t.marked && unit != characters {
		return unit.width('\uFEFF')
	}
	return 0
}

// offset returns the offset of a position. One past the end of its line or of the text stands for that end.
func (t lineTable) offset(at protocol.Position, unit encoding) int {
	if int(at.Line) >= len(t.starts) {
		return len(t.text)
	}
	start, column := t.starts[at.Line], t.firstColumn(int(at.Line), unit)
	for i, r := range t.text[start:] {
		if column += unit.width(r); column > at.Character || r == '\n' {
			return start + i
		}
	}
	return len(t.text)
}

func (t lineTable) position(offset int, unit encoding) protocol.Position {
	next, _ := slices.BinarySearch(t.starts, offset+1)
	at := protocol.Position{Line: uint32(next - 1), Character: t.firstColumn(next-1, unit)}
	for _, r := range t.text[t.starts[next-1]:offset] {
		at.Character += unit.width(r)
	}
	return at
}

func (t lineTable) rangeOf(span graph.Span, unit encoding) protocol.Range {
	return protocol.Range{Start: t.position(span.Start, unit), End: t.position(span.End, unit)}
}

func (t lineTable) spanOf(r protocol.Range, unit encoding) graph.Span {
	start, end := t.offset(r.Start, unit), t.offset(r.End, unit)
	return graph.Span{Start: min(start, end), End: max(start, end)}
}
