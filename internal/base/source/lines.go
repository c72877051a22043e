package source

import "strings"

// LineStart returns the offset at which the line holding offset begins.
func LineStart(text string, offset int) int {
	return strings.LastIndexByte(text[:offset], '\n') + 1
}

// LineEnd returns the offset just past the line holding offset, its newline included.
func LineEnd(text string, offset int) int {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(text)
}
