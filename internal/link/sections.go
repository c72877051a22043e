package link

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/search"
	"github.com/docugraph/docugraph/internal/vocab"
)

// A heading is a section as people name it in prose.
type heading struct {
	node   *graph.Node
	number string        // "9.2", if it is numbered
	title  string        // without the number, or a remark in brackets
	words  []search.Term // of title
}

func (p *project) headingsOf(document *graph.Document) []heading {
	if known, ok := p.headings.Load(document); ok {
		return known.([]heading)
	}
	var headings []heading
	for _, node := range document.Nodes[1:] {
		if node.Anchor != "" {
			number, title := cutNumber(node.Title)
			if remark := strings.Index(title, " ("); remark > 0 {
				title = title[:remark]
			}
			headings = append(headings, heading{node, number, title, search.Words(title)})
		}
	}
	p.headings.Store(document, headings)
	return headings
}

// cutNumber splits "9.2. Storage" or "92-storage" after the number.
func cutNumber(title string) (number, rest string) {
	rest = strings.TrimLeft(title, "0123456789.")
	if rest != "" && !strings.Contains(" -):", rest[:1]) {
		return "", title
	}
	return strings.TrimRight(title[:len(title)-len(rest)], "."), strings.TrimLeft(rest, " -):")
}

// within narrows a reference to the parts of its target that it names, by fragment or in the words
// around it.
func (l *linker) within(ref *facts.Ref, whole *graph.Node) []target {
	if ref.Fragment == "" {
		if !ref.Brief || whole.Parent != nil || whole.Document == l.document || ref.Form == facts.Value {
			return targets(whole)
		}
		parts := l.namedBeside(ref, whole)
		if len(parts) == 0 || whole.Kind.IsWork() && (ref.Sense.Declares() || ref.Form != facts.Path) {
			parts = append(parts, whole)
		}
		return targets(parts...)
	}
	fragment := name.Composed(unescaped(ref.Fragment))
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
		return targets(whole) // a wiki's block anchor, which stands in running text
	}
	l.missingSection(ref, whole)
	return []target{{node: whole, vague: true}}
}

