package edit

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/markdown"
)

// Block returns the splice that makes content the whole of the block marked with a name, in a file
// that is otherwise someone else's. A file without the block gets it at its end. Markers that are
// quoted in code do not count; any but one pair in order is an error.
func Block(path, text, name, content string) (Splice, error) {
	if err := Unconflicted(path, text); err != nil {
		return Splice{}, err
	}
	opening, closing := "<!-- "+name+":begin -->", "<!-- "+name+":end -->"
	file := markdown.Parse(&graph.Document{Path: path, Text: text})
	var opens, closes []graph.Span
	offset := 0
	for line := range strings.Lines(text) {
		span := graph.Span{Start: offset, End: offset + len(line)}
		switch offset = span.End; strings.TrimSpace(line) {
		case opening:
			opens = appendUnlessCode(opens, span, file)
		case closing:
			closes = appendUnlessCode(closes, span, file)
		}
	}
	switch {
	case len(opens) == 1 && len(closes) == 1 && opens[0].End <= closes[0].Start:
		return Splice{graph.Span{Start: opens[0].End, End: closes[0].Start}, content}, nil
	case len(opens)+len(closes) > 0:
		return Splice{}, fmt.Errorf("%s must hold %s and then %s, once each, and holds %d and %d; mend the markers, or delete both",
			path, opening, closing, len(opens), len(closes))
	}
	splice := addBlock(text, len(text), opening+"\n"+content+closing+"\n")
	if after := splice.apply(text); markdown.Parse(&graph.Document{Text: after}).InCode(graph.Span{Start: len(after) - 2, End: len(after) - 1}) {
		return Splice{}, fmt.Errorf("%s ends inside a block of code; close its fence", path)
	}
	return splice, nil
}

func appendUnlessCode(spans []graph.Span, span graph.Span, file *markdown.File) []graph.Span {
	if file.InCode(span) {
		return spans
	}
	return append(spans, span)
}
