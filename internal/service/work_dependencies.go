package service

import (
	"errors"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/name"
)

// setDependencies makes an item wait on the wanted work and no other. What it rests on that is not
// such work, as its story or a design, stays.
func (c *change) setDependencies(item *edit.Item, node *graph.Node, wanted []*graph.Node) error {
	stored, err := edit.Open(node, node.Document.Text, c.words)
	if err != nil {
		return err
	}
	unwanted := slices.DeleteFunc(c.project.Dependencies(node), func(dependency *graph.Node) bool {
		return slices.ContainsFunc(wanted, func(other *graph.Node) bool { return c.project.Item(other) == dependency })
	})
	goes := func(edge graph.Edge) bool {
		return edge.From == node && edge.Relation == graph.DependsOn && slices.Contains(unwanted, c.project.Item(edge.To))
	}
	var change edit.Relink
	var present []*graph.Node
	for _, edge := range c.graph.From(node) {
		switch {
		case !goes(edge):
			if edge.Relation == graph.DependsOn || edge.Relation == graph.Uses && edge.Document == node.Document && stored.Declares(edge.Span) {
				present = append(present, edge.To)
			}
		case edge.Document != node.Document || !stored.Declares(edge.Span):
			return c.stillNamed(node, edge)
		}
	}
	links := c.graph.Links(node.Document)
	for _, edge := range links.Edges {
		if written := node.Document.Slice(edge.Span); goes(edge) {
			change.Drop = append(change.Drop, written)
		} else if edge.From == node && stored.Declares(edge.Span) {
			change.Keep = append(change.Keep, written)
		}
	}
	// An ID in the field that names nothing is taken for work that is gone.
	for _, dangling := range links.Unresolved {
		inField := fieldAt(node, stored.Listed("depends_on"), graph.Edge{Document: node.Document, Span: dangling.Span}) != ""
		if inField && name.HasDigit(dangling.Text) && !strings.ContainsAny(dangling.Text, "/:#") && !strings.Contains(dangling.Text, ".md") {
			change.Drop = append(change.Drop, node.Document.Slice(dangling.Span))
		}
	}
	for _, dependency := range wanted {
		if !slices.Contains(present, dependency) {
			added := edit.Dependency{Name: c.refer(item, dependency)[0]}
			if dependency.Parent == nil {
				added.Path = dependency.Document.Path
			}
			change.Add = append(change.Add, added)
		}
	}
	lost, err := item.Relink(change)
	if stands := (*edit.StandsError)(nil); errors.As(err, &stands) {
		for _, edge := range slices.Backward(links.Edges) {
			if goes(edge) && node.Document.Slice(edge.Span) == stands.Written {
				return c.stillNamed(node, edge)
			}
		}
	}
	if err != nil {
		return err
	}
	for _, text := range lost {
		c.tx.warn("removed from %s, with the dependency that it described: %q", node.Document.Path, text)
	}
	kept := slices.DeleteFunc(c.declared(node), func(other *graph.Node) bool {
		return slices.Contains(wanted, other) || slices.Contains(c.project.Dependencies(node), c.project.Item(other))
	})
	if len(kept) > 0 {
		c.tx.warn("%s still rests on %s, since an update drops only work that it waits on; remove the rest by hand", c.graph.Address(node), strings.Join(c.addresses(kept), ", "))
	}
	return nil
}

func (c *change) stillNamed(node *graph.Node, edge graph.Edge) error {
	return fail(Refused, "%s names %s at %s, which is not an entry of its own that an update can take out; remove it there by hand, or keep it",
		c.graph.Address(node), c.graph.Address(c.project.Item(edge.To)), edge.Document.Location(edge.Span))
}
