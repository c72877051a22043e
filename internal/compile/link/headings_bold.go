package link

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
)

// A boldLine starts with bold text, which may stand for a heading over the lines up to the next.
type boldLine struct {
	words       []search.Term
	first, last int
}

// underBoldLine finds the lines under the bold text that holds some words.
func (p *project) underBoldLine(document *graph.Document, fragment string) *graph.Node {
	wanted := search.Words(fragment)
	if len(wanted) < 2 {
		return nil
	}
	for _, line := range p.boldLines.of(document, func() []boldLine { return readBoldLines(document) }) {
		if hasPhrase(line.words, wanted) {
			return document.NodeAt(line.first, line.last)
		}
	}
	return nil
}

func readBoldLines(document *graph.Document) []boldLine {
	var found []boldLine
	number, isOpen := 0, false
	for line := range strings.Lines(document.Text) {
		number++
		if rest, bold := strings.CutPrefix(line, "**"); bold {
			label, _, _ := strings.Cut(rest, "**")
			found = append(found, boldLine{words: search.Words(label), first: number})
			isOpen = true
		} else if strings.HasPrefix(line, "##") {
			isOpen = false
		}
		if isOpen {
			found[len(found)-1].last = number
		}
	}
	return found
}
