package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// isBlank reports text that is only white space and rules.
func isBlank(text string) bool { return strings.Trim(text, " \t\n-") == "" }

// union sorts spans and joins those that touch, or have only blank lines between them.
func union(document *graph.Document, spans []graph.Span) []graph.Span {
	slices.SortFunc(spans, func(a, b graph.Span) int { return a.Start - b.Start })
	var joined []graph.Span
	for _, span := range spans {
		last := len(joined) - 1
		if last >= 0 && (span.Start <= joined[last].End || isBlank(document.Text[joined[last].End:span.Start])) {
			joined[last].End = max(joined[last].End, span.End)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

func subtract(spans, taken []graph.Span) []graph.Span {
	for _, hole := range taken {
		var rest []graph.Span
		for _, span := range spans {
			if before := (graph.Span{Start: span.Start, End: min(span.End, hole.Start)}); before.Start < before.End {
				rest = append(rest, before)
			}
			if after := (graph.Span{Start: max(span.Start, hole.End), End: span.End}); after.Start < after.End {
				rest = append(rest, after)
			}
		}
		spans = rest
	}
	return spans
}

// covers reports whether one node's text holds another's. Unlike Node.Contains, it works for a range of lines.
func covers(outer, inner *graph.Node) bool {
	return outer.Document == inner.Document && outer.Span.Contains(inner.Span)
}

// lineAddress returns "path:line" for the start of a span.
func lineAddress(document *graph.Document, at graph.Span) string {
	line, _ := document.Position(at.Start)
	return fmt.Sprintf("%s:%d", document.Path, line)
}
