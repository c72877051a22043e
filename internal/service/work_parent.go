package service

import (
	"cmp"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// setParent moves an item under another.
func (c *change) setParent(item *edit.Item, node *graph.Node, target string) error {
	parent, err := c.resolveParent(target, node.Kind)
	if err != nil || parent == c.project.Parent(node) {
		return err
	}
	if err := cmp.Or(c.refuseCycle(node, parent), c.refuseImpliedParent(node, parent)); err != nil {
		return err
	}
	field := c.project.ParentField(node)
	// A field such as "epic" holds only parents of that kind.
	if kind := c.words.Kind(field); kind != "" && kind != parent.Kind {
		if err := item.Clear(field); err != nil {
			return err
		}
		field = "parent"
	}
	return cmp.Or(item.Clear(epicLabel), item.Set(field, item.Refer(c.graph, parent)))
}

func (c *change) clearParent(item *edit.Item, node *graph.Node) error {
	if err := c.refuseImpliedParent(node, nil); err != nil {
		return err
	}
	return cmp.Or(item.Clear(epicLabel), item.Clear(c.project.ParentField(node)))
}

// refuseImpliedParent refuses to drop a parent that is stated outside the item's field, in prose, a list
// or another file, since rewriting the field would leave it standing. The new parent may be nil.
func (c *change) refuseImpliedParent(node, newParent *graph.Node) error {
	stored, err := edit.Open(node, node.Document.Text, c.words)
	if err != nil {
		return err
	}
	rewritten := stored.Listed(c.project.ParentField(node))
	for _, edge := range c.graph.From(node) {
		parent := c.project.Item(edge.To)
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
		return fail(Refused, "%s names %s at %s, outside the field that an update rewrites; remove it there by hand, or keep it",
			c.graph.Address(node), c.graph.Address(parent), edge.Document.Location(edge.Span))
	}
	return nil
}
