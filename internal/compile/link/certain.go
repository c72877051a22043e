package link

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// This file says when an inexact match is certain. A like name is not enough: what a reference meant
// may have been deleted, and have left a namesake behind.

// isCertainFile reports whether a path that leads nowhere can only have meant a document.
func (l *linker) isCertainFile(p filePath, document *graph.Document) bool {
	if name.Path(p.literal) == name.Path(document.Path) {
		return true
	}
	base, root := path.Base(p.written), document.Root()
	if !isSameName(base, path.Base(document.Path)) {
		return false
	}
	// The name starts with the document's ID, which is one of a kind in the project or in that folder.
	if id := root.Local; name.HasDigit(id) && (root.Global || path.Dir(p.literal) == path.Dir(document.Path)) {
		if rest, ok := strings.CutPrefix(name.Path(base), name.Path(id)); ok && name.DigitsEnd(rest, 0) == 0 {
			return true
		}
	}
	// A path from the root, or one that climbs too far or too little, leads into a folder that is not there.
	tail := path.Clean("/" + p.written)[1:]
	startsWrong := name.Path(tail) == name.Path(document.Path) || strings.HasPrefix(p.written, "../")
	ending := l.graph.DocumentsEnding(tail)
	return startsWrong && strings.Contains(tail, "/") && len(ending) == 1 && ending[0] == document &&
		len(l.documentsIn(strings.TrimPrefix(path.Dir(p.literal)+"/", "./"))) == 0
}

// isCertainSection reports whether a fragment is a section's ID, or its heading but for punctuation, a
// remark in brackets, or its place among its siblings.
func (l *linker) isCertainSection(fragment string, section *graph.Node) bool {
	squeezed := func(text string) string { return strings.ReplaceAll(name.ID(text), ".", "") }
	if slices.Contains([]string{squeezed(section.Local), squeezed(section.Anchor), squeezed(section.Title)}, squeezed(fragment)) {
		return squeezed(fragment) != ""
	}
	written, words := cutNumber(fragment)
	var namesakes []*heading
	for _, h := range l.headingsOf(section.Document) {
		if _, anchor := cutNumber(h.node.Anchor); squeezed(words) == squeezed(h.title) || squeezed(words) == squeezed(anchor) {
			namesakes = append(namesakes, h)
		}
	}
	if len(namesakes) != 1 || namesakes[0].node != section {
		return false
	}
	// An anchor has no dots: 22 is a sibling of 2.3, and not of 1.2 or of 3.
	number := namesakes[0].number
	written = strings.ReplaceAll(written, ".", "")
	parent := strings.ReplaceAll(number[:strings.LastIndexByte(number, '.')+1], ".", "")
	if written == "" || number == "" {
		return parent == "" && len(written) <= 1 // a level of headings gained its numbers, or lost them
	}
	return strings.HasPrefix(written, parent) && len(written) == len(strings.ReplaceAll(number, ".", ""))
}

// CountNamesakes counts the headings in a Markdown text that have a title, whatever their numbers and remarks in brackets.
func CountNamesakes(text, title string) (count int) {
	words := func(heading string) string {
		_, rest := cutNumber(strings.Trim(heading, "# \t\n"))
		rest, _, _ = strings.Cut(rest, " (")
		return name.ID(rest)
	}
	wanted := words(title)
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") && words(line) == wanted {
			count++
		}
	}
	return count
}
