package link

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/search"
)

// choose narrows the definitions of an ID to those that a reference means.
func (l *linker) choose(ref *facts.Ref, candidates []*graph.Node, written string) []*graph.Node {
	if len(candidates) == 0 {
		return nil
	}
	best, found := l.closest(ref, l.atHand(ref, candidates))
	if best > inOwnFolder && len(candidates) > fewCandidates {
		best, found = l.closest(ref, candidates)
	}
	if best == elsewhere {
		// Of many features' FR-001 none is meant, unless one stands nearer than the rest.
		found = l.nearest(graph.Preferred(found, written))
	}
	if len(found) > 1 && l.document.Archived {
		found = l.nearest(found)
	}
	found = graph.Preferred(l.withoutNamesakes(ref, found), written)
	if len(found) > 1 {
		found = keepBest(found, l.titleMatch(ref))
	}
	found = keepBest(found, func(n *graph.Node) int {
		return asScore(n.Document == l.document) + asScore(l.declares(ref.From, n.Document))
	})
	if found = l.nearest(found); len(found) < 2 || found[0].Parent == nil {
		return found
	}
	oneFile := found[0].Document == found[len(found)-1].Document && found[0].Kind != graph.KindTask
	if oneFile || !slices.ContainsFunc(found, func(n *graph.Node) bool { return !titlesAgree(n, found[0]) }) {
		return fullest(found)
	}
	return found
}

// fullest picks among copies of one definition: the one that says most, and of a sharded document
// and its original, the shard.
func fullest(copies []*graph.Node) []*graph.Node {
	copies = keepBest(copies, func(n *graph.Node) int { return len(strings.TrimSpace(n.Text())) / 256 })
	copies = keepBest(copies, func(n *graph.Node) int { return -len(n.Document.Text) })
	return copies[:min(len(copies), 1)]
}

func titlesAgree(a, b *graph.Node) bool {
	x, y := search.Words(a.Title), search.Words(b.Title)
	return 2*sharedWords(x, y) >= min(len(x), len(y))
}

// withoutNamesakes settles a number that was used twice. Where the citing item's own epic describes
// something else under it than the file that bears it, the epic's is meant, unless the words at the
// reference name the file.
func (l *linker) withoutNamesakes(ref *facts.Ref, found []*graph.Node) []*graph.Node {
	file := slices.IndexFunc(found, func(n *graph.Node) bool { return n.Parent == nil })
	if file < 0 || !found[file].Kind.IsWork() {
		return found
	}
	for _, section := range found {
		if section.Rank != facts.RankHeading || section.Document != l.document && !l.declares(ref.From, section.Document) || titlesAgree(section, found[file]) {
			continue
		}
		words := search.Words(l.document.Slice(ref.Hint))
		if sharedWords(search.Words(section.Title), words) >= sharedWords(search.Words(found[file].Title), words) {
			return []*graph.Node{section}
		}
	}
	return found
}

func asScore(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func keepBest(nodes []*graph.Node, score func(*graph.Node) int) []*graph.Node {
	if len(nodes) < 2 {
		return nodes
	}
	var best []*graph.Node
	highest := 0
	for _, node := range nodes {
		if s := score(node); len(best) == 0 || s > highest {
			best, highest = append(best[:0], node), s
		} else if s == highest {
			best = append(best, node)
		}
	}
	return best
}

// nearest keeps the nodes that share the most folders with the document being linked.
func (l *linker) nearest(nodes []*graph.Node) []*graph.Node {
	own := folderOf(l.document)
	return keepBest(nodes, func(n *graph.Node) int {
		shared := sharedFolders(own, n.Document.Path)
		return 2*shared + asScore(shared == strings.Count(n.Document.Path, "/"))
	})
}

func sharedFolders(a, b string) int {
	shared := 0
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		shared += asScore(a[i] == '/')
	}
	return shared
}

// titleMatch counts the words of a candidate's title that stand near the reference, or failing
// that in the citing item's own title and path.
func (l *linker) titleMatch(ref *facts.Ref) func(candidate *graph.Node) int {
	near, own := search.Words(l.document.Slice(ref.Hint)), search.Words(ref.From.Title+" "+l.document.Root().Title+" "+l.document.Path)
	return func(candidate *graph.Node) int {
		title := search.Words(candidate.Title)
		return 3*sharedWords(title, near) + sharedWords(title, own)
	}
}

func sharedWords(a, b []search.Term) int {
	shared := 0
	for _, word := range a {
		shared += asScore(slices.Contains(b, word))
	}
	return shared
}
