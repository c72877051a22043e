package bundle

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// A writer renders the passages that are kept.
type writer struct {
	*builder
	text    strings.Builder
	mark    mark
	holders map[*visit]*entry
	linked  map[*entry]bool // another entry links to it
	held    map[*graph.Document][]graph.Span
}

// render writes the kept passages. The map and the list of faults get what room is left.
func (b *builder) render() *Bundle {
	entries := b.entries()
	rules := b.code.ruleEntries(len(entries))
	w := &writer{
		builder: b, mark: headerMark(slices.Concat(entries, rules)), holders: entriesByVisit(entries), linked: map[*entry]bool{},
		held: map[*graph.Document][]graph.Span{},
	}
	for _, e := range entries {
		w.held[e.node.Document] = append(w.held[e.node.Document], e.spans...)
		for _, needed := range e.needs {
			w.linked[needed] = true
		}
	}
	for _, e := range rules {
		if document := b.graph.Document(e.node.Document.Path); document != nil {
			w.held[document] = []graph.Span{document.Root().Span}
		}
	}
	bundle := &Bundle{
		Targets: []string{}, Query: b.options.Query, Depth: b.depth, MaxTokens: b.options.MaxTokens, Nodes: []Entry{},
		Code: b.code.files, Omitted: []Omission{}, Unresolved: b.unresolved(entries), held: w.held,
	}
	omissions := w.omissions()
	for _, o := range omissions {
		bundle.Omitted = append(bundle.Omitted, o.Omission)
	}
	for _, target := range b.targets {
		bundle.Targets = append(bundle.Targets, b.address(target))
		bundle.Target = bundle.Targets[0]
	}
	if !b.isAlone() {
		w.writeManifest(bundle, len(entries)+len(rules))
	}
	for _, e := range entries {
		w.writeHeader(e)
		w.writeText(e)
		bundle.Nodes = append(bundle.Nodes, w.describe(e)...)
	}
	bundle.Nodes = append(bundle.Nodes, w.writeRules(rules)...)
	ending, code := "", b.code.format(w.mark)
	if b.capped {
		ending = "\n> " + freeNotice + "\n"
	}
	room := b.budget - w.text.Len() - len(code) - len(ending)
	ending = code + w.formatUnresolved(bundle.Unresolved, min(room/3, longestUnresolved)) + ending
	w.writeMap(bundle, omissions, b.budget-w.text.Len()-len(ending))
	bundle.Text = strings.TrimPrefix(w.text.String()+ending, "\n")
	bundle.Tokens = tokensOf(len(bundle.Text))
	return bundle
}

// A mark is how many brackets stand around the label of each of the bundle's own headings.
type mark int

func (m mark) around(label any) string {
	return fmt.Sprint(strings.Repeat("[", int(m)), label, strings.Repeat("]", int(m)))
}

func (m mark) heading(label any) string { return "\n## " + m.around(label) }

var headerLike = regexp.MustCompile(`^(\[+)(\d+|Map|Code|Unresolved)\]`)

// headerMark returns a mark with more brackets than any line of the sources that could pass for a header.
func headerMark(entries []*entry) mark {
	most := 0
	for _, e := range entries {
		for _, span := range e.spans {
			for rest, found := e.node.Document.Slice(span), true; found; {
				if _, rest, found = strings.Cut(rest, "# "); strings.HasPrefix(rest, "[") {
					if match := headerLike.FindStringSubmatch(rest); match != nil {
						most = max(most, len(match[1]))
					}
				}
			}
		}
	}
	return mark(most + 1)
}

// mostNamedTargets keeps the title of a bundle of many targets to a line.
const mostNamedTargets = 3

func (w *writer) writeManifest(bundle *Bundle, entries int) {
	all := slices.Concat(bundle.Targets, lists.Map(w.options.Sources.Paths, oneLine))
	subjects := slices.Clone(lists.First(all, mostNamedTargets))
	if more := len(all) - len(subjects); more > 0 {
		subjects = append(subjects, fmt.Sprintf("and %d more", more))
	}
	if bundle.Query != "" {
		subjects = append(subjects, `"`+shorten(oneLine(bundle.Query), 2*longestTitle)+`"`)
	}
	fmt.Fprintf(&w.text, "# Context for %s\n\n", strings.Join(subjects, ", "))
	if entries == 0 {
		w.text.WriteString("Nothing matches well enough to include. Try the project's own words, or any entries of a map below.\n")
	} else {
		fmt.Fprintf(&w.text, "%s, each under a `## %s` header. Check any map at the end before you search.\n",
			display.Count(entries, "source"), w.mark.around("n"))
	}
	if had := lists.Filter(bundle.Omitted, func(o Omission) bool { return o.Reason == alreadyHeld }); len(had) > 0 {
		fmt.Fprintf(&w.text, "Excluded: %s that you have already.\n", display.Count(len(had), "source"))
	}
	for _, notice := range w.options.Notices {
		w.text.WriteString("\n> " + strings.ReplaceAll(strings.TrimSpace(notice), "\n", "\n> ") + "\n")
	}
}

