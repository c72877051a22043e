package link

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/index/search"
)

// A heading is a section as people name it in prose.
type heading struct {
	node   *graph.Node
	number string // "9.2", if it is numbered
	title  string // without the number, or a remark in brackets
	lower  string // title in lower case
	terms  parallel.Lazy[[]search.Term]
}

// words returns those of the title.
func (h *heading) words() []search.Term {
	return h.terms.Get(func() []search.Term { return search.Words(h.title) })
}

func (p *project) headingsOf(document *graph.Document) []*heading {
	return p.headings.Get(document, func() []*heading { return readHeadings(document) })
}

func readHeadings(document *graph.Document) []*heading {
	var headings []*heading
	for _, node := range document.Nodes[1:] {
		if node.Anchor != "" {
			number, title := cutNumber(source.Fold(node.Title).Text)
			if remark := strings.Index(title, " ("); remark > 0 {
				title = title[:remark]
			}
			headings = append(headings, &heading{node: node, number: number, title: title, lower: strings.ToLower(title)})
		}
	}
	return headings
}

// cutNumber splits "9.2. Storage" or "92-storage" after the number.
func cutNumber(title string) (number, rest string) {
	rest = strings.TrimLeft(title, "0123456789.")
	if rest != "" && !strings.Contains(" -):", rest[:1]) && !strings.HasPrefix(rest, "、") &&
		(!name.StartsUnspaced(rest) || !strings.Contains(title[:len(title)-len(rest)], ".")) {
		return "", title
	}
	return strings.TrimRight(title[:len(title)-len(rest)], "."), strings.TrimLeft(rest, " -):、")
}

// partByWords finds the part of a node that some words name: an ID, a number or a heading.
func (l *linker) partByWords(whole *graph.Node, fragment string) *graph.Node {
	if found := whole.Find(fragment); len(found) > 0 {
		return found[0]
	}
	wanted := readHeadingName(fragment)
	headings := l.headingsOf(whole.Document)
	for _, matches := range headingMatches {
		var found []*graph.Node
		for _, h := range headings {
			if whole.Contains(h.node) && matches(wanted, h) {
				found = append(found, h.node)
			}
		}
		found = keepBest(found, func(n *graph.Node) int { return -depthOf(n) })
		if len(found) == 1 || len(found) > 1 && found[0].Title == found[1].Title {
			return found[0]
		}
	}
	if len(wanted.words) > 0 && hasPhrase(search.Words(whole.Title), wanted.words) {
		return whole
	}
	return nil
}

// A headingName is what a reference calls a heading, in the forms that are compared.
type headingName struct {
	slug     string
	number   string
	title    string // without the number
	squeezed string // the title's letters and digits
	words    []search.Term
}

func readHeadingName(text string) *headingName {
	number, title := cutNumber(strings.TrimLeft(text, "§ "))
	return &headingName{slug: name.Slug(text), number: number, title: title, squeezed: name.ID(title), words: search.Words(title)}
}

// headingMatches are the ways in which a name may match a heading, the most certain first.
var headingMatches = []func(*headingName, *heading) bool{
	func(n *headingName, h *heading) bool { return n.slug == h.node.Anchor },
	func(n *headingName, h *heading) bool { return n.title == "" && n.number == h.number },
	(*headingName).isTitleOf,
	func(n *headingName, h *heading) bool {
		return hasPhrase(search.Words(h.node.Local+" "+h.node.Title), n.words)
	},
	func(n *headingName, h *heading) bool { return len(h.words()) > 1 && hasPhrase(n.words, h.words()) },
}

// isTitleOf ignores numbers, which change when a section is added.
func (n *headingName) isTitleOf(h *heading) bool {
	if n.title == "" {
		return false
	}
	_, anchor := cutNumber(h.node.Anchor)
	return name.ID(h.title) == n.squeezed || name.ID(anchor) == n.squeezed || len(n.words) > 0 && slices.Equal(h.words(), n.words)
}

func hasPhrase(words, phrase []search.Term) bool { return search.IndexPhrase(words, phrase) >= 0 }

func depthOf(node *graph.Node) int {
	depth := 0
	for ; node.Parent != nil; node = node.Parent {
		depth++
	}
	return depth
}

// A boldLine is a line that starts with bold text, and so may act as a heading for the lines up to the next.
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
	for _, line := range p.boldLines.Get(document, func() []boldLine { return readBoldLines(document) }) {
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
