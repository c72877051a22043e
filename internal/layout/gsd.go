package layout

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
)

// gsd keeps a folder for each phase under .planning/phases, with a plan for each task, 02-01-PLAN.md,
// and beside it a summary of what was done.
var gsd = layout{
	name: "gsd",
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
	},
	connect: func(r *reader) {
		r.Refs = slices.DeleteFunc(r.Refs, func(ref facts.Ref) bool { return ref.Label == "plan" && ref.Form == facts.Value })
		for i := range r.Refs {
			// A summary "requires" libraries, and counts its plan's steps as tasks.
			ref := &r.Refs[i]
			ref.Optional = ref.Optional || r.restates && ref.Form != facts.Link
		}
	},
}

// phaseAndPlan returns the "02-01" or "02.1-01" that starts text, or "".
func phaseAndPlan(text string) string {
	phase := numberLength(text)
	if phase == 0 || isDated(text) || hyphenedNumberLength(text[phase:]) == 0 {
		return ""
	}
	return text[:phase+hyphenedNumberLength(text[phase:])]
}
