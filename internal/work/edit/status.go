package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// boxOf returns the box that states an item's status, as a field whose value is the mark in it: the
// checkbox of a list entry, or a "[ ]" in a table's cell.
func boxOf(node *graph.Node) (graph.Field, bool) {
	if box, ok := node.Field("checkbox"); ok {
		return box, true
	}
	status, _ := node.Field("status")
	written := strings.ToLower(node.Document.Slice(status.Span))
	if node.Parent == nil || !strings.HasPrefix(written, "[ ]") && !strings.HasPrefix(written, "[x]") {
		return graph.Field{}, false
	}
	mark := graph.Span{Start: status.Span.Start + 1, End: status.Span.Start + 2}
	return graph.Field{Name: "status", Value: written[1:2], Span: mark}, true
}

// markOf returns what an item's box holds in a status.
func markOf(node *graph.Node, status graph.Status) string {
	if status == graph.StatusDone {
		return "x"
	}
	return cmp.Or(layout.Of(node.Document).Marks[status], " ")
}

// Holds reports whether an item's own text can state a status. A checkbox has only a few marks, and a part of a file that
// has no status field is not given one.
func Holds(node *graph.Node, status graph.Status) bool {
	if _, hasBox := boxOf(node); hasBox {
		return status == graph.StatusTodo || markOf(node, status) != " "
	}
	_, hasField := node.Field("status")
	if hasField || node.Parent == nil {
		return true
	}
	row := StatusRow(node)
	return row != nil && Holds(row, status)
}

// SetAsideBy returns the remark, heading or "~~" that cancels or defers an item whatever its box says, or "".
func SetAsideBy(node *graph.Node) string {
	field, _ := node.Field(facts.FieldSetAside)
	return field.Value
}

// StatusRow returns the row of an overview in the item's own file that states its status too, or nil.
func StatusRow(node *graph.Node) *graph.Node {
	if node.Parent == nil || node.Local == "" || formOf(node) == tableRow {
		return nil
	}
	if row := extract.OverviewRows(node.Document)[node]; row != nil && (Field(row, "status") != "" || Field(row, "checkbox") != "") {
		return row
	}
	return nil
}

// ProgressMark returns what the lists like an item's put in a checkbox once work has begun, or "".
func ProgressMark(like *graph.Node, items []*graph.Node) string {
	if _, hasBox := like.Field("checkbox"); !hasBox || Holds(like, graph.StatusInProgress) {
		return ""
	}
	marks := []string{"~", "/", "-"}
	if extract.DashCancels(like.Document.Text) {
		marks = marks[:2]
	}
	inProgress := lists.Filter(items, func(n *graph.Node) bool { return n.Status == graph.StatusInProgress })
	used := commonest(like, inProgress, "checkbox", func(mark string) string {
		if slices.Contains(marks, mark) {
			return mark
		}
		return ""
	})
	if used != "-" && strings.Contains(like.Document.Text, " [-] ") && len(marks) > 2 {
		used = "-" // another mark would make the file's dashes read as cancelled
	}
	return cmp.Or(used, layout.ProgressMark(like.Document))
}

// Mark puts a ProgressMark in the item's box.
func (it *Item) Mark(mark string) error {
	box, _ := boxOf(it.Node())
	return it.mark(box, mark)
}

// SetStatus writes a status, spelled as word, as far as the item can hold it.
func (it *Item) SetStatus(status graph.Status, word string) error {
	node := it.Node()
	if node.Status == status {
		return nil
	}
	if by := SetAsideBy(node); by != "" && status != graph.StatusDone && status != graph.StatusCancelled {
		return fmt.Errorf("%s is %s because %q is written on or above it (%s); to change that, %w",
			node.ID(), node.Status, by, node.Location(), errByHand)
	}
	box, hasBox := boxOf(node)
	if hasBox {
		if err := it.mark(box, markOf(node, status)); err != nil {
			return err
		}
	}
	// An entry may have a word beside its box, and the two are kept in step.
	if _, hasField := node.Field("status"); node.Parent == nil || hasField && box.Name != "status" {
		return it.setStatusWord(status, word)
	}
	return nil
}

// SetToolStatus writes a word that the item's tool defines, and that may mean nothing elsewhere.
func (it *Item) SetToolStatus(word string) error {
	if strings.EqualFold(Field(it.Node(), "status"), word) {
		return nil
	}
	return it.Set("status", word)
}

func (it *Item) setStatusWord(status graph.Status, word string) error {
	want := intent{what: "the status " + word, field: "status", check: func(after parsed) bool {
		return it.words.Status(Field(after.node, "status")) == status
	}}
	// A file that states its status twice keeps the two in step.
	var words attempt
	fields := fieldsNamed(it.Node(), "status")
	for _, field := range fields {
		if it.words.Status(field.Value) == it.words.Status(fields[0].Value) {
			end := field.Span.Start + len(statusWord(it.Node().Document.Slice(field.Span)))
			words = append(words, Splice{graph.Span{Start: field.Span.Start, End: end}, word})
		}
	}
	slices.SortFunc(words, func(a, b Splice) int { return a.Start - b.Start })
	return it.try(want, append([]attempt{slices.Compact(words)}, it.setAttempts("status", word)...)...)
}

// statusWord cuts off the remark in "Done (2026-01-02)" or "Blocked - waiting for keys".
func statusWord(value string) string {
	end := len(value)
	for _, separator := range []string{"(", "（", " - ", "—", "–", ",", ";", ":", ". ", "*", "`", "[", "<"} {
		if at := strings.Index(value[:end], separator); at > 0 {
			end = at
		}
	}
	if at := strings.IndexAny(value[:end], "0123456789"); at > 0 {
		end = at
	}
	return strings.TrimRight(value[:end], " .")
}

// Tick sets the box of one of the item's Criteria, if it has one.
func (it *Item) Tick(index int, ticked bool) error {
	criterion := Criteria(it.Node())[index]
	box, hasBox := criterion.Field("checkbox")
	if !hasBox || ticked == (criterion.Status == graph.StatusDone) {
		return nil
	}
	if ticked {
		return it.mark(box, "x")
	}
	return it.mark(box, " ")
}

func (it *Item) mark(box graph.Field, mark string) error {
	if box.Value == mark {
		return nil
	}
	want := intent{what: "a ticked box", field: box.Name, check: func(parsed) bool { return true }}
	return it.try(want, attempt{{box.Span, mark}})
}
