package link

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// search looks for a file that is not where a browser would look. How says what was wrong with the path, unless that was
// only its starting folder.
func (l *linker) search(ref *facts.Ref, p filePath) (found []*graph.Node, how string) {
	if ref.Form == facts.Link && l.listing.LeavesOut(p.literal) {
		return nil, ""
	}
	sameName := l.graph.DocumentsEnding(path.Base(p.written))
	if len(sameName) > 0 {
		if document, how := l.fromFoldersAbove(ref, p); document != nil {
			return []*graph.Node{document.Root()}, how
		}
	}
	tail := path.Clean("/" + p.written)[1:]
	found = l.endingIn(ref, tail)
	isInPassing := ref.Form == facts.Path && ref.Sense == vocab.None
	if len(found) > 0 || isInPassing {
		return found, ""
	}
	if isDeclared(ref) && (l.listing.LeavesOut(p.literal) || l.listing.LeavesOut(path.Clean(p.written))) {
		return nil, "" // the file may exist there unread, so do not guess another
	}
	if document := l.moved(tail, sameName); document != nil {
		return []*graph.Node{document.Root()}, "the file has moved"
	}
	return l.renamed(ref), "the file was renamed"
}

// fromFoldersAbove tries a path from the file's folder and from each above it, in any letter case.
func (l *linker) fromFoldersAbove(ref *facts.Ref, p filePath) (document *graph.Document, how string) {
	backslashed := strings.Contains(ref.Target, `\`)
	wanted := p.literal
	for folder := path.Dir(l.document.Path); ; folder = path.Dir(folder) {
		if document = l.graph.Document(wanted); document != nil && !backslashed {
			return document, ""
		}
		if document = l.inAnyCase(wanted); document != nil {
			if backslashed || name.Composed(document.Path) != name.Composed(wanted) {
				how = "its letter case or slashes differ"
			}
			return document, how
		}
		if folder == "." {
			return nil, ""
		}
		wanted = l.listing.Follow(path.Join(path.Dir(folder), p.written))
	}
}

func (l *linker) inAnyCase(wanted string) *graph.Document {
	for _, document := range l.graph.DocumentsEnding(wanted) {
		if strings.Count(document.Path, "/") == strings.Count(wanted, "/") {
			return document
		}
	}
	return nil
}

// endingIn finds the files whose paths end in tail. Of several it keeps the nearest, except for a bare name such as
// design.md in a sentence.
func (l *linker) endingIn(ref *facts.Ref, tail string) []*graph.Node {
	found := roots(l.graph.DocumentsEnding(tail))
	meansOne := ref.Form != facts.Path || ref.Sense.Declares() || ref.Sense == vocab.Inputs || strings.Contains(tail, "/")
	if len(found) > 1 && meansOne {
		return l.nearest(graph.Preferred(found, ""))
	}
	return found
}

// moved returns the one file that has a dead path's base name, or its name and folder; or nil.
func (l *linker) moved(written string, sameName []*graph.Document) *graph.Document {
	if len(sameName) > 1 {
		sameName = slices.DeleteFunc(slices.Clone(sameName), func(d *graph.Document) bool { return !isInLikeFolder(written, d) })
	}
	if len(sameName) != 1 || sameName[0] == l.document {
		return nil
	}
	if isCommonName(written) && !isInLikeFolder(written, sameName[0]) {
		return nil
	}
	return sameName[0]
}

func isInLikeFolder(written string, document *graph.Document) bool {
	return strings.HasSuffix(path.Dir(document.Path), path.Base(path.Dir(written)))
}

// isCommonName reports whether a name is one such as README.md, which means nothing without its folder.
func isCommonName(written string) bool {
	stem := strings.TrimSuffix(name.Path(path.Base(written)), path.Ext(written))
	return slices.Contains([]string{"readme", "index", "spec", "plan", "design", "tasks"}, stem)
}

// renamed finds the file that now has the ID which a dead path, or its link's text, starts with.
func (l *linker) renamed(ref *facts.Ref) []*graph.Node {
	if ref.Fallback == "" {
		return nil
	}
	byID := *ref
	byID.Form, byID.Target, byID.Fallback = facts.ID, ref.Fallback, ""
	found := l.lookup(&byID)
	if len(found) != 1 || !isFile(found[0]) || found[0].Document == l.document || l.namesAnother(ref, found[0]) {
		return nil
	}
	return found
}

// namesAnother reports whether a link's file name and text both differ from those of the file that now has its ID, which was
// then reused.
func (l *linker) namesAnother(ref *facts.Ref, file *graph.Node) bool {
	if ref.Form != facts.Link || !ref.Hint.Contains(ref.Span) || isSameName(path.Base(ref.Target), path.Base(file.Document.Path)) {
		return false
	}
	before := l.document.Text[ref.Hint.Start:ref.Span.Start]
	linkText := before[strings.LastIndexByte(before, '[')+1:]
	title := search.Words(strings.TrimPrefix(linkText, ref.Fallback))
	return len(title) > 1 && search.Shared(title, search.Words(file.Title)) == 0
}
