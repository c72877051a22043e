package rewrite

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/layout"
)

// followPlan takes a GSD plan's summary along, which says that it is done, and renumbers both.
func (r *renaming) followPlan() {
	plan := r.Graph.Document(r.from)
	if plan == nil || !layout.IsGSDPlan(plan.Root()) {
		return
	}
	files := []*graph.Document{plan}
	if summary, to := r.Graph.Document(layout.SummaryPath(r.from)), layout.SummaryPath(r.to); summary != nil && to != "" {
		r.summary = Move{From: summary.Path, To: to}
		files = append(files, summary)
	}
	if r.node == nil || !name.IsDigit(r.node.Local[0]) {
		return
	}
	oldPhase, oldNumber, _ := strings.Cut(r.node.Local, "-")
	phase, number, _ := strings.Cut(r.newID, "-")
	for _, file := range files {
		field, _ := file.Root().Field("plan")
		if strings.TrimLeft(field.Value, "0") == strings.TrimLeft(oldNumber, "0") && field.Value != "" {
			r.plan.replace(file, field.Span, number)
		} else if field.Value == r.node.Local {
			r.plan.replace(file, field.Span, r.newID)
		}
	}
	if phase != oldPhase {
		r.plan.ToCheck = append(r.plan.ToCheck, fmt.Sprintf("%s is now of another phase; see to its folder and its field phase", r.to))
	}
}
