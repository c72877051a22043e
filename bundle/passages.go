package bundle

import (
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
)

// A tier says how badly a passage is wanted. Tiers are packed in this order.
type tier int

const (
	targetCore   tier = iota // a target's title, opening and criteria
	targetRest               // packed before what follows only as far as it leaves that some room
	declaredText             // what the chain declares, and is short
	scoredText
	targetRecord // what a target says of work already done on it
	extraText    // what only Options.Full asks for
)

// A passage is some text that is wanted in a bundle.
type passage struct {
	node      *graph.Node // whose own text it is
	span      graph.Span
	visit     *visit     // that brings it, or nil
	candidate *candidate // nil where a rule wants it
	tier      tier
	kept      bool
}

func (p *passage) size() int { return p.span.End - p.span.Start }

// passagesOf returns the text that a visit brings, in pieces.
func (b *builder) passagesOf(v *visit) (passages []*passage) {
	own := v.node.WorkItem()
	within := v.node
	if within.Parent != nil && !slices.Contains(within.Parent.Children, within) {
		within = within.Parent // it is some lines, which no node covers exactly
	}
	search.Cut(within, func(node *graph.Node, span graph.Span) {
		span = intersect(span, v.node.Span)
		isOtherWork := !v.isTarget() && node.WorkItem() != own && v.node.Span.Contains(node.WorkItem().Span)
		if span.Start < span.End && !isOtherWork && (v.isTarget() || !search.IsFrame(node)) && !b.isExcluded(node, span) {
			for _, part := range b.withoutHistory(node, span) {
				passages = append(passages, &passage{node: node, span: part, visit: v})
			}
		}
	})
	if len(passages) == 0 && v.isTarget() && !b.isExcluded(v.node, v.node.Span) {
		return []*passage{{node: v.node, span: v.node.Span, visit: v}}
	}
	return passages
}

// openingOf returns a node's heading and first words. A section's heading alone is not worth a header: the target's names it.
func (b *builder) openingOf(v *visit) []*passage {
	passages := b.passagesOf(v)
	if len(passages) == 0 || passages[0].node != v.node {
		return nil
	}
	first := passages[0]
	if len(v.node.Children) > 0 {
		first.span.End = min(first.span.End, v.node.Children[0].Span.Start)
	}
	first.span.End = min(first.span.End, max(first.span.Start, v.from.node.Span.Start))
	if inner := v.from.node; inner.Kind == graph.KindSection && inner.Anchor == "" && inner.Parent == v.node {
		// The lines of a list before those that are asked for are their siblings.
		if at := listStart.FindStringIndex(first.node.Document.Slice(first.span)); at != nil {
			first.span.End = first.span.Start + at[0]
		}
	}
	line, rest, _ := strings.Cut(first.node.Document.Slice(first.span), "\n")
	isBareHeading := strings.HasPrefix(line, "#") && search.IsBlank(rest) && v.node.Kind == graph.KindSection
	if isBareHeading || search.IsBlank(line+rest) || first.size() > fewKB/3 {
		return nil
	}
	return []*passage{first}
}

var listStart = regexp.MustCompile(`(?m)^\s*([-*+] |\d+[.)] |\|)`)

// historyEntry matches an entry of the history that docugraph writes, with its indented text.
var historyEntry = regexp.MustCompile(`(?m)^- \d{4}-\d\d-\d\dT[\d:]+Z \*\*\w+\*\*.*\n?(?:\n*  .*\n?)*`)

// withoutHistory returns some text of a node less the history that docugraph wrote. The manifest says what matters of that.
func (b *builder) withoutHistory(node *graph.Node, span graph.Span) []graph.Span {
	if b.isAlone() || node.Role != graph.RoleRecord || !strings.Contains(node.Text(), "Z **") {
		return []graph.Span{span}
	}
	var entries []graph.Span
	for _, at := range historyEntry.FindAllStringIndex(node.Text(), -1) {
		entries = append(entries, graph.Span{Start: node.Span.Start + at[0], End: node.Span.Start + at[1]})
	}
	return slices.DeleteFunc(subtract([]graph.Span{span}, entries), func(rest graph.Span) bool {
		text := node.Document.Slice(rest)
		if rest.Start == node.Span.Start && len(entries) > 0 {
			_, text, _ = strings.Cut(text, "\n")
		}
		return search.IsBlank(text)
	})
}
