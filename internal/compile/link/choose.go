package link

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// choose narrows the definitions of an ID to those that a reference means.
func (l *linker) choose(ref *facts.Ref, candidates []*graph.Node, written string) []*graph.Node {
	if len(candidates) == 0 {
		return nil
	}
	best, found := l.closest(ref, candidates)
	if best >= inOwnFolder {
		found = l.atHome(found, candidates)
	}
	if best == elsewhere {
		// Of many features' FR-001 none is meant, unless one stands nearer than the rest.
		found = l.nearest(graph.Preferred(found, written))
	}
	if l.document.Archived {
		found = l.nearest(found) // before graph.Preferred, which would put a live one first
	}
	found = graph.Preferred(l.withoutNamesakes(ref, found), written)
	if len(found) < 2 {
		return found
	}
	found = keepBest(found, l.titleMatch(ref))
	found = keepBest(found, func(n *graph.Node) int {
		return asScore(n.Document == l.document) + asScore(l.declares(ref.From, n.Document))
	})
	found = l.nearest(found)
	if areCopies(found) {
		return fullest(found)
	}
	return found
}

// atHome narrows definitions to those at home. If none is, and they are only rows or lines, those at
// home in other folders still beat them.
func (l *linker) atHome(found, all []*graph.Node) []*graph.Node {
	if len(found) == 0 || slices.ContainsFunc(found, isAtHome) {
		return prefer(found, isAtHome)
	}
	if l.restartsNumbers || found[0].Rank != facts.RankRow && found[0].Rank != facts.RankItem {
		return found
	}
	own := folderOf(l.document)
	others := slices.DeleteFunc(slices.Clone(all), func(n *graph.Node) bool {
		return n.Kind != found[0].Kind && !isFile(n) || !isAtHome(n) || isInOtherFeature(own, n.Document) || n.Document.Archived
	})
	if len(others) > 0 {
		return l.nearest(others)
	}
	return found
}

// isAtHome reports a definition in a document of requirements, as against the same ID in a review
// or a table of traces. Work is at home anywhere.
func isAtHome(node *graph.Node) bool {
	return node.Kind.IsWork() || isFile(node) || vocab.ReadFileName(node.Document.Path).Requires
}

// areCopies reports parts of files that define one thing several times: they stand in one file, or
// have one title. Two tasks of one file are two things.
func areCopies(nodes []*graph.Node) bool {
	if len(nodes) < 2 || isFile(nodes[0]) {
		return false
	}
	first, last := nodes[0], nodes[len(nodes)-1]
	if first.Document == last.Document && first.Kind != graph.KindTask {
		return true
	}
	return !slices.ContainsFunc(nodes, func(n *graph.Node) bool { return !titlesAgree(n, first) })
}

// withoutNamesakes settles a number that was used twice. Where the citing item's own epic describes
// something else under it than the file that bears it, the epic's is meant, unless the words at the
// reference name the file.
func (l *linker) withoutNamesakes(ref *facts.Ref, found []*graph.Node) []*graph.Node {
	i := slices.IndexFunc(found, isFile)
	if i < 0 || !found[i].Kind.IsWork() {
		return found
	}
	file := found[i]
	for _, section := range found {
		if section.Rank != facts.RankHeading {
			continue
		}
		inOwnEpic := section.Document == l.document || l.declares(ref.From, section.Document)
		if !inOwnEpic || titlesAgree(section, file) {
			continue
		}
		near := search.Words(l.document.Slice(ref.Hint))
		if sharedWords(search.Words(section.Title), near) >= sharedWords(search.Words(file.Title), near) {
			return []*graph.Node{section}
		}
	}
	return found
}

// nearWordWeight is how many words of the citing item's title count as much as one at the reference.
const nearWordWeight = 3

// titleMatch counts the words of a candidate's title that stand near the reference, or failing
// that in the citing item's own title and path.
func (l *linker) titleMatch(ref *facts.Ref) func(candidate *graph.Node) int {
	near := search.Words(l.document.Slice(ref.Hint))
	own := search.Words(ref.From.Title + " " + l.document.Root().Title + " " + l.document.Path)
	return func(candidate *graph.Node) int {
		title := search.Words(candidate.Title)
		return nearWordWeight*sharedWords(title, near) + sharedWords(title, own)
	}
}