var linesFragment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^L(\d+)(?:C\d+)?(?:-L?(\d+)(?:C\d+)?)?$`) })

// exactPart finds what a browser would scroll to.
func (l *linker) exactPart(ref *facts.Ref, whole *graph.Node, fragment string) *graph.Node {
	document := whole.Document
	anchor := strings.TrimPrefix(fragment, "user-content-")
	for node := range whole.All() {
		if strings.EqualFold(node.Anchor, anchor) {
			return node
		}
	}
	for _, set := range l.files[document].Anchors {
		if strings.EqualFold(set.Name, anchor) {
			return set.Node
		}
	}
	if match := linesFragment().FindStringSubmatch(fragment); match != nil {
		first, _ := strconv.Atoi(match[1])
		last, _ := strconv.Atoi(match[2])
		if node := document.NodeAt(first, max(first, last)); node != nil {
			return node
		}
		return whole
	}
	if found := whole.Find(fragment); len(found) > 0 && (ref.Form != facts.Link || !document.IsMarkdown()) {
		return found[0]
	}
	// API viewers link to an operation as #operation/name or #/tag/name.
	if found := l.contractsIn(fragment[strings.LastIndexByte(fragment, '/')+1:], whole); len(found) > 0 && !document.IsMarkdown() {
		return found[0]
	}
	if strings.EqualFold(fragment, "top") || strings.EqualFold(fragment, "readme") {
		return whole
	}
	return nil
}

// likelyPart matches a fragment by its words: a heading's text, the same under another number, or
// part of one. A fragment in plain text may have run on into the sentence, so it is tried shorter too.
func (l *linker) likelyPart(ref *facts.Ref, whole *graph.Node, fragment string) *graph.Node {
	for {
		if node := l.partByWords(whole, fragment); node != nil {
			return node
		}
		space := strings.LastIndexByte(fragment, ' ')
		if space < 0 || ref.Form != facts.Path {
			return nil
		}
		fragment = fragment[:space]
	}
}

func (l *linker) partByWords(whole *graph.Node, fragment string) *graph.Node {
	if found := whole.Find(fragment); len(found) > 0 {
		return found[0]
	}
	number, rest := cutNumber(strings.TrimLeft(fragment, "§ "))
	words, squeezed := search.Words(rest), name.ID(rest)
	headings := l.headingsOf(whole.Document)
	for _, matches := range []func(heading) bool{
		func(h heading) bool { return h.node.Anchor == name.Slug(fragment) },
		func(h heading) bool { return rest == "" && h.number == number },
		func(h heading) bool {
			_, anchor := cutNumber(h.node.Anchor)
			return rest != "" && (name.ID(h.title) == squeezed || name.ID(anchor) == squeezed || len(words) > 0 && slices.Equal(h.words, words))
		},
		func(h heading) bool {
			return search.IndexPhrase(search.Words(h.node.Local+" "+h.node.Title), words) >= 0
		},
		func(h heading) bool { return len(h.words) > 1 && search.IndexPhrase(words, h.words) >= 0 },
	} {
		var found []*graph.Node
		for _, h := range headings {
			if whole.Contains(h.node) && matches(h) {
				found = append(found, h.node)
			}
		}
		if found = keepBest(found, func(n *graph.Node) int { return -depthOf(n) }); len(found) == 1 || len(found) > 1 && found[0].Title == found[1].Title {
			return found[0]
		}
	}
	if len(words) > 0 && search.IndexPhrase(search.Words(whole.Title), words) >= 0 {
		return whole
	}
	return nil
}

func depthOf(node *graph.Node) int {
	depth := 0
	for ; node.Parent != nil; node = node.Parent {
		depth++
	}
	return depth
}

var sectionNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:§+|\bsections?|\bsec\.|\bsección|\bchapter)\s*(\d+(?:\.\d+)*(?:\s*(?:,|and|&)\s*§?\d+(?:\.\d+)*)*)`)
})

// namedBeside finds the sections of a file that the words around its path name: by number, by ID,
// or by their heading.
func (l *linker) namedBeside(ref *facts.Ref, whole *graph.Node) []*graph.Node {
	if !ref.Hint.Contains(ref.Span) || ref.Hint == ref.Span {
		return nil
	}
	after := l.document.Text[ref.Span.End:ref.Hint.End]
	if ref.Form == facts.ID || ref.Form == facts.Numbered {
		// Beside an ID only a section sign counts; the words there are the item's own description.
		if after = strings.TrimLeft(after, " ,*`"); !strings.HasPrefix(after, "§") {
			return nil
		}
		return l.numbered(after, whole)
	}
	beside := l.document.Text[ref.Hint.Start:ref.Span.Start] + " \n " + after
	parts := append(l.numbered(beside, whole), l.contractsIn(beside, whole)...)
	for _, other := range l.following {
		if !ref.Hint.Contains(other.Span) {
			break
		}
		if other.Form <= facts.Numbered {
			for _, key := range l.words.Keys(other.Target) {
				parts = append(parts, slices.DeleteFunc(slices.Clone(l.graph.Named(key)), func(n *graph.Node) bool {
					return n.Document != whole.Document || n == whole
				})...)
			}
		}
	}
	if len(parts) > 0 && strings.ContainsAny(beside, `"“`) {
		parts = append(parts, l.titled(beside, whole, false)...)
	}
	if len(parts) > 0 || whole.Kind == graph.KindDecision {
		return parts
	}
	if parts = l.titled(beside, whole, ref.Sense == vocab.Inputs && strings.Contains(strings.ToLower(beside), "section")); len(parts) == 0 {
		return l.afterDash(after, whole)
	}
	return parts
}

