package extract

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// slice returns a span of the text being read, which is the folded one while an entry is scanned.
func (r *Reader) slice(span graph.Span) string { return r.text[span.Start:span.End] }

// inFoldedText calls read with the folded text in place of the file's, and the span that matches within it. It then moves
// the references that read added back to where they are written.
func (s *scanner) inFoldedText(span graph.Span, read func(graph.Span)) {
	if !s.folded.Changed() {
		read(span)
		return
	}
	first, inlines := len(s.Refs), s.inlines
	s.text, s.inlines = s.folded.Text, s.foldedInlines(span)
	read(s.foldedSpan(span))
	s.text, s.inlines = s.Document.Text, inlines
	for i := first; i < len(s.Refs); i++ {
		ref := &s.Refs[i]
		path := graph.Span{Start: ref.Span.Start, End: ref.Span.Start + len(ref.Target)}
		if ref.Form == facts.Path || ref.Form == facts.Wiki {
			ref.Target = s.slice(s.writtenSpan(path)) // a file's own name may have such characters
		}
		ref.Span, ref.Hint = s.writtenSpan(ref.Span), s.writtenSpan(ref.Hint)
	}
}

func (s *scanner) foldedInlines(within graph.Span) []markdown.Inline {
	from := func(offset int) int {
		i, _ := slices.BinarySearchFunc(s.inlines, offset, func(inline markdown.Inline, at int) int { return inline.Span.Start - at })
		return i
	}
	first := from(within.Start)
	inlines := slices.Clone(s.inlines[first:max(first, from(within.End))])
	for i := range inlines {
		inline := &inlines[i]
		inline.Span, inline.Text, inline.Written = s.foldedSpan(inline.Span), s.foldedSpan(inline.Text), s.foldedSpan(inline.Written)
	}
	return inlines
}

func (r *Reader) foldedSpan(written graph.Span) graph.Span {
	return graph.Span{Start: r.folded.Offset(written.Start), End: r.folded.Offset(written.End)}
}

// writtenSpan returns where a span of the folded text is in the file. The zero span stays zero.
func (r *Reader) writtenSpan(folded graph.Span) graph.Span {
	if folded == (graph.Span{}) {
		return folded
	}
	start, end := r.folded.Original(folded.Start, folded.End)
	return graph.Span{Start: start, End: end}
}

// inFile returns where a span of the text being read is in the file, for a diagnostic.
func (r *Reader) inFile(span graph.Span) graph.Span {
	if r.text == r.Document.Text {
		return span
	}
	return r.writtenSpan(span)
}
