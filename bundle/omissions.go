package bundle

import (
	"fmt"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// Why something is left out, in the order in which they are listed.
const (
	overBudget   = "budget"
	pastDepth    = "depth"
	alreadyHeld  = "excluded"
	keyTarget    = "foreign key"
	lessRelevant = "less relevant"
)

var omissionOrder = []string{overBudget, pastDepth, alreadyHeld, keyTarget, lessRelevant}

// An omission is an Omission with the text that it names.
type omission struct {
	Omission
	document   *graph.Document
	span       graph.Span
	isDeclared bool // so the map must name it or count it
}

// omissions names what did not fit, each node that the walk reached and of which nothing is held, and each
// such section of a declared node that is held in part.
func (w *writer) omissions() (all []omission) {
	seen := map[string]bool{}
	list := func(node *graph.Node, span graph.Span, reason string, isDeclared bool) {
		address := w.address(node)
		if span != node.Span {
			address = node.Document.Location(span)
		}
		if !seen[address] {
			seen[address], all = true, append(all, omission{Omission{address, reason}, node.Document, span, isDeclared})
		}
	}
	documents, unfit := w.unfit()
	for _, document := range documents {
		for _, span := range unfit[document] {
			list(nodeAround(document, span), span, overBudget, true)
		}
	}
	for _, v := range w.walk.visits {
		switch node := v.node; {
		case len(w.targets) == 0 || v.depth > w.depth+1 || v.extent == opening:
		case w.holdsSome(node.Document, node.Span):
			for _, edge := range w.graph.From(node) {
				if edge.Relation == graph.ForeignKey && w.walk.visited[edge.To] == nil {
					list(edge.To, edge.To.Span, keyTarget, false)
				}
			}
			for _, part := range w.unheldParts(v, unfit[node.Document]) {
				list(part, part.Span, lessRelevant, true)
			}
		case v.depth > w.depth:
			list(node, node.Span, pastDepth, v.declared)
		case w.isExcluded(node, node.Span):
			list(node, node.Span, alreadyHeld, false)
		default:
			list(node, node.Span, lessRelevant, v.declared)
		}
	}
	slices.SortStableFunc(all, func(x, y omission) int {
		return slices.Index(omissionOrder, x.Reason) - slices.Index(omissionOrder, y.Reason)
	})
	return all
}

// unheldParts returns the sections of a declared node of which nothing is held or was wanted.
func (w *writer) unheldParts(v *visit, unfit []graph.Span) []*graph.Node {
	if v.isTarget() || !v.declared || v.extent != whole || w.walk.isAnswered(v.node.Document) {
		return nil
	}
	return lists.Filter(v.node.Children, func(part *graph.Node) bool {
		isWanted := slices.ContainsFunc(unfit, func(span graph.Span) bool { return span.Overlaps(part.Span) })
		return !isWanted && !part.Kind.IsWork() && part.Role != graph.RoleRecord && !w.holdsSome(part.Document, part.Span)
	})
}

// unfit returns the text that was wanted and did not fit, by document.
func (w *writer) unfit() (documents []*graph.Document, spans map[*graph.Document][]graph.Span) {
	spans = map[*graph.Document][]graph.Span{}
	for _, p := range w.passages {
		if document := p.node.Document; !p.kept {
			if spans[document] == nil {
				documents = append(documents, document)
			}
			spans[document] = append(spans[document], p.span)
		}
	}
	for _, document := range documents {
		spans[document] = subtract(union(document, spans[document]), w.held[document])
	}
	return documents, spans
}

func (w *writer) holdsSome(document *graph.Document, span graph.Span) bool {
	return slices.ContainsFunc(w.held[document], func(held graph.Span) bool { return held.Overlaps(span) })
}

// countUnnamed returns how many declared omissions the map has nothing of.
func countUnnamed(omissions []omission, regions []*region) (n int) {
	for _, o := range omissions {
		names := func(r *region) bool { return r.document == o.document && r.span.Overlaps(o.span) }
		if o.isDeclared && !slices.ContainsFunc(regions, names) {
			n++
		}
	}
	return n
}

// unresolved lists the references that would have led upstream from what the bundle holds.
func (b *builder) unresolved(entries []*entry) []Omission {
	list := []Omission{}
	for _, e := range entries {
		document := e.node.Document
		for _, reference := range b.graph.Links(document).Unresolved {
			if len(b.targets) == 0 || !slices.ContainsFunc(e.visits, func(v *visit) bool { return wouldFollow(v, reference) }) {
				continue
			}
			problem := "names nothing that is read"
			if len(reference.Candidates) > 0 {
				problem = fmt.Sprintf("names %d things, such as `%s`", len(reference.Candidates), b.address(reference.Candidates[0]))
			}
			list = append(list, Omission{lineAddress(document, reference.Span), oneLine(reference.Text) + " " + problem})
		}
	}
	return slices.Compact(list)
}

func wouldFollow(v *visit, reference graph.Unresolved) bool {
	switch {
	case reference.Relation == graph.Mentions:
		return false
	case v.isTarget():
		return v.node.Contains(reference.From) || v.node.Kind.IsWork() && reference.From.Contains(v.node)
	}
	return reference.From == v.node && v.extent == whole && (reference.Relation != graph.Cites || v.depth <= 1)
}
