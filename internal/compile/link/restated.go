package link

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// This file finds the other definitions of an ID that a file defines itself.

// resolveRestated finds the better definition of an ID that leads a list item or row.
func (l *linker) resolveRestated(ref *facts.Ref) []*graph.Node {
	asID := *ref
	asID.Form = facts.ID
	found := l.chooseAmong(&asID, name.ID(ref.Target), ref.Target, func(all []*graph.Node) []*graph.Node {
		return lists.Filter(all, func(other *graph.Node) bool { return other.Document != l.document && mayBeRestated(ref, other) })
	})
	if len(found) != 1 {
		return nil
	}
	isBetter := found[0].Rank < facts.RankItem
	isInPeer := isPeer(l.document.Root(), found[0].Document.Root()) // a peer's definition is no better than this one
	if isBetter || ref.Brief && !found[0].Kind.IsWork() && !isInPeer {
		return found
	}
	return nil
}

// mayBeRestated reports whether a reference may repeat the original's ID: a project-wide one, or a specification's that a
// brief lists.
func mayBeRestated(ref *facts.Ref, original *graph.Node) bool {
	if original.Kind == graph.KindCriterion {
		return false
	}
	return original.Global || ref.Brief && !original.Document.Root().Kind.IsWork()
}

// resolveSameID finds the section of an epic or plan that describes an item which also has a file.
func (l *linker) resolveSameID(ref *facts.Ref) []*graph.Node {
	item := ref.From
	var matches []*graph.Node
	for _, key := range item.Keys {
		others := l.graph.Named(key)
		if !item.Global {
			others = l.nearby(ref, key)
		}
		for _, other := range others {
			if !slices.Contains(matches, other) && l.describesItem(item, other) {
				matches = append(matches, other)
			}
		}
	}
	matches = lists.Prefer(matches, func(n *graph.Node) bool { return l.declares(item, n.Document) })
	return longestCopy(keepBest(matches, func(n *graph.Node) int { return -n.Rank }))
}

// describesItem reports whether another node with the item's ID describes it. The titles must agree, since numbers get
// reused.
func (l *linker) describesItem(item, other *graph.Node) bool {
	if isFile(other) || other.Document == l.document || !other.Kind.IsWork() {
		return false
	}
	if other.Document.Archived && !l.document.Archived {
		return false
	}
	inScope := item.Global && other.Global || folderOf(other.Document) == folderOf(l.document) || l.declares(item, other.Document)
	isSame := layout.IsNamedByNumber(item.Document) || titlesAgree(item, other)
	return inScope && hasExtraDetail(other, item) && isSame && l.mayDescribe(other.Document, item)
}

// hasExtraDetail reports whether other is a section, or a row with dependencies that the item lacks. Any other row only
// repeats the file.
func hasExtraDetail(other, item *graph.Node) bool {
	_, otherHasDeps := other.Field("depends_on")
	_, itemHasDeps := item.Field("depends_on")
	return other.Rank == facts.RankHeading || otherHasDeps && !itemHasDeps
}

// mayDescribe reports whether a document may describe an item. Another item's file may only if it is the item's parent.
func (l *linker) mayDescribe(document *graph.Document, item *graph.Node) bool {
	root := document.Root()
	if root.Local == "" || l.declares(item, document) {
		return true
	}
	return root.Kind.IsWork() && root.Kind.Above(item.Kind) && !l.namesItsParent(item)
}
