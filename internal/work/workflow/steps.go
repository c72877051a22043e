package workflow

import (
	"cmp"
	"maps"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// This file does what a layout asks for, so that its tool sees a change as docugraph does.

// addSteps keeps a layout's steps until the transaction commits: their offsets and paths are those of the
// graph, which the steps for another item would otherwise outdate.
func (tx *Transaction) addSteps(steps layout.Steps) {
	for _, e := range steps.Edits {
		tx.steps.Edits = slices.DeleteFunc(tx.steps.Edits, func(earlier layout.Edit) bool {
			return earlier.Document == e.Document && earlier.Span == e.Span && e.Span.Start < e.Span.End
		})
		tx.steps.Edits = append(tx.steps.Edits, e)
	}
	maps.Copy(tx.steps.Files, steps.Files)
	maps.Copy(tx.steps.Moves, steps.Moves)
	tx.warnings = append(tx.warnings, steps.ToCheck...)
}

func (tx *Transaction) stageSteps() error {
	edited := map[*graph.Document][]store.Splice{}
	for _, e := range tx.steps.Edits {
		edited[e.Document] = append(edited[e.Document], store.Splice{Start: e.Span.Start, End: e.Span.End, Text: e.Text})
	}
	for document, splices := range edited {
		if text, err := tx.Text(document.Path); err != nil || text != document.Text {
			return fault.Errorf(fault.Refused, "cannot write %s: %v", document.Path, cmp.Or(err, store.ErrChanged))
		}
		if err := tx.Splice(document.Path, splices...); err != nil {
			return err
		}
	}
	for _, file := range slices.Sorted(maps.Keys(tx.steps.Files)) {
		if err := tx.createFile(file, tx.steps.Files[file]); err != nil {
			return err
		}
	}
	for _, from := range slices.Sorted(maps.Keys(tx.steps.Moves)) {
		if err := tx.Rename(from, tx.steps.Moves[from]); err != nil {
			return err
		}
		tx.warn("%s was moved to %s, since its old path marked the work as ended", from, tx.steps.Moves[from])
	}
	return nil
}

// listInputs writes the dependencies that an item's tool would wait for in vain, such as a document, under
// the key that it has for those. It returns the others.
func (tx *Transaction) listInputs(item *edit.Item, dependencies []*graph.Node) (rest []*graph.Node, err error) {
	own := item.Node()
	key := layout.Of(own.Document).InputsKey
	if key == "" || own.Parent != nil {
		return dependencies, nil
	}
	for _, other := range dependencies {
		switch {
		case other.Kind == own.Kind && other.Parent == nil && other.Document.Scope == own.Document.Scope:
			rest = append(rest, other)
		case other.Kind == own.Kind:
			return nil, fault.Errorf(fault.Refused, "a task in %[1]s can wait only for another in %[1]s, since the tool that keeps them "+
				"would never find %[2]s; name it in the description instead", own.Document.Scope, tx.Graph.Address(other))
		default:
			input := tx.Graph.Address(other)
			if other.Parent == nil {
				input = other.Document.Path
			}
			if err := item.AddValue(key, input); err != nil {
				return nil, err
			}
		}
	}
	return rest, nil
}

// dropInput undoes listInputs for one dependency, and reports whether the item listed it.
func (tx *Transaction) dropInput(item *edit.Item, node, dependency *graph.Node) (listed bool, err error) {
	key := layout.Of(node.Document).InputsKey
	for _, edge := range tx.Graph.From(node) {
		for _, field := range node.Fields {
			if edge.To != dependency || edge.Document != node.Document || field.Name != key || !field.Span.Contains(edge.Span) {
				continue
			}
			if err := item.DropValue(key, field.Value); err != nil {
				return false, err
			}
			listed = true
		}
	}
	return listed, nil
}
