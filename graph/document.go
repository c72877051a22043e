package graph

import (
	"fmt"
	"strings"
	"sync/atomic"
)

// A Span is a range of bytes in a Document's Text.
type Span struct{ Start, End int }

// Contains reports whether other lies within s.
func (s Span) Contains(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Overlaps reports whether each span starts before the other ends. Spans that only touch do not overlap.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// A Document is one source file.
type Document struct {
	Path     string // from the project's root, with forward slashes
	Text     string // the file as UTF-8, with LF line endings and no byte order mark
	Syntax   string // "markdown", or the language of a code fence that suits the text
	Layout   string // the convention that the file is taken to follow, such as "kiro"
	Archived bool   // the file lies in an archive folder, so a live copy is preferred
	// Scope is the folder within which a tool numbers its items, where a project may have several such; or "".
	Scope string
	// Auxiliary marks a tool's settings or record of statuses. See Graph.Auxiliary.
	Auxiliary bool
	Nodes     []*Node // in source order; the first is the whole file

	positions atomic.Pointer[positionIndex] // built on demand
}

// Root returns the node that stands for the whole file.
func (d *Document) Root() *Node { return d.Nodes[0] }

// IsMarkdown reports whether the document is prose, rather than a contract or a schema.
func (d *Document) IsMarkdown() bool { return d.Syntax == "markdown" }

// Slice returns the text of a span.
func (d *Document) Slice(s Span) string { return d.Text[s.Start:s.End] }

// Lines returns the first and last line of a span.
func (d *Document) Lines(s Span) (first, last int) {
	first, _ = d.Position(s.Start)
	return first, first + strings.Count(strings.TrimSuffix(d.Slice(s), "\n"), "\n")
}

// Location returns a span as "path:first-last", which Graph.Resolve accepts.
func (d *Document) Location(s Span) string {
	first, last := d.Lines(s)
	return fmt.Sprintf("%s:%d-%d", d.Path, first, last)
}

// NodeAt returns the node that covers exactly the given lines. Where none does, it returns a new
// section that its Parent does not list. It returns nil when the document ends before first.
func (d *Document) NodeAt(first, last int) *Node {
	span, found := d.spanOfLines(first, last)
	if !found {
		return nil
	}
	container := d.Root()
	for _, node := range d.Nodes {
		if node.Span == span || node.Span.Start == span.Start && d.isBlankBetween(span.End, node.Span.End) {
			return node
		}
		if node.Span.Contains(span) {
			container = node
		}
	}
	return &Node{Kind: KindSection, Role: container.Role, Title: container.Title, Span: span, Document: d, Parent: container}
}

// isBlankBetween reports whether only white space and rules lie between two offsets, in either order.
func (d *Document) isBlankBetween(a, b int) bool {
	return strings.Trim(d.Text[min(a, b):max(a, b)], " \t\n-") == ""
}

func (d *Document) spanOfLines(first, last int) (span Span, found bool) {
	line := 0
	for text := range strings.Lines(d.Text) {
		line++
		if line == first {
			span.Start, found = span.End, true
		}
		span.End += len(text)
		if line == last {
			break
		}
	}
	return span, found
}
