package link

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/search"
	"github.com/docugraph/docugraph/internal/vocab"
)

// numbered finds the sections of a file that a text gives by number.
func (l *linker) numbered(text string, whole *graph.Node) []*graph.Node {
	var parts []*graph.Node
	for _, list := range vocab.SectionLists(text) {
		parts = append(parts, l.withNumbers(list.Numbers, whole.Document)...)
	}
	return parts
}

func (l *linker) withNumbers(numbers []string, document *graph.Document) []*graph.Node {
	var parts []*graph.Node
	headings := l.headingsOf(document)
	for _, number := range numbers {
		i := slices.IndexFunc(headings, func(h heading) bool { return h.hasNumber(number) })
		if dot := strings.LastIndexByte(number, '.'); i < 0 && dot > 0 {
			// 9.2 may be an entry of section 9, where that has no numbered headings of its own.
			i = slices.IndexFunc(headings, func(h heading) bool { return h.number == number[:dot] })
			if slices.ContainsFunc(headings, func(h heading) bool { return strings.HasPrefix(h.number, number[:dot+1]) }) {
				continue
			}
		}
		if i >= 0 {
			parts = append(parts, headings[i].node)
		}
	}
	return parts
}

// hasNumber also takes the letter of an appendix.
func (h heading) hasNumber(number string) bool {
	if name.IsDigit(number[0]) {
		return h.number == number
	}
	word, rest, _ := strings.Cut(h.title, " ")
	rest, lettered := strings.CutPrefix(rest, number)
	return (word == "Appendix" || word == "Annex") && lettered && (rest == "" || !name.IsLetter(rest[0]))
}

// resolveSections finds numbered sections in the document that some words call. The words may start
// with some of the sentence, so they are tried shorter too.
func (l *linker) resolveSections(ref *facts.Ref) []target {
	numbers := strings.Fields(ref.Fragment)
	var called []*graph.Node
	words := strings.Fields(ref.Target)
	for first := range words {
		if len(search.Words(words[first])) == 0 {
			continue // "in", "the"
		}
		called = l.called(strings.Join(words[first:], " "))
		found := slices.DeleteFunc(slices.Clone(called), func(file *graph.Node) bool {
			return len(l.withNumbers(numbers, file.Document)) == 0
		})
		if found = l.likeliest(ref, found); len(found) == 1 {
			return targets(l.withNumbers(numbers, found[0].Document)...)
		}
	}
	// No file has the sections. One whose whole name is the last word is still the one meant.
	called = slices.DeleteFunc(called, func(file *graph.Node) bool {
		return !strings.EqualFold(path.Base(file.Document.Path), words[len(words)-1]+".md")
	})
	if called = l.likeliest(ref, called); len(called) == 1 {
		return []target{{node: called[0], vague: true}}
	}
	return nil
}

func (l *linker) likeliest(ref *facts.Ref, files []*graph.Node) []*graph.Node {
	files = prefer(files, func(n *graph.Node) bool { return l.declares(ref.From, n.Document) })
	files = prefer(files, func(n *graph.Node) bool { return !n.Document.Archived })
	files = l.nearest(files)
	// Of prd.md and prd-review.md, "PRD" is the first.
	return keepBest(files, func(n *graph.Node) int { return -len(nameWords(path.Base(n.Document.Path))) })
}
