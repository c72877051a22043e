package link

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file finds the sections that a text names in words, without a fragment.

// folded returns a span of the document in the form in which its references were read.
func (l *linker) folded(span graph.Span) string { return source.Fold(l.document.Slice(span)).Text }

// partsInWords returns the sections of a file that a brief names beside it, or else the file.
func (l *linker) partsInWords(ref *facts.Ref, whole *graph.Node) []*graph.Node {
	isOtherFile := isFile(whole) && whole.Document != l.document
	if !ref.Brief || !isOtherFile || ref.Form == facts.Value {
		return []*graph.Node{whole}
	}
	parts := l.namedBeside(ref, whole)
	if ref.Form == facts.Link && ref.Fallback != "" && !whole.Kind.IsWork() {
		parts = append(parts, l.partsWithID(ref.Fallback, whole)...) // [FR-3.4](requirements.md)
	}
	// A relation to work is to all of it, whichever part the text points out.
	meansWhole := whole.Kind.IsWork() && (ref.Sense.Declares() || ref.Form != facts.Path)
	if len(parts) == 0 || meansWhole {
		parts = append(parts, whole)
	}
	return parts
}

// namedBeside finds the sections of a file that the words around its path name: by number, by ID,
// or by their heading.
func (l *linker) namedBeside(ref *facts.Ref, whole *graph.Node) []*graph.Node {
	if !ref.Hint.Contains(ref.Span) || ref.Hint == ref.Span {
		return nil
	}
	after := l.folded(graph.Span{Start: ref.Span.End, End: ref.Hint.End})
	if ref.Form.IsID() {
		// Beside an ID only a section sign counts; the words there are the item's own description.
		if after = strings.TrimLeft(after, " ,*`"); !strings.HasPrefix(after, "§") {
			return nil
		}
		return l.numbered(after, whole)
	}
	beside := l.folded(graph.Span{Start: ref.Hint.Start, End: ref.Span.Start}) + " \n " + after
	parts := slices.Concat(l.numbered(beside, whole), l.contractsIn(beside, whole), l.identifiedAfter(ref, whole))
	if len(parts) > 0 && strings.ContainsAny(beside, `"“`) {
		parts = append(parts, l.headingsInProse(beside, whole)...)
	}
	if len(parts) > 0 || whole.Kind == graph.KindDecision {
		return parts // a decision's headings are everyday words, such as "Context"
	}
	if ref.Sense == vocab.Inputs && strings.Contains(strings.ToLower(beside), "section") {
		parts = l.headingsIn(search.Words(beside), whole)
	} else {
		parts = l.headingsInProse(beside, whole)
	}
	if len(parts) == 0 {
		return l.afterDash(after, whole)
	}
	return parts
}

// identifiedAfter finds the parts of a file whose IDs follow its path: "spec.md (FR-002, FR-003)".
func (l *linker) identifiedAfter(ref *facts.Ref, whole *graph.Node) []*graph.Node {
	var parts []*graph.Node
	for _, other := range l.following {
		if !ref.Hint.Contains(other.Span) {
			break
		}
		if other.Form.IsID() {
			parts = append(parts, l.partsWithID(other.Target, whole)...)
		}
	}
	return parts
}

func (l *linker) partsWithID(id string, whole *graph.Node) (parts []*graph.Node) {
	for _, key := range l.words.Keys(id) {
		for _, node := range l.graph.Named(key) {
			if node.Document == whole.Document && node != whole {
				parts = append(parts, node)
			}
		}
	}
	return parts
}

// contractsIn finds the contracts of a file that a text names: in backticks,
// in brackets, or after a colon.
func (l *linker) contractsIn(text string, whole *graph.Node) []*graph.Node {
	if !slices.ContainsFunc(whole.Document.Nodes, func(n *graph.Node) bool { return n.Kind.IsContract() }) {
		return nil
	}
	var found []*graph.Node
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("`[]():,\n", r) }) {
		if part = strings.TrimSpace(part); part == "" || strings.Contains(part, " ") {
			continue
		}
		named := slices.Concat(l.graph.Named(name.Operation(part)), l.graph.Named(name.Table(part)), l.graph.Named(name.Tool(part)))
		for _, node := range named {
			if node.Document == whole.Document {
				found = append(found, node)
			}
		}
	}
	return found
}

