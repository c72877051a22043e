package openapi

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// A cursor turns the library's lines and columns into offsets. It only moves forward, so a file of
// one long line costs no more than any other.
type cursor struct {
	text             string
	at, line, column int
}

func startOf(text string) cursor { return cursor{text: text, line: 1, column: 1} }

func (c *cursor) offset(line, column int) int {
	for c.at < len(c.text) && (c.line < line || c.line == line && c.column < column) {
		c.step()
	}
	return c.at
}

func (c *cursor) step() {
	r, size := utf8.DecodeRuneInString(c.text[c.at:])
	c.at += size
	c.column++
	if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
		c.line, c.column = c.line+1, 1
	}
}

// checkpoints are cursors along a text, for positions that come in no order.
type checkpoints []cursor

func checkpointsIn(text string) checkpoints {
	const bytesApart = 4096
	marks := checkpoints{startOf(text)}
	for c := startOf(text); c.at < len(text); c.step() {
		if c.at >= len(marks)*bytesApart {
			marks = append(marks, c)
		}
	}
	return marks
}

func (m checkpoints) offset(line, column int) int {
	next, _ := slices.BinarySearchFunc(m, cursor{line: line, column: column}, func(a, b cursor) int {
		return cmp.Or(a.line-b.line, a.column-b.column)
	})
	from := m[max(next-1, 0)]
	return from.offset(line, column)
}
