package graph

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"
)

// A Span is a range of bytes in a Document's Text.
type Span struct{ Start, End int }

// Contains reports whether other lies within s.
func (s Span) Contains(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// A Document is one source file.
type Document struct {
	Path     string  // from the project's root, with forward slashes
	Text     string  // the file as UTF-8, with LF line endings and no byte order mark
	Syntax   string  // "markdown", or the language of a code fence that suits the text
	Layout   string  // the convention that the file follows
	Archived bool    // the file lies in an archive folder, so a live copy is preferred
	Nodes    []*Node // in source order; the first is the whole file
}

// Root returns the node that stands for the whole file.
func (d *Document) Root() *Node { return d.Nodes[0] }

// IsMarkdown reports whether the document is prose, as against a contract or a schema.
func (d *Document) IsMarkdown() bool { return d.Syntax == "markdown" }

// Slice returns the text of a span.
func (d *Document) Slice(s Span) string { return d.Text[s.Start:s.End] }

// Position returns the line and column of an offset. Both count from 1, columns in characters.
func (d *Document) Position(offset int) (line, column int) {
	before := d.Text[:offset]
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

// Lines returns the first and last line of a span.
func (d *Document) Lines(s Span) (first, last int) {
	first = strings.Count(d.Text[:s.Start], "\n") + 1
	return first, first + strings.Count(strings.TrimSuffix(d.Slice(s), "\n"), "\n")
}

// Location returns a span as "path:first-last", which Graph.Resolve accepts.
func (d *Document) Location(s Span) string {
	first, last := d.Lines(s)
	return fmt.Sprintf("%s:%d-%d", d.Path, first, last)
}

// Kind says what a node is.
type Kind string

// The kinds of node.
const (
	KindDocument    Kind = "document" // a file that is nothing more specific
	KindIndex       Kind = "index"    // a list of other documents; it leads nowhere
	KindSection     Kind = "section"
	KindSpec        Kind = "spec"
	KindPlan        Kind = "plan"
	KindDecision    Kind = "decision"
	KindRequirement Kind = "requirement"
	KindCriterion   Kind = "criterion"
	KindEpic        Kind = "epic"
	KindStory       Kind = "story"
	KindTask        Kind = "task"
	KindOperation   Kind = "operation"
	KindSchema      Kind = "schema" // a type, parameter or response that operations share
	KindTable       Kind = "table"
)

// IsWork reports whether nodes of this kind are started and finished.
func (k Kind) IsWork() bool { return k == KindTask || k == KindStory || k == KindEpic }

// IsContract reports whether nodes of this kind belong to an API or a database schema.
func (k Kind) IsContract() bool { return k == KindOperation || k == KindSchema || k == KindTable }

// Above reports whether items of kind k are broken down into those of the other kind, as an epic
// is into stories.
func (k Kind) Above(other Kind) bool { return k.level() > other.level() }

func (k Kind) level() int {
	switch k {
	case KindTask:
		return 1
	case KindStory:
		return 2
	case KindEpic:
		return 3
	default:
		return 4
	}
}

// Role says what a part of a document is for. Subsections inherit it.
type Role string

// The roles. Text under a heading with no known meaning has the empty role.
const (
	RoleSummary  Role = "summary"  // what the item is and why
	RoleCriteria Role = "criteria" // when it counts as done
	RoleInputs   Role = "inputs"   // what it rests on
	RoleSteps    Role = "steps"    // how to carry it out or verify it
	RoleRelated  Role = "related"  // what is near but not upstream
	RoleExcluded Role = "excluded" // what is downstream or out of scope
	RoleRecord   Role = "record"   // what happened: results, reviews, change logs
)

// Status is where an item stands. It is empty for an item that states none; a word with no known
// meaning is kept as written.
type Status string

// The known statuses.
const (
	StatusDiscovery   Status = "DISCOVERY"
	StatusTodo        Status = "TODO"
	StatusInProgress  Status = "IN_PROGRESS"
	StatusBlocked     Status = "BLOCKED"
	StatusReviewReady Status = "REVIEW_READY"
	StatusDone        Status = "DONE"
	StatusCancelled   Status = "CANCELLED"
)

// Known reports whether s is one of the declared statuses.
func (s Status) Known() bool {
	switch s {
	case StatusDiscovery, StatusTodo, StatusInProgress, StatusBlocked, StatusReviewReady, StatusDone, StatusCancelled:
		return true
	}
	return false
}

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
	Rank     int      // among definitions of one name, the lowest rank is preferred
	Keys     []string // opaque lookup keys, as Graph.Named takes them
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
