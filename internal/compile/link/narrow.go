package link

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/search"
)

// keepBest keeps the nodes with the highest score.
func keepBest(nodes []*graph.Node, score func(*graph.Node) int) []*graph.Node {
	if len(nodes) < 2 {
		return nodes
	}
	var best []*graph.Node
	highest := 0
	for _, node := range nodes {
		switch s := score(node); {
		case len(best) == 0 || s > highest:
			best = append(best[:0], node)
			highest = s
		case s == highest:
			best = append(best, node)
		}
	}
	return best
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// paragraphBytes is the step in which the lengths of copies are compared, so that a few bytes decide nothing.
const paragraphBytes = 256

// longestCopy picks the longest copy of a definition. Between a split document and its original, the smaller file wins.
func longestCopy(copies []*graph.Node) []*graph.Node {
	copies = keepBest(copies, func(n *graph.Node) int { return len(strings.TrimSpace(n.Text())) / paragraphBytes })
	copies = keepBest(copies, func(n *graph.Node) int { return -len(n.Document.Text) })
	return lists.First(copies, 1)
}

// nearest keeps the nodes that share the most folders with the document being linked. Of those, one
// in the shared folder itself beats one further down.
func (l *linker) nearest(nodes []*graph.Node) []*graph.Node {
	own := folderOf(l.document)
	return keepBest(nodes, func(n *graph.Node) int {
		shared := sharedFolders(own, n.Document.Path)
		return 2*shared + oneIf(shared == strings.Count(n.Document.Path, "/"))
	})
}

func sharedFolders(a, b string) int {
	shared := 0
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		shared += oneIf(a[i] == '/')
	}
	return shared
}

// titlesAgree reports whether half the words of the shorter title are shared.
func titlesAgree(a, b *graph.Node) bool {
	x, y := search.Words(a.Title), search.Words(b.Title)
	return 2*search.Shared(x, y) >= min(len(x), len(y))
}
