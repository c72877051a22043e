package link

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// A place is where a definition stands, as seen from a reference.
type place int

// The places where an ID is looked for, in order.
const (
	inNamedFile place = iota
	inOwnItem
	inOwnFile
	inOwnFolder
	inProject
	inFolderAbove
	elsewhere
	invisible
)

func (l *linker) placeOf(ref *facts.Ref, candidate *graph.Node) place {
	document := candidate.Document
	switch {
	case l.isInNamedFile(ref, candidate):
		return inNamedFile
	case l.isProjectWide(ref, candidate):
		return inProject
	case ref.From.Contains(candidate):
		return inOwnItem
	case candidate.Kind.IsWork() && l.graph.Shadowed(candidate):
		return invisible
	case document == l.document && !l.graph.Shadowed(candidate):
		return inOwnFile
	case l.keepsToItself(candidate):
		if l.declares(ref.From, document) {
			return inOwnFolder
		}
		return invisible
	case folderOf(document) == folderOf(l.document):
		return inOwnFolder
	case l.declares(ref.From, document), l.isInFolderAbove(ref, document):
		return inFolderAbove
	case l.mayReachElsewhere(ref):
		return elsewhere
	}
	return invisible
}

// isInNamedFile reports a part of the file whose path stands beside the ID: "spec.md (FR-002)". Work
// that another item's file merely restates is no part of it.
func (l *linker) isInNamedFile(ref *facts.Ref, candidate *graph.Node) bool {
	if candidate.Document != l.lastFile || !l.lastHint.Contains(ref.Span) || isFile(candidate) {
		return false
	}
	return !candidate.Global || !candidate.Document.Root().Kind.IsWork()
}

// isProjectWide reports a definition that the reference can mean from anywhere. A feature with
// numbers of its own sees only decisions, and IDs that it could not have made itself.
func (l *linker) isProjectWide(ref *facts.Ref, candidate *graph.Node) bool {
	if !candidate.Global {
		return false
	}
	if l.isUnscoped() || candidate.Kind == graph.KindDecision {
		return true
	}
	return ref.Form != facts.Numbered && name.IsDistinctive(candidate.Local)
}

// keepsToItself reports what a file with an ID numbers for its own use, such as its criteria or
// test cases. Only those who rest on the file can mean it. A specification's requirements are for all.
func (l *linker) keepsToItself(part *graph.Node) bool {
	root := part.Document.Root()
	if part == root || root.Local == "" || part.Kind.IsWork() {
		return false
	}
	return root.Kind.IsWork() || l.words.PrefixKind(name.Prefix(part.Local)) != graph.KindRequirement
}

// isInFolderAbove counts the root, which is above everything, only for a real ID in a project of one numbering.
func (l *linker) isInFolderAbove(ref *facts.Ref, document *graph.Document) bool {
	if theirs := folderOf(document); theirs != "" {
		return strings.HasPrefix(folderOf(l.document), theirs)
	}
	return ref.Form != facts.Numbered && l.isUnscoped()
}

// mayReachElsewhere reports a reference that is surely meant as one, and so may lead to any folder.
func (l *linker) mayReachElsewhere(ref *facts.Ref) bool {
	switch {
	case l.restartsNumbers:
		return false
	case ref.Form == facts.ID:
		return ref.Sense.Declares() || strings.Contains(ref.Target, "-")
	}
	return ref.Sense.Declares() && ref.IsLabelled() && !name.IsDigit(ref.Target[0])
}

// isUnscoped reports a document outside the layouts in which every feature starts its numbers again.
func (l *linker) isUnscoped() bool { return !l.restartsNumbers }

// mostDeclarations is how many of a file's first edges are searched for what it declares; those stand at its top.
const mostDeclarations = 32

// firstEdges returns the first edges that the document has so far. While reversing there are none,
// since the edges at hand are those of many documents.
func (l *linker) firstEdges() []graph.Edge {
	if l.reversing {
		return nil
	}
	return l.links.Edges[:min(len(l.links.Edges), mostDeclarations)]
}

// declares reports whether an edge found so far leads from the item to the document.
func (l *linker) declares(from *graph.Node, document *graph.Document) bool {
	return slices.ContainsFunc(l.firstEdges(), func(edge graph.Edge) bool {
		return edge.To.Document == document && edge.From.Contains(from) && edge.Relation.Upstream()
	})
}

// closest returns the best place that any candidate has, and those that have it.
func (l *linker) closest(ref *facts.Ref, candidates []*graph.Node) (best place, found []*graph.Node) {
	best, found = l.closestOf(ref, l.atHand(ref, candidates))
	if best > inOwnFolder && len(candidates) > fewCandidates {
		return l.closestOf(ref, candidates)
	}
	return best, found
}

func (l *linker) closestOf(ref *facts.Ref, candidates []*graph.Node) (best place, found []*graph.Node) {
	best = invisible
	for _, candidate := range candidates {
		switch at := l.placeOf(ref, candidate); {
		case at < best:
			best = at
			found = append(found[:0], candidate)
		case at == best && at != invisible:
			found = append(found, candidate)
		}
	}
	return best, found
}

// fewCandidates are quicker to look through than to narrow.
const fewCandidates = 8

// atHand narrows many candidates, which are ordered by path, to a few that include all that placeOf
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
	for _, edge := range l.firstEdges() {
		if edge.Relation.Upstream() && edge.From.Contains(ref.From) {
			prefixes = append(prefixes, edge.To.Document.Path)
		}
	}
	slices.Sort(prefixes)
	byPath := func(n *graph.Node, prefix string) int { return strings.Compare(n.Document.Path, prefix) }
	var near []*graph.Node
	for _, prefix := range slices.Compact(prefixes) {
		first, _ := slices.BinarySearchFunc(candidates, prefix, byPath)
		candidates = candidates[first:]
		for len(candidates) > 0 && strings.HasPrefix(candidates[0].Document.Path, prefix) {
			near = append(near, candidates[0])
			candidates = candidates[1:]
		}
	}
	return near
}
