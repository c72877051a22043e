package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/markdown"
)

const (
	// mostLinks caps each list in a header; a hub has hundreds of neighbours.
	mostLinks = 8
	// longestLabel is the length past which a neighbour is called by its number.
	longestLabel = 32
	// mostLessRelevant caps the omissions that are named although nothing forced them.
	mostLessRelevant = 15
)

// render writes the kept pieces. The lists at the end get what room is left, up to listRoom.
func (b *builder) render(budget, listRoom int) *Bundle {
	entries := b.entries()
	bundle := &Bundle{
		Target: b.name(b.target.node), Depth: b.depth, MaxTokens: b.options.MaxTokens,
		Omitted: b.omissions(), Unresolved: b.unresolved(entries),
	}
	numbers := map[*visit]*entry{}
	for _, e := range entries {
		numbers[e.visit] = e
	}
	var text strings.Builder
	if b.depth > 0 {
		b.writeManifest(&text, entries, bundle)
	}
	for _, e := range entries {
		b.writeHeader(&text, e, numbers)
		writeText(&text, e)
		bundle.Nodes = append(bundle.Nodes, b.describe(e, e.visit))
		for _, inner := range e.inner {
			bundle.Nodes = append(bundle.Nodes, b.describe(e, inner))
		}
	}
	ending := ""
	if b.capped {
		ending = "\n> " + freeNotice + "\n"
	}
	room := min(listRoom, budget-text.Len()-len(ending))
	unresolved := list("Unresolved references", bundle.Unresolved, room/2)
	text.WriteString(unresolved + list("Left out", bundle.Omitted, room-len(unresolved)) + ending)
	bundle.Text = strings.TrimPrefix(text.String(), "\n")
	bundle.Tokens = (len(bundle.Text) + bytesPerToken - 1) / bytesPerToken
	return bundle
}

