package link

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// This file finds the other definitions of an ID that a file defines itself.

// resolveRestated finds the better definition of an ID that leads a list item or row.
func (l *linker) resolveRestated(ref *facts.Ref) []*graph.Node {
	var others []*graph.Node
	for _, other := range l.graph.Named(name.ID(ref.Target)) {
		if other.Document != l.document && mayBeRestated(ref, other) {
			others = append(others, other)
		}
	}
	asID := *ref
	asID.Form = facts.ID
	found := l.choose(&asID, others, ref.Target)
	if len(found) != 1 {
		return nil
	}
	isBetter := found[0].Rank < facts.RankItem
	isInPeer := isPeer(l.document.Root(), found[0].Document.Root()) // which has as much right to the ID, and no more
	if isBetter || ref.Brief && !found[0].Kind.IsWork() && !isInPeer {
		return found
	}
	return nil
}

// mayBeRestated reports an ID of the whole project, or one of a specification that a brief repeats.
func mayBeRestated(ref *facts.Ref, original *graph.Node) bool {
	if original.Kind == graph.KindCriterion {
		return false
	}
	return original.Global || ref.Brief && !original.Document.Root().Kind.IsWork()
}

// resolveTwin finds the section that an epic or plan gives to an item that also has a file.
func (l *linker) resolveTwin(ref *facts.Ref) []*graph.Node {
	item := ref.From
	var twins []*graph.Node
	for _, key := range item.Keys {
		others := l.graph.Named(key)
		if !item.Global {
			others = l.atHand(ref, others)
		}
		for _, other := range others {
			if !slices.Contains(twins, other) && l.isTwin(item, other) {
				twins = append(twins, other)
			}
		}
	}
	twins = prefer(twins, func(n *graph.Node) bool { return l.declares(item, n.Document) })
	return fullest(keepBest(twins, func(n *graph.Node) int { return -n.Rank }))
}

// isTwin reports whether a node with the item's ID describes it. The titles must agree, since numbers get reused.
func (l *linker) isTwin(item, other *graph.Node) bool {
	if isFile(other) || other.Document == l.document || !other.Kind.IsWork() {
		return false
	}
	if other.Document.Archived && !l.document.Archived {
		return false
	}
	inScope := item.Global && other.Global || folderOf(other.Document) == folderOf(l.document) || l.declares(item, other.Document)
	return inScope && saysMore(other, item) && titlesAgree(item, other) && l.mayDescribe(other.Document, item)
}

// saysMore reports a section, or a row that alone gives the dependencies. Any other row only repeats the file.
func saysMore(twin, item *graph.Node) bool {
	_, twinOrders := twin.Field("depends_on")
	_, itemOrders := item.Field("depends_on")
	return twin.Rank == facts.RankHeading || twinOrders && !itemOrders
}

// mayDescribe reports whether a file can speak for an item: not if it is another item's own.
func (l *linker) mayDescribe(document *graph.Document, item *graph.Node) bool {
	root := document.Root()
	if root.Local == "" || l.declares(item, document) {
		return true
	}
	return root.Kind.IsWork() && root.Kind.Above(item.Kind) && !l.namesItsParent(item)
}
