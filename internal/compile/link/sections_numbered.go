package link

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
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
	sections := l.sectionsByNumber(document)
	var parts []*graph.Node
	for _, number := range numbers {
		section := sections[number]
		// 9.2 may be an entry of section 9, where that has no numbered headings of its own.
		if dot := strings.LastIndexByte(number, '.'); section == nil && dot > 0 && sections[number[:dot]+".1"] == nil {
			section = sections[number[:dot]]
		}
		if section != nil {
			parts = append(parts, section)
		}
	}
	return parts
}

// sectionsByNumber indexes a document's headings by their numbers, and its appendices by their letters.
func (p *project) sectionsByNumber(document *graph.Document) map[string]*graph.Node {
	return p.numberedSections.Get(document, func() map[string]*graph.Node {
		sections := map[string]*graph.Node{}
		for _, h := range slices.Backward(p.headingsOf(document)) {
			sections[cmp.Or(h.number, h.appendixLetter())] = h.node
		}
		return sections
	})
}

func (h *heading) appendixLetter() string {
	word, rest, _ := strings.Cut(h.title, " ")
	if (word != "Appendix" && word != "Annex") || rest == "" || len(rest) > 1 && name.IsLetter(rest[1]) {
		return ""
	}
	return rest[:1]
}

// resolveSections finds sections in a document that is named in words. The words may start with part of the
// sentence, so their shorter endings are tried too.
func (l *linker) resolveSections(ref *facts.Ref) []target {
	sectionsOf := func(file *graph.Node) []*graph.Node {
		if strings.HasPrefix(ref.Fragment, "§") {
			return l.afterDash(ref.Fragment, file)
		}
		return l.withNumbers(strings.Fields(ref.Fragment), file.Document)
	}
	var named []*graph.Node
	words := strings.Fields(ref.Target)
	for first := range words {
		if len(search.Words(words[first])) == 0 {
			continue // "in", "the"
		}
		if first > 1 && name.IsUpper(words[first-1][0]) {
			return nil // "the Stripe API" is not the project's api.md
		}
		named = l.filesNamed(strings.Join(words[first:], " "))
		found := slices.DeleteFunc(slices.Clone(named), func(file *graph.Node) bool {
			return len(sectionsOf(file)) == 0
		})
		if found = l.likeliest(ref, found); len(found) == 1 {
			return targets(sectionsOf(found[0])...)
		}
	}
	if name.IsDigit(l.document.Text[ref.Span.Start]) {
		return nil // with no sign, the number may be a version
	}
	// No file has the sections. One whose whole name is the last word is still the one meant.
	named = slices.DeleteFunc(named, func(file *graph.Node) bool {
		return !strings.EqualFold(path.Base(file.Document.Path), words[len(words)-1]+".md")
	})
	if named = l.likeliest(ref, named); len(named) == 1 {
		return []target{{node: named[0], inexact: true}}
	}
	return nil
}

func (l *linker) likeliest(ref *facts.Ref, files []*graph.Node) []*graph.Node {
	files = lists.Prefer(files, func(n *graph.Node) bool { return l.declares(ref.From, n.Document) })
	files = lists.Prefer(files, func(n *graph.Node) bool { return !n.Document.Archived })
	files = l.nearest(files)
	// Of prd.md and prd-review.md, "PRD" is the first.
	return keepBest(files, func(n *graph.Node) int { return -len(nameWords(path.Base(n.Document.Path))) })
}
