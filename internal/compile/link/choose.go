package link

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// choose returns those of a key's definitions that a reference means.
func (l *linker) choose(ref *facts.Ref, key, written string) []*graph.Node {
	found := l.chooseAmong(ref, key, written, func(all []*graph.Node) []*graph.Node { return all })
	if len(found) == 1 && found[0].Document != l.document && !l.isInNamedFile(ref, found[0]) {
		if copied := l.copyInShard(found[0], key); copied != nil {
			return []*graph.Node{copied}
		}
	}
	return found
}

// chooseAmong is choose for the definitions that a filter keeps.
func (l *linker) chooseAmong(ref *facts.Ref, key, written string, filter func([]*graph.Node) []*graph.Node) []*graph.Node {
	if len(l.graph.Named(key)) == 0 {
		return nil
	}
	candidates := func() []*graph.Node { return filter(l.shortlist(ref, key)) }
	best, found := l.closest(ref, filter(l.nearby(ref, key)))
	if best > inOwnFolder && len(l.graph.Named(key)) > fewCandidates {
		best, found = l.closest(ref, candidates())
	}
	if best >= inOwnFolder {
		found = l.preferPrimary(found, candidates)
	}
	if best == elsewhere {
		// Every feature may have an FR-001; only a nearest one can be meant.
		found = l.nearest(graph.Preferred(found, written))
	}
	if l.document.Archived {
		found = l.nearest(found) // before graph.Preferred, which would put a live one first
	}
	found = graph.Preferred(l.resolveReusedID(ref, found), written)
	if len(found) < 2 {
		return found
	}
	found = lists.Prefer(found, func(n *graph.Node) bool { return isFile(n) && folderOf(n.Document) == folderOf(l.document) })
	if best > inOwnFolder && len(found) >= mostRivals {
		if found = l.nearest(found); len(found) >= mostRivals {
			return found // some title among so many would match by chance
		}
	}
	if !slices.ContainsFunc(found, func(n *graph.Node) bool { return !isFile(n) }) {
		found = withoutNotes(found)
		// Where each module numbers its own epics, the module's is meant, unless the reference gives another's title.
		near := search.Words(l.document.Slice(ref.Hint))
		found = keepBest(found, func(n *graph.Node) int { return search.Shared(search.Words(n.Title), near) })
		found = keepBest(found, func(n *graph.Node) int { return sharedFolders(folderOf(l.document), n.Document.Path) })
	}
	found = keepBest(found, l.titleMatch(ref))
	found = keepBest(found, func(n *graph.Node) int {
		return oneIf(n.Document == l.document) + oneIf(l.declares(ref.From, n.Document))
	})
	found = l.nearest(found)
	if areCopies(found) {
		return longestCopy(found)
	}
	return found
}

// withoutNotes drops, of the files that have one ID, those that are only about the item: what is not work where another is,
// and what has another's name with more after it, as 4_task_review.md has.
func withoutNotes(files []*graph.Node) []*graph.Node {
	files = lists.Prefer(files, func(n *graph.Node) bool { return n.Kind.IsWork() })
	return lists.Prefer(files, func(n *graph.Node) bool {
		return !slices.ContainsFunc(files, func(item *graph.Node) bool { return isNamedAfter(n, item) })
	})
}

// isNamedAfter reports whether a file without an ID field has the name of another in its folder, and then more words.
func isNamedAfter(file, other *graph.Node) bool {
	rest, has := strings.CutPrefix(file.Document.Path, strings.TrimSuffix(other.Document.Path, path.Ext(other.Document.Path)))
	if !has || strings.IndexAny(rest, "-_") != 0 || strings.Contains(rest, "/") {
		return false
	}
	_, isStated := file.Field("id")
	isBareID := name.ID(name.Stem(other.Document.Path)) == name.ID(other.Local) // BE-01.md says nothing of BE-01-login.md
	return !isStated && !isBareID
}

// copyInShard returns a definition's copy where its chapter has become a file of its own, or nil. That is the one that
// people go on to edit.
func (l *linker) copyInShard(node *graph.Node, key string) *graph.Node {
	all := l.graph.Named(key)
	if len(all) < 2 || len(all) > mostRivals || isFile(node) {
		return nil
	}
	chapters := l.splitChapters.Get(node.Document, func() []*graph.Node { return vocab.SplitChapters(l.graph, node.Document) })
	chapter := slices.IndexFunc(chapters, func(chapter *graph.Node) bool { return chapter.Contains(node) })
	if chapter < 0 {
		return nil
	}
	folder := strings.TrimSuffix(node.Document.Path, path.Ext(node.Document.Path)) + "/"
	for _, other := range all {
		if strings.HasPrefix(other.Document.Path, folder) && other.Document.Root().Title == chapters[chapter].Title {
			return other
		}
	}
	return nil
}

// preferPrimary narrows found to its primary definitions. If it has none, and holds only rows or list items, a primary
// definition in another folder wins.
func (l *linker) preferPrimary(found []*graph.Node, all func() []*graph.Node) []*graph.Node {
	if len(found) == 0 || slices.ContainsFunc(found, isPrimary) {
		return lists.Prefer(found, isPrimary)
	}
	if l.restartsNumbers || found[0].Rank < facts.RankItem {
		return found
	}
	own := folderOf(l.document)
	others := slices.DeleteFunc(slices.Clone(all()), func(n *graph.Node) bool {
		return n.Kind != found[0].Kind && !isFile(n) || !isPrimary(n) || isInOtherFeature(own, n.Document) || n.Document.Archived
	})
	if len(others) > 0 {
		return l.nearest(others)
	}
	return found
}

// isPrimary reports whether a definition is work, a whole file, or in a requirements document, rather than a repeat of the
// ID in a review or a traceability table.
func isPrimary(node *graph.Node) bool {
	return node.Kind.IsWork() || isFile(node) || vocab.ReadFileName(node.Document.Path).Requires
}

// areCopies reports whether the nodes define one thing several times: they are in one file, or have the same title. Two
// tasks in one file are different tasks.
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

// resolveReusedID handles an ID that both a file and a section of the citing item's epic have, under different titles. The
// section wins, unless the words near the reference match the file's title better.
func (l *linker) resolveReusedID(ref *facts.Ref, found []*graph.Node) []*graph.Node {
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
		if search.Shared(search.Words(section.Title), near) >= search.Shared(search.Words(file.Title), near) {
			return []*graph.Node{section}
		}
	}
	return found
}

// nearWordWeight is how many words of the citing item's title count as much as one at the reference.
const nearWordWeight = 3

// titleMatch counts the words of a candidate's title near the reference, or failing
// that in the citing item's own title and path.
func (l *linker) titleMatch(ref *facts.Ref) func(candidate *graph.Node) int {
	near := search.Words(l.document.Slice(ref.Hint))
	own := search.Words(ref.From.Title + " " + l.document.Root().Title + " " + l.document.Path)
	return func(candidate *graph.Node) int {
		title := search.Words(candidate.Title)
		if ref.Sense == vocab.DependsOn && candidate.Kind == graph.KindTask {
			return nearWordWeight * search.Shared(title, near) // more would be a guess at what must be done first
		}
		return nearWordWeight*search.Shared(title, near) + search.Shared(title, own)
	}
}
