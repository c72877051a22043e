// Package markdown reads one Markdown file into a flat list of positioned blocks. It is the only
// reader that knows goldmark's tree, which is dropped as soon as the blocks are out. It knows no
// conventions: packages extract and layout say what a heading or a label means.
package markdown

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// BlockKind says what a Block is.
type BlockKind uint8

// The kinds of block. Quotes and lists have no block of their own; their contents do.
const (
	Paragraph BlockKind = iota
	Heading
	Item // a list item, with its first paragraph as Text
	Row  // a table row
	Code
	HTML
)

// A Block is one piece of a file's structure.
type Block struct {
	Kind    BlockKind
	Span    graph.Span // whole lines; an item's covers what is nested in it
	Text    graph.Span // the content, without the marker or the checkbox
	Inlines []Inline   // in source order
	Within  int        // the index of the enclosing item, or -1
	Quoted  bool

	Level  int    // of a heading
	Title  string // a heading's plain text
	Anchor string // a heading's slug, unique in the file
	ID     string // of a heading, where its author sets one

	Number string     // of an item in an ordered list, as GitHub would show it
	Box    graph.Span // between the brackets of an item's checkbox; zero if it has none

	Cells  []graph.Span // of a row
	Header int          // the index of a row's header row; its own for the header

	Language string // of fenced code
}

// InlineKind says what an Inline is.
type InlineKind uint8

// The kinds of inline.
const (
	CodeSpan InlineKind = iota
	Link
	Hidden // an HTML tag or comment, or an image
)

// An Inline is a stretch of a block's text that is not plain prose.
type Inline struct {
	Kind        InlineKind
	Span        graph.Span
	Text        graph.Span // inside the backticks or brackets
	Destination string
	Written     graph.Span // the destination as written, which may be in a definition elsewhere
}

// An Anchor is a link target set by hand: <a name="x">, id="x" or {#x}.
type Anchor struct {
	Name   string
	Offset int
}

// File is the structure of one Markdown file.
type File struct {
	FrontMatter FrontMatter
	Blocks      []Block
	Anchors     []Anchor
	Definitions []Inline  // link reference definitions
	Images      []Inline  // those whose source is a path, written in place; Destination has no fragment
	Includes    []Include // in source order
	Diagnostics []graph.Diagnostic
}

// Parse reads a document's text. It never fails: what it cannot read becomes a diagnostic.
func Parse(document *graph.Document) *File {
	file := &File{}
	file.FrontMatter, file.Diagnostics = ReadFrontMatter(document)
	body := file.FrontMatter.Span.End
	if exceeded := readBlocks(file, structureParser(), document.Text, body); exceeded != nil {
		at := graph.Span{Start: body + exceeded.offset, End: body + exceeded.offset}
		file.Diagnostics = append(file.Diagnostics, document.Diagnose(at, graph.SeverityWarning, "limit-exceeded",
			"only the front matter of this file is read: "+exceeded.limit, "split the file, or exclude it in .docugraph.yaml"))
	} else {
		file.hideComments(document.Text, body)
		file.readIncludes(document.Text)
		file.readAttributes(document.Text)
	}
	if marker, found := file.conflictMarker(document.Text); found {
		file.Diagnostics = append(file.Diagnostics, document.Diagnose(marker, graph.SeverityError, "merge-conflict",
			"the file holds merge conflict markers", "finish the merge: keep one side and delete the markers"))
	}
	return file
}

// conflictMarker finds the first conflict that is not an example within one code block.
func (f *File) conflictMarker(text string) (graph.Span, bool) {
	const opening, closing = "<<<<<<<", "\n>>>>>>>"
	for from := 0; ; {
		i := strings.Index(text[from:], opening)
		if i < 0 {
			return graph.Span{}, false
		}
		start := from + i
		from = start + len(opening)
		if start > 0 && text[start-1] != '\n' {
			continue
		}
		length := strings.Index(text[start:], closing)
		if length < 0 {
			return graph.Span{}, false
		}
		if !f.InCode(graph.Span{Start: start, End: start + length}) {
			return graph.Span{Start: start, End: from}, true
		}
		from = start + length
	}
}

// InCode reports whether a span lies within one code block.
func (f *File) InCode(span graph.Span) bool {
	block := f.blockAt(span.Start) // no block starts inside a code block
	return block != nil && block.Kind == Code && block.Span.Contains(span)
}
