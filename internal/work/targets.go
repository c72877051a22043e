package work

import (
	"errors"
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// Resolve returns the node that a target names.
func (m *Model) Resolve(target string) (*graph.Node, error) {
	node, err := m.Graph.Resolve(target)
	return node, classifyTargetError(err)
}

// ResolveAll returns the nodes that a target names, which may be a folder or several ranges.
func (m *Model) ResolveAll(target string) ([]*graph.Node, error) {
	nodes, err := m.Graph.ResolveAll(target)
	return nodes, classifyTargetError(err)
}

func classifyTargetError(err error) error {
	if _, ambiguous := errors.AsType[*graph.AmbiguousError](err); ambiguous {
		return fault.Wrap(fault.Ambiguous, err)
	}
	return fault.Wrap(fault.NotFound, err)
}

// ResolveItem returns the story, task or epic that a target names.
func (m *Model) ResolveItem(target string) (*graph.Node, error) {
	if strings.TrimSpace(target) == "" {
		return nil, fault.Errorf(fault.Invalid, "name a story or task, by an ID such as US-01 or by its path")
	}
	if len(m.Graph.Documents()) == 0 {
		return nil, fault.Errorf(fault.NotFound, "unknown target %q: %s", target, m.EmptyNotice())
	}
	node, err := m.ResolveNode(target)
	if err == nil && !node.Kind.IsWork() {
		return nil, fault.Errorf(fault.Invalid, "%s is a %s, not a story or task; list those with select_tasks (docugraph task list)",
			m.Graph.Address(node), node.Kind)
	}
	return node, err
}

// ResolveNode returns any node. For a restatement of an item, it returns the item.
func (m *Model) ResolveNode(target string) (*graph.Node, error) {
	node, err := m.Resolve(target)
	if err == nil && node.Kind.IsWork() {
		node = m.Item(node)
	}
	return node, err
}

// ResolveEpic returns the epic that a target names, or nil if it names nothing. Documents often
// describe one epic several times, so those that share its ID are not ambiguous.
func (m *Model) ResolveEpic(target string) (*graph.Node, error) {
	if numbered := "EP-" + target; name.DigitsEnd(target, 0) == len(target) && len(m.Graph.Named(name.ID(numbered))) > 0 {
		target = numbered // "## Epic 1"
	}
	node, err := m.ResolveNode(target)
	switch {
	case fault.KindOf(err) == fault.NotFound:
		return nil, nil
	case err != nil:
		named := graph.Preferred(m.Graph.Named(name.ID(target)), target)
		if len(named) > 0 && named[0].Kind == graph.KindEpic && named[0].Global {
			return m.Item(named[0]), nil
		}
		return nil, err
	case node.Kind != graph.KindEpic:
		return nil, fault.Errorf(fault.Invalid, "%s is a %s, not an epic", m.Graph.Address(node), node.Kind)
	}
	return node, nil
}

// These keep a list of items within a message readable.
const (
	maxListedItems = 10
	maxListedTitle = 60
)

// Addresses returns the address of each node.
func (m *Model) Addresses(nodes []*graph.Node) []string { return lists.Map(nodes, m.Graph.Address) }

// ShortTitle returns as much of an item's title as a message can hold.
func ShortTitle(node *graph.Node) string { return display.Shorten(edit.Title(node), maxListedTitle) }

// ListItems names items, with their titles, for a message.
func (m *Model) ListItems(nodes []*graph.Node) string {
	names := lists.Map(lists.First(nodes, maxListedItems), func(node *graph.Node) string {
		return m.Graph.Address(node) + " (" + ShortTitle(node) + ")"
	})
	if len(nodes) > maxListedItems {
		names = append(names, fmt.Sprintf("and %d more", len(nodes)-maxListedItems))
	}
	return strings.Join(names, ", ")
}
