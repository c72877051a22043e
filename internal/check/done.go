package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
)

// unprovenCriteria gives one finding an item. A criterion with neither a box nor a result could not
// have been marked, so it proves nothing either way; a stale pass has a rule of its own.
func unprovenCriteria(p *Project, report reporter) {
	for _, item := range p.liveItems() {
		if item.Status != graph.StatusDone {
			continue
		}
		tracked := len(p.Work.History(item)) > 0
		if !tracked && !strings.Contains(item.Text(), "[ ]") && !strings.Contains(item.Text(), work.FounderConfirm) {
			continue // reading every criterion's wording is most of this rule's cost
		}
		var unproven []work.Criterion
		for _, criterion := range p.Work.Criteria(item) {
			if _, boxed := criterion.Node.Field("checkbox"); criterion.Blocking() && len(criterion.Changed) == 0 && (boxed || tracked) {
				unproven = append(unproven, criterion)
			}
		}
		if len(unproven) == 0 {
			continue
		}
		message := fmt.Sprintf("%s is done, but %s has not passed", called(item), unproven[0].ID)
		if more := len(unproven) - 1; more > 0 {
			message = fmt.Sprintf("%s is done, but %s and %d more have not passed", called(item), unproven[0].ID, more)
		}
		severity, suggestion := isWarning, "prove it and tick its box, or reopen the item"
		if unproven[0].Method == work.FounderConfirm || tracked {
			suggestion = fmt.Sprintf("record it with `docugraph report %s --pass %s`, or reopen the item", p.Graph.Address(item), unproven[0].ID)
		}
		if forced, ok := p.Work.Forced(item); ok {
			severity, message = isNote, fmt.Sprintf("%s; %s forced it: %s", message, forced.Actor, head(forced.Text))
		}
		report(item.Document, nameOf(unproven[0].Node), severity, message, suggestion)
	}
}

// unfinishedDependencies passes over cancelled work, which was dropped on purpose, and over a status
// with no known meaning, which has a finding of its own.
func unfinishedDependencies(p *Project, report reporter) {
	for _, item := range p.liveItems() {
		if item.Status != graph.StatusDone || item.Parent == nil && !slices.ContainsFunc(p.Graph.From(item), mayHoldUp) {
			continue
		}
		for _, dependency := range p.Work.Unfinished(item) {
			status := p.Work.Status(dependency)
			if !status.Known() || status == graph.StatusCancelled {
				continue
			}
			at := statusOf(item)
			for _, edge := range slices.Backward(p.Graph.From(item)) {
				if edge.Relation == graph.DependsOn && edge.Document == item.Document && edge.Span.End > 0 && p.Work.Item(edge.To) == dependency {
					at = edge.Span
				}
			}
			report(item.Document, at, isWarning,
				fmt.Sprintf("%s is done, but depends on %s, which is %s", called(item), p.calledFrom(item, dependency), status),
				"finish that, drop the dependency, or reopen this")
		}
	}
}

// mayHoldUp is a cheap test that holds for every edge to an unfinished dependency.
func mayHoldUp(edge graph.Edge) bool {
	return edge.Relation == graph.DependsOn && (edge.To.Status != graph.StatusDone || edge.To.Parent != nil)
}

func (p *Project) calledFrom(here, other *graph.Node) string {
	if other.Local != "" && path.Dir(other.Document.Path) == path.Dir(here.Document.Path) {
		return called(other)
	}
	return p.Graph.Address(other)
}
