package link

import (
	"slices"
	"sort"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// Every feature has a task 1, so checking all the definitions of an ID for each reference would take
// quadratic time. This file narrows them to those that could be meant.

const (
	// fewCandidates is the count up to which checking every definition is faster than narrowing them.
	fewCandidates = 8
	// mostRivals is the count from which definitions that are equally near are not told apart.
	mostRivals = 24
)

// A crowd is the many definitions of one key. It lists them by their places in all, which is ordered by path.
type crowd struct {
	all      []*graph.Node
	byFolder map[string][]int
	classes  [][]int // all of them, and those that win wherever they lie: the global ones, then the primary
}

func (l *linker) crowdOf(key string) *crowd {
	return l.crowds.Get(key, func() *crowd {
		c := &crowd{all: l.graph.Named(key), byFolder: map[string][]int{}}
		places := map[*graph.Node]int{}
		for i, node := range c.all {
			folder := folderOf(node.Document)
			places[node], c.byFolder[folder] = i, append(c.byFolder[folder], i)
		}
		global := lists.Filter(c.all, func(n *graph.Node) bool { return n.Global })
		for _, class := range [][]*graph.Node{c.all, global, graph.Preferred(lists.Prefer(c.all, isPrimary), "")} {
			c.classes = append(c.classes, lists.Map(class, func(n *graph.Node) int { return places[n] }))
		}
		return c
	})
}

func (c *crowd) at(places []int) []*graph.Node {
	slices.Sort(places)
	return lists.Map(slices.Compact(places), func(i int) *graph.Node { return c.all[i] })
}

// from returns where the definitions at or after a path begin in a class.
func (c *crowd) from(class []int, path string) int {
	return sort.Search(len(class), func(i int) bool { return c.all[class[i]].Document.Path >= path })
}

// under returns the first definitions whose path has a prefix.
func (c *crowd) under(prefix string) []int {
	all := c.classes[0]
	first := c.from(all, prefix)
	count := sort.Search(len(all)-first, func(i int) bool { return !strings.HasPrefix(c.all[first+i].Document.Path, prefix) })
	return all[first : first+min(count, 2*mostRivals)]
}

// nearby returns a superset of a key's definitions that are within inOwnFolder.
func (l *linker) nearby(ref *facts.Ref, key string) []*graph.Node {
	if all := l.graph.Named(key); len(all) <= fewCandidates {
		return all
	}
	c := l.crowdOf(key)
	return c.at(l.placesNearby(ref, c))
}

func (l *linker) placesNearby(ref *facts.Ref, c *crowd) []int {
	own := folderOf(l.document)
	places := slices.Concat(c.byFolder[own], c.under(own))
	if l.lastFile != nil {
		places = append(places, c.under(l.lastFile.Path)...)
	}
	for _, edge := range l.firstEdges() {
		if edge.Relation.Upstream() && edge.From.Contains(ref.From) && folderOf(edge.To.Document) != own {
			places = append(places, c.under(edge.To.Document.Path)...)
		}
	}
	return places
}

// shortlist returns those of a key's definitions that a reference could mean: what is nearby or in a folder above,
// and of each class those whose paths are most like the document's. Those lie next to it in the order of paths.
func (l *linker) shortlist(ref *facts.Ref, key string) []*graph.Node {
	if all := l.graph.Named(key); len(all) <= 2*mostRivals {
		return all
	}
	c, own := l.crowdOf(key), folderOf(l.document)
	places := l.placesNearby(ref, c)
	for end := range len(own) {
		if end == 0 || own[end-1] == '/' {
			places = append(places, c.byFolder[own[:end]]...)
		}
	}
	classes := c.classes
	if l.restartsNumbers {
		classes = classes[1:2] // no other feature's own can be meant
	}
	for _, class := range classes {
		middle := c.from(class, own)
		places = append(places, class[max(0, middle-mostRivals):min(len(class), middle+2*mostRivals)]...)
	}
	return c.at(places)
}