// describe returns an entry's node, and those inside it that were reached in their own right.
func (w *writer) describe(e *entry) []Entry {
	describe := func(node *graph.Node, v *visit, c *candidate) Entry {
		d := Entry{
			Node: node, ID: w.address(node), Kind: node.Kind, Title: node.Title, Path: node.Document.Path, Depth: 1,
			Reason: w.reasonOf(v, c, w.address), Bytes: heldOf(node.Span, e.spans),
			Trimmed: len(missing(node.Document, node.Span, e.spans)) > 0,
		}
		if v != nil {
			d.Depth = v.depth
		}
		d.StartLine, d.EndLine = node.Document.Lines(node.Span)
		return d
	}
	described := []Entry{describe(e.node, e.first.visit, e.first.candidate)}
	for _, v := range e.visits {
		if v.node != e.node && w.holders[v] == e && !v.node.Contains(e.node) {
			inner := describe(v.node, v, nil)
			inner.Within = described[0].ID
			described = append(described, inner)
		}
	}
	return described
}

// writeText writes an entry's source, and marks where lines are missing from it.
func (w *writer) writeText(e *entry) {
	document := e.node.Document
	for i, span := range e.spans {
		if i > 0 && document.IsMarkdown() {
			w.text.WriteString("[…]\n")
		}
		source := document.Slice(span)
		if !strings.HasSuffix(source, "\n") {
			source += "\n"
		}
		if document.IsMarkdown() {
			source = withWholeFences(document.Text[:span.Start], source)
		} else {
			fence := display.Fence(source, 3)
			source = fence + document.Syntax + "\n" + source + fence + "\n"
		}
		w.text.WriteString(source)
	}
}

// withWholeFences opens a code block that the source starts inside, and closes one that it leaves
// open, which would make code of the rest of the bundle.
func withWholeFences(before, source string) string {
	if open := markdown.OpenFence(before); open != "" {
		source = open + "\n" + source
	}
	if open := markdown.OpenFence(source); open != "" {
		source += open + "\n"
	}
	return source
}

// writeMap writes as many entries as fit in room, and counts what was declared and is not among them.
func (w *writer) writeMap(bundle *Bundle, omissions []omission, room int) {
	regions := w.drawMap(w.held)
	bundle.Map = make([]MapEntry, len(regions))
	for i, r := range regions {
		bundle.Map[i] = w.describeRegion(r)
	}
	for {
		text := ""
		if len(bundle.Map) > 0 {
			text = "Not included; sizes in tokens. Open what you need in one call, as `path:lines`: get_node(ids) or `docugraph show`.\n" +
				formatMap(bundle.Map)
		}
		if unnamed := countUnnamed(omissions, regions[:len(bundle.Map)]); unnamed > 0 && w.isAlone() {
			text += fmt.Sprintf("- and %d more that did not fit; ask for fewer, or with a larger budget.\n", unnamed)
		} else if unnamed > 0 {
			text += fmt.Sprintf("- and %d more upstream; ask with `full` and a larger budget.\n", unnamed)
		}
		if text != "" {
			text = w.mark.heading("Map") + "\n" + text
		}
		if len(text) <= room || len(bundle.Map) == 0 {
			w.text.WriteString(text)
			return
		}
		bundle.Map = bundle.Map[:len(bundle.Map)-1]
	}
}

// longestUnresolved bounds the list of faults, in bytes.
const longestUnresolved = 1000

// formatUnresolved lists as many faults as fit in room, and always their count.
func (w *writer) formatUnresolved(faults []Omission, room int) string {
	if len(faults) == 0 {
		return ""
	}
	text := fmt.Sprintf("%s %s\n", w.mark.heading("Unresolved"), display.Count(len(faults), "reference"))
	for _, fault := range faults {
		line := fmt.Sprintf("- `%s`: %s\n", fault.Address, fault.Reason)
		if len(text)+len(line) > room {
			break
		}
		text += line
	}
	return text
}
