package link

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// narrowToParts narrows a reference to the parts of its target that it names, by a fragment or in the words around it.
func (l *linker) narrowToParts(ref *facts.Ref, whole *graph.Node) []target {
	if ref.Fragment == "" {
		return targets(l.partsInWords(ref, whole)...)
	}
	fragment := name.Composed(name.Unescaped(ref.Fragment))
	if ref.Form == facts.Wiki {
		whole, fragment = l.enterHeadings(whole, fragment)
	}
	if node := l.exactPart(ref, whole, fragment); node != nil {
		return targets(node)
	}
	if node := l.likelyPart(ref, whole, fragment); node != nil {
		if ref.Form == facts.Link {
			l.movedSection(ref, node)
		}
		return targets(node)
	}
	if strings.HasPrefix(fragment, "^") {
		return targets(whole) // a wiki's block anchor, which is in running text
	}
	l.missingSection(ref, whole)
	return []target{{node: whole, inexact: true}}
}

// enterHeadings follows a chain such as "Setup#Linux" up to its last heading, and returns that with the
// section that it must be in.
func (l *linker) enterHeadings(whole *graph.Node, chain string) (section *graph.Node, last string) {
	for {
		outer, rest, nested := strings.Cut(chain, "#")
		if !nested || len(whole.Find(name.Slug(chain))) > 0 { // the heading may itself be "C# setup"
			return whole, chain
		}
		inner := l.partByWords(whole, outer)
		if inner == nil {
			return whole, outer
		}
		whole, chain = inner, rest
	}
}

// exactPart finds what a browser would scroll to.
func (l *linker) exactPart(ref *facts.Ref, whole *graph.Node, fragment string) *graph.Node {
	if node := l.atAnchor(whole, strings.TrimPrefix(fragment, "user-content-")); node != nil {
		l.noteOffSite(ref, node, fragment)
		return node
	}
	if node := l.onPage(whole.Document, fragment); node != nil && whole.Contains(node) {
		return node
	}
	if node := atLines(whole, fragment); node != nil {
		return node
	}
	// A link into Markdown works by anchors alone; elsewhere a name will do.
	isMarkdown := whole.Document.IsMarkdown()
	if ref.Form != facts.Link || !isMarkdown {
		if found := whole.Find(fragment); len(found) > 0 {
			return found[0]
		}
	}
	if !isMarkdown {
		// API viewers link to an operation as #operation/name or #/tag/name.
		if found := l.contractsIn(fragment[strings.LastIndexByte(fragment, '/')+1:], whole); len(found) > 0 {
			return found[0]
		}
	}
	if strings.EqualFold(fragment, "top") || strings.EqualFold(fragment, "readme") {
		return whole
	}
	return nil
}

// atAnchor finds the part of a node that has an anchor, in any letter case, or else what its file sets that anchor on.
func (l *linker) atAnchor(whole *graph.Node, anchor string) *graph.Node {
	return l.anchors.Get(whole, func() map[string]*graph.Node {
		nodes := map[string]*graph.Node{}
		add := func(anchor string, node *graph.Node) {
			if anchor = strings.ToLower(anchor); nodes[anchor] == nil {
				nodes[anchor] = node
			}
		}
		for node := range whole.All() {
			add(node.Anchor, node)
		}
		for _, set := range l.files[whole.Document].Anchors {
			add(set.Name, set.Node)
		}
		return nodes
	})[strings.ToLower(anchor)]
}

var linesFragment = regexp.MustCompile(`^L(\d+)(?:C\d+)?(?:-L?(\d+)(?:C\d+)?)?$`)

// atLines finds the node that holds the lines of a fragment such as L26-L33.
func atLines(whole *graph.Node, fragment string) *graph.Node {
	match := linesFragment.FindStringSubmatch(fragment)
	if match == nil {
		return nil
	}
	first, _ := strconv.Atoi(match[1])
	last, _ := strconv.Atoi(match[2])
	if node := whole.Document.NodeAt(first, max(first, last)); node != nil {
		return node
	}
	return whole
}

// likelyPart matches a fragment by its words: a heading's text, the same under another number, or
// part of one. A fragment in plain text may have run on into the sentence, so it is tried shorter too.
func (l *linker) likelyPart(ref *facts.Ref, whole *graph.Node, fragment string) *graph.Node {
	for {
		if node := l.partByWords(whole, fragment); node != nil {
			return node
		}
		if ref.Form != facts.Path {
			return nil
		}
		if node := l.underBoldLine(whole.Document, fragment); node != nil {
			return node
		}
		space := strings.LastIndexByte(fragment, ' ')
		if space < 0 {
			return nil
		}
		fragment = fragment[:space]
	}
}
