package markdown

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// commentMark opens and closes a comment in a vault of notes: %% not for the reader %%.
const commentMark = "%%"

// markedComments finds the comments of a parsed file. Other files use the mark too, in "100%%" or "%%d", so a
// comment must stand apart from the words around it, and one that leaves its paragraph must take whole lines.
func (f *File) markedComments(text string, from int) (comments []graph.Span) {
	open := -1
	for at := from; ; at += len(commentMark) {
		distance := strings.Index(text[at:], commentMark)
		if distance < 0 {
			return comments
		}
		at += distance
		mark := graph.Span{Start: at, End: at + len(commentMark)}
		if f.InCode(mark) || f.inCodeSpan(mark) {
			continue
		}
		if comment := (graph.Span{Start: open, End: mark.End}); open >= 0 && f.isComment(text, comment) {
			comments, open = append(comments, comment), -1
		} else if open = -1; at == 0 || text[at-1] <= ' ' {
			open = at
		}
	}
}

func (f *File) isComment(text string, span graph.Span) bool {
	block := f.blockAt(span.Start)
	endsWord := span.End == len(text) || !isWordByte(text[span.End])
	return takesWholeLines(text, span) || endsWord && block != nil && block.Text.Contains(span)
}

func takesWholeLines(text string, span graph.Span) bool {
	before, after := strings.TrimRight(text[:span.Start], " \t"), strings.TrimLeft(text[span.End:], " \t")
	return (before == "" || strings.HasSuffix(before, "\n")) && (after == "" || after[0] == '\n')
}

// blockAt returns the last block that starts at or before an offset, or nil.
func (f *File) blockAt(offset int) *Block {
	next, _ := slices.BinarySearchFunc(f.Blocks, offset+1, func(b Block, offset int) int { return b.Span.Start - offset })
	if next == 0 {
		return nil
	}
	return &f.Blocks[next-1]
}

func (f *File) inCodeSpan(span graph.Span) bool {
	block := f.blockAt(span.Start)
	return block != nil && block.inlineAround(span).Kind == CodeSpan && block.isInInline(span)
}

func (b *Block) isInInline(span graph.Span) bool { return b.inlineAround(span).Span.Contains(span) }

// inlineAround returns the one inline that may hold a span.
func (b *Block) inlineAround(span graph.Span) Inline {
	next, _ := slices.BinarySearchFunc(b.Inlines, span.Start+1, func(i Inline, offset int) int { return i.Span.Start - offset })
	if next == 0 {
		return Inline{}
	}
	return b.Inlines[next-1]
}

// scriptComments finds MDX's comments: {/* not for the reader */}.
func (f *File) scriptComments(text string, from int) (comments []graph.Span) {
	const opening, closing = "{/*", "*/}"
	for {
		distance := strings.Index(text[from:], opening)
		if distance < 0 {
			return comments
		}
		mark := graph.Span{Start: from + distance, End: from + distance + len(opening)}
		if from = mark.End; f.InCode(mark) || f.inCodeSpan(mark) {
			continue
		}
		length := strings.Index(text[from:], closing)
		if length < 0 {
			return comments
		}
		from += length + len(closing)
		comments = append(comments, graph.Span{Start: mark.Start, End: from})
	}
}

// hideComments reads the blocks again without the comments that take whole lines, which may hold headings and
// lists, and makes each of the others a Hidden inline.
func (f *File) hideComments(text string, body int) {
	comments := slices.Concat(f.markedComments(text, body), f.scriptComments(text, body))
	slices.SortFunc(comments, func(a, b graph.Span) int { return a.Start - b.Start })
	if slices.ContainsFunc(comments, func(comment graph.Span) bool { return takesWholeLines(text, comment) }) {
		blanked := []byte(text)
		for _, comment := range comments {
			if takesWholeLines(text, comment) {
				blank(blanked[comment.Start:comment.End])
			}
		}
		*f = File{FrontMatter: f.FrontMatter, Diagnostics: f.Diagnostics}
		readBlocks(f, structureParser(), string(blanked), body) // it is within the limits, as the longer text was
	}
	f.hide(comments)
}

// hide makes a Hidden inline of each span that lies within a block's text. The spans are in order.
func (f *File) hide(spans []graph.Span) {
	hidden := map[*Block][]Inline{}
	for _, span := range spans {
		if block := f.blockAt(span.Start); block != nil && block.Text.Contains(span) {
			hidden[block] = append(hidden[block], Inline{Kind: Hidden, Span: span})
		}
	}
	for block, own := range hidden {
		block.Inlines = withoutNested(slices.Concat(own, block.Inlines), own)
	}
}

func blank(text []byte) {
	for i := range text {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
}

// withoutNested sorts inlines, and drops those that start inside one of the comments, which are in order.
func withoutNested(inlines, comments []Inline) []Inline {
	slices.SortStableFunc(inlines, func(a, b Inline) int { return a.Span.Start - b.Span.Start })
	return slices.DeleteFunc(inlines, func(inline Inline) bool {
		for len(comments) > 0 && comments[0].Span.End <= inline.Span.Start {
			comments = comments[1:]
		}
		return len(comments) > 0 && comments[0].Span.Start < inline.Span.Start
	})
}
