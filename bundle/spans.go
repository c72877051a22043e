package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
)

// union sorts spans and joins those that touch, or have only blank lines between them.
func union(document *graph.Document, spans []graph.Span) []graph.Span {
	slices.SortFunc(spans, func(a, b graph.Span) int { return a.Start - b.Start })
	var joined []graph.Span
	for _, span := range spans {
		last := len(joined) - 1
		if last >= 0 && (span.Start <= joined[last].End || search.IsBlank(document.Text[joined[last].End:span.Start])) {
			joined[last].End = max(joined[last].End, span.End)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

func subtract(spans, taken []graph.Span) []graph.Span {
	for _, hole := range taken {
		if !slices.ContainsFunc(spans, func(span graph.Span) bool { return span.Overlaps(hole) }) {
			continue
		}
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

// missing returns the parts of some text that are not held, less those that are blank.
func missing(document *graph.Document, span graph.Span, held []graph.Span) []graph.Span {
	return slices.DeleteFunc(subtract([]graph.Span{span}, held), func(gap graph.Span) bool {
		return search.IsBlank(document.Slice(gap))
	})
}

// heldOf returns how many bytes of some text are held.
func heldOf(span graph.Span, held []graph.Span) int {
	bytes := length(span)
	for _, gap := range subtract([]graph.Span{span}, held) {
		bytes -= length(gap)
	}
	return bytes
}

func intersect(a, b graph.Span) graph.Span {
	return graph.Span{Start: max(a.Start, b.Start), End: min(a.End, b.End)}
}

func hull(a, b graph.Span) graph.Span {
	return graph.Span{Start: min(a.Start, b.Start), End: max(a.End, b.End)}
}

func length(span graph.Span) int { return span.End - span.Start }

// covers reports whether one node's text holds another's. Unlike Node.Contains, it works for a range of lines.
func covers(outer, inner *graph.Node) bool {
	return outer.Document == inner.Document && outer.Span.Contains(inner.Span)
}

// outermost drops the nodes that are nil, repeated or inside another, and keeps the order of the rest.
func outermost(nodes []*graph.Node) (kept []*graph.Node) {
	byDocument := map[*graph.Document][]*graph.Node{}
	for _, node := range nodes {
		if node != nil {
			byDocument[node.Document] = append(byDocument[node.Document], node)
		}
	}
	for _, node := range nodes {
		if node == nil {
			continue
		}
		isLarger := func(other *graph.Node) bool { return covers(other, node) && other.Span != node.Span }
		isSame := func(other *graph.Node) bool { return covers(other, node) }
		if !slices.ContainsFunc(byDocument[node.Document], isLarger) && !slices.ContainsFunc(kept, isSame) {
			kept = append(kept, node)
		}
	}
	return kept
}

// lineAddress returns "path:line" for the start of a span.
func lineAddress(document *graph.Document, at graph.Span) string {
	line, _ := document.Position(at.Start)
	return fmt.Sprintf("%s:%d", document.Path, line)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func tokensOf(bytes int) int { return (bytes + bytesPerToken - 1) / bytesPerToken }
