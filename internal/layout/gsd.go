package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

const gsdName = "gsd"

// gsd keeps a folder for each phase under .planning/phases, with a plan for each task, 02-01-PLAN.md,
// and beside it a summary of what was done.
var gsd = Layout{
	name: gsdName,
	matches: func(r *reader) bool {
		return r.inFolder(".planning") && (phaseAndPlan(r.stem) != "" || r.hasKey("plan"))
	},
	identify: func(r *reader) {
		if !endsInWord(r.stem, "plan") {
			r.restates = true
			return
		}
		r.root.Kind = graph.KindTask
		r.root.Local = cmp.Or(phaseAndPlan(r.stem), r.baseName())
		r.root.Global = false
		r.addKeys(r.root, r.root.Local)
		r.titleByObjective()
	},
	connect: func(r *reader) {
		r.Refs = slices.DeleteFunc(r.Refs, func(ref facts.Ref) bool { return ref.Label == "plan" && ref.Form == facts.Value })
		for i := range r.Refs {
			// A summary "requires" libraries, and counts its plan's steps as tasks.
			ref := &r.Refs[i]
			ref.Optional = ref.Optional || r.restates && ref.Form != facts.Link
		}
	},
	status: func(item *graph.Node, find Finder) graph.Status {
		switch {
		case item.Status != "" || item.Parent != nil || item.Kind != graph.KindTask:
			return item.Status
		case find(SummaryPath(item.Document.Path)) != nil:
			return graph.StatusDone
		}
		return graph.StatusTodo
	},
}

// titleByObjective titles a plan by the first line of its objective, unless a title stands above that.
func (r *reader) titleByObjective() {
	above, objective, found := strings.Cut(r.text, "<objective>")
	isHeaded := r.title >= 0 && r.markdown.Blocks[r.title].Span.Start < len(above)
	if !found || isHeaded || r.frontMatterValue(vocab.Title) != "" {
		return
	}
	objective, _, _ = strings.Cut(objective, "</objective>")
	line, _, _ := strings.Cut(strings.TrimSpace(objective), "\n")
	line = markdown.Plain(line, graph.Span{End: len(line)}, nil)
	if line = strings.Trim(strings.ReplaceAll(line, "`", ""), "#: "); line != "" {
		r.root.Title = display.Shorten(line, longestTitle)
	}
}

// IsGSDPlan reports a task that is done once the file at its SummaryPath exists.
func IsGSDPlan(node *graph.Node) bool {
	return node.Parent == nil && node.Kind == graph.KindTask && node.Document.Layout == gsdName
}

// SummaryPath returns where GSD puts the summary of the plan at a path, or "" if that is no plan's.
func SummaryPath(plan string) string {
	ending := path.Ext(plan)
	for word, summary := range map[string]string{"PLAN": "SUMMARY", "plan": "summary"} {
		if start, ok := strings.CutSuffix(plan, word+ending); ok {
			return start + summary + ending
		}
	}
	return ""
}

// phaseAndPlan returns the "02-01" or "02.1-01" that starts text, or "".
func phaseAndPlan(text string) string {
	phase := numberLength(text)
	if phase == 0 || isDated(text) || hyphenedNumberLength(text[phase:]) == 0 {
		return ""
	}
	return text[:phase+hyphenedNumberLength(text[phase:])]
}
