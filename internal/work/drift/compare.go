package drift

import (
	"cmp"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// How says in what way a node differs between two graphs.
type How string

// The ways to differ.
const (
	Added    How = "added"
	Modified How = "modified"
	Removed  How = "removed"
)

// A Difference is a node that says something else in one graph than in the other.
type Difference struct {
	How  How
	Node *graph.Node // of the later graph, unless it was removed
}

// Compare returns the smallest nodes that differ, in the order of the files. Of a whole subtree that
// was added or removed it gives the top. A file that has only moved does not differ.
func Compare(before, after *graph.Graph) []Difference {
	c := comparison{before: before, after: after}
	removedFiles, byTitle := map[string]*graph.Document{}, map[string][]*graph.Document{}
	for _, old := range before.Documents() {
		if after.Document(old.Path) == nil {
			removedFiles[contentKey(before, old)] = old
			byTitle[old.Root().Title] = append(byTitle[old.Root().Title], old)
		}
	}
	followed := map[*graph.Document]bool{}
	for _, document := range after.Documents() {
		old := before.Document(document.Path)
		if old == nil && len(removedFiles) > 0 {
			old = cmp.Or(removedFiles[contentKey(after, document)], editedFrom(document, byTitle[document.Root().Title]))
		}
		switch {
		case old == nil || followed[old]:
			c.whole(Added, document.Root())
		case old.Text != document.Text:
			c.pair(old.Root(), document.Root())
		}
		followed[old] = true
	}
	for _, old := range before.Documents() {
		if !followed[old] {
			c.whole(Removed, old.Root())
		}
	}
	return c.found
}

type comparison struct {
	before, after *graph.Graph
	found         []Difference
}

// contentKey identifies a file whatever its path.
func contentKey(g *graph.Graph, document *graph.Document) string {
	if root := document.Root(); root.Global {
		return root.Local
	}
	return substance(g, document.Root())
}

// editedFrom returns the removed file that a new one is a moved and edited copy of, or nil: the only one with its
// title, if the new one has most of its lines.
func editedFrom(document *graph.Document, sameTitle []*graph.Document) *graph.Document {
	if len(sameTitle) != 1 {
		return nil
	}
	has, kept := map[string]bool{}, 0
	for line := range strings.Lines(document.Text) {
		has[line] = true
	}
	for line := range strings.Lines(sameTitle[0].Text) {
		if has[line] {
			kept += len(line)
		}
	}
	if 2*kept <= len(sameTitle[0].Text) {
		return nil
	}
	return sameTitle[0]
}

// whole reports a node that only one side has. A file of contracts is reported by what it defines.
func (c *comparison) whole(how How, node *graph.Node) {
	if node.Parent == nil && !node.Document.IsMarkdown() && len(node.Children) > 0 {
		for _, child := range node.Children {
			c.whole(how, child)
		}
	} else if !isAside(node) {
		c.found = append(c.found, Difference{how, node})
	}
}

// pair reports the differences between two versions of a node.
func (c *comparison) pair(old, current *graph.Node) {
	if isAside(current) {
		return
	}
	reworded := ownSubstance(c.before, old) != ownSubstance(c.after, current)
	if reworded || isSuperseded(c.before, old) != isSuperseded(c.after, current) {
		c.found = append(c.found, Difference{Modified, current})
	}
	partners, taken := c.matchChildren(old, current)
	for _, child := range current.Children {
		if partner := partners[child]; partner != nil {
			c.pair(partner, child)
		} else {
			c.whole(Added, child)
		}
	}
	for _, child := range old.Children {
		if !taken[child] {
			c.whole(Removed, child)
		}
	}
}

// matchChildren returns the old partner of each current child that has one, and the old children so
// taken. Words are matched before names, so that inserting a criterion does not modify all those
// that it renumbers.
func (c *comparison) matchChildren(old, current *graph.Node) (partners map[*graph.Node]*graph.Node, taken map[*graph.Node]bool) {
	partners, taken = map[*graph.Node]*graph.Node{}, map[*graph.Node]bool{}
	nameOf := func(_ *graph.Graph, n *graph.Node) string { return n.Local + "#" + n.Anchor }
	wordsOf := func(g *graph.Graph, n *graph.Node) string {
		if n.Kind == graph.KindRequirement || n.Kind == graph.KindDecision {
			return n.Local + "#" + ownSubstance(g, n) // under another ID, whatever cited it has lost it
		}
		return ownSubstance(g, n)
	}
	for _, keyOf := range []func(*graph.Graph, *graph.Node) string{wordsOf, nameOf} {
		waiting := map[string][]*graph.Node{}
		for _, child := range old.Children {
			if !taken[child] {
				key := keyOf(c.before, child)
				waiting[key] = append(waiting[key], child)
			}
		}
		for _, child := range current.Children {
			if partners[child] != nil {
				continue
			}
			if key := keyOf(c.after, child); len(waiting[key]) > 0 {
				partners[child] = waiting[key][0]
				taken[partners[child]] = true
				waiting[key] = waiting[key][1:]
			}
		}
	}
	return partners, taken
}

func isSuperseded(g *graph.Graph, node *graph.Node) bool { return Successor(g, node) != nil }

// Successor returns what supersedes a node, or nil.
func Successor(g *graph.Graph, node *graph.Node) *graph.Node {
	for _, edge := range g.From(node) {
		if edge.Relation == graph.SupersededBy {
			return edge.To
		}
	}
	return nil
}
