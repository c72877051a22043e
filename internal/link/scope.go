package link

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
)

// The places where an ID is looked for, in order.
const (
	inNamedFile = iota
	inOwnItem
	inOwnFile
	inOwnFolder
	inProject
	inFolderAbove
	elsewhere
	invisible
)

func (l *linker) place(ref *facts.Ref, candidate *graph.Node) int {
	document := candidate.Document
	switch {
	case document == l.lastFile && l.lastHint.Contains(ref.Span) && candidate.Parent != nil && (!candidate.Global || !document.Root().Kind.IsWork()):
		return inNamedFile
	case candidate.Global && (l.isUnscoped() || ref.Form != facts.Numbered && name.IsDistinctive(candidate.Local) || candidate.Kind == graph.KindDecision):
		return inProject
	case ref.From.Contains(candidate):
		return inOwnItem
	case candidate.Kind.IsWork() && l.graph.Shadowed(candidate):
		return invisible
	case document == l.document && !l.graph.Shadowed(candidate):
		return inOwnFile
	case candidate.Parent != nil && l.keepsToItself(candidate):
		if l.declares(ref.From, document) {
			return inOwnFolder
		}
		return invisible
	}
	own, theirs := folderOf(l.document), folderOf(document)
	switch {
	case own == theirs:
		return inOwnFolder
	case l.declares(ref.From, document):
		return inFolderAbove
	case strings.HasPrefix(own, theirs) && (theirs != "" || ref.Form != facts.Numbered && l.isUnscoped()):
		return inFolderAbove
	case ref.Form == facts.ID && l.isUnscoped() && (ref.Sense.Declares() || strings.Contains(ref.Target, "-")):
		return elsewhere
	case ref.Form != facts.ID && ref.Sense.Declares() && ref.Binding >= facts.Labelled && !name.IsDigit(ref.Target[0]) && l.isUnscoped():
		return elsewhere
	}
	return invisible
}

// keepsToItself reports what a file with an ID numbers for its own use, such as its criteria or
// test cases. Only those who rest on the file can mean it. A specification's requirements are for all.
func (l *linker) keepsToItself(part *graph.Node) bool {
	root := part.Document.Root()
	shared := part.Kind.IsWork() || !root.Kind.IsWork() && l.words.PrefixKind(name.Prefix(part.Local)) == graph.KindRequirement
	return root.Local != "" && !shared
}

// isUnscoped reports a document outside the layouts in which every feature starts its numbers again.
func (l *linker) isUnscoped() bool {
	layout := l.document.Layout
	return layout != "spec-kit" && layout != "kiro" && layout != "openspec"
}

// mostDeclarations is how many of a file's first edges are searched for what it declares; those stand at its top.
const mostDeclarations = 32

// declares reports whether an edge found so far leads from the item to the document.
func (l *linker) declares(from *graph.Node, document *graph.Document) bool {
	return !l.reversing && slices.ContainsFunc(l.links.Edges[:min(len(l.links.Edges), mostDeclarations)], func(edge graph.Edge) bool {
		return edge.To.Document == document && edge.From.Contains(from) && edge.Relation.Upstream()
	})
}

func folderOf(document *graph.Document) string {
	return document.Path[:strings.LastIndexByte(document.Path, '/')+1]
}

// closest returns the best place that any candidate has, and those that have it.
func (l *linker) closest(ref *facts.Ref, candidates []*graph.Node) (best int, found []*graph.Node) {
	best = invisible
	for _, candidate := range candidates {
		if place := l.place(ref, candidate); place < best {
			best, found = place, append(found[:0], candidate)
		} else if place == best && place != invisible {
			found = append(found, candidate)
		}
	}
	return best, found
}

// atHand narrows many candidates, which are ordered by path, to a few that include all that place
// puts in the item's own folder or nearer. Every feature has a task 1, so looking at each of those
// for each reference would take quadratic time.
func (l *linker) atHand(ref *facts.Ref, candidates []*graph.Node) []*graph.Node {
	if len(candidates) <= fewCandidates {
		return candidates
	}
	prefixes := []string{folderOf(l.document)}
	if l.lastFile != nil {
		prefixes = append(prefixes, l.lastFile.Path)
	}
	for _, edge := range l.links.Edges[:min(len(l.links.Edges), mostDeclarations)] {
		if !l.reversing && edge.Relation.Upstream() && edge.From.Contains(ref.From) {
			prefixes = append(prefixes, edge.To.Document.Path)
		}
	}
	slices.Sort(prefixes)
	var near []*graph.Node
	for _, prefix := range slices.Compact(prefixes) {
		first, _ := slices.BinarySearchFunc(candidates, prefix, func(n *graph.Node, prefix string) int { return strings.Compare(n.Document.Path, prefix) })
		for candidates = candidates[first:]; len(candidates) > 0 && strings.HasPrefix(candidates[0].Document.Path, prefix); candidates = candidates[1:] {
			near = append(near, candidates[0])
		}
	}
	return near
}
