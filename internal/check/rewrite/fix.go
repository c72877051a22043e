package rewrite

import (
	"fmt"
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// Fix returns the plan that fixes the faults which have one clear answer.
func (p *Project) Fix(faults []graph.Diagnostic) (*Plan, error) {
	plan := newPlan()
	conflicted := map[string]bool{}
	for _, diagnostic := range slices.Concat(p.Graph.Diagnostics(), faults) {
		if diagnostic.Code == "merge-conflict" {
			conflicted[diagnostic.Path] = true
		}
	}
	history := historyCheck{Project: p, plan: plan, files: map[Move]PathHistory{}, sections: map[*graph.Node]bool{}}
	for _, fault := range faults {
		if fault.Code == "stale-link" || fault.Code == "stale-reference" {
			fault.Replacement = history.replacement(fault)
		}
		if fault.Replacement == "" {
			continue
		}
		if conflicted[fault.Path] {
			plan.ToCheck = append(plan.ToCheck, fault.Path+" holds a merge conflict")
		} else {
			plan.replace(p.Graph.Document(fault.Path), fault.Span, fault.Replacement)
		}
	}
	plan.ToCheck = slices.Compact(plan.ToCheck)
	if len(plan.Edits) == 0 {
		return plan, nil
	}
	plan.sortEdits()
	plan.quoteValues(p.Graph)
	outcome, err := p.verify(plan)
	if err != nil {
		return nil, err
	}
	for _, edge := range slices.Concat(outcome.lost, outcome.stillStale) {
		if i := slices.IndexFunc(plan.Edits, func(edit Edit) bool { return edit.touches(edge.Document.Path, edge.Span) }); i >= 0 {
			edit := plan.Edits[i]
			plan.ToCheck = append(plan.ToCheck, fmt.Sprintf("%s:%d: %s would not lead to %s when written there",
				edit.Path, edit.Line, edit.New, namedEnd(edge).ID()))
			plan.Edits = slices.Delete(plan.Edits, i, i+1)
		}
	}
	return plan, nil
}
