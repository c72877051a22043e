package work

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// Item returns the item that a node is or lies in, or nil. For a restatement, such as an epic's line
// about a story that has a file, it returns what is restated.
func (m *Model) Item(node *graph.Node) *graph.Node {
	for node != nil && !node.Kind.IsWork() {
		node = node.Parent
	}
	if node == nil {
		return nil
	}
	if file := m.ownFile(node); file != nil {
		return file
	}
	if !m.Graph.Shadowed(node) {
		return node
	}
	for _, key := range node.Keys {
		for _, other := range m.Graph.Named(key) {
			inScope := other.Global && node.Global || !node.Global && folder(other) == folder(node)
			if inScope && other.Kind.IsWork() && !m.Graph.Shadowed(other) && other.Document.Archived == node.Document.Archived {
				return other
			}
		}
	}
	return node
}

// ownFile returns the item whose file a row or checkbox links to as its own, or nil.
func (m *Model) ownFile(node *graph.Node) *graph.Node {
	field, ok := node.Field(facts.FieldOwnFile)
	if !ok {
		return nil
	}
	if document := m.Graph.Document(field.Value); document != nil && document != node.Document && document.Root().Kind.IsWork() {
		return document.Root()
	}
	return nil
}

func folder(node *graph.Node) string { return path.Dir(node.Document.Path) }

// Parent returns the item that this one is a part of, or nil: the one that it names as such, else the
// one that it is written in, else a larger one that it depends on.
func (m *Model) Parent(item *graph.Node) *graph.Node {
	return m.parents.Get(item, func() *graph.Node { return m.findParent(item) })
}

func (m *Model) findParent(item *graph.Node) *graph.Node {
	var dependedOn, restatedIn *graph.Node
	for _, edge := range m.Graph.Upstream(item) {
		to := m.Item(edge.To)
		if to == nil {
			continue
		}
		isLarger := to.Kind.Above(item.Kind) && edge.Relation != graph.Background
		switch {
		case to == item:
			restatedIn = m.Item(edge.To.Parent)
		case edge.Relation == graph.PartOf && edge.From == item:
			return to
		case isLarger && (dependedOn == nil || dependedOn.Kind.Above(to.Kind)):
			dependedOn = to
		}
	}
	for _, parent := range []*graph.Node{m.Item(item.Parent), dependedOn, restatedIn} {
		if parent != nil && parent != item {
			return parent
		}
	}
	return m.impliedParent(item)
}

// impliedParent returns the parent that an item's ID implies, or nil: story 2.3 is the third of epic 2.
func (m *Model) impliedParent(item *graph.Node) *graph.Node {
	key := layout.ParentKey(item)
	if key == "" {
		return nil
	}
	parents := graph.Preferred(m.Graph.Named(key), "")
	if len(parents) == 0 {
		return nil
	}
	return m.Item(parents[0])
}

// ParentField returns the field in which an item names its parent: "parent", or one such as "epic".
func (m *Model) ParentField(item *graph.Node) string {
	for _, edge := range m.Graph.From(item) {
		if edge.Relation != graph.PartOf || !edge.To.Kind.IsWork() || edge.Document != item.Document {
			continue
		}
		if field := edit.FieldAt(item.Fields, edge.Span); field != "" {
			return field
		}
	}
	return "parent"
}

// Ancestors returns an item's parent, that one's parent and so on, the nearest first.
func (m *Model) Ancestors(item *graph.Node) []*graph.Node {
	var found []*graph.Node
	for parent := m.Parent(item); parent != nil; parent = m.Parent(parent) {
		if parent == item || slices.Contains(found, parent) {
			break // the documents hold a cycle
		}
		found = append(found, parent)
	}
	return found
}

// Story returns the story that an item belongs to, or nil.
func (m *Model) Story(item *graph.Node) *graph.Node { return m.ancestor(item, graph.KindStory) }

// Epic returns the epic that an item belongs to, or nil.
func (m *Model) Epic(item *graph.Node) *graph.Node { return m.ancestor(item, graph.KindEpic) }

func (m *Model) ancestor(item *graph.Node, kind graph.Kind) *graph.Node {
	for _, ancestor := range m.Ancestors(item) {
		if ancestor.Kind == kind {
			return ancestor
		}
	}
	return nil
}

// Children returns the items directly under a node, each after those that it depends on. The node may
// be a plan or a list of tasks.
func (m *Model) Children(node *graph.Node) []*graph.Node {
	children, found := m.subtasks(node)
	if !found {
		children = m.children()[node]
	}
	var edges []graph.Edge
	for _, child := range children {
		for _, dependency := range m.Dependencies(child) {
			edges = append(edges, graph.Edge{From: dependency, To: child})
		}
	}
	return graph.Order(children, edges)
}

