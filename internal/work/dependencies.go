package work

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// Declared returns all that an item says it depends on, work or not.
func (m *Model) Declared(item *graph.Node) []*graph.Node {
	var found []*graph.Node
	for _, edge := range m.Graph.From(item) {
		if edge.Relation == graph.DependsOn {
			found = appendNew(found, edge.To)
		}
	}
	return found
}

// Dependencies returns the work that must be done before an item. Specifications and contracts are
// not work, and what the item belongs to does not come before it.
func (m *Model) Dependencies(item *graph.Node) []*graph.Node {
	var found []*graph.Node
	for _, edge := range m.Graph.Upstream(item) {
		if edge.Relation != graph.DependsOn {
			continue
		}
		if to := m.Item(edge.To); to != nil && to != item && !to.Kind.Above(item.Kind) {
			found = appendNew(found, to)
		}
	}
	if len(found) == 0 {
		return nil
	}
	ancestors := m.Ancestors(item)
	return slices.DeleteFunc(found, func(n *graph.Node) bool { return slices.Contains(ancestors, n) })
}

// Unfinished returns the dependencies that hold an item up: all but those that are done, or that
// state no status. A cancelled one counts, since its work is still missing.
func (m *Model) Unfinished(item *graph.Node) []*graph.Node {
	return slices.DeleteFunc(m.Dependencies(item), func(n *graph.Node) bool {
		status := m.Status(n)
		return status == "" || status == graph.StatusDone
	})
}

// BrokenDependencies returns what an item depends on that names nothing, or several things, as it is written.
// Such a dependency may be unfinished work, so it holds the item up.
func (m *Model) BrokenDependencies(item *graph.Node) (written []string) {
	for from := item; from != nil; from = from.Parent {
		written = append(written, m.brokenDependenciesIn(item.Document)[from]...)
	}
	return written
}

func (m *Model) brokenDependenciesIn(document *graph.Document) map[*graph.Node][]string {
	return m.broken.Get(document, func() map[*graph.Node][]string {
		broken := map[*graph.Node][]string{}
		for _, ref := range m.Graph.Links(document).Unresolved {
			// A list's own "Prerequisites" name the documents that it was written from, of which some are optional.
			isInput := !ref.From.Kind.IsWork() && (facts.IsReadable(ref.Text) || strings.HasSuffix(ref.Text, "/"))
			if ref.Relation == graph.DependsOn && !isInput {
				broken[ref.From] = append(broken[ref.From], ref.Text)
			}
		}
		return broken
	})
}

// Chain reports whether a node depends on an item through declared relations, and returns the nodes on
// the way, without the item. The item may be a new one, which only references that dangle name so far.
func (m *Model) Chain(from, item *graph.Node) (chain []*graph.Node, found bool) {
	via := map[*graph.Node]*graph.Node{from: nil}
	chainTo := func(node *graph.Node) (chain []*graph.Node) {
		for ; node != nil; node = via[node] {
			chain = append(chain, node)
		}
		slices.Reverse(chain)
		return chain
	}
	for queue := []*graph.Node{from}; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		if node == item {
			return chainTo(via[node]), true
		}
		if m.hasDanglingReference(node, item) {
			return chainTo(node), true
		}
		for _, edge := range m.Graph.Upstream(node) {
			if _, seen := via[edge.To]; !seen && isDeclared(edge.Relation) {
				via[edge.To] = node
				queue = append(queue, edge.To)
			}
		}
	}
	return nil, false
}

// hasDanglingReference reports whether a node has a reference that names nothing, and will name the item once that exists.
func (m *Model) hasDanglingReference(node, item *graph.Node) bool {
	return item.Global && slices.ContainsFunc(m.Graph.Links(node.Document).Unresolved, func(ref graph.Unresolved) bool {
		return ref.From == node && isDeclared(ref.Relation) && name.ID(ref.Text) == name.ID(item.Local)
	})
}

func isDeclared(relation graph.Relation) bool {
	return relation == graph.DependsOn || relation == graph.PartOf || relation == graph.Implements
}
