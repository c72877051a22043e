package bundle

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/read/facts"
)

const (
	// mostLinks caps each list in a header; a hub has hundreds of neighbours.
	mostLinks = 8
	// longestLabel is the length past which a node is called by its number.
	longestLabel = 32
)

// writeHeader writes one line: what a node is, which of its lines follow, why, and what it depends on.
func (w *writer) writeHeader(e *entry) {
	node := e.node
	w.text.WriteString(w.mark.heading(e.number) + " ")
	name := w.nameOf(node)
	if name != "" {
		w.text.WriteString(name + " ")
	}
	if words := w.kindAndStatus(node); words != "" {
		w.text.WriteString("(" + words + ") ")
	}
	w.text.WriteString(display.CodeSpan(linesOf(e)))
	if route, _, _ := strings.Cut(oneLine(node.Title), " — "); node.Kind == graph.KindOperation && !strings.Contains(name, route) {
		w.text.WriteString(" · " + route) // its own text does not hold its route
	}
	if node.Kind.IsWork() && !w.holdsTitle(e) {
		w.text.WriteString(" · " + shorten(oneLine(node.Title), 2*longestLabel))
	}
	if headings := w.headingsAbove(e); len(headings) > 0 {
		w.text.WriteString(` · under "` + strings.Join(headings, " > ") + `"`)
	}
	if !isWholeDocument(node) && w.isTrimmed(e) {
		w.text.WriteString(" · in part")
	}
	if w.isAlone() {
		w.writeList("depends on", w.upstreamOf(node))
	} else {
		if !e.isTarget {
			w.text.WriteString(" · " + w.reasonOf(e.first.visit, e.first.candidate, w.labelOf))
		}
		w.writeList("needs", w.links(e.needs))
	}
	var successors []string
	for _, edge := range w.graph.From(node) {
		if edge.Relation == graph.SupersededBy && !slices.Contains(successors, w.address(edge.To)) {
			successors = append(successors, w.address(edge.To))
		}
	}
	w.writeList("Superseded by:", successors)
	if !w.isAlone() && w.linked[e] {
		fmt.Fprintf(&w.text, ` <a id="n%d"></a>`, e.number)
	}
	w.text.WriteString("\n")
}

// headingsAbove returns the headings over a target that the text lacks, the outermost first. One such as "Tasks" says nothing.
func (w *writer) headingsAbove(e *entry) (headings []string) {
	if !e.isTarget || w.isAlone() || !e.node.Document.IsMarkdown() {
		return nil
	}
	for outer := e.node.Parent; outer != nil && outer.Parent != nil; outer = outer.Parent {
		title, start := oneLine(labelOf(outer)), graph.Span{Start: outer.Span.Start, End: outer.Span.Start + 1}
		isTelling := strings.Contains(title, " ") || len(title) > len("Requirements")
		if outer.Kind == graph.KindSection && outer.Anchor != "" && isTelling && !w.holdsSome(outer.Document, start) {
			headings = slices.Insert(headings, 0, shorten(title, longestTitle))
		}
	}
	return headings
}

// holdsTitle reports whether an entry's text says what its node is called.
func (w *writer) holdsTitle(e *entry) bool {
	document := e.node.Document
	return slices.ContainsFunc(e.spans, func(span graph.Span) bool {
		return span.Start <= e.node.Span.Start || strings.Contains(document.Slice(span), e.node.Title)
	})
}

// isTrimmed reports whether the bundle lacks some of an entry's node, other than the history that it always leaves out.
func (w *writer) isTrimmed(e *entry) bool {
	document := e.node.Document
	return slices.ContainsFunc(missing(document, e.node.Span, w.held[document]), func(gap graph.Span) bool {
		return len(w.withoutHistory(nodeAround(document, gap), gap)) > 0
	})
}

// nameOf returns a node's ID without its path, which the header gives anyway.
func (w *writer) nameOf(node *graph.Node) string {
	if address := w.address(node); !strings.HasPrefix(address, node.Document.Path) {
		return address
	}
	return oneLine(node.Local)
}

