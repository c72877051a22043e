package markdown

import "strings"

// CodeLines tells fenced code from prose in a text that is read line by line. The zero value is ready.
type CodeLines struct{ state fences }

// Next reads the next line, and reports whether it is part of a code block, fences included.
func (c *CodeLines) Next(line string) bool {
	return c.state.inside(strings.TrimLeft(line, " \t>")) || c.state.open != ""
}
