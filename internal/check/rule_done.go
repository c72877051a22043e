package check

import (
	"fmt"
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
)

// unprovenCriteria gives one finding for each item that is done too soon.
func unprovenCriteria(p *Project, report reporter) {
	for _, item := range p.items {
		if item.Status != graph.StatusDone {
			continue
		}
		unproven := p.unproven(item)
		if len(unproven) == 0 {
			continue
		}
		first := unproven[0]
		message := fmt.Sprintf("%s is done, but %s has not passed", facts.Called(item), first.ID)
		if more := len(unproven) - 1; more > 0 {
			message = fmt.Sprintf("%s is done, but %s and %d more have not passed", facts.Called(item), first.ID, more)
		}
		suggestion := "prove it and tick its box, or reopen the item"
		if first.Method == work.FounderConfirm || first.NotRun || len(p.Work.History(item)) > 0 {
			suggestion = fmt.Sprintf("prove it with `%s`, or reopen the item", p.provingCommand(item, first))
		}
		severity := isWarning
		if forced, ok := p.Work.Forced(item); ok {
			severity = isNote
			message += fmt.Sprintf("; %s forced it: %s", forced.Actor, display.Clip(forced.Text, maxAround))
		}
		report(item.Document, facts.NameSpan(first.Node), severity, message, suggestion)
	}
}

// unproven returns the criteria that an item must pass and has not. One with neither a box nor a
// history could not have been marked, so it proves nothing either way; a stale pass has its own rule.
func (p *Project) unproven(item *graph.Node) []work.Criterion {
	hasHistory := len(p.Work.History(item)) > 0
	ticksSuffice := !p.Work.Config.RunsOnly() && !strings.Contains(item.Text(), work.FounderConfirm)
	if !hasHistory && ticksSuffice && !strings.Contains(item.Text(), "[ ]") {
		return nil // reading every criterion's wording is most of this rule's cost
	}
	var unproven []work.Criterion
	for _, criterion := range p.Work.Criteria(item) {
		_, hasBox := criterion.Node.Field("checkbox")
		if criterion.Blocking() && !criterion.IsStale() && (hasBox || hasHistory) {
			unproven = append(unproven, criterion)
		}
	}
	return unproven
}

// provingCommand returns the command that records a criterion's pass.
func (p *Project) provingCommand(item *graph.Node, criterion work.Criterion) string {
	address := display.ShellWord(p.Graph.Address(item))
	if criterion.Command != "" {
		return "docugraph check " + address
	}
	return fmt.Sprintf("docugraph report %s --pass %s", address, display.ShellWord(criterion.ID))
}

// unfinishedDependencies skips cancelled work, which was dropped on purpose, and a status
// with no known meaning, which has a finding of its own.
func unfinishedDependencies(p *Project, report reporter) {
	for _, item := range p.items {
		if item.Status != graph.StatusDone {
			continue
		}
		for _, dependency := range p.Work.Unfinished(item) {
			status := p.Work.Status(dependency)
			if !status.Known() || status == graph.StatusCancelled {
				continue
			}
			report(item.Document, p.dependencySpan(item, dependency), isWarning,
				fmt.Sprintf("%s is done, but depends on %s, which is %s", facts.Called(item), p.nameFrom(item, dependency),
					p.Work.StatusText(dependency)),
				"finish that, drop the dependency, or reopen this")
		}
	}
}

// dependencySpan returns where an item names a dependency, or else its status.
func (p *Project) dependencySpan(item, dependency *graph.Node) graph.Span {
	for _, edge := range p.Graph.From(item) {
		writtenHere := edge.Document == item.Document && edge.Span.End > 0
		if writtenHere && edge.Relation == graph.DependsOn && p.Work.Item(edge.To) == dependency {
			return edge.Span
		}
	}
	return statusSpan(item)
}

// nameFrom returns how a message about one node names another: by its ID alone where that is near.
func (p *Project) nameFrom(here, other *graph.Node) string {
	if other.Local != "" && path.Dir(other.Document.Path) == path.Dir(here.Document.Path) {
		return facts.Called(other)
	}
	return p.Graph.Address(other)
}
