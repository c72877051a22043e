package check

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/work"
)

// This file holds what the rules about work share.

// liveItems returns the work that is not archived. Nobody goes back to mend what is.
func (p *Project) liveItems() []*graph.Node {
	return slices.DeleteFunc(slices.Clone(p.Work.Items()), func(item *graph.Node) bool { return item.Document.Archived })
}

func (p *Project) isOpen(item *graph.Node) bool { return !work.Finished(p.Work.Status(item)) }

// called returns how a message names a node whose file it has already given.
func called(node *graph.Node) string {
	switch {
	case node.Local == "":
		return "this " + string(node.Kind)
	case strings.Trim(node.Local, "0123456789.") == "":
		return string(node.Kind) + " " + node.Local
	}
	return node.Local
}

// nameOf returns where a node's ID is written, or else its first line.
func nameOf(node *graph.Node) graph.Span {
	if field, ok := node.Field("id"); ok {
		return field.Span
	}
	text := node.Document.Text
	line := graph.Span{Start: node.Span.Start, End: source.LineEnd(text, node.Span.Start)}
	if title := titleLine(node.Document); node.Parent == nil && title.End > 0 {
		line = title
	}
	if at := findWord(node.Document.Slice(line), node.Local); at.End > 0 {
		return graph.Span{Start: line.Start + at.Start, End: line.Start + at.End}
	}
	line.End = line.Start + len(strings.TrimRight(node.Document.Slice(line), " \n"))
	return line
}

// statusOf returns where an item's status is written.
func statusOf(item *graph.Node) graph.Span {
	for _, fieldName := range []string{"status", "checkbox"} {
		if field, ok := item.Field(fieldName); ok {
			return field.Span
		}
	}
	return nameOf(item)
}
