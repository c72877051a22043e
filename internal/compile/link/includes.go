package link

import (
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/site"
)

// This file resolves the directives by which one file's text is put into another.

// An inclusion is a document, and the offset at which another includes it.
type inclusion struct {
	document *graph.Document
	offset   int
}

// includeFolders returns a directive's path, and the folders that it may start from.
func (l *linker) includeFolders(from *graph.Document, ref *facts.Ref) (file string, folders []string) {
	own, isOnSite := site.Of(l.graph, from.Path)
	if file, isAliased := strings.CutPrefix(ref.Target, siteAlias); isAliased && isOnSite {
		return file, []string{own.Folder()}
	}
	if isOnSite {
		folders = own.SnippetFolders()
	}
	if ref.Form == facts.Include {
		return ref.Target, append([]string{path.Dir(from.Path)}, folders...)
	}
	return ref.Target, append(folders, ".", path.Dir(from.Path))
}

func (l *linker) resolveInclude(ref *facts.Ref) []*graph.Node {
	file, folders := l.includeFolders(l.document, ref)
	if document := l.inFolders(file, folders...); document != nil {
		return []*graph.Node{includedPart(document, ref.Fragment)}
	}
	for _, folder := range folders {
		literal := path.Join(folder, file)
		if strings.HasPrefix(literal, "../") && folder == folders[0] || l.listing.LeavesOut(literal) || l.isBuilt(literal) {
			return nil // it may well exist
		}
	}
	if l.isOnSite && facts.IsMarkdown(file) {
		l.reportUnresolved(ref, graph.SeverityError, "broken-link", fmt.Sprintf("the included file %s does not exist", ref.Target),
			fmt.Sprintf("correct the path, which starts from %s/, or create the file", folders[0]))
	}
	return nil
}

// markedPart is the pattern of a named part, from its first marker to its last.
const markedPart = `(?s)(?:ANCHOR: *%[1]s\s|\[ *start *: *%[1]s *\]).*?(?:ANCHOR_END: *%[1]s\s|\[ *end *: *%[1]s *\])`

// includedPart returns the lines such as "3:10", or those between the markers with a name; else the whole document.
func includedPart(document *graph.Document, part string) *graph.Node {
	from, to, isRange := strings.Cut(part, ":")
	first, err := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	if err != nil && !isRange && part != "" {
		marked := regexp.MustCompile(fmt.Sprintf(markedPart, regexp.QuoteMeta(strings.ToValidUTF8(part, ""))))
		if at := marked.FindStringIndex(document.Text); at != nil {
			first, last = document.Lines(graph.Span{Start: at[0], End: at[1]})
		}
	}
	if first > 0 || last > 0 {
		if node := document.NodeAt(max(first, 1), last); node != nil {
			return node
		}
	}
	return document.Root()
}

// includedBy returns what a document includes, in order.
func (l *linker) includedBy(document *graph.Document) (found []inclusion) {
	refs := l.files[document].Refs // none that is deferred includes
	for i := range refs {
		if !refs[i].Form.Includes() {
			continue
		}
		file, folders := l.includeFolders(document, &refs[i])
		if included := l.inFolders(file, folders...); included != nil {
			found = append(found, inclusion{included, refs[i].Span.Start})
		}
	}
	return found
}

// includersOf returns the documents that include one. Its links may be written for their place.
func (l *linker) includersOf(document *graph.Document) []*graph.Document {
	l.includersOnce.Do(func() {
		l.includers = map[*graph.Document][]*graph.Document{}
		for _, includer := range l.graph.Documents() {
			for _, included := range l.includedBy(includer) {
				l.includers[included.document] = append(l.includers[included.document], includer)
			}
		}
	})
	return l.includers[document]
}

// fromIncluder returns the document that a link leads to from a page that includes the current document, or nil.
func (l *linker) fromIncluder(written string) *graph.Document {
	for _, includer := range l.includersOf(l.document) {
		if document := l.inFolders(written, path.Dir(includer.Path)); document != nil {
			return document
		}
	}
	return nil
}
