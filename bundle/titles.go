package bundle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/index/search"
)

// longestTitle is in bytes, as the budget is.
const longestTitle = 72

// describeRegion returns the entry of the map for a region.
func (w *writer) describeRegion(r *region) MapEntry {
	e := MapEntry{Path: r.document.Path, Tokens: tokensOf(length(r.span)), Reason: r.reason, Title: w.titleOf(r)}
	e.StartLine, e.EndLine = r.document.Lines(r.span)
	e.Address = fmt.Sprintf("%s:%d-%d", e.Path, e.StartLine, e.EndLine)
	if node := nodeAround(r.document, r.span); node.Span == r.span && (node.Global || node.Kind.IsContract() || node.Parent == nil) {
		if address := w.address(node); !node.Global || !strings.HasPrefix(address, e.Path+"#") { // which lines say more briefly
			words := shorten(firstWords(node.Text()), longestTitle)
			e.Address, e.Title = address, cmp.Or(strings.TrimLeft(strings.TrimPrefix(e.Title, address), ": "), words, e.Title)
		}
	}
	return e
}

// nodeAround returns the innermost node that holds some text.
func nodeAround(document *graph.Document, span graph.Span) *graph.Node {
	node := document.Root()
	for {
		child := childAt(node, span.Start)
		if child == nil || !child.Span.Contains(span) || node.Span == span {
			return node
		}
		node = child
	}
}

// titleOf says what a region holds: the heading over it, and then the headings in it, or failing those
// the first words of its best part. "Overview" alone would not tell whether to open it.
func (w *writer) titleOf(r *region) string {
	around := search.Heading(nodeAround(r.document, r.span))
	title := labelOf(around)
	var parts []string
	best := nodeAround(r.document, r.best)
	for _, child := range around.Children {
		isHeld := len(missing(r.document, child.Span, w.held[r.document])) == 0
		if child.Span.Overlaps(r.span) && child == search.Heading(child) && !isHeld {
			if child.Contains(best) {
				parts = slices.Insert(parts, 0, labelOf(child))
			} else {
				parts = append(parts, labelOf(child))
			}
		}
	}
	isWhole := r.span.Start == around.Span.Start
	isTelling := around.Kind.IsWork() || around.Kind.IsContract() ||
		around.Role == "" && (around.Span == r.span && around.Parent == nil || len(search.Words(around.Title)) > 2)
	switch {
	case len(parts) > 0 && !isWhole:
		title = strings.Join(parts, "; ")
		if len(title) < longestTitle/2 {
			title += ": " + firstWords(r.document.Slice(r.best))
		}
	case len(parts) > 0:
		title += ": " + strings.Join(parts, "; ")
	case !isWhole || !isTelling:
		title = shorten(title, longestTitle/2) + ": " + firstWords(r.document.Slice(r.best))
	}
	if title = strings.Trim(shorten(title, longestTitle), ": "); title == "" {
		return "Untitled"
	}
	return title
}

// labelOf returns a node's title, after its ID.
func labelOf(node *graph.Node) string {
	title := oneLine(node.Title)
	if _, bare, _ := strings.Cut(node.Local, ":"); bare == title && bare != "" {
		return node.Local
	}
	if node.Local != "" && !strings.Contains(title, node.Local) {
		return strings.TrimSpace(node.Local + " " + title)
	}
	return title
}

var plainWords = strings.NewReplacer("**", "", "`", "", "|", " ", "- [ ]", "", "- [x]", "")

// firstWords returns the start of a text, without headings, front matter and marks.
func firstWords(text string) string {
	if rest, found := strings.CutPrefix(text, "---\n"); found {
		_, text, _ = strings.Cut(rest, "\n---\n")
	}
	words := ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.Trim(line, "|-: ") == "" || line[0] == '#' || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "<!--") {
			continue
		}
		if words += " " + strings.TrimLeft(plainWords.Replace(shorten(line, 2*longestTitle)), "-*> "); len(words) > longestTitle {
			break
		}
	}
	return oneLine(words)
}

// shorten cuts text to at most so many bytes, between words where it can.
func shorten(text string, longest int) string {
	if len(text) <= longest {
		return text
	}
	text = strings.ToValidUTF8(text[:longest-len("…")], "")
	if space := strings.LastIndexByte(text, ' '); space > longest*3/4 {
		text = text[:space]
	}
	return strings.TrimRight(text, " ;:,") + "…"
}

// formatMap writes entries under their files, in the order of each file's best. An entry that has an
// ID, or is alone in its file, stands under no heading.
func formatMap(entries []MapEntry) string {
	var paths []string
	byPath := map[string][]MapEntry{}
	for _, e := range entries {
		if byPath[e.Path] == nil {
			paths = append(paths, e.Path)
		}
		byPath[e.Path] = append(byPath[e.Path], e)
	}
	var text strings.Builder
	for _, path := range paths {
		group, indent := byPath[path], ""
		slices.SortFunc(group, func(x, y MapEntry) int { return x.StartLine - y.StartLine })
		if len(group) > 1 {
			fmt.Fprintf(&text, "- %s\n", display.CodeSpan(path))
			indent = "  "
		}
		for _, e := range group {
			address := e.Address
			if lines, isLines := strings.CutPrefix(address, path+":"); isLines && len(group) > 1 {
				address = ":" + lines
			} else {
				address = display.CodeSpan(address)
			}
			fmt.Fprintf(&text, "%s- %s %s (%d)\n", indent, address, e.Title, e.Tokens)
		}
	}
	return text.String()
}
