package edit

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// Block returns the splice that makes content the whole of the block marked with a name, in a file
// that is otherwise someone else's. A file without the block gets it at its end. Markers that are
// quoted in code do not count; any but one pair in order is an error.
func Block(path, text, name, content string) (Splice, error) {
	if err := Unconflicted(path, text); err != nil {
		return Splice{}, err
	}
	opening, closing := "<!-- "+name+":begin -->", "<!-- "+name+":end -->"
	opens, closes := markerLines(text, opening), markerLines(text, closing)
	switch {
	case len(opens) == 1 && len(closes) == 1 && opens[0].End <= closes[0].Start:
		return Splice{graph.Span{Start: opens[0].End, End: closes[0].Start}, content}, nil
	case len(opens)+len(closes) > 0:
		return Splice{}, fmt.Errorf("%s must hold %s and then %s, once each, and holds %d and %d; fix the markers, or delete both",
			path, opening, closing, len(opens), len(closes))
	}
	splice := addBlock(text, len(text), opening+"\n"+content+closing+"\n")
	if len(markerLines(splice.apply(text), opening)) == 0 {
		return Splice{}, fmt.Errorf("%s ends inside a block of code; close its fence", path)
	}
	return splice, nil
}

// markerLines returns the lines outside code that hold a marker alone.
func markerLines(text, marker string) []graph.Span {
	file := markdown.Parse(&graph.Document{Text: text})
	var found []graph.Span
	var span graph.Span
	for line := range strings.Lines(text) {
		span = graph.Span{Start: span.End, End: span.End + len(line)}
		if strings.TrimSpace(line) == marker && !file.InCode(span) {
			found = append(found, span)
		}
	}
	return found
}
