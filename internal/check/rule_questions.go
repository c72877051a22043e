package check

import (
	"fmt"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/layout"
)

// openQuestions reports the questions left in a document that started work is written in or depends on. One inside a story
// or task concerns that item and its parts alone.
func openQuestions(p *Project, report reporter) {
	open := map[*graph.Document][]graph.Span{}
	for _, document := range p.documents {
		if questions := layout.OpenQuestions(document); len(questions) > 0 && !document.Archived {
			open[document] = questions
		}
	}
	for _, item := range p.liveItems() {
		if len(open) == 0 {
			return
		}
		if !p.hasStarted(item) {
			continue
		}
		sources := []*graph.Node{item.Document.Root()}
		for _, edge := range p.Graph.Upstream(item) {
			sources = append(sources, edge.To)
		}
		for _, source := range sources {
			document := source.Document
			if len(open[document]) == 0 {
				continue
			}
			open[document] = slices.DeleteFunc(open[document], func(at graph.Span) bool {
				if !source.Span.Contains(at) || !p.concerns(item, enclosingWork(document, at)) {
					return false
				}
				report(document, at, isWarning,
					fmt.Sprintf("this question is still open, and %s is %s", p.nameFrom(source, item), p.Work.StatusText(item)),
					"answer it in the document, and check the work against the answer")
				return true
			})
		}
	}
}

func (p *Project) hasStarted(item *graph.Node) bool {
	status := p.Work.Status(item)
	return status == graph.StatusInProgress || status == graph.StatusReviewReady || status == graph.StatusDone
}

// concerns reports whether text that belongs to an owner, which may be nil, applies to an item.
func (p *Project) concerns(item, owner *graph.Node) bool {
	return owner == nil || owner == item || slices.Contains(p.Work.Ancestors(item), p.Work.Item(owner))
}

// enclosingWork returns the innermost story or task that holds a span, or nil.
func enclosingWork(document *graph.Document, at graph.Span) (owner *graph.Node) {
	for _, node := range document.Nodes {
		if node.Kind.IsWork() && node.Span.Contains(at) {
			owner = node
		}
	}
	return owner
}