// afterDash reads "design.md - Error shape" as part of a heading, or as a heading and more.
func (l *linker) afterDash(after string, whole *graph.Node) []*graph.Node {
	after = strings.TrimLeft(after, " `*")
	rest := strings.TrimLeft(after, "-–—→›>§")
	if rest == after {
		return nil
	}
	if end := strings.IndexAny(rest, "(],;\n"); end >= 0 {
		rest = rest[:end]
	}
	words := strings.Fields(strings.Trim(rest, ` "“”`))
	if len(words) == 0 || unicode.IsLower([]rune(words[0])[0]) {
		return nil
	}
	// The first word of several would fit some heading by chance.
	for n := min(len(words), maxHeadingWords); n >= min(len(words), 2); n-- {
		if node := l.partByWords(whole, strings.Join(words[:n], " ")); node != nil && node != whole && !node.Kind.IsWork() {
			return []*graph.Node{node}
		}
	}
	return nil
}

const maxHeadingWords = 8

// headingsIn finds the sections whose headings appear in the words of a text that is known to list sections.
func (l *linker) headingsIn(words []search.Term, whole *graph.Node) []*graph.Node {
	return l.headingsWhere(whole, func(h *heading) bool { return isNamedIn(words, h, whole) })
}

// headingsInProse is headingsIn for any other text. There a one-word heading could appear by chance, so it must be written
// as a name.
func (l *linker) headingsInProse(text string, whole *graph.Node) []*graph.Node {
	lower, words := strings.ToLower(text), wordsOnDemand(text)
	return l.headingsWhere(whole, func(h *heading) bool {
		return strings.Contains(lower, h.lower) && (len(h.words()) > 1 || isWrittenAsName(text, h.title)) &&
			isNamedIn(words(), h, whole)
	})
}

// wordsOnDemand puts off stemming a text, which most references do not come to need.
func wordsOnDemand(text string) func() []search.Term {
	return sync.OnceValue(func() []search.Term { return search.Words(text) })
}

func (l *linker) headingsWhere(whole *graph.Node, isMeant func(*heading) bool) []*graph.Node {
	var parts []*graph.Node
	for _, h := range l.headingsOf(whole.Document) {
		if !h.node.Kind.IsWork() && h.node.Role != graph.RoleRecord && isMeant(h) {
			parts = append(parts, h.node)
		}
	}
	return parts
}

// isNamedIn reports whether some words have a heading, other than as a part of its file's title.
func isNamedIn(words []search.Term, h *heading, whole *graph.Node) bool {
	if !hasPhrase(words, h.words()) {
		return false
	}
	title := search.Words(whole.Title)
	return !hasPhrase(title, h.words()) || !hasPhrase(words, title)
}

// isWrittenAsName reports whether a title appears in its own letter case, after punctuation or before "section". At the
// start of a sentence its capital proves nothing.
func isWrittenAsName(text, title string) bool {
	before, after, found := strings.Cut(text, title)
	if !found || after != "" && name.IsLetter(after[0]) {
		return false
	}
	before = strings.TrimRight(before, " ")
	if before == "" || strings.HasSuffix(before, ".") {
		return false
	}
	return !name.IsLetter(before[len(before)-1]) || strings.HasPrefix(after, " section")
}

// resolveProse reads an entry such as "Spec sections: Data model, Failure modes" against the
// documents that the item declares under the label that the entry names.
func (l *linker) resolveProse(ref *facts.Ref) []*graph.Node {
	text := l.folded(ref.Span)
	words := wordsOnDemand(text)
	var named, others []*graph.Node
	for _, edge := range l.firstEdges() {
		declared := edge.From == ref.From && (edge.Relation == graph.PartOf || edge.Relation == graph.Implements)
		if !declared || !isFile(edge.To) || edge.To.Kind.IsWork() {
			continue
		}
		label := search.Words(edge.Label + " " + string(edge.To.Kind))
		if search.Shared(label, words()) > 0 {
			named = append(named, edge.To)
		} else {
			others = append(others, edge.To)
		}
	}
	var parts []*graph.Node
	for _, whole := range named {
		parts = append(parts, l.numbered(text, whole)...)
		parts = append(parts, l.headingsIn(words(), whole)...)
	}
	if len(named) == 0 {
		for _, whole := range others {
			parts = append(parts, l.headingsInProse(text, whole)...)
		}
	}
	return parts
}
