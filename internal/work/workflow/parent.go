package workflow

import (
	"cmp"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// setParent moves an item under another.
func (tx *Transaction) setParent(item *edit.Item, node *graph.Node, target string) error {
	parent, err := tx.resolveParent(target, node.Kind)
	if err != nil || parent == tx.Parent(node) {
		return err
	}
	if err := cmp.Or(tx.refuseCycle(node, parent), tx.refuseImpliedParent(node, parent)); err != nil {
		return err
	}
	field := tx.ParentField(node)
	// A field such as "epic" holds only parents of that kind.
	if kind := tx.words.Kind(field); kind != "" && kind != parent.Kind {
		if err := item.Clear(field); err != nil {
			return err
		}
		field = "parent"
	}
	return cmp.Or(item.Clear(work.EpicLabelField), item.Set(field, item.Refer(tx.Graph, parent)))
}

func (tx *Transaction) clearParent(item *edit.Item, node *graph.Node) error {
	if err := tx.refuseImpliedParent(node, nil); err != nil {
		return err
	}
	return cmp.Or(item.Clear(work.EpicLabelField), item.Clear(tx.ParentField(node)))
}

// refuseImpliedParent refuses to drop a parent that is stated outside the item's field, in prose, a list
// or another file, since rewriting the field would leave it in place. The new parent may be nil.
func (tx *Transaction) refuseImpliedParent(node, newParent *graph.Node) error {
	stored, err := edit.Open(node, node.Document.Text, tx.words)
	if err != nil {
		return err
	}
	rewritten := stored.Listed(tx.ParentField(node))
	for _, edge := range tx.Graph.From(node) {
		parent := tx.Item(edge.To)
		if edge.Relation != graph.PartOf || parent == nil || parent == node || parent == newParent {
			continue
		}
		inOwnFile := edge.Document == node.Document
		if inOwnFile && edit.FieldAt(rewritten, edge.Span) != "" {
			continue
		}
		if !inOwnFile && newParent != nil {
			continue // an item's own word outweighs its old parent's list
		}
		return fault.Errorf(fault.Refused,
			"%s names %s at %s, outside the field that an update rewrites; remove it there by hand, or keep it",
			tx.Graph.Address(node), tx.Graph.Address(parent), edge.Document.Location(edge.Span))
	}
	return nil
}