// linesOf returns the lines that an entry holds, as "path:1-9,40-72".
func linesOf(e *entry) string {
	if len(e.spans) == 0 {
		return e.node.Location()
	}
	ranges := make([]string, len(e.spans))
	for i, span := range e.spans {
		first, last := e.node.Document.Lines(span)
		ranges[i] = fmt.Sprintf("%d-%d", first, last)
	}
	return e.node.Document.Path + ":" + strings.Join(ranges, ",")
}

var plainKinds = []graph.Kind{graph.KindDocument, graph.KindSection, graph.KindSpec, graph.KindPlan}

// kindAndStatus returns "task, TODO". Of anything but work the status is as written: a decision is
// "accepted", not DONE. A kind that the path or the text tells is left out.
func (w *writer) kindAndStatus(node *graph.Node) string {
	var words []string
	if !slices.Contains(plainKinds, node.Kind) {
		words = append(words, string(node.Kind))
	}
	if stated, _ := node.Field("status"); node.Kind.IsWork() {
		words = append(words, shorten(string(w.options.Status(node)), longestLabel), w.options.StatusNote(node))
	} else if len(stated.Value) <= longestLabel {
		words = append(words, stated.Value)
	}
	return oneLine(strings.Join(lists.NonBlank(words), ", "))
}

// upstreamOf returns the addresses of what a node depends on.
func (w *writer) upstreamOf(node *graph.Node) (names []string) {
	for _, edge := range slices.Concat(w.graph.Upstream(node), w.graph.From(node)) {
		address := w.address(edge.To)
		if (edge.Relation.Upstream() || edge.Relation == graph.Includes) && !slices.Contains(names, address) {
			names = append(names, address)
		}
	}
	return names
}

func (w *writer) writeList(label string, items []string) {
	if more := len(items) - mostLinks; more > 0 {
		items = append(items[:mostLinks:mostLinks], fmt.Sprintf("and %d more", more))
	}
	if len(items) > 0 {
		fmt.Fprintf(&w.text, " · %s %s", label, strings.Join(items, ", "))
	}
}

func (w *writer) links(entries []*entry) (links []string) {
	for _, e := range slices.SortedFunc(slices.Values(entries), func(x, y *entry) int { return x.number - y.number }) {
		links = append(links, fmt.Sprintf("[%d](#n%d)", e.number, e.number))
	}
	return links
}

// labelOf returns what a header calls another node: its ID where that is short, or else its entry or its name.
func (w *writer) labelOf(node *graph.Node) string {
	address := w.address(node)
	switch e := w.holders[w.walk.visited[node]]; {
	case e != nil && (len(address) > longestLabel || strings.Contains(address, "/")):
		return fmt.Sprintf("[%d]", e.number)
	case len(address) <= longestLabel:
		return address
	}
	return shorten(cmp.Or(oneLine(node.Local), path.Base(node.Document.Path)), longestLabel)
}

// reasonOf says why some text is there: by the visit that brings it, or else by where its candidate lies.
func (b *builder) reasonOf(v *visit, c *candidate, label func(*graph.Node) string) string {
	switch {
	case v != nil && v.reason != "":
		return oneLine(v.reason)
	case c != nil && c.selection.isForSources && v == nil:
		return "matches the file's words"
	case c != nil && c.selection.isQuery && (v == nil || v.isTarget()):
		return "matches the query"
	case v != nil:
		return routeOf(v, label)
	case c.file.isAbout != nil:
		return "is about " + label(c.file.isAbout)
	case c.file.isRules, c.file.isBaseSpec && !c.file.isNear:
		return "a standing rule"
	case c.Node.WorkItem() != nil && !c.selection.isSpecifiedStory(c.Node.WorkItem()):
		return "earlier work that is like the task"
	case c.file.isNear, c.file.isAbove:
		return "in the task's folder"
	case c.file.nearest != nil || c.file.isNamed || c.file.isNamedInList:
		return "in a file that the task names"
	case c.file.isNamedUpstream:
		return "in a file that the task's sources name"
	}
	return "matches the task's words"
}

func routeOf(v *visit, label func(*graph.Node) string) string {
	if v.isTarget() {
		return "the target"
	}
	from := label(v.from.node)
	switch edge := v.via; {
	case edge.Label == always:
		return "in every bundle of this project"
	case edge.Label == enclosing:
		return "encloses " + from
	case edge.Label == facts.LabelSameID:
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
