package facts

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
)

// Called returns how a message names a node whose file it has already given: "BE-01", "story 1.4"
// or "this section".
func Called(node *graph.Node) string {
	switch {
	case node.Local == "":
		return "this " + string(node.Kind)
	case strings.Trim(node.Local, "0123456789.") == "":
		return string(node.Kind) + " " + node.Local
	}
	return node.Local
}

// NameSpan returns where a node's ID is written, or else its Headline.
func NameSpan(node *graph.Node) graph.Span {
	if field, ok := node.Field("id"); ok {
		return field.Span
	}
	line, ok := Headline(node)
	if !ok {
		line = graph.Span{End: source.LineEnd(node.Document.Text, 0)}
	}
	text := node.Document.Slice(line)
	if at, found := FindWord(text, node.Local); found {
		return graph.Span{Start: line.Start + at.Start, End: line.Start + at.End}
	}
	return graph.Span{Start: line.Start, End: line.Start + len(strings.TrimRight(text, " \n"))}
}

// Headline returns the first line of a node. For a whole file that is its title heading, which it may lack.
func Headline(node *graph.Node) (graph.Span, bool) {
	text := node.Document.Text
	if node.Parent != nil {
		return graph.Span{Start: node.Span.Start, End: source.LineEnd(text, node.Span.Start)}, true
	}
	start := 0
	for line := range strings.Lines(text) {
		if isTitleOf(node, line) {
			return graph.Span{Start: start, End: start + len(line)}, true
		}
		start += len(line)
	}
	return graph.Span{}, false
}

func isTitleOf(file *graph.Node, line string) bool {
	if file.Anchor != "" && name.Slug(strings.Trim(line, "# \t\n")) == file.Anchor {
		return true
	}
	if !strings.HasPrefix(line, "# ") {
		return false
	}
	_, holdsID := FindWord(line, file.Local)
	return holdsID
}

// FindWord returns where a name first appears in a text, in any letter case and not as part of a
// longer one: US-01 is in neither US-010 nor US-01.2.
// Look-alike characters and escapes do not count.
func FindWord(text, word string) (graph.Span, bool) {
	folded := source.Fold(text)
	text, word = folded.Text, source.Fold(word).Text
	// continues reports whether a name goes on at an offset, reading in a direction.
	continues := func(at, step int) bool {
		if at < 0 || at >= len(text) {
			return false
		}
		if next := at + step; text[at] == '.' && next >= 0 && next < len(text) {
			return name.IsDigit(text[next])
		}
		return name.IsLetter(text[at]) || name.IsDigit(text[at])
	}
	for start := 0; word != "" && start+len(word) <= len(text); start++ {
		end := start + len(word)
		if strings.EqualFold(text[start:end], word) && !continues(start-1, -1) && !continues(end, 1) {
			start, end = folded.Original(start, end)
			return graph.Span{Start: start, End: end}, true
		}
	}
	return graph.Span{}, false
}