// maxScans is how many tasks' children a request finds by scanning. One that asks for more gets the index, or a
// view of every task would take quadratic time.
const maxScans = 4

// subtasks finds a task's children without resolving every item's references, where it can. A subtask
// is in its parent's file or names it, and any name for it holds its number, if its file's name does.
func (m *Model) subtasks(task *graph.Node) (children []*graph.Node, found bool) {
	number := strings.TrimLeft(task.Local[len(strings.TrimRight(task.Local, "0123456789")):], "0")
	isRestated := slices.ContainsFunc(task.Keys, func(key string) bool { return len(m.Graph.Named(key)) > 1 })
	alwaysNamedByNumber := task.Global && number != "" && strings.Contains(path.Base(task.Document.Path), number)
	if task.Kind != graph.KindTask || isRestated || !alwaysNamedByNumber || m.scans.Add(1) > maxScans {
		return nil, false
	}
	for _, item := range m.Items() {
		if strings.Contains(item.Document.Text, number) && m.Parent(item) == task {
			children = append(children, item)
		}
	}
	return children, true
}

func (m *Model) children() map[*graph.Node][]*graph.Node { return m.childIndex.Get(m.indexChildren) }

func (m *Model) indexChildren() map[*graph.Node][]*graph.Node {
	items := m.Items()
	holders := make([][]*graph.Node, len(items))
	parallel.For(len(items), func(i int) { holders[i] = m.holdersOf(items[i]) })
	index := map[*graph.Node][]*graph.Node{}
	for i, item := range items {
		for _, holder := range holders[i] {
			index[holder] = append(index[holder], item)
		}
	}
	return index
}

// holdersOf returns the nodes that have an item among their Children: its parent, its plan, and the
// sections around it.
func (m *Model) holdersOf(item *graph.Node) []*graph.Node {
	var holders []*graph.Node
	if parent := m.Parent(item); parent != nil {
		holders = append(holders, parent)
	}
	for _, edge := range m.Graph.From(item) {
		if edge.Relation == graph.PartOf && !edge.To.Kind.IsWork() {
			holders = appendNew(holders, edge.To)
		}
	}
	for around := item.Parent; around != nil && !around.Kind.IsWork(); around = around.Parent {
		holders = appendNew(holders, around)
	}
	return holders
}

// isUnder reports whether an item is among a node's children, or theirs, and so on.
func (m *Model) isUnder(item, node *graph.Node) bool {
	above := m.holdersOf(item)
	for i := 0; i < len(above); i++ {
		if above[i] == node {
			return true
		}
		if above[i].Kind.IsWork() {
			for _, holder := range m.holdersOf(above[i]) {
				above = appendNew(above, holder)
			}
		}
	}
	return false
}

func appendNew(nodes []*graph.Node, node *graph.Node) []*graph.Node {
	if slices.Contains(nodes, node) {
		return nodes
	}
	return append(nodes, node)
}

// LiveChildren returns the children that are not cancelled.
func (m *Model) LiveChildren(item *graph.Node) []*graph.Node {
	return slices.DeleteFunc(m.Children(item), func(child *graph.Node) bool { return m.Status(child) == graph.StatusCancelled })
}

// Descendants returns all work under an item, each part before its own parts. It passes over those that skip
// names, with all that is under them.
func (m *Model) Descendants(item *graph.Node, skip func(*graph.Node) bool) (found []*graph.Node) {
	seen := map[*graph.Node]bool{item: true} // the documents may hold a cycle
	var descend func(*graph.Node)
	descend = func(parent *graph.Node) {
		for _, child := range m.Children(parent) {
			if !seen[child] && !skip(child) {
				seen[child] = true
				found = append(found, child)
				descend(child)
			}
		}
	}
	descend(item)
	return found
}

// IsDropped reports whether an item is cancelled, or is an unfinished part of what is.
func (m *Model) IsDropped(item *graph.Node) bool {
	isCancelled := func(n *graph.Node) bool { return m.Status(n) == graph.StatusCancelled }
	return isCancelled(item) || m.Status(item) != graph.StatusDone && slices.ContainsFunc(m.Ancestors(item), isCancelled)
}

// HasOwnWork reports whether there is something to do or prove in an item itself. A story that is split into tasks, and
// has no criteria, is only their sum.
func (m *Model) HasOwnWork(item *graph.Node) bool {
	return item.Kind == graph.KindTask || len(m.children()[item]) == 0 || len(edit.Criteria(item)) > 0
}
