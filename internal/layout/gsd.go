package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

// gsd keeps a folder for each phase under .planning/phases, with a plan for each task, 02-01-PLAN.md,
// and beside it a summary of what was done.
var gsd = Layout{
	Name: "gsd",
	matches: func(r *extract.Reader) bool {
		return r.InFolder(".planning") && (extract.NumberPair(r.Stem) != "" || r.HasKey("plan"))
	},
	identify: func(r *extract.Reader) {
		if !extract.EndsInWord(r.Stem, "plan") {
			r.DefinesNothing = true
			return
		}
		r.Root.Kind = graph.KindTask
		r.Root.Local = cmp.Or(extract.NumberPair(r.Stem), r.BaseName())
		r.Root.Global = false
		r.AddKeys(r.Root, r.Root.Local)
		titleByObjective(r)
	},
	connect: func(r *extract.Reader) {
		r.Refs = slices.DeleteFunc(r.Refs, func(ref facts.Ref) bool { return ref.Label == "plan" && ref.Form == facts.Value })
		for i := range r.Refs {
			// A summary's "requires" lists libraries and its "tasks" is a count, so they need not resolve.
			ref := &r.Refs[i]
			ref.Optional = ref.Optional || r.DefinesNothing && ref.Form != facts.Link
		}
	},
	status: func(item *graph.Node, find Finder) graph.Status {
		switch {
		case item.Status != "" || !isGSDPlan(item):
			return item.Status
		case find(summaryPath(item.Document.Path)) != nil:
			return graph.StatusDone
		}
		return graph.StatusTodo
	},

	rename: renameGSDPlan,
}

func isGSDPlan(node *graph.Node) bool { return node.Parent == nil && node.Kind == graph.KindTask }

// renameGSDPlan moves a plan's summary with it, or the plan would no longer be done, and renumbers both.
func renameGSDPlan(r Renaming) (steps RenameSteps) {
	if !isGSDPlan(r.Document.Root()) {
		return steps
	}
	files := []*graph.Document{r.Document}
	if summary, to := r.Find(summaryPath(r.Document.Path)), summaryPath(r.To); summary != nil && to != "" {
		steps.Moves = map[string]string{summary.Path: to}
		files = append(files, summary)
	}
	if r.OldID == "" || !name.IsDigit(r.OldID[0]) {
		return steps
	}
	oldPhase, oldNumber, _ := strings.Cut(r.OldID, "-")
	phase, number, _ := strings.Cut(r.NewID, "-")
	for _, file := range files {
		field, _ := file.Root().Field("plan")
		if strings.TrimLeft(field.Value, "0") == strings.TrimLeft(oldNumber, "0") && field.Value != "" {
			steps.Edits = append(steps.Edits, Edit{file, field.Span, number})
		} else if field.Value == r.OldID {
			steps.Edits = append(steps.Edits, Edit{file, field.Span, r.NewID})
		}
	}
	if phase != oldPhase {
		steps.ToCheck = []string{r.To + " is now of another phase; see to its folder and its field phase"}
	}
	return steps
}

// titleByObjective titles a plan by the first line of its objective, unless it has a title above that.
func titleByObjective(r *extract.Reader) {
	above, objective, found := strings.Cut(r.Document.Text, "<objective>")
	if !found || r.HasTitleBefore(len(above)) {
		return
	}
	objective, _, _ = strings.Cut(objective, "</objective>")
	line, _, _ := strings.Cut(strings.TrimSpace(objective), "\n")
	line = markdown.Plain(line, graph.Span{End: len(line)}, nil)
	if line = strings.Trim(strings.ReplaceAll(line, "`", ""), "#: "); line != "" {
		r.Root.Title = display.Shorten(line, extract.MaxTitleLen)
	}
}

// summaryPath returns where GSD puts the summary of the plan at a path, or "" if that is no plan's.
func summaryPath(plan string) string {
	ending := path.Ext(plan)
	for word, summary := range map[string]string{"PLAN": "SUMMARY", "plan": "summary"} {
		if start, ok := strings.CutSuffix(plan, word+ending); ok {
			return start + summary + ending
		}
	}
	return ""
}
