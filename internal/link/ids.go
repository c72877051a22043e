package link

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
)

func (l *linker) resolveID(ref *facts.Ref) []target {
	found := l.lookup(ref)
	if len(found) == 0 {
		if found = l.underOldPrefix(ref); len(found) == 1 {
			l.stale(ref, found[0].Local, "its prefix has changed")
		}
	}
	switch len(found) {
	case 0:
		l.unknownID(ref)
		return nil
	case 1:
		if found[0].Parent == nil {
			l.lastFile, l.lastHint = found[0].Document, graph.Span{Start: ref.Span.End, End: min(ref.Hint.End, ref.Span.End+len(" (AC-1, AC-2, AC-3)"))}
		}
		return l.within(ref, found[0])
	}
	l.ambiguous(ref, found)
	return nil
}

func (l *linker) lookup(ref *facts.Ref) []*graph.Node {
	spellings := []string{ref.Target}
	if ref.Fallback != "" {
		spellings = append(spellings, ref.Fallback)
	}
	if ref.Form == facts.Value && name.IsDigit(ref.Target[0]) {
		// A bare number is of the kind that its label names, or else of the item's own.
		prefix := l.words.Numbered(ref.Label)
		if prefix == "" && ref.From.Kind.IsWork() && ref.Sense != vocab.Implements && ref.Sense != vocab.Validates {
			spellings = append(spellings, name.Prefix(ref.From.Local)+"-"+ref.Target, "TASK-"+ref.Target)
		} else if prefix == "" {
			prefix = "REQ"
		}
		if prefix != "" {
			spellings = []string{prefix + "-" + ref.Target}
		}
	}
	for _, spelling := range spellings {
		for _, key := range l.words.Keys(spelling) {
			if found := l.choose(ref, l.graph.Named(key), spelling); len(found) > 0 {
				return found
			}
		}
	}
	if ref.Form == facts.Value {
		return l.nearest(roots(l.graph.DocumentsEnding(ref.Target + ".md")))
	}
	if name.Prefix(ref.Target) == "AC" {
		return l.unnamedCriterion(ref)
	}
	return nil
}

// unnamedCriterion finds a criterion by its position: in the item named just before it, in the
// citing item, or in the story that this is part of.
func (l *linker) unnamedCriterion(ref *facts.Ref) []*graph.Node {
	if l.lastFile != nil && l.lastHint.Contains(ref.Span) {
		return l.lastFile.Root().Find(ref.Target)
	}
	found := ref.From.Find(ref.Target)
	for _, edge := range l.links.Edges[:min(len(l.links.Edges), mostDeclarations)] {
		if len(found) == 0 && !l.reversing && edge.Relation == graph.PartOf && edge.From.Contains(ref.From) {
			found = edge.To.Find(ref.Target)
		}
	}
	return found[:min(len(found), 1)]
}

func roots(documents []*graph.Document) []*graph.Node {
	nodes := make([]*graph.Node, len(documents))
	for i, document := range documents {
		nodes[i] = document.Root()
	}
	return nodes
}

// fewCandidates are quicker to look through than to narrow.
const fewCandidates = 8

// underOldPrefix finds BACK-12 for a declared task-12, where nothing has the prefix any more.
func (l *linker) underOldPrefix(ref *facts.Ref) []*graph.Node {
	prefix := name.Prefix(ref.Target)
	if prefix != "TASK" || !ref.From.Global || ref.From.Kind != graph.KindTask || name.Prefix(ref.From.Local) == prefix ||
		!strings.Contains(l.document.Slice(ref.Span), "-") {
		return nil
	}
	// The item's own prefix is the likeliest, but a draft has one of its own.
	for _, current := range []string{name.Prefix(ref.From.Local), l.taskPrefix()} {
		spelling := current + ref.Target[len(prefix):]
		if found := l.choose(ref, l.graph.Named(name.ID(spelling)), spelling); len(found) > 0 && current != "DRAFT" {
			return found
		}
	}
	return nil
}

// taskPrefix returns the prefix that most of the project's task files have.
func (l *linker) taskPrefix() string {
	l.taskPrefixOnce.Do(func() {
		counts := map[string]int{}
		for _, document := range l.graph.Documents() {
			if root := document.Root(); root.Kind == graph.KindTask && root.Global {
				prefix := name.Prefix(root.Local)
				if counts[prefix]++; counts[prefix] > counts[l.commonestTaskPrefix] {
					l.commonestTaskPrefix = prefix
				}
			}
		}
	})
	return l.commonestTaskPrefix
}

// resolveRestated finds the better definition of an ID that leads a list item or row.
func (l *linker) resolveRestated(ref *facts.Ref) []*graph.Node {
	better := slices.DeleteFunc(slices.Clone(l.graph.Named(name.ID(ref.Target))), func(n *graph.Node) bool {
		return n.Document == l.document || n.Kind == graph.KindCriterion || !n.Global && (!ref.Brief || n.Document.Root().Kind.IsWork())
	})
	asID := *ref
	asID.Form = facts.ID
	if found := l.choose(&asID, better, ref.Target); len(found) == 1 && (found[0].Rank < facts.RankItem || ref.Brief && !found[0].Kind.IsWork()) {
		return found
	}
	return nil
}

// resolveTwin finds the section that an epic or plan gives to an item that also has a file. The
// titles must agree, since numbers get reused.
func (l *linker) resolveTwin(ref *facts.Ref) []*graph.Node {
	item := ref.From
	var twins []*graph.Node
	for _, key := range item.Keys {
		others := l.graph.Named(key)
		if !item.Global {
			others = l.atHand(ref, others)
		}
		for _, other := range others {
			if other.Parent == nil || other.Document == l.document || !other.Kind.IsWork() || slices.Contains(twins, other) {
				continue
			}
			if inScope := item.Global && other.Global || folderOf(other.Document) == folderOf(l.document) || l.declares(item, other.Document); !inScope {
				continue
			}
			// A row says nothing that the file does not, unless it alone gives the dependencies.
			_, ordered := other.Field("depends_on")
			if _, own := item.Field("depends_on"); own {
				ordered = false
			}
			if titlesAgree(item, other) && (other.Rank == facts.RankHeading || ordered) && (!other.Document.Archived || l.document.Archived) && l.mayDescribe(other.Document, item) {
				twins = append(twins, other)
			}
		}
	}
	twins = keepBest(twins, func(n *graph.Node) int { return asScore(l.declares(item, n.Document)) })
	return fullest(keepBest(twins, func(n *graph.Node) int { return -n.Rank }))
}

// mayDescribe reports whether a file can speak for an item: not if it is another item's own.
func (l *linker) mayDescribe(document *graph.Document, item *graph.Node) bool {
	root := document.Root()
	return root.Local == "" || l.declares(item, document) || root.Kind.IsWork() && root.Kind.Above(item.Kind) && !l.namesItsParent(item)
}
