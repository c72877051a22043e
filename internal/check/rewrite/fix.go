package rewrite

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/compile/link"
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
	known := map[Move]Kinship{}
	for _, fault := range faults {
		if fault.Code == "stale-link" || fault.Code == "stale-reference" {
			fault.Replacement = p.consultHistory(fault, known, plan)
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

// consultHistory returns the replacement for a stale path, or "". The documents alone seldom prove that
// a file has moved; its history can prove that, or the opposite. Known keeps the answers.
func (p *Project) consultHistory(fault graph.Diagnostic, known map[Move]Kinship, plan *Plan) string {
	refs := p.Graph.References(p.Graph.Document(fault.Path))
	i, found := slices.BinarySearchFunc(refs, fault.Span.Start, func(ref graph.Reference, at int) int { return ref.Span.Start - at })
	if !found || len(refs[i].To) == 0 || refs[i].Target == "" {
		return fault.Replacement
	}
	ref, document := refs[i], refs[i].To[0].Document
	_, gone := literalPath(fault.Path, ref)
	if !link.IsURL(ref) && strings.Contains(ref.Target, "/") && !strings.HasPrefix(ref.Target, ".") {
		gone = path.Clean("/" + ref.Target)[1:] // such a path is written from the root
	}
	if gone == document.Path {
		return fault.Replacement
	}
	pair := Move{From: gone, To: document.Path}
	if _, asked := known[pair]; !asked {
		known[pair] = p.Kinship(gone, document)
	}
	switch {
	case known[pair] == Moved && fault.Replacement == "":
		return link.Respell(ref, fault.Path, document.Path) + link.AfterPath(ref)
	case known[pair] == Namesake && fault.Replacement != "":
		plan.ToCheck = append(plan.ToCheck,
			fmt.Sprintf("%s:%d: %s was deleted, and %s is another file", fault.Path, fault.Line, gone, document.Path))
		return ""
	}
	return fault.Replacement
}
