package work

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// Concerns returns why a finished item may no longer hold, as clauses such as "fails AC-1". Other items have none.
func (m *Model) Concerns(item *graph.Node) (clauses []string) {
	if !m.HasEnded(item) || len(m.History(item)) == 0 {
		return nil
	}
	if drifted := m.DriftOf(item); len(drifted.Changes) > 0 {
		clauses = append(clauses, "is stale: since it was "+drifted.Since+", "+drift.Describe(drifted.Changes))
	}
	if failed := lists.Filter(m.Criteria(item), func(c Criterion) bool { return c.Status == Fail }); len(failed) > 0 {
		clauses = append(clauses, "fails "+CriterionIDs(failed))
	}
	return clauses
}

// PartsWithHistory returns the Descendants of a node that have a history and are not dropped; only those can have
// Concerns. Finding a node's children may resolve the references of the whole project, so it first looks
// upwards from the items with a history, which in a young project are few.
func (m *Model) PartsWithHistory(node *graph.Node) []*graph.Node {
	candidates := slices.AppendSeq(slices.Clone(m.withOwnHistory.Get(m.listWithOwnHistory)), maps.Keys(m.recorded().byItem))
	isPart := func(item *graph.Node) bool { return m.isUnder(item, node) }
	if len(candidates) <= fewHistories && !slices.ContainsFunc(candidates, isPart) {
		return nil
	}
	return lists.Filter(m.Descendants(node, m.IsDropped), func(part *graph.Node) bool { return len(m.History(part)) > 0 })
}

// fewHistories is the count up to which looking upwards from each item is cheaper than finding children.
const fewHistories = 200

// JoinConcerns makes one sentence's worth of an item's concerns, to follow its name.
func JoinConcerns(clauses []string) string { return strings.Join(clauses, "; and it ") }

// EvidenceWarnings returns what whoever finishes or accepts an item should know of its evidence, and of that of
// its finished parts.
func (m *Model) EvidenceWarnings(item *graph.Node) (warnings []string) {
	criteria, check := m.Criteria(item), "docugraph check "+display.ShellWord(m.Graph.Address(item))
	if taken := lists.Filter(criteria, isPassWithoutRun); len(taken) > 0 {
		warnings = append(warnings, fmt.Sprintf("%s passed on someone's word alone; to run the command and record its result: %s",
			CriterionIDs(taken), check))
	}
	if failed := lists.Filter(criteria, func(c Criterion) bool { return c.Status == Fail && !c.Blocking() }); len(failed) > 0 {
		warnings = append(warnings, CriterionIDs(failed)+" failed, but is only a should")
	}
	if outdated := lists.Filter(criteria, m.RanOnOtherCode); len(outdated) > 0 {
		warnings = append(warnings, fmt.Sprintf("the code has changed since %s passed; to run the command again: %s",
			CriterionIDs(outdated), check))
	}
	for _, part := range lists.Filter(m.Descendants(item, m.IsDropped), m.HasEnded) {
		clauses := m.Concerns(part)
		if force, forced := m.Forced(part); forced && len(m.Unproven(part)) > 0 {
			clauses = append(clauses, "was forced by "+force.Actor+", with "+CriterionIDs(m.Unproven(part))+" unproven")
		}
		if taken := lists.Filter(m.Criteria(part), isPassWithoutRun); len(taken) > 0 {
			clauses = append(clauses, "passed "+CriterionIDs(taken)+" on someone's word alone")
		}
		if len(clauses) > 0 {
			warnings = append(warnings, "its part "+m.Graph.Address(part)+" "+JoinConcerns(clauses))
		}
	}
	return warnings
}

// FailingParts returns the must criteria of the work under an item whose last run failed, each led by its item's ID.
func (m *Model) FailingParts(item *graph.Node) (failing []Criterion) {
	for _, part := range m.Descendants(item, m.IsDropped) {
		for _, c := range m.Unproven(part) {
			if c.Status == Fail && c.Source == Run {
				c.ID = m.Graph.Address(part) + " " + c.ID
				failing = append(failing, c)
			}
		}
	}
	return failing
}

func isPassWithoutRun(c Criterion) bool { return c.NotRun && c.Runnable() && c.Status == Pass }
