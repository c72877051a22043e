package workflow

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// A dependencyUpdate works out how an update changes one item's dependencies.
type dependencyUpdate struct {
	*Transaction
	node   *graph.Node
	stored *edit.Item // the file as the graph read it, which the spans of its edges count in

	wanted   []*graph.Node // to be added where they are missing
	unwanted []*graph.Node // work that is no longer to be waited on
	removed  []*graph.Node // named for removal, and of any kind
	dangling []string      // references to nothing that are to go, as they are written
}

// relink changes an item's dependencies. Replacing them drops only work that the item waits on: its
// story or a design stays unless it is named for removal, so that a list of tasks cannot orphan it.
func (tx *Transaction) relink(item *edit.Item, node *graph.Node, u update) (err error) {
	r := &dependencyUpdate{Transaction: tx, node: node}
	if r.stored, err = edit.Open(node, node.Document.Text, tx.words); err != nil {
		return err
	}
	if r.wanted, err = tx.resolveAll("depend on", u.DependsOn); err != nil {
		return err
	}
	if err := cmp.Or(tx.refuseCycle(node, r.wanted...), r.findRemoved(item, u.RemoveDependsOn)); err != nil {
		return err
	}
	if u.replacesDependencies() {
		r.findUnwanted()
	}
	if err := r.apply(item); err != nil {
		return err
	}
	if u.replacesDependencies() {
		r.warnOfKept()
	}
	return nil
}

func (r *dependencyUpdate) findRemoved(item *edit.Item, targets []string) error {
	for _, target := range targets {
		if dangling := r.danglingReferences(func(ref graph.Unresolved) bool { return ref.Text == target }); len(dangling) > 0 {
			r.dangling = append(r.dangling, dangling...)
			continue
		}
		node, err := r.ResolveNode(target)
		if err != nil {
			return fault.Errorf(fault.KindOf(err), "cannot remove that dependency: %w", err)
		}
		if slices.Contains(r.wanted, node) {
			return fault.Errorf(fault.Invalid, "%s is both a dependency and to be removed; do one", target)
		}
		wasInput, err := r.dropInput(item, r.node, node)
		if err != nil {
			return err
		}
		if !wasInput && !r.has(node) {
			r.warn("%s does not depend on %s, so that was not removed", r.Graph.Address(r.node), r.Graph.Address(node))
		}
		r.removed = append(r.removed, node)
	}
	return nil
}

func (r *dependencyUpdate) findUnwanted() {
	r.unwanted = slices.DeleteFunc(r.Dependencies(r.node), func(dependency *graph.Node) bool {
		return slices.ContainsFunc(r.wanted, func(wanted *graph.Node) bool { return r.Item(wanted) == dependency })
	})
	// An ID in the field that names nothing is taken for work that is gone.
	field := r.stored.Listed("depends_on")
	r.dangling = append(r.dangling, r.danglingReferences(func(ref graph.Unresolved) bool {
		isID := name.HasDigit(ref.Text) && !strings.ContainsAny(ref.Text, "/:#") && !strings.Contains(ref.Text, ".md")
		return isID && edit.FieldAt(field, ref.Span) != ""
	})...)
}

// danglingReferences returns, as they are written, some of the item's references that name nothing.
func (r *dependencyUpdate) danglingReferences(matches func(graph.Unresolved) bool) []string {
	var written []string
	for _, ref := range r.Graph.Links(r.node.Document).Unresolved {
		if ref.From == r.node && matches(ref) {
			written = append(written, r.node.Document.Slice(ref.Span))
		}
	}
	return written
}

// isEntry reports whether an edge is written among the item's own dependencies.
func (r *dependencyUpdate) isEntry(edge graph.Edge) bool {
	return edge.From == r.node && edge.Document == r.node.Document && r.stored.Declares(edge.Span)
}

// isDependency also holds for a table or an operation that is listed as one.
func (r *dependencyUpdate) isDependency(edge graph.Edge) bool {
	return edge.From == r.node && (edge.Relation == graph.DependsOn || edge.Relation != graph.Mentions && r.isEntry(edge))
}

func (r *dependencyUpdate) leadsTo(edge graph.Edge, target *graph.Node) bool {
	return r.isDependency(edge) && (edge.To == target || edge.To.Kind.IsWork() && r.Item(edge.To) == target)
}

func (r *dependencyUpdate) has(target *graph.Node) bool {
	return slices.ContainsFunc(r.Graph.From(r.node), func(edge graph.Edge) bool { return r.leadsTo(edge, target) })
}

func (r *dependencyUpdate) dropsEdge(edge graph.Edge) bool {
	if edge.From == r.node && edge.Relation == graph.DependsOn && slices.Contains(r.unwanted, r.Item(edge.To)) {
		return true
	}
	return slices.ContainsFunc(r.removed, func(target *graph.Node) bool { return r.leadsTo(edge, target) })
}

func (r *dependencyUpdate) apply(item *edit.Item) error {
	plan := edit.Relink{Drop: r.dangling}
	dropped := map[string]graph.Edge{}
	for _, edge := range r.Graph.From(r.node) {
		written := edge.Document.Slice(edge.Span)
		switch drop, isEntry := r.dropsEdge(edge), r.isEntry(edge); {
		case drop && !isEntry:
			return r.cannotDrop(edge)
		case drop:
			plan.Drop = append(plan.Drop, written)
			dropped[written] = edge
		case isEntry:
			plan.Keep = append(plan.Keep, written)
		}
	}
	missing, err := r.listInputs(item, slices.DeleteFunc(slices.Clone(r.wanted), r.has))
	if err != nil {
		return err
	}
	for _, dependency := range missing {
		added := edit.Dependency{Name: item.Refer(r.Graph, dependency)}
		if dependency.Parent == nil {
			added.Path = dependency.Document.Path
		}
		plan.Add = append(plan.Add, added)
	}
	err = item.Relink(plan)
	if stuck, ok := errors.AsType[*edit.NoEntryError](err); ok && dropped[stuck.Written].To != nil {
		return r.cannotDrop(dropped[stuck.Written])
	}
	return err
}

func (r *dependencyUpdate) cannotDrop(edge graph.Edge) error {
	return fault.Errorf(fault.Refused, "%s names %s at %s, which is not an entry of its own that an update can take out; "+
		"remove it there by hand, or keep it", r.Graph.Address(r.node), r.Graph.Address(edge.To), edge.Document.Location(edge.Span))
}

func (r *dependencyUpdate) warnOfKept() {
	waitedOn := r.Dependencies(r.node)
	kept := slices.DeleteFunc(r.Declared(r.node), func(other *graph.Node) bool {
		return other == r.Parent(r.node) ||
			slices.Contains(r.wanted, other) || slices.Contains(r.removed, other) || slices.Contains(waitedOn, r.Item(other))
	})
	if len(kept) > 0 {
		r.warn("%s still depends on %s, since depends_on replaces only work that it waits on; "+
			"take the rest out with remove_depends_on (--remove-depends-on)",
			r.Graph.Address(r.node), strings.Join(r.Addresses(kept), ", "))
	}
}

// refuseCycle refuses to make an item, which may be a new one, depend on what depends on it.
func (tx *Transaction) refuseCycle(node *graph.Node, upstream ...*graph.Node) error {
	for _, other := range upstream {
		chain, found := tx.Chain(other, node)
		if !found {
			continue
		}
		id := node.ID()
		ids := slices.Concat([]string{id}, tx.Addresses(chain), []string{id})
		return fault.Errorf(fault.Refused, "that would make a cycle: %s; nothing was stored, so drop one of those dependencies",
			strings.Join(ids, " → "))
	}
	return nil
}
