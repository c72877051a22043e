package service

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work/edit"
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

// refuseDoubtfulID refuses a bare ID that other unfinished items have too. A reader is given the best
// definition of such an ID, but a write must not guess. Only work that is numbered across the project, and
// states a status, owns its ID.
func (w *workState) refuseDoubtfulID(target string, item *graph.Node) error {
	if name.ID(target) != name.ID(item.Local) || item.Global && w.status(item) != "" {
		return nil
	}
	var namesakes []*graph.Node
	for _, other := range w.graph.Named(name.ID(target)) {
		isLive := other.Kind.IsWork() && !other.Document.Archived && w.project.Item(other) == other
		if other != item && isLive && strings.EqualFold(other.Local, item.Local) && w.isUnfinished(other) {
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
	return fail(Ambiguous, "several items have the ID %s; name one of: %s (%s), %s",
		item.Local, own, shortTitle(item), w.candidates(namesakes))
}

var endsInLines = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(:|#L)\d+(-L?\d+)?\s*$`) })

// refuseDoubtfulLines refuses to judge an item that is named by its lines while other work in its file is
// under way: an edit since the lines were read may have moved one item into the place of another.
func (w *workState) refuseDoubtfulLines(target string, item *graph.Node) error {
	if item.Parent == nil || !endsInLines().MatchString(target) {
		return nil
	}
	var others []*graph.Node
	for _, other := range item.Document.Nodes {
		if other.Kind.IsWork() && !other.Contains(item) && w.isUnderWay(other) {
			others = append(others, other)
		}
	}
	address := w.graph.Address(item)
	hasName := !endsInLines().MatchString(address)
	if len(others) == 0 || !hasName && w.isUnderWay(item) {
		return nil
	}
	advice := "start it first"
	if hasName {
		advice = "name it as " + address
	}
	return fail(Ambiguous, "lines move when a file is edited, and %s is now %q, while this is under way in that file: %s. "+
		"If you do mean the former, %s", target, shortTitle(item), w.candidates(others), advice)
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
	return noDocuments(w.team.place.Root)
}

func (w *workState) addresses(nodes []*graph.Node) []string {
	ids := make([]string, len(nodes))
	for i, node := range nodes {
		ids[i] = w.graph.Address(node)
	}
	return ids
}

// These keep a list of items within a message readable.
const (
	mostCandidates   = 10
	longestCandidate = 60
)

func shortTitle(node *graph.Node) string { return display.Shorten(edit.Title(node), longestCandidate) }

// candidates names items, with their titles, for a message.
func (w *workState) candidates(nodes []*graph.Node) string {
	var names []string
	for _, node := range firstOf(nodes, mostCandidates) {
		names = append(names, w.graph.Address(node)+" ("+shortTitle(node)+")")
	}
	if len(nodes) > mostCandidates {
		names = append(names, fmt.Sprintf("and %d more", len(nodes)-mostCandidates))
	}
	return strings.Join(names, ", ")
}
