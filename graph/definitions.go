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
		if nodes := g.byKey[key]; len(nodes) == 0 || len(nodes) == 1 && nodes[0] == n {
			continue
		}
		lowest := g.lowestRanks.Get(key, func() *ranks { return lowestRanks(g.byKey[key]) })
		if lowest.overall < n.Rank && lowest.hasBetter(n) {
			return true
		}
	}
	return false
}

// A scope is the definitions of one key that are of the same item, and not of one with the same ID in
// another feature: those in a folder, those for the whole project, or the files with an ID.
type scope struct {
	isWork, isGlobal bool
	folder, fileID   string
}

// ranks has the lowest rank among the definitions of one key.
type ranks struct {
	overall int
	inScope map[scope]int
}

func lowestRanks(definitions []*Node) *ranks {
	r := &ranks{overall: slices.MinFunc(definitions, compareRanks).Rank, inScope: map[scope]int{}}
	for _, n := range definitions {
		note := func(s scope) {
			if lowest, found := r.inScope[s]; !found || n.Rank < lowest {
				r.inScope[s] = n.Rank
			}
		}
		note(folderScope(n))
		if n.Global {
			note(projectScope(n))
		}
		if n.Global && n.Parent == nil {
			note(fileScope(n))
		}
	}
	return r
}

func (r *ranks) hasBetter(n *Node) bool {
	isIn := func(s scope) bool {
		lowest, found := r.inScope[s]
		return found && lowest < n.Rank
	}
	if n.Global {
		return isIn(projectScope(n))
	}
	return isIn(folderScope(n)) || strings.Contains(n.Local, "-") && isIn(fileScope(n))
}

func projectScope(n *Node) scope { return scope{isWork: n.Kind.IsWork(), isGlobal: true} }

func fileScope(n *Node) scope {
	return scope{isWork: n.Kind.IsWork(), isGlobal: true, fileID: strings.ToUpper(n.Local)}
}

func folderScope(n *Node) scope {
	folder, _ := path.Split(n.Document.Path)
	return scope{isWork: n.Kind.IsWork(), folder: folder}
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
