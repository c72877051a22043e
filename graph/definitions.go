package graph

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/lists"
)

// Named returns the nodes that have the key among their Keys, by path and then in source order. To
// look up a name as people write it, use Resolve.
func (g *Graph) Named(key string) []*Node { return g.byKey[key] }

// Shadowed reports whether n only restates an item that is better defined elsewhere, as an epic's
// line about a story does when the story has a file.
func (g *Graph) Shadowed(n *Node) bool {
	for _, key := range n.Keys {
		for _, better := range g.byRank(key) {
			if better.Rank >= n.Rank {
				break
			}
			if better.Kind.IsWork() == n.Kind.IsWork() && isInScope(better, n) {
				return true
			}
		}
	}
	return false
}

// isInScope reports whether a definition with n's key is of the same item, and not of one with the
// same ID in another feature.
func isInScope(definition, n *Node) bool {
	if n.Global {
		return definition.Global
	}
	isOwnFile := definition.Parent == nil && strings.Contains(n.Local, "-") && strings.EqualFold(definition.Local, n.Local)
	own, _ := path.Split(n.Document.Path)
	theirs, _ := path.Split(definition.Document.Path)
	return definition.Global && isOwnFile || own == theirs
}

// byRank returns the nodes that have a key, the most authoritative first.
func (g *Graph) byRank(key string) []*Node {
	nodes := g.byKey[key]
	if len(nodes) < 2 {
		return nodes
	}
	ranked, known := g.ranked.Load(key)
	if !known {
		ranked = slices.SortedStableFunc(slices.Values(nodes), compareRanks)
		g.ranked.Store(key, ranked)
	}
	return ranked.([]*Node)
}

// Preferred narrows several definitions of one name to the best: those scoped to the project, live,
// of the lowest rank, and spelled as written.
func Preferred(nodes []*Node, written string) []*Node {
	if len(nodes) < 2 {
		return nodes
	}
	nodes = lists.Prefer(nodes, func(n *Node) bool { return n.Global })
	nodes = lists.Prefer(nodes, func(n *Node) bool { return !n.Document.Archived })
	return lists.Prefer(withLowestRank(nodes), func(n *Node) bool { return strings.EqualFold(n.Local, written) })
}

// withLowestRank drops the rows and lines that restate a better definition.
func withLowestRank(nodes []*Node) []*Node {
	if len(nodes) < 2 {
		return nodes
	}
	lowest := slices.MinFunc(nodes, compareRanks).Rank
	return lists.Prefer(nodes, func(n *Node) bool { return n.Rank == lowest })
}

func compareRanks(a, b *Node) int { return a.Rank - b.Rank }
