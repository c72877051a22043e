package graph

import (
	"strings"
	"unicode/utf8"
)

// positionStep is the number of bytes between two entries of a positionIndex.
const positionStep = 16 << 10

// A position is a line and a column at an offset.
type position struct{ offset, line, column int }

// A positionIndex holds a position for each positionStep of a text. Without it, locating many
// spans in a large file takes quadratic time.
type positionIndex struct {
	text  string // that it was built from
	steps []position
}

// Position returns the line and column of an offset. Both count from 1, columns in characters.
func (d *Document) Position(offset int) (line, column int) {
	from := position{line: 1, column: 1}
	if offset >= positionStep {
		index := d.positions.Load()
		if index == nil || index.text != d.Text {
			index = indexPositions(d.Text)
			d.positions.Store(index)
		}
		from = index.steps[offset/positionStep]
	}
	at := from.advance(d.Text, offset)
	return at.line, at.column
}

func indexPositions(text string) *positionIndex {
	steps := []position{{line: 1, column: 1}}
	for step := positionStep; step <= len(text); step += positionStep {
		offset := step
		for offset < len(text) && offset > step-utf8.UTFMax && !utf8.RuneStart(text[offset]) {
			offset--
		}
		steps = append(steps, steps[len(steps)-1].advance(text, offset))
	}
	return &positionIndex{text: text, steps: steps}
}

// advance returns the position of a later offset.
func (p position) advance(text string, offset int) position {
	passed := text[p.offset:offset]
	if newline := strings.LastIndexByte(passed, '\n'); newline >= 0 {
		p.line, p.column = p.line+strings.Count(passed, "\n"), 1
		passed = passed[newline+1:]
	}
	return position{offset: offset, line: p.line, column: p.column + utf8.RuneCountInString(passed)}
}
