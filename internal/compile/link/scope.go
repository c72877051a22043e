package link

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// A distance is how far a definition is from a reference.
type distance int

// The distances, nearest first.
const (
	inNamedFile distance = iota
	inOwnItem
	inOwnFile
	inOwnFolder
	inDeclaredFile
	inProject
	inFolderAbove
	elsewhere
	invisible
)

func (l *linker) distanceTo(ref *facts.Ref, candidate *graph.Node) distance {
	document := candidate.Document
	switch {
	case l.isInNamedFile(ref, candidate):
		return inNamedFile
	case l.isInOtherScope(candidate):
		if name.Prefix(candidate.Local) == name.Prefix(l.document.Root().Local) {
			return invisible
		}
		return elsewhere
	case l.isProjectWide(ref, candidate):
		return inProject
	case ref.From.Contains(candidate):
		return inOwnItem
	case candidate.Kind.IsWork() && l.graph.Shadowed(candidate):
		return invisible
	case document == l.document && !l.graph.Shadowed(candidate):
		return inOwnFile
	case l.isFileScoped(candidate):
		if l.declares(ref.From, document) {
			return inOwnFolder
		}
		return invisible
	case folderOf(document) == folderOf(l.document):
		return inOwnFolder
	case isFile(candidate) && document.Scope != "" && document.Scope == l.document.Scope:
		return inProject
	case l.declares(ref.From, document) && candidate.Kind.IsWork() && strings.EqualFold(candidate.Local, ref.Target):
		return inDeclaredFile // the US1 of a list's own specification, not the project's US-001
	case l.declares(ref.From, document), l.isInFolderAbove(ref, document), l.isInFolderBelow(ref, document):
		return inFolderAbove
	case l.mayReachElsewhere(ref):
		return elsewhere
	}
	return invisible
}

// isInNamedFile reports whether a candidate is part of the file whose path is beside the ID: "spec.md (FR-002)". Work that
// another item's file only repeats does not count.
func (l *linker) isInNamedFile(ref *facts.Ref, candidate *graph.Node) bool {
	if candidate.Document != l.lastFile || !l.lastHint.Contains(ref.Span) || isFile(candidate) {
		return false
	}
	return !candidate.Global || !candidate.Document.Root().Kind.IsWork()
}

// isInOtherScope reports whether a candidate is a file that another instance of this file's tool numbered,
// such as a task in another package's backlog.
func (l *linker) isInOtherScope(candidate *graph.Node) bool {
	return candidate.Global && areInSeparateScopes(l.document.Root(), candidate)
}

// isProjectWide reports whether a reference can mean the candidate from anywhere. A feature with its own numbering sees only
// decisions, and distinctive IDs.
func (l *linker) isProjectWide(ref *facts.Ref, candidate *graph.Node) bool {
	if !candidate.Global {
		return false
	}
	if !l.restartsNumbers || candidate.Kind == graph.KindDecision {
		return true
	}
	return ref.Form != facts.Numbered && name.IsDistinctive(candidate.Local)
}

// isFileScoped reports whether a node is numbered for its own file's use, as criteria and test cases are. Only items that
// depend on the file can refer to it. A specification's requirements are not.
func (l *linker) isFileScoped(part *graph.Node) bool {
	root := part.Document.Root()
	if part == root || root.Local == "" || part.Kind.IsWork() {
		return false
	}
	if part.Kind == graph.KindDecision && root.Kind == graph.KindDecision && name.IsDistinctive(part.Local) {
		return false // a log of decisions, which only looks like one: 02-adrs.md
	}
	return root.Kind.IsWork() || l.words.PrefixKind(name.Prefix(part.Local)) != graph.KindRequirement
}

// isInFolderAbove reports whether a document is in an ancestor of this one's folder. The root counts only for a full ID, and
// only where numbers do not restart.
func (l *linker) isInFolderAbove(ref *facts.Ref, document *graph.Document) bool {
	if theirs := folderOf(document); theirs != "" {
		return strings.HasPrefix(folderOf(l.document), theirs)
	}
	return ref.Form != facts.Numbered && !l.restartsNumbers
}

// isInFolderBelow reports whether a document is in a subfolder of this one's feature, as its specs and contracts are.
func (l *linker) isInFolderBelow(ref *facts.Ref, document *graph.Document) bool {
	own := folderOf(l.document)
	return ref.Form == facts.ID && ref.Brief && own != "" && strings.HasPrefix(document.Path, own)
}

// mayReachElsewhere reports whether a reference is so surely one that it may lead to any folder.
func (l *linker) mayReachElsewhere(ref *facts.Ref) bool {
	switch {
	case l.restartsNumbers:
		return false
	case ref.Form == facts.ID:
		isRequirement := ref.Brief && l.words.PrefixKind(name.Prefix(ref.Target)) == graph.KindRequirement // FR23
		return ref.Sense.Declares() || isRequirement || strings.Contains(ref.Target, "-")
	}
	return ref.Sense.Declares() && ref.IsLabelled() && !name.IsDigit(ref.Target[0])
}

// maxDeclarations is how many of a file's first edges are searched for what it declares; declarations come first.
const maxDeclarations = 32

// firstEdges returns the first edges that the document has so far. While reversing there are none,
// since the edges at hand are those of many documents.
func (l *linker) firstEdges() []graph.Edge {
	if l.reversing {
		return nil
	}
	return l.links.Edges[:min(len(l.links.Edges), maxDeclarations)]
}

// declares reports whether an edge found so far leads from the item to the document.
func (l *linker) declares(from *graph.Node, document *graph.Document) bool {
	return slices.ContainsFunc(l.firstEdges(), func(edge graph.Edge) bool {
		return edge.To.Document == document && edge.From.Contains(from) && edge.Relation.Upstream()
	})
}

// closest returns the least distance of any candidate, and the candidates at it.
func (l *linker) closest(ref *facts.Ref, candidates []*graph.Node) (best distance, found []*graph.Node) {
	best = invisible
	for _, candidate := range candidates {
		switch at := l.distanceTo(ref, candidate); {
		case at < best:
			best = at
			found = append(found[:0], candidate)
		case at == best && at != invisible:
			found = append(found, candidate)
		}
	}
	return best, found
}
