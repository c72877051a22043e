package link

import (
	"net/url"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/search"
	"github.com/docugraph/docugraph/internal/vocab"
)

func unescaped(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

func (l *linker) resolvePath(ref *facts.Ref) []target {
	written := ref.Target
	if ref.Form == facts.Link {
		written, _, _ = strings.Cut(written, "?")
		written = unescaped(written)
	}
	document := l.document
	if written != "" {
		if document = l.findFile(ref, written); document == nil {
			return nil
		}
	}
	l.lastFile, l.lastHint = document, ref.Hint
	return l.within(ref, document.Root())
}

// findFile resolves a path as a reader's browser would, and failing that by tolerance.
func (l *linker) findFile(ref *facts.Ref, written string) *graph.Document {
	slashed := strings.ReplaceAll(written, `\`, "/")
	literal := path.Join(path.Dir(l.document.Path), slashed)
	if strings.HasPrefix(slashed, "/") {
		literal = path.Clean(slashed)[1:]
	}
	literal = l.listing.Follow(literal)
	if document := l.graph.Document(literal); document != nil && slashed == written {
		return document
	}
	if !facts.IsReadable(slashed) {
		if ref.Form != facts.Wiki {
			return l.findPage(literal)
		}
		if extension := path.Ext(slashed); len(extension) > 1 && len(extension) <= len(".jpeg") && !name.HasDigit(extension) && len(l.graph.DocumentsEnding(slashed+".md")) == 0 {
			return nil // an embedded image or other attachment
		}
		slashed, literal = slashed+".md", literal+".md"
	}
	found, how := l.search(ref, slashed, literal)
	switch {
	case len(found) == 1:
		document := found[0].Document
		if name.Composed(document.Path) == name.Composed(literal) && slashed == written {
			return document
		}
		if ref.Form == facts.Link || how != "" && ref.Form != facts.Wiki {
			l.movedFile(ref, document, how)
		}
		return document
	case len(found) == 0 && isDeclared(ref) && l.isOutOfSight(ref, slashed, literal):
		l.unreadFile(ref, slashed, literal)
	case !facts.IsMarkdown(slashed):
	case len(found) > 1 && ref.Form != facts.Link:
		l.ambiguous(ref, found)
	case !l.isOutOfSight(ref, slashed, literal):
		l.missingFile(ref, slashed)
	}
	return nil
}

// findPage resolves a link to a folder, or to a page of a site without its extension.
func (l *linker) findPage(literal string) *graph.Document {
	for _, ending := range []string{".md", ".mdx", "/README.md", "/index.md"} {
		if document := l.graph.Document(literal + ending); document != nil {
			return document
		}
	}
	return nil
}

// isOutOfSight reports a path that may well exist, in a place that is not read.
func (l *linker) isOutOfSight(ref *facts.Ref, written, literal string) bool {
	return strings.HasPrefix(literal, "../") || l.listing.LeavesOut(literal) || ref.Form != facts.Link && l.listing.LeavesOut(path.Clean(written))
}

// search looks for a file that is not where a browser would look. It says what was wrong with the
// path, where that is more than its starting point.
func (l *linker) search(ref *facts.Ref, written, literal string) (found []*graph.Node, how string) {
	const spelling = "its letter case or slashes differ"
	if ref.Form == facts.Link && l.listing.LeavesOut(literal) {
		return nil, ""
	}
	namesakes := l.graph.DocumentsEnding(path.Base(written))
	// The path may start from the file's folder, or from any above it.
	for folder, wanted := path.Dir(l.document.Path), literal; len(namesakes) > 0; folder = path.Dir(folder) {
		if document := l.graph.Document(wanted); document != nil && !strings.Contains(ref.Target, `\`) {
			return []*graph.Node{document.Root()}, ""
		}
		for _, document := range l.graph.DocumentsEnding(wanted) {
			if strings.Count(document.Path, "/") == strings.Count(wanted, "/") {
				if how = spelling; name.Composed(document.Path) == name.Composed(wanted) && !strings.Contains(ref.Target, `\`) {
					how = ""
				}
				return []*graph.Node{document.Root()}, how
			}
		}
		if folder == "." {
			break
		}
		wanted = l.listing.Follow(path.Join(path.Dir(folder), written))
	}
	tail := path.Clean("/" + written)[1:]
	firm := ref.Form != facts.Path || ref.Sense.Declares()
	if found = roots(l.graph.DocumentsEnding(tail)); len(found) > 1 && (firm || ref.Sense == vocab.Inputs || strings.Contains(tail, "/")) {
		found = l.nearest(graph.Preferred(found, ""))
	}
	if len(found) > 0 || !firm && ref.Sense == vocab.None {
		return found, ""
	}
	if isDeclared(ref) && (l.listing.LeavesOut(literal) || l.listing.LeavesOut(path.Clean(written))) {
		return nil, "" // it may be just where it says, so a namesake is not it
	}
	if folder := path.Base(path.Dir(tail)); len(namesakes) > 1 {
		namesakes = slices.DeleteFunc(slices.Clone(namesakes), func(d *graph.Document) bool {
			return !strings.HasSuffix(path.Dir(d.Path), folder)
		})
	}
	if len(namesakes) == 1 && namesakes[0] != l.document && !isCommonName(tail, namesakes[0]) {
		return roots(namesakes), "the file has moved"
	}
	return l.renamed(ref), "the file was renamed"
}

// isCommonName reports a name such as README.md, which says nothing without its folder.
func isCommonName(written string, namesake *graph.Document) bool {
	stem := strings.TrimSuffix(name.Path(path.Base(written)), path.Ext(written))
	return slices.Contains([]string{"readme", "index", "spec", "plan", "design", "tasks"}, stem) &&
		!strings.HasSuffix(path.Dir(namesake.Path), path.Base(path.Dir(written)))
}

// renamed finds the file that now has the ID which a dead path, or its link's text, starts with.
func (l *linker) renamed(ref *facts.Ref) []*graph.Node {
	if ref.Fallback == "" {
		return nil
	}
	byID := *ref
	byID.Form, byID.Target, byID.Fallback = facts.ID, ref.Fallback, ""
	found := l.lookup(&byID)
	if len(found) != 1 || found[0].Parent != nil || found[0].Document == l.document {
		return nil
	}
	// Numbers get reused: a link that also gives a title means no file whose name and title both differ.
	if ref.Form == facts.Link && ref.Hint.Contains(ref.Span) && !isSameName(path.Base(ref.Target), path.Base(found[0].Document.Path)) {
		before := l.document.Text[ref.Hint.Start:ref.Span.Start]
		title := search.Words(strings.TrimPrefix(before[strings.LastIndexByte(before, '[')+1:], ref.Fallback))
		if len(title) > 1 && sharedWords(title, search.Words(found[0].Title)) == 0 {
			return nil
		}
	}
	return found
}

// resolveCompanion finds a file beside a task list, or every document in a folder there.
func (l *linker) resolveCompanion(ref *facts.Ref) []*graph.Node {
	if ref.Target == l.document.Path && ref.From.Parent != nil {
		return []*graph.Node{l.document.Root()}
	}
	if facts.IsReadable(ref.Target) {
		for _, document := range l.graph.DocumentsEnding(ref.Target) {
			if path.Dir(document.Path) == path.Dir(ref.Target) && document != l.document {
				return []*graph.Node{document.Root()}
			}
		}
		return nil
	}
	return roots(l.documentsIn(ref.Target + "/"))
}

// documentsIn returns the documents at any depth in a folder, whose path ends with a slash.
func (l *linker) documentsIn(folder string) []*graph.Document {
	all := l.graph.Documents()
	all = all[sort.Search(len(all), func(i int) bool { return all[i].Path >= folder }):]
	return all[:sort.Search(len(all), func(i int) bool { return !strings.HasPrefix(all[i].Path, folder) })]
}

// resolveAll finds the outermost definitions with a prefix in the file's own folder.
func (l *linker) resolveAll(ref *facts.Ref) []*graph.Node {
	var found []*graph.Node
	for _, document := range l.documentsIn(folderOf(l.document)) {
		for _, node := range document.Nodes {
			inner := len(found) > 0 && found[len(found)-1].Contains(node)
			if !inner && folderOf(document) == folderOf(l.document) && l.words.Numbered(strings.ToLower(name.Prefix(node.Local))) == ref.Target {
				found = append(found, node)
			}
		}
	}
	return found
}

func (l *linker) resolveNamesake(ref *facts.Ref) []*graph.Node {
	if document := l.graph.Document(ref.Target); document != nil {
		for _, node := range document.Nodes {
			if node.Kind == graph.KindRequirement && strings.EqualFold(node.Title, ref.Fragment) {
				return []*graph.Node{node}
			}
		}
	}
	return nil
}
