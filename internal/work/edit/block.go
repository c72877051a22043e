package edit

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// Block returns the splice that makes content the whole of the block marked with a name, in a file
// that is otherwise someone else's. A file without the block gets it at its end.
func Block(path, text, name, content string) (Splice, error) {
	if err := Unconflicted(path, text); err != nil {
		return Splice{}, err
	}
	if marked, err := findBlock(path, text, name); err != nil {
		return Splice{}, err
	} else if marked != nil {
		return Splice{graph.Span{Start: marked[0].End, End: marked[1].Start}, content}, nil
	}
	opening, closing := blockMarkers(name)
	splice := addBlock(text, len(text), opening+"\n"+content+closing+"\n")
	if len(markerLines(splice.apply(text), opening)) == 0 {
		return Splice{}, fmt.Errorf("%s ends inside a block of code; close its fence", path)
	}
	return splice, nil
}

// WithoutBlock returns a text less a marked block. Where its markers are faulty, all of the text stays.
func WithoutBlock(text, name string) string {
	if marked, _ := findBlock("", text, name); marked != nil {
		return text[:marked[0].Start] + text[marked[1].End:]
	}
	return text
}

func blockMarkers(name string) (opening, closing string) {
	return "<!-- " + name + ":begin -->", "<!-- " + name + ":end -->"
}

// findBlock returns the lines of a block's two markers, or nil. Markers that are quoted in code do not count. Any but one
// pair in order is an error, since nothing then tells the block's text from the owner's.
func findBlock(path, text, name string) ([]graph.Span, error) {
	opening, closing := blockMarkers(name)
	opens, closes := markerLines(text, opening), markerLines(text, closing)
	describe := func(marker string, at graph.Span, problem string) error {
		return fmt.Errorf("%s has %s on line %d, %s; delete that line, or pair the markers around text that may be replaced",
			path, marker, 1+strings.Count(text[:at.Start], "\n"), problem)
	}
	switch {
	case len(opens)+len(closes) == 0:
		return nil, nil
	case len(opens) == 0 || len(closes) > 0 && closes[0].Start < opens[0].Start:
		return nil, describe(closing, closes[0], "and no "+opening+" before it")
	case len(closes) == 0 || len(opens) > 1 && opens[1].Start < closes[0].Start:
		return nil, describe(opening, opens[0], "and no "+closing+" that closes it")
	case len(opens) > 1:
		return nil, describe(opening, opens[1], "for the second time")
	case len(closes) > 1:
		return nil, describe(closing, closes[1], "for the second time")
	}
	return []graph.Span{opens[0], closes[0]}, nil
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
