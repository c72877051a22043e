package graph

import (
	"iter"
	"strings"
)

// A Field is a labelled value, from front matter, a labelled line, a table or a checkbox. A list
// gives one Field for each of its values.
type Field struct {
	Name  string // in lower case, with underscores: "depends_on"
	Value string
	Span  Span // the value as written, inside any quotes
}

// A Node is a file or an addressable part of one. Nodes nest, and cover whole lines.
type Node struct {
	Kind     Kind
	Role     Role
	Title    string
	Status   Status
	Local    string   // the ID as its document writes it, if it has one
	Global   bool     // Local is meant to be unique in the project
	Anchor   string   // the slug of the node's heading, if it has one
	Rank     int      // among definitions of one name, the lowest is preferred; only the order means anything
	Keys     []string // as Graph.Named takes them; their form may change between releases
	Fields   []Field
	Span     Span
	Document *Document
	Parent   *Node // nil for a whole file
	Children []*Node
}

// ID returns the canonical ID: the bare ID where that is scoped to the project, and otherwise
// "path#local", or the path of a whole file. It depends on the node's own file alone; for a name
// that is sure to be unambiguous, see Graph.Address.
func (n *Node) ID() string {
	switch {
	case n.Global:
		return n.Local
	case n.Parent == nil:
		return n.Document.Path
	case n.Local != "":
		return n.Document.Path + "#" + n.Local
	case n.Anchor != "":
		return n.Document.Path + "#" + n.Anchor
	}
	return n.Location()
}

// Text returns the node's source, that of its children included.
func (n *Node) Text() string { return n.Document.Slice(n.Span) }

// OwnText returns the node's source without that of its children.
func (n *Node) OwnText() string {
	var parts []string
	at := n.Span.Start
	for _, child := range n.Children {
		if at < child.Span.Start {
			parts = append(parts, n.Document.Text[at:child.Span.Start])
		}
		at = max(at, child.Span.End)
	}
	if at < n.Span.End {
		parts = append(parts, n.Document.Text[at:n.Span.End])
	}
	return strings.Join(parts, "")
}

// Location returns "path:first-last".
func (n *Node) Location() string { return n.Document.Location(n.Span) }

// Field returns the first field with the given name.
func (n *Node) Field(name string) (Field, bool) {
	for _, field := range n.Fields {
		if field.Name == name {
			return field, true
		}
	}
	return Field{}, false
}

// Contains reports whether other is n or lies inside it.
func (n *Node) Contains(other *Node) bool {
	for ; other != nil; other = other.Parent {
		if other == n {
			return true
		}
	}
	return false
}

// WorkItem returns the nearest task, story or epic that is or holds n, or nil.
func (n *Node) WorkItem() *Node {
	for n != nil && !n.Kind.IsWork() {
		n = n.Parent
	}
	return n
}

// All yields n and everything inside it, in source order.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}
