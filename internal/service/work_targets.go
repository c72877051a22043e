package service

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/name"
)

// This file finds the nodes that the arguments of the work loop name.

// resolveItem returns the story, task or epic that a target names.
func (w *workState) resolveItem(target string) (*graph.Node, error) {
	if strings.TrimSpace(target) == "" {
		return nil, fail(Invalid, "name a story or task, by an ID such as US-01 or by its path")
	}
	if len(w.graph.Documents()) == 0 {
		return nil, fail(NotFound, "unknown target %q: %s", target, w.emptyNotice())
	}
	node, err := w.resolveNode(target)
	if err == nil && !node.Kind.IsWork() {
		return nil, fail(Invalid, "%s is a %s, not a story or task; list those with select_tasks (docugraph task list)",
			w.graph.Address(node), node.Kind)
	}
	return node, err
}

// resolveNode returns any node. For a restatement of an item, it returns the item.
func (w *workState) resolveNode(target string) (*graph.Node, error) {
	node, err := w.resolve(target)
	if err == nil && node.Kind.IsWork() {
		node = w.project.Item(node)
	}
	return node, err
}

// resolveAll returns the distinct nodes that a list names; verb is for the error.
func (w *workState) resolveAll(verb string, targets []string) ([]*graph.Node, error) {
	var nodes []*graph.Node
	for _, target := range given(targets) {
		node, err := w.resolveNode(target)
		if err != nil {
			return nil, fail(KindOf(err), "cannot %s that: %w", verb, err)
		}
		if !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	return nodes, nil
}

// resolveEpic returns the epic that a target names, or nil if it names nothing. Documents often
// describe one epic several times, so those that share its ID are not ambiguous.
func (w *workState) resolveEpic(target string) (*graph.Node, error) {
	node, err := w.resolveNode(target)
	switch {
	case KindOf(err) == NotFound:
		return nil, nil
	case err != nil:
		named := graph.Preferred(w.graph.Named(name.ID(target)), target)
		if len(named) > 0 && named[0].Kind == graph.KindEpic && named[0].Global {
			return w.project.Item(named[0]), nil
		}
		return nil, err
	case node.Kind != graph.KindEpic:
		return nil, fail(Invalid, "%s is a %s, not an epic", w.graph.Address(node), node.Kind)
	}
	return node, nil
}

// resolveParent returns what an item of a kind may be put under: other work, or a plan.
func (w *workState) resolveParent(target string, kind graph.Kind) (*graph.Node, error) {
	parent, err := w.resolveNode(target)
	switch {
	case err != nil:
		return nil, fail(KindOf(err), "cannot use that parent: %w", err)
	case parent.Kind.IsWork() && kind.Above(parent.Kind):
		return nil, fail(Invalid, "a %s cannot be a part of %s, which is a %s", kind, w.graph.Address(parent), parent.Kind)
	case parent.Kind.IsWork():
		return parent, w.stopped(parent)
	case parent.Kind != graph.KindPlan && len(w.project.Children(parent)) == 0:
		return nil, fail(Invalid, "%s is a %s; a parent is an epic, a story, a task or a plan. To rest on it, list it in depends_on",
			w.graph.Address(parent), parent.Kind)
	}
	return parent, nil
}

// emptyNotice tells a new project from a wrong folder, which look the same; it is "" if there are documents.
func (w *workState) emptyNotice() string {
	if len(w.graph.Documents()) > 0 {
		return ""
	}
	return fmt.Sprintf("no documents found in %s. In a new project, create a story. Otherwise: %s",
		w.team.place.Root, rootAdvice)
}

func (w *workState) addresses(nodes []*graph.Node) []string {
	ids := make([]string, len(nodes))
	for i, node := range nodes {
		ids[i] = w.graph.Address(node)
	}
	return ids
}

// mostCandidates caps a list of items within a message.
const mostCandidates = 20

// candidates names items, with their titles, for a message.
func (w *workState) candidates(nodes []*graph.Node) string {
	var names []string
	for _, node := range firstOf(nodes, mostCandidates) {
		names = append(names, w.graph.Address(node)+" ("+edit.Title(node)+")")
	}
	if len(nodes) > mostCandidates {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}
