package main

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

// rowsInView is how many rows of each table a pull request's comment shows before it folds the rest.
const rowsInView = 4

func (a *app) printChange(impact *query.ChangeImpact) error {
	closed, criteria, changed, bindings := closedSheet(impact), criteriaSheet(impact), changedSheet(impact), bindingsSheet(impact)
	ticked, reached, affected := tickedSheet(impact), reachedSheet(impact), affectedSheet(impact.Downstream, "CAUSE")
	if len(impact.Changed) > 0 {
		affected.summary = describeDownstream(impact.Downstream, "what changed")
	}
	return a.print(impact, formats{
		"text": func(out *bytes.Buffer) {
			a.writeSheets(out, closed, criteria, ticked, changed, bindings, reached, affected)
		},
		"markdown": func(out *bytes.Buffer) {
			closed.writeFolded(out, rowsInView, "closed")
			criteria.writeFolded(out, rowsInView, "of their criteria")
			ticked.writeFolded(out, rowsInView, "ticked or cleared")
			changed.writeFolded(out, rowsInView, "changed")
			bindings.writeFolded(out, rowsInView, "tied to the code")
			reached.writeFolded(out, 0, "tied to the specs")
			affected.writeFolded(out, 0, "downstream")
		},
	})
}

// writeFolded writes a sheet's first rows as Markdown, and folds the others.
func (s sheet) writeFolded(out *bytes.Buffer, inView int, what string) {
	inView = min(inView, len(s.rows))
	sheet{summary: s.summary, header: s.header, rows: s.rows[:inView]}.writeMarkdown(out)
	rest := sheet{header: s.header, rows: s.rows[inView:], more: s.more}
	if len(rest.rows) == 0 {
		return
	}
	if inView > 0 {
		what = "more " + what
	}
	fmt.Fprintf(out, "<details><summary>%d %s</summary>\n\n", len(rest.rows)+rest.more, what)
	rest.firstRows(maxRowsInComment).writeMarkdown(out)
	out.WriteString("</details>\n\n")
}

func closedSheet(impact *query.ChangeImpact) sheet {
	s := sheet{header: []string{"ID", "STATUS", "CRITERIA", "TITLE"}}
	if len(impact.Closed) > 0 {
		s.summary = display.Count(len(impact.Closed), "work item") + " closed."
	}
	if slices.ContainsFunc(impact.Closed, func(c query.ClosedItem) bool { return c.Status == graph.StatusReviewReady }) {
		s.summary = display.Count(len(impact.Closed), "work item") + " closed or handed in for review."
	}
	for _, item := range impact.Closed {
		passed := ""
		if len(item.Criteria) > 0 {
			passed = fmt.Sprintf("%d of %d passed", len(lists.Filter(item.Criteria, work.Criterion.Proven)), len(item.Criteria))
		}
		s.rows = append(s.rows, []string{item.ID, string(item.Status), passed, brief(item.Title)})
	}
	return s
}

// criteriaSheet lists the criteria of what was closed, with those that have not passed first.
func criteriaSheet(impact *query.ChangeImpact) sheet {
	s := sheet{header: []string{"ID", "CRITERION", "STATE", "EVIDENCE"}}
	for _, isProven := range []bool{false, true} {
		for _, item := range impact.Closed {
			for _, c := range item.Criteria {
				if c.Proven() == isProven {
					s.rows = append(s.rows, criterionRow(item.ID, c))
				}
			}
		}
	}
	return s
}

func tickedSheet(impact *query.ChangeImpact) sheet {
	s := sheet{header: []string{"ID", "CRITERION", "STATE", "EVIDENCE"}}
	for _, item := range impact.Ticked {
		for _, c := range item.Criteria {
			s.rows = append(s.rows, criterionRow(item.ID, c))
		}
	}
	if len(s.rows) > 0 {
		s.summary = fmt.Sprintf("Criteria were ticked or cleared in %s.", display.Count(len(impact.Ticked), "work item"))
	}
	return s
}

func criterionRow(item string, c work.Criterion) []string {
	return []string{item, brief(c.ID + " " + c.Text), c.State(), brief(describeEvidence(c))}
}

func changedSheet(impact *query.ChangeImpact) sheet {
	s := sheet{
		summary: fmt.Sprintf("%s changed since %s (%.8s).", display.Count(len(impact.Changed), "node"), impact.Since, impact.Commit),
		header:  []string{"CHANGE", "ID", "KIND", "WORK", "TITLE"},
	}
	// Specs come before records, and then what reaches the most, since a comment shows only so many rows.
	changed := slices.Clone(impact.Changed)
	slices.SortStableFunc(changed, func(a, b query.ChangedNode) int { return b.AffectedWork - a.AffectedWork })
	for _, node := range lists.MoveToEnd(changed, func(node query.ChangedNode) bool { return node.IsRecord }) {
		s.rows = append(s.rows, []string{
			string(node.Change), node.ID, string(node.Kind), strconv.Itoa(node.AffectedWork), brief(node.Title),
		})
	}
	return s
}

func bindingsSheet(impact *query.ChangeImpact) sheet {
	s := sheet{header: []string{"ID", "KIND", "CHANGED", "TITLE", "WHY"}}
	files := display.Count(len(impact.Files), "source file") + " changed"
	if len(impact.Moved) > 0 {
		files += fmt.Sprintf(" (%d moved)", len(impact.Moved))
	}
	if len(impact.Bindings) > 0 {
		s.summary = fmt.Sprintf("%s, tied to %s.", files, display.Count(len(impact.Bindings), "spec"))
	} else if len(impact.Files) > 0 {
		s.summary = files + ", tied to no spec."
	}
	for _, spec := range impact.Bindings {
		s.rows = append(s.rows, []string{
			spec.ID, string(spec.Kind), yesOrNo[spec.Changed], brief(spec.Title), strings.TrimSpace(spec.Reason),
		})
	}
	return s
}

var yesOrNo = map[bool]string{true: "yes", false: "no"}

func reachedSheet(impact *query.ChangeImpact) sheet {
	s := sheet{header: []string{"FILE", "CHANGED", "WHY"}}
	unchanged := lists.Filter(impact.Code, func(f query.ReachedFile) bool { return !f.Changed })
	if len(impact.Code) > 0 {
		s.summary = fmt.Sprintf("The changed specs are tied to %s, of which %d did not change.",
			display.Count(len(impact.Code), "source file"), len(unchanged))
	}
	for _, file := range impact.Code {
		s.rows = append(s.rows, []string{placeOf(file.LinkedFile), yesOrNo[file.Changed], file.Reason})
	}
	return s
}
