package work

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// ownerLabel leads the line in which a history file describes its item.
const ownerLabel = "Item: "

// Key names an item in the ledger and in HistoryFolder, whatever lines it is on. It is the
// canonical ID, or the path and title of an item that has none. Where a file has several such items,
// the one that the key's history describes keeps it, or else the first; the others add their title and
// heading. An item keeps the key that it has a history under, so its state outlasts its namesakes.
func (m *Model) Key(item *graph.Node) string {
	if isKeyedByID(item) {
		return item.ID()
	}
	return m.keys.Get(item, func() string { return m.chooseKey(item) })
}

func isKeyedByID(item *graph.Node) bool { return item.Parent == nil || item.Global }

func (m *Model) chooseKey(item *graph.Node) string {
	short := shortKey(item)
	namesakes := m.byShortKey(item.Document)[short]
	long := short + " " + describe(item)
	twins := slices.DeleteFunc(slices.Clone(namesakes), func(n *graph.Node) bool { return describe(n) != describe(item) })
	if place := slices.Index(twins, item); place > 0 {
		long += fmt.Sprintf(" (%d)", place+1)
	}
	if m.hasHistory(long) || len(namesakes) > 1 && m.owner(short, namesakes) != item {
		return long
	}
	return short
}

func shortKey(item *graph.Node) string {
	if item.Local != "" {
		return item.Document.Path + "#" + item.Local
	}
	return item.Document.Path + "#" + name.Slug(item.Title)
}

// describe returns what tells an item from its namesakes, on one line.
func describe(item *graph.Node) string {
	return strings.Join(strings.Fields(item.Title+describedIn+item.Parent.Title), " ")
}

const describedIn = " in "

// owner returns the one of several items that has their short key.
func (m *Model) owner(key string, namesakes []*graph.Node) *graph.Node {
	_, rest, _ := strings.Cut(m.historyText(key), "\n"+ownerLabel)
	described, _, _ := strings.Cut(rest, "\n")
	for _, matches := range []func(*graph.Node) bool{
		func(n *graph.Node) bool { return describe(n) == described },
		func(n *graph.Node) bool { return strings.HasPrefix(described, n.Title+describedIn) }, // it has moved since
	} {
		if i := slices.IndexFunc(namesakes, matches); i >= 0 {
			return namesakes[i]
		}
	}
	return namesakes[0]
}

// byShortKey groups the work inside a file, with the best definitions first.
func (m *Model) byShortKey(document *graph.Document) map[string][]*graph.Node {
	return m.namesakes.Get(document, func() map[string][]*graph.Node {
		groups := map[string][]*graph.Node{}
		for _, node := range document.Nodes {
			if node.Kind.IsWork() && !isKeyedByID(node) {
				key := shortKey(node)
				groups[key] = append(groups[key], node)
			}
		}
		for _, group := range groups {
			slices.SortStableFunc(group, func(a, b *graph.Node) int { return cmp.Compare(a.Rank, b.Rank) })
		}
		return groups
	})
}

// Keyed returns the item that has a key, or nil.
func (m *Model) Keyed(key string) *graph.Node {
	for i := range len(key) {
		if key[i] != '#' || m.Graph.Document(key[:i]) == nil {
			continue
		}
		for short, namesakes := range m.byShortKey(m.Graph.Document(key[:i])) {
			for _, item := range namesakes {
				if strings.HasPrefix(key, short) && m.Key(item) == key {
					return item
				}
			}
		}
		return nil
	}
	if nodes := graph.Preferred(m.Graph.Named(name.ID(key)), key); len(nodes) > 0 && nodes[0].Global {
		return nodes[0]
	}
	if document := m.Graph.Document(key); document != nil {
		return document.Root()
	}
	return nil
}
