package layout

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// Steps are what a layout needs done to files, besides the edit that any item gets.
type Steps struct {
	Moves   map[string]string // the new path of each file, by its old one
	Files   map[string]string // the text of each new file, by its path
	Edits   []Edit
	ToCheck []string // what a person should look at
}

// An Edit replaces a span of a document.
type Edit struct {
	Document *graph.Document
	Span     graph.Span
	Text     string
}

// setField returns the edit that replaces the value of a field which a node has.
func setField(node *graph.Node, name, value string) Edit {
	field, _ := node.Field(name)
	return Edit{node.Document, field.Span, value}
}

// insertAfter returns the edit that adds lines after a node's last line that is not blank.
func insertAfter(node *graph.Node, text string) Edit {
	end := node.Span.Start + len(strings.TrimRight(node.Text(), "\n"))
	return Edit{node.Document, graph.Span{Start: end, End: end}, "\n" + strings.TrimSuffix(text, "\n")}
}
