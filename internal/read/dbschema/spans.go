package dbschema

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
)

// wholeLines widens a span to its lines, unless it shares them with more than a comment.
func wholeLines(text string, span graph.Span) graph.Span {
	if before := strings.TrimRight(text[:span.Start], " \t"); before == "" || before[len(before)-1] == '\n' {
		span.Start = len(before)
	}
	after := strings.TrimLeft(text[span.End:], " \t")
	endsLine := after == "" || after[0] == '\n' || strings.HasPrefix(after, "--") || strings.HasPrefix(after, "//")
	if endsLine && !strings.HasSuffix(text[:span.End], "\n") {
		span.End = source.LineEnd(text, span.End)
	}
	return span
}

// withComments returns a span's lines, with the comment lines directly above it.
func withComments(text string, span graph.Span, marker string) graph.Span {
	span = wholeLines(text, span)
	for strings.HasSuffix(text[:span.Start], "\n") {
		above := source.LineStart(text, span.Start-1)
		line := strings.TrimLeft(text[above:span.Start], " \t")
		if !strings.HasPrefix(line, marker) || dividerOf(line) != noDivider {
			break
		}
		span.Start = above
	}
	return span
}
