package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

const (
	// mostLinks caps each list in a header; a hub has hundreds of neighbours.
	mostLinks = 8
	// longestLabel is the length past which a neighbour is called by its number.
	longestLabel = 32
)

func (b *builder) writeHeader(text *strings.Builder, e *entry, byVisit map[*visit]*entry) {
	node := e.node
	kind := b.kindAndStatus(node)
	place := "`" + node.Location() + "`"
	if _, trimmed := e.held(node); trimmed {
		place += ", in part"
	}
	if node.Kind == graph.KindOperation {
		place += " · " + oneLine(node.Title) // its own text does not hold its route
	}
	if b.isAlone() {
		fmt.Fprintf(text, "\n## %s (%s)\n> %s\n", b.address(node), kind, place)
		b.writeUpstream(text, e)
	} else {
		fmt.Fprintf(text, "\n<a id=\"n%d\"></a>\n## [%d] %s (%s)\n> %s · depth %d · %s\n",
			e.number, e.number, b.address(node), kind, place, e.nearest(), b.reason(e.visit, byVisit))
		b.writeParts(text, e, byVisit)
		writeList(text, "Rests on", b.links(e.needs))
		writeList(text, "Needed by", b.links(e.users))
	}
	var successors []string
	for _, edge := range b.graph.From(node) {
		if edge.Relation == graph.SupersededBy && !slices.Contains(successors, b.address(edge.To)) {
			successors = append(successors, b.address(edge.To))
		}
	}
	writeList(text, "Superseded by", successors)
}

// kindAndStatus returns "task, TODO". Of anything but work the status is as written: a decision is
// "accepted", not DONE.
func (b *builder) kindAndStatus(node *graph.Node) string {
	stated, _ := node.Field("status")
	status := stated.Value
	if node.Kind.IsWork() {
		status = string(b.options.Status(node))
	}
	if status == "" || len(status) > longestLabel {
		return string(node.Kind)
	}
	return string(node.Kind) + ", " + oneLine(status)
}

// writeParts names the nodes within an entry that were reached in their own right, by reason.
func (b *builder) writeParts(text *strings.Builder, e *entry, byVisit map[*visit]*entry) {
	var reasons []string
	parts := map[string][]string{}
	for _, inner := range e.inner {
		if inner.mode == frame {
			continue
		}
		reason := "Holds (" + b.reason(inner, byVisit) + ")"
		if parts[reason] == nil {
			reasons = append(reasons, reason)
		}
		parts[reason] = append(parts[reason], strings.TrimPrefix(b.address(inner.node), e.node.Document.Path))
	}
	for _, reason := range reasons[:min(len(reasons), mostLinks)] {
		writeList(text, reason, parts[reason])
	}
}

// writeUpstream names what a node that is shown alone rests on.
func (b *builder) writeUpstream(text *strings.Builder, e *entry) {
	var names []string
	for _, edge := range slices.Concat(b.graph.Upstream(e.node), b.graph.From(e.node)) {
		address := b.address(edge.To)
		if (edge.Relation.Upstream() || edge.Relation == graph.Includes) && !slices.Contains(names, address) {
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
	if address := b.address(e.node); len(address) <= longestLabel {
		return address
	}
	return fmt.Sprintf("node %d", e.number)
}

// reason says why a node is there. Nodes that have entries are called as their links call them.
func (b *builder) reason(v *visit, byVisit map[*visit]*entry) string {
	if v.from == nil {
		return "the target"
	}
	from := b.address(v.from.node)
	if e := byVisit[v.from.outermost()]; e != nil && len(from) > longestLabel {
		from = b.label(e)
	}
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
