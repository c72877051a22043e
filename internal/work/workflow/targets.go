package workflow

import (
	"regexp"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work"
)

// target returns an item that may be changed.
func (tx *Transaction) target(id string) (*graph.Node, error) {
	node, err := tx.ResolveItem(id)
	if err != nil {
		return nil, err
	}
	if err := refuseDoubtfulID(tx.Model, id, node); err != nil {
		return nil, err
	}
	return node, tx.checkChangeable(node)
}

// checkChangeable refuses an item that was stopped, or whose file cannot be written.
func (tx *Transaction) checkChangeable(node *graph.Node) error {
	if err := tx.RefuseIfStopped(node); err != nil {
		return err
	}
	return tx.checkWritable(node.Document.Path)
}

// exactTarget is target for a change that judges an item, and so must not reach its neighbour.
func (tx *Transaction) exactTarget(id string) (*graph.Node, error) {
	node, err := tx.target(id)
	if err != nil {
		return nil, err
	}
	return node, refuseDoubtfulLines(tx.Model, id, node)
}

// refuseDoubtfulID refuses a bare ID that other unfinished items have too. A reader is given the best
// definition of such an ID, but a write must not guess. Only work that is numbered across the project, and
// states a status, owns its ID.
func refuseDoubtfulID(m *work.Model, target string, item *graph.Node) error {
	if name.ID(target) != name.ID(item.Local) || item.Global && m.Status(item) != "" {
		return nil
	}
	var namesakes []*graph.Node
	for _, other := range m.Graph.Named(name.ID(target)) {
		isLive := other.Kind.IsWork() && !other.Document.Archived && m.Item(other) == other
		if other != item && isLive && strings.EqualFold(other.Local, item.Local) && m.IsUnfinished(other) {
			namesakes = append(namesakes, other)
		}
	}
	if len(namesakes) == 0 {
		return nil
	}
	own := item.Document.Path
	if item.Parent != nil {
		own += "#" + item.Local
	}
	return fault.Errorf(fault.Ambiguous, "several items have the ID %s; name one of: %s (%s), %s",
		item.Local, own, work.ShortTitle(item), m.ListItems(namesakes))
}

var endsInLines = regexp.MustCompile(`(:|#L)\d+(-L?\d+)?\s*$`)

// refuseDoubtfulLines refuses to judge an item that is named by its lines while other work in its file is
// under way: an edit since the lines were read may have moved one item into the place of another.
func refuseDoubtfulLines(m *work.Model, target string, item *graph.Node) error {
	if item.Parent == nil || !endsInLines.MatchString(target) {
		return nil
	}
	others := lists.Filter(item.Document.Nodes, func(other *graph.Node) bool {
		return other.Kind.IsWork() && !other.Contains(item) && m.IsUnderWayHere(other)
	})
	address := m.Graph.Address(item)
	hasName := !endsInLines.MatchString(address)
	if len(others) == 0 || !hasName && m.IsUnderWayHere(item) {
		return nil
	}
	advice := "start it first"
	if hasName {
		advice = "name it as " + address
	}
	return fault.Errorf(fault.Ambiguous,
		"lines move when a file is edited, and %s is now %q, while this is under way in that file: %s. "+
			"If you do mean the former, %s", target, work.ShortTitle(item), m.ListItems(others), advice)
}

// resolveAll returns the distinct nodes that a list names; verb is for the error.
func (tx *Transaction) resolveAll(verb string, targets []string) ([]*graph.Node, error) {
	var nodes []*graph.Node
	for _, target := range lists.NonBlank(targets) {
		node, err := tx.ResolveNode(target)
		if err != nil {
			return nil, fault.Errorf(fault.KindOf(err), "cannot %s that: %w", verb, err)
		}
		nodes = append(nodes, node)
	}
	return lists.Unique(nodes), nil
}

// resolveParent returns what an item of a kind may be put under: other work, or a plan.
func (tx *Transaction) resolveParent(target string, kind graph.Kind) (*graph.Node, error) {
	parent, err := tx.ResolveNode(target)
	switch {
	case err != nil:
		return nil, fault.Errorf(fault.KindOf(err), "cannot use that parent: %w", err)
	case parent.Kind.IsWork() && kind.Above(parent.Kind):
		return nil, fault.Errorf(fault.Invalid, "a %s cannot be a part of %s, which is a %s",
			kind, tx.Graph.Address(parent), parent.Kind)
	case parent.Kind.IsWork():
		return parent, tx.RefuseIfStopped(parent)
	case parent.Kind != graph.KindPlan && len(tx.Children(parent)) == 0:
		return nil, fault.Errorf(fault.Invalid,
			"%s is a %s; a parent is an epic, a story, a task or a plan. To depend on it, list it in depends_on",
			tx.Graph.Address(parent), parent.Kind)
	}
	return parent, nil
}
