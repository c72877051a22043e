package markdown

import (
	"strings"

	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
)

// fenceOf returns the run of backticks or tildes with which a line opens or closes a code block.
func fenceOf(line string) string {
	if len(line) < 3 || line[0] != '`' && line[0] != '~' {
		return ""
	}
	rest := strings.TrimLeft(line, line[:1])
	if len(line)-len(rest) < 3 || line[0] == '`' && strings.Contains(rest, "`") {
		return ""
	}
	return line[:len(line)-len(rest)]
}

// CodeLines tells fenced code from prose line by line, for callers that do not parse. The zero value is ready.
type CodeLines struct{ open string }

// Next reads the next line, and reports whether it is part of a code block, fences included.
func (c *CodeLines) Next(line string) bool {
	return c.inside(strings.TrimLeft(line, " \t>")) || c.open != ""
}

// inside reads the next line, and reports whether a code block was open before it.
func (c *CodeLines) inside(line string) bool {
	line = strings.TrimLeft(line, " \t")
	switch {
	case c.open == "":
		c.open = fenceOf(line)
		if marker := listMarker(line); marker > 0 {
			c.open = fenceOf(line[marker:])
		}
		return false
	case strings.HasPrefix(line, c.open) && strings.TrimSpace(line) == fenceOf(line):
		c.open = ""
	}
	return true
}

// OpenFence returns the fence that would close a code block left open at the end of text, or "".
func OpenFence(text string) string {
	var state CodeLines
	for line := range strings.Lines(text) {
		state.inside(line)
	}
	return state.open
}

// listMarker returns the length of the list marker that starts a line, with its space, or 0.
func listMarker(line string) int {
	end := name.DigitsEnd(line, 0)
	markers := "-*+"
	if end > 0 {
		markers = ".)"
	}
	if len(line) > end+1 && line[end+1] == ' ' && strings.Contains(markers, line[end:end+1]) {
		return end + 2
	}
	return 0
}

// Breaks returns the offsets at which text can be cut without harm: before an outermost paragraph,
// list item, table row or code block. A heading stays with what follows it, a table's header with
// its first row, and a line that ends in a colon with what it announces.
func Breaks(text string) []int {
	var breaks []int
	var state CodeLines
	offset, afterBlank, held := 0, false, true
	for line := range strings.Lines(text) {
		start := offset
		offset += len(line)
		content := strings.TrimSpace(line)
		if state.inside(line) {
			afterBlank, held = false, false
			continue
		}
		if content == "" {
			afterBlank = true
			continue
		}
		rule := strings.Trim(content, "|-: ") == ""
		outermost := line[0] != ' ' && line[0] != '\t'
		if outermost && !held && !rule && (afterBlank || listMarker(line) > 0 || line[0] == '|') {
			breaks = append(breaks, start)
		}
		afterBlank = false
		announces := outermost && strings.HasSuffix(strings.TrimRight(content, "*_"), ":")
		held = line[0] == '#' || rule && line[0] == '|' || announces
	}
	return breaks
}

// TableHead returns the offsets of the header and rule of the table that has a row at offset. They
// are equal when the line there is no row, or is part of the head itself.
func TableHead(text string, offset int) (start, end int) {
	isRow := func(at int) bool {
		return strings.HasPrefix(strings.TrimLeft(text[at:source.LineEnd(text, at)], " "), "|")
	}
	if !isRow(offset) {
		return offset, offset
	}
	start = offset
	for start > 0 && isRow(source.LineStart(text, start-1)) {
		start = source.LineStart(text, start-1)
	}
	return start, min(offset, source.LineEnd(text, source.LineEnd(text, start)))
}
