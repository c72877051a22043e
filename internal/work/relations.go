package work

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/parallel"
)

// Item returns the item that a node is or lies in, or nil. For a restatement, such as an epic's line
// about a story that has a file, it returns what is restated.
func (p *Project) Item(node *graph.Node) *graph.Node {
	for node != nil && !node.Kind.IsWork() {
		node = node.Parent
	}
	if node == nil || !p.graph.Shadowed(node) {
		return node
	}
	for _, key := range node.Keys {
		for _, other := range p.graph.Named(key) {
			inScope := other.Global && node.Global || !node.Global && folder(other) == folder(node)
			if inScope && other.Kind.IsWork() && !p.graph.Shadowed(other) && other.Document.Archived == node.Document.Archived {
				return other
			}
		}
	}
	return node
}

func folder(node *graph.Node) string { return path.Dir(node.Document.Path) }

// Parent returns the item that this one is a part of, or nil: the one that it names as such, else the
// one that it is written in, else a larger one that it rests on.
func (p *Project) Parent(item *graph.Node) *graph.Node {
	var rested, restated *graph.Node
	for _, edge := range p.graph.Upstream(item) {
		switch to := p.Item(edge.To); {
		case to == nil:
		case to == item:
			restated = edge.To
		case edge.Relation == graph.PartOf && edge.From == item:
			return to
		case to.Kind.Above(item.Kind) && edge.Relation != graph.Background && (rested == nil || rested.Kind.Above(to.Kind)):
			rested = to
		}
	}
	if around := p.Item(item.Parent); around != nil && around != item {
		return around
	}
	if rested == nil && restated != nil {
		if around := p.Item(restated.Parent); around != item {
			rested = around
		}
	}
	if rested == nil && item.Document.Layout == "bmad" {
		// Story 2.3 is the third of epic 2.
		for _, epic := range graph.Preferred(p.graph.Named("EP"+item.Local[:name.DigitsEnd(item.Local, 0)]), "") {
			return p.Item(epic)
		}
	}
	return rested
}

// Ancestors returns an item's parent, that one's parent and so on, the nearest first.
func (p *Project) Ancestors(item *graph.Node) []*graph.Node {
	var found []*graph.Node
	for parent := p.Parent(item); parent != nil && parent != item && !slices.Contains(found, parent); parent = p.Parent(parent) {
		found = append(found, parent)
	}
	return found
}

// Story returns the story that an item belongs to, or nil.
func (p *Project) Story(item *graph.Node) *graph.Node { return p.ancestor(item, graph.KindStory) }

// Epic returns the epic that an item belongs to, or nil.
func (p *Project) Epic(item *graph.Node) *graph.Node { return p.ancestor(item, graph.KindEpic) }

func (p *Project) ancestor(item *graph.Node, kind graph.Kind) *graph.Node {
	for _, ancestor := range p.Ancestors(item) {
		if ancestor.Kind == kind {
			return ancestor
		}
	}
	return nil
}

// Children returns the items directly under a node, each after those that it depends on. The node may
// be a plan or a list of tasks.
func (p *Project) Children(node *graph.Node) []*graph.Node {
	children, found := p.subtasks(node)
	if !found {
		children = p.children()[node]
	}
	var edges []graph.Edge
	for _, child := range children {
		for _, dependency := range p.Dependencies(child) {
			edges = append(edges, graph.Edge{From: dependency, To: child})
		}
	}
	return graph.Order(children, edges)
}

// subtasks finds a task's children without resolving every item's references, where it can. A subtask
// stands in its parent's file or names it, and any name for it holds its number, if its file's name does.
func (p *Project) subtasks(task *graph.Node) (children []*graph.Node, found bool) {
	number := strings.TrimLeft(task.Local[len(strings.TrimRight(task.Local, "0123456789")):], "0")
	restated := slices.ContainsFunc(task.Keys, func(key string) bool { return len(p.graph.Named(key)) > 1 })
	if task.Kind != graph.KindTask || !task.Global || number == "" || restated || !strings.Contains(path.Base(task.Document.Path), number) {
		return nil, false
	}
	for _, item := range p.Items() {
		if strings.Contains(item.Document.Text, number) && p.Parent(item) == task {
			children = append(children, item)
		}
	}
	return children, true
}

func (p *Project) indexChildren() map[*graph.Node][]*graph.Node {
	items := p.Items()
	holders := make([][]*graph.Node, len(items))
	parallel.For(len(items), func(i int) {
		item := items[i]
		holders[i] = []*graph.Node{p.Parent(item)}
		for _, edge := range p.graph.From(item) {
			if edge.Relation == graph.PartOf && !edge.To.Kind.IsWork() && !slices.Contains(holders[i], edge.To) {
				holders[i] = append(holders[i], edge.To)
			}
		}
		for around := item.Parent; around != nil && !around.Kind.IsWork(); around = around.Parent {
			if !slices.Contains(holders[i], around) {
				holders[i] = append(holders[i], around)
			}
		}
	})
	index := map[*graph.Node][]*graph.Node{}
	for i, item := range items {
		for _, holder := range holders[i] {
			index[holder] = append(index[holder], item)
		}
	}
	delete(index, nil)
	return index
}

// Dependencies returns the work that must be done before an item. Specifications and contracts are
// not work, and what the item belongs to does not come before it.
func (p *Project) Dependencies(item *graph.Node) []*graph.Node {
	var found []*graph.Node
	for _, edge := range p.graph.Upstream(item) {
		to := p.Item(edge.To)
		if edge.Relation == graph.DependsOn && to != nil && to != item && !to.Kind.Above(item.Kind) && !slices.Contains(found, to) {
			found = append(found, to)
		}
	}
	if len(found) == 0 {
		return nil
	}
	ancestors := p.Ancestors(item)
	return slices.DeleteFunc(found, func(n *graph.Node) bool { return slices.Contains(ancestors, n) })
}

// Unfinished returns the dependencies that hold an item up: all but those that are done, or that
// state no status. A cancelled one counts, since its work is still missing.
func (p *Project) Unfinished(item *graph.Node) []*graph.Node {
	return slices.DeleteFunc(p.Dependencies(item), func(n *graph.Node) bool {
		status := p.Status(n)
		return status == "" || status == graph.StatusDone
	})
}

// Path returns a chain of declared dependencies from a node to one that is wanted, or nil. Dangling
// is asked about each reference that names nothing yet, since a new item may be what it names.
func (p *Project) Path(from, wanted *graph.Node, dangling func(text string) bool) []*graph.Node {
	via := map[*graph.Node]*graph.Node{from: nil}
	for queue := []*graph.Node{from}; len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		if node == wanted || dangling != nil && slices.ContainsFunc(p.graph.Links(node.Document).Unresolved, func(u graph.Unresolved) bool {
			return u.From == node && isDeclared(u.Relation) && dangling(u.Text)
		}) {
			var path []*graph.Node
			for ; node != nil; node = via[node] {
				path = append(path, node)
			}
			slices.Reverse(path)
			return path
		}
		for _, edge := range p.graph.Upstream(node) {
			if _, seen := via[edge.To]; !seen && isDeclared(edge.Relation) {
				via[edge.To], queue = node, append(queue, edge.To)
			}
		}
	}
	return nil
}

func isDeclared(relation graph.Relation) bool {
	return relation == graph.DependsOn || relation == graph.PartOf || relation == graph.Implements
}
