package link

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

func (l *linker) resolvePath(ref *facts.Ref) []target {
	written := ref.Target
	if ref.Form == facts.Link {
		written, _, _ = strings.Cut(written, "?")
		written = name.Unescaped(written)
	} else if ref.Form == facts.Path && strings.Contains(written, "%") && len(l.graph.DocumentsEnding(path.Base(written))) == 0 {
		written = name.Unescaped(written) // as exports write paths, even outside links
	} else {
		written = l.asFileName(written)
	}
	document := l.document
	if written != "" {
		if document = l.findFile(ref, written); document == nil {
			return nil
		}
	}
	l.lastFile = document
	l.lastHint = ref.Hint
	return l.narrowToParts(ref, document.Root())
}

// asFileName returns a path in text without its escapes and look-alike characters, unless a file's name has them.
func (l *linker) asFileName(written string) string {
	folded := source.Fold(written)
	if !folded.Changed() || l.endsAPath(written) || l.endsAPath(written+".md") {
		return written
	}
	return folded.Text
}

func (l *linker) endsAPath(written string) bool {
	return len(l.graph.DocumentsEnding(path.Clean("/" + strings.ReplaceAll(written, `\`, "/"))[1:])) > 0
}

// withoutLeadingWords narrows a path in a script without spaces, such as 参见设计.md, to its longest ending that names a file.
func (l *linker) withoutLeadingWords(ref *facts.Ref) *facts.Ref {
	if ref.Form != facts.Path || name.BeforeUnspaced(ref.Target) == ref.Target {
		return ref
	}
	if strings.HasSuffix(l.document.Text[:ref.Span.Start], "`") || ref.Binding == facts.FrontMatter {
		return ref // set off as a whole
	}
	first, _, _ := strings.Cut(ref.Target, "/")
	mayStart := true
	for at, c := range first {
		if mayStart && c != '.' && l.endsAPath(l.asFileName(ref.Target[at:])) {
			narrowed := *ref
			narrowed.Target, narrowed.Span.Start = ref.Target[at:], ref.Span.Start+at
			if sense, _ := vocab.PhraseEnding(first[:at]); sense == vocab.Inputs && ref.Sense == vocab.None {
				narrowed.Sense = sense
			}
			return &narrowed
		}
		mayStart = name.IsUnspaced(c)
	}
	return ref
}

// A filePath is a path that a reference gives.
type filePath struct {
	written string // with forward slashes
	literal string // where a browser would look, from the root
}

// findFile resolves a path as its site or a browser would, and failing that by an inexact match.
func (l *linker) findFile(ref *facts.Ref, written string) *graph.Document {
	if ref.Form == facts.Link {
		if page := l.onSite(written); page != nil {
			return page
		}
	}
	p := l.locate(written)
	if document := l.graph.Document(p.literal); document != nil && p.written == written {
		return document
	}
	if !facts.IsReadable(p.written) {
		if ref.Form != facts.Wiki {
			return l.findPage(p.literal)
		}
		if l.isAttachment(p.written) {
			return nil
		}
		p = filePath{written: p.written + ".md", literal: p.literal + ".md"}
	}
	if ref.Form == facts.Link {
		if document := l.fromIncluder(written); document != nil || l.isBuilt(p.literal) {
			return document
		}
	}
	found, how := l.search(ref, p)
	if len(found) != 1 {
		l.reportNoSingleFile(ref, p, found)
		return nil
	}
	document := found[0].Document
	leadsThere := name.Composed(document.Path) == name.Composed(p.literal) && p.written == written
	// Only a link has one right starting point, and a wiki finds its pages anywhere.
	isStale := ref.Form == facts.Link || how != "" && ref.Form != facts.Wiki
	if isStale && !leadsThere {
		l.movedFile(ref, p, document, how)
	}
	return document
}

func (l *linker) locate(written string) filePath {
	slashed := strings.ReplaceAll(written, `\`, "/")
	literal := path.Clean(cmp.Or(folderOf(l.document), "./") + slashed)
	if strings.HasPrefix(slashed, "/") {
		literal = path.Clean(slashed)[1:]
	}
	return filePath{written: slashed, literal: l.listing.Follow(literal)}
}

// otherAttachments are the extensions that are long or have digits, and so could pass for the end of a title.
var otherAttachments = []string{".canvas", ".excalidraw", ".drawio", ".mp3", ".mp4", ".m4a", ".m4v", ".3gp", ".7z"}

// isAttachment tells an embedded [[flow.png]] from a page such as [[release-1.2]] or [[node.js]].
func (l *linker) isAttachment(written string) bool {
	extension := path.Ext(written)
	isFileType := len(extension) > len(".") && len(extension) <= len(".jpeg") && !name.HasDigit(extension) ||
		slices.Contains(otherAttachments, strings.ToLower(extension))
	return isFileType && len(l.graph.DocumentsEnding(written+".md")) == 0
}

// reportNoSingleFile reports a path that names no file, or several.
func (l *linker) reportNoSingleFile(ref *facts.Ref, p filePath, found []*graph.Node) {
	switch {
	case len(found) == 0 && isDeclared(ref) && l.isUnread(ref, p):
		l.unreadFile(ref, p.written, p.literal)
	case !facts.IsMarkdown(p.written):
		// Most YAML, JSON and SQL files are not documents, so the graph cannot say that one is missing.
	case len(found) > 1 && ref.Form != facts.Link:
		l.ambiguous(ref, found)
	case !l.isUnread(ref, p):
		l.missingFile(ref, p.written)
	}
}

// inHomeFolder matches a path on its author's own machine.
var inHomeFolder = regexp.MustCompile(`^(?:/Users|/home|[A-Za-z]:)/`)

// isUnread reports whether a path leads outside the root or into an excluded folder, where the file may well exist.
func (l *linker) isUnread(ref *facts.Ref, p filePath) bool {
	if strings.HasPrefix(p.literal, "../") || l.listing.LeavesOut(p.literal) {
		return true
	}
	if ref.Form != facts.Link {
		return l.listing.LeavesOut(path.Clean(p.written)) || inHomeFolder.MatchString(p.written)
	}
	return l.isOnSite && slices.ContainsFunc(l.site.FileFolders(p.written), func(folder string) bool {
		return l.listing.LeavesOut(path.Join(folder, p.written))
	})
}

// findPage resolves a link to a folder, or to a page of a site without its extension.
func (l *linker) findPage(literal string) *graph.Document {
	if page := cmp.Or(l.graph.Document(literal+".md"), l.graph.Document(literal+".mdx")); page != nil {
		return page
	}
	for _, file := range layout.MainFiles() {
		if document := l.graph.Document(literal + "/" + file); document != nil {
			return document
		}
	}
	return nil
}