func (b *builder) writeManifest(text *strings.Builder, entries []*entry, bundle *Bundle) {
	fmt.Fprintf(text, "# Context for %s\n\n%s to depth %d, within %d tokens. Each stands before what it rests on.",
		bundle.Target, count(len(entries), "node"), b.depth, b.options.MaxTokens)
	if len(bundle.Omitted) > 0 {
		text.WriteString(" What is left out is listed last; get_node or `docugraph show` takes any address.")
	}
	text.WriteString("\n")
	for _, notice := range b.options.Notices {
		text.WriteString("\n> " + strings.ReplaceAll(strings.TrimSpace(notice), "\n", "\n> ") + "\n")
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (b *builder) describe(e *entry, v *visit) Entry {
	node := v.node
	described := Entry{
		Node: node, ID: b.name(node), Kind: node.Kind, Title: node.Title, Path: node.Document.Path, Depth: v.depth, Reason: b.reason(v),
	}
	described.StartLine, described.EndLine = node.Document.Lines(node.Span)
	if described.Bytes, described.Trimmed = e.held(node); v != e.visit {
		described.Within = b.name(e.node)
	}
	return described
}

func (b *builder) writeHeader(text *strings.Builder, e *entry, numbers map[*visit]*entry) {
	node := e.node
	kind := string(node.Kind)
	if stated, ok := node.Field("status"); ok && !node.Kind.IsWork() && len(stated.Value) <= longestLabel {
		kind += ", " + oneLine(stated.Value) // a decision is "accepted", not DONE
	} else if node.Kind.IsWork() && node.Status != "" && len(node.Status) <= longestLabel {
		kind += ", " + oneLine(string(node.Status))
	}
	place := "`" + node.Location() + "`"
	if _, trimmed := e.held(node); trimmed {
		place += ", in part"
	}
	if node.Kind == graph.KindOperation {
		place += " · " + oneLine(node.Title) // its own text does not hold its route
	}
	if b.depth == 0 {
		fmt.Fprintf(text, "\n## %s (%s)\n> %s\n", b.name(node), kind, place)
		b.writeUpstream(text, e)
	} else {
		fmt.Fprintf(text, "\n<a id=\"n%d\"></a>\n## [%d] %s (%s)\n> %s · depth %d · %s\n",
			e.number, e.number, b.name(node), kind, place, e.nearest(), b.phrase(e.visit, numbers))
		b.writeParts(text, e, numbers)
		writeList(text, "Rests on", b.links(e.needs))
		writeList(text, "Needed by", b.links(e.users))
	}
	var successors []string
	for _, edge := range b.graph.From(node) {
		if edge.Relation == graph.SupersededBy && !slices.Contains(successors, b.name(edge.To)) {
			successors = append(successors, b.name(edge.To))
		}
	}
	writeList(text, "Superseded by", successors)
}

// writeParts names the nodes within an entry that were reached in their own right, by reason.
func (b *builder) writeParts(text *strings.Builder, e *entry, numbers map[*visit]*entry) {
	var reasons []string
	parts := map[string][]string{}
	for _, inner := range e.inner {
		reason := "Holds (" + b.phrase(inner, numbers) + ")"
		if inner.mode == frame {
			continue
		}
		if parts[reason] == nil {
			reasons = append(reasons, reason)
		}
		parts[reason] = append(parts[reason], strings.TrimPrefix(b.name(inner.node), e.node.Document.Path))
	}
	for _, reason := range reasons[:min(len(reasons), mostLinks)] {
		writeList(text, reason, parts[reason])
	}
}

// writeUpstream names what a node that is shown alone rests on.
func (b *builder) writeUpstream(text *strings.Builder, e *entry) {
	var names []string
	for _, edge := range slices.Concat(b.graph.Upstream(e.node), b.graph.From(e.node)) {
		if address := b.name(edge.To); (edge.Relation.Upstream() || edge.Relation == graph.Includes) && !slices.Contains(names, address) {
			names = append(names, address)
		}
	}
	writeList(text, "Rests on", names)
}

func writeList(text *strings.Builder, label string, items []string) {
	if more := len(items) - mostLinks; more > 0 {
		items = append(items[:mostLinks:mostLinks], fmt.Sprintf("and %d more", more))
	}
	if len(items) > 0 {
		fmt.Fprintf(text, "> %s: %s\n", label, strings.Join(items, ", "))
	}
}

func (b *builder) links(entries []*entry) []string {
	var links []string
	for _, e := range slices.SortedFunc(slices.Values(entries), func(x, y *entry) int { return x.number - y.number }) {
		if e.number > 0 {
			links = append(links, fmt.Sprintf("[%s](#n%d)", b.label(e), e.number))
		}
	}
	return links
}

func (b *builder) label(e *entry) string {
	if address := b.name(e.node); len(address) <= longestLabel {
		return address
	}
	return fmt.Sprintf("node %d", e.number)
}

func (b *builder) reason(v *visit) string { return b.phrase(v, nil) }

// phrase says why a node is there. Nodes that have entries are called as their links call them.
func (b *builder) phrase(v *visit, numbers map[*visit]*entry) string {
	if v.from == nil {
		return "the target"
	}
	from := b.name(v.from.node)
	if e := numbers[v.from.entry()]; e != nil && len(from) > longestLabel {
		from = b.label(e)
	}
	switch edge := v.via; {
	case edge.Label == always:
		return "in every bundle of this project"
	case edge.Label == enclosing:
		return "encloses " + from
	case edge.Label == sameID:
		return "describes " + from + " too"
	case edge.Relation == graph.Cites && edge.Document == v.node.Document && edge.Document != v.from.node.Document:
		return "applies to " + from
	}
	return fmt.Sprintf(phrases[v.via.Relation], from)
}

var phrases = map[graph.Relation]string{
	graph.DependsOn: "%s depends on it", graph.PartOf: "%s is part of it", graph.Implements: "%s implements it",
	graph.Uses: "%s uses it", graph.Cites: "%s cites it", graph.Background: "background of %s",
	graph.Includes: "%s refers to it", graph.AmendedBy: "alters %s", graph.SupersededBy: "supersedes %s",
	graph.Mentions: "%s mentions it",
}

// writeText writes an entry's source, and marks each stretch that is missing from it.
func writeText(text *strings.Builder, e *entry) {
	document := e.node.Document
	for i, span := range e.spans {
		if i > 0 {
			first, last := document.Lines(graph.Span{Start: e.spans[i-1].End, End: span.Start})
			fmt.Fprintf(text, "\n[… lines %d-%d]\n", first, last)
		}
		source := document.Slice(span)
		if !strings.HasSuffix(source, "\n") {
			source += "\n"
		}
		if !document.IsMarkdown() {
			fence := "```"
			for strings.Contains(source, fence) {
				fence += "`"
			}
			source = fence + document.Syntax + "\n" + source + fence + "\n"
		} else {
			source = withWholeFences(document.Text[:span.Start], source)
		}
		text.WriteString("\n" + source)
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

// list writes as many omissions as fit in room, and always their count.
func list(title string, omissions []Omission, room int) string {
	if len(omissions) == 0 {
		return ""
	}
	text := fmt.Sprintf("\n## %s (%d)\n", title, len(omissions))
	lesser := 0
	for i, omission := range omissions {
		line := fmt.Sprintf("- `%s`: %s\n", omission.Address, omission.Reason)
		more := fmt.Sprintf("- and %d more\n", len(omissions)-i)
		if omission.Reason == lessRelevant {
			lesser++
		}
		if len(text)+len(line)+len(more) > room || lesser > mostLessRelevant {
			if i > 0 {
				text += more
			}
			break
		}
		text += line
	}
	return text
}
