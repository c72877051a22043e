package layout

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// This file reads and writes the summary by which GSD tells that a plan is done.

// summaryPaths returns where a plan's summary may be, the usual place first, or nil if the path is no plan's.
func summaryPaths(plan string) []string {
	folder, ending := plan[:len(plan)-len(path.Base(plan))], path.Ext(plan)
	stem := strings.TrimSuffix(path.Base(plan), ending)
	at := planName.FindStringSubmatchIndex(stem)
	if at == nil {
		return nil
	}
	word := "SUMMARY"
	if stem[at[2]] == 'p' {
		word = "summary"
	}
	paths := []string{folder + stem[:at[2]] + word + stem[at[3]:] + ending, folder + stem + "-" + word + ending}
	if id := planID(stem, ""); id != "" {
		paths = append(paths, folder+id+"-"+word+ending)
	}
	return paths
}

func summaryOf(plan *graph.Document, find Finder) *graph.Document {
	for _, file := range summaryPaths(plan.Path) {
		if summary := find.Document(file); summary != nil {
			return summary
		}
	}
	return nil
}

// hasStopped reports whether a summary records a plan that did not finish.
func hasStopped(summary *graph.Document) bool {
	status := strings.ToLower(fieldValue(summary.Root(), "status"))
	return status == "halted" || status == "blocked"
}

// gsdStatus goes by the summary. A plan's own status counts only for what a summary cannot say.
func gsdStatus(item *graph.Node, find Finder) graph.Status {
	if !isGSDPlan(item) {
		return item.Status
	}
	switch summary := summaryOf(item.Document, find); {
	case summary != nil && !hasStopped(summary):
		return graph.StatusDone
	case summary != nil && item.Status != graph.StatusCancelled:
		return graph.StatusBlocked
	}
	return unconfirmed(item.Status, cmp.Or(item.Status, graph.StatusTodo))
}

func gsdStatusFile(item *graph.Node, find Finder) string {
	if !isGSDPlan(item) {
		return ""
	}
	if summary := summaryOf(item.Document, find); summary != nil {
		return summary.Path
	}
	return cmp.Or(summaryPaths(item.Document.Path)...)
}

// moveGSDPlan writes the summary of a plan that is done, and sets it aside when the plan is to be run again.
func moveGSDPlan(m Move) (steps MoveSteps) {
	if !isGSDPlan(m.Item) {
		return steps
	}
	summary := summaryOf(m.Item.Document, m.Find)
	steps.Clears = m.To == graph.StatusDone || m.To == graph.StatusTodo
	if m.To == graph.StatusCancelled {
		steps.Word = "superseded" // the one status for which GSD skips a plan
	}
	switch {
	case m.To == graph.StatusDone && summary == nil:
		steps.Files = map[string]string{gsdStatusFile(m.Item, m.Find): summaryText(m)}
	case summary == nil:
	case m.To == graph.StatusDone && hasStopped(summary):
		steps.Edits = []Edit{setField(summary.Root(), "status", "complete")}
	case m.To == graph.StatusDone, hasStopped(summary) && (m.To == graph.StatusBlocked || m.To == graph.StatusCancelled):
	default:
		steps.Moves = map[string]string{summary.Path: earlierPath(summary.Path, m.Find)}
	}
	return steps
}

// earlierPath returns a free name for a summary, which GSD takes for neither a summary nor a plan.
func earlierPath(summary string, find Finder) string {
	ending := path.Ext(summary)
	for n := 1; ; n++ {
		if file := fmt.Sprintf("%s.earlier%d%s", strings.TrimSuffix(summary, ending), n, ending); find.Document(file) == nil {
			return file
		}
	}
}

func summaryText(m Move) string {
	text := lines("---")
	for _, key := range []string{"phase", "plan"} {
		if value := fieldValue(m.Item, key); value != "" {
			text += lines(key + ": " + strconv.Quote(value))
		}
	}
	return text + lines("completed: "+m.Now.Format("2006-01-02"), "status: complete", "---",
		"", "# Plan "+m.Item.Local+" Summary", "", "**"+strings.Trim(m.Item.Title, "* ")+"**")
}