// contractsIn finds the operations and tables of a file that stand as names in a text: in backticks,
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
		for _, node := range slices.Concat(l.graph.Named(name.Operation(part)), l.graph.Named(name.Table(part))) {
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
	for n := min(len(words), longestHeadingWords); n > 0 && (n > 1 || len(words) == 1) && !unicode.IsLower([]rune(words[0])[0]); n-- {
		if node := l.partByWords(whole, strings.Join(words[:n], " ")); node != nil && node != whole && !node.Kind.IsWork() {
			return []*graph.Node{node}
		}
	}
	return nil
}

const longestHeadingWords = 8

// mayNameSection spares most texts the pattern, which is slow.
func mayNameSection(text string) bool {
	return name.HasDigit(text) && slices.ContainsFunc([]string{"§", "ection", "ec.", "ecci", "hapter"}, func(sign string) bool { return strings.Contains(text, sign) })
}

func (l *linker) numbered(text string, whole *graph.Node) []*graph.Node {
	var parts []*graph.Node
	if !mayNameSection(text) {
		return nil
	}
	for _, match := range sectionNumber().FindAllStringSubmatch(text, -1) {
		for number := range strings.FieldsFuncSeq(match[1], func(r rune) bool { return r != '.' && (r < '0' || r > '9') }) {
			headings := l.headingsOf(whole.Document)
			if i := slices.IndexFunc(headings, func(h heading) bool { return h.number == number }); i >= 0 {
				parts = append(parts, headings[i].node)
			}
		}
	}
	return parts
}

// titled finds the sections whose headings stand in a text. A heading of one word could be there by
// chance, so it must be written as a name, unless the text is known to list sections.
func (l *linker) titled(text string, whole *graph.Node, listsSections bool) []*graph.Node {
	words := search.Words(text)
	title := search.Words(whole.Title)
	var parts []*graph.Node
	for _, h := range l.headingsOf(whole.Document) {
		switch {
		case search.IndexPhrase(words, h.words) < 0 || h.node.Kind.IsWork() || h.node.Role == graph.RoleRecord:
		case search.IndexPhrase(title, h.words) >= 0 && search.IndexPhrase(words, title) >= 0:
		case listsSections || len(h.words) > 1 && strings.Contains(strings.ToLower(text), strings.ToLower(h.title)) || isWrittenAsName(text, h.title):
			parts = append(parts, h.node)
		}
	}
	return parts
}

func isWrittenAsName(text, title string) bool {
	before, after, found := strings.Cut(text, title)
	before = strings.TrimRight(before, " ")
	return found && (after == "" || !name.IsLetter(after[0])) &&
		before != "" && !strings.HasSuffix(before, ".") && (!name.IsLetter(before[len(before)-1]) || strings.HasPrefix(after, " section"))
}

// resolveProse reads an entry such as "Spec sections: Data model, Failure modes" against the
// documents that the item declares under the label that the entry names.
func (l *linker) resolveProse(ref *facts.Ref) []*graph.Node {
	text := l.document.Slice(ref.Span)
	words := search.Words(text)
	var named, others []*graph.Node
	for _, edge := range l.links.Edges[:min(len(l.links.Edges), mostDeclarations)] {
		if edge.From != ref.From || edge.To.Parent != nil || edge.To.Kind.IsWork() || edge.Relation != graph.PartOf && edge.Relation != graph.Implements {
			continue
		}
		label := search.Words(edge.Label + " " + string(edge.To.Kind))
		if sharedWords(label, words) > 0 {
			named = append(named, edge.To)
		} else {
			others = append(others, edge.To)
		}
	}
	var parts []*graph.Node
	for _, whole := range named {
		parts = append(parts, l.numbered(text, whole)...)
		parts = append(parts, l.titled(text, whole, true)...)
	}
	if len(named) == 0 {
		for _, whole := range others {
			parts = append(parts, l.titled(text, whole, false)...)
		}
	}
	return parts
}
