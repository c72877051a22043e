package web

import (
	"net/http"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

const rowsOnPage = 200

type traceView struct {
	*query.Trace
	Target     string
	Unfiltered string // the address with no target
	Show       []link
	Groups     [][]traceRow // a group for each task
	Pager      pager
}

// A traceRow leaves out the steps that it shares with the row above.
type traceRow struct {
	query.TraceRow
	SameRequirement, SameStory, SameTask bool
}

func tracePage(s *service.Service, r *http.Request) (page, error) {
	p := page{Title: "Trace", Tab: "trace", Template: "trace"}
	target, show := r.URL.Query().Get("target"), r.URL.Query().Get("show")
	trace, err := s.Trace(r.Context(), query.TraceRequest{Target: target, Gaps: show == "gaps"})
	if err != nil {
		return p, err
	}
	rows, pager := paginate(r, trace.Rows, rowsOnPage)
	p.Data = traceView{
		Trace: trace, Target: target, Unfiltered: withParameter(r, "target", ""), Groups: groupByTask(rows), Pager: pager,
		Show: tabs(r, "show", show, []option{{"", "All"}, {"gaps", "Gaps only"}}),
	}
	return p, nil
}

func groupByTask(rows []query.TraceRow) (groups [][]traceRow) {
	same := func(a, b *work.Summary) bool { return a == b || a != nil && b != nil && *a == *b }
	for i, row := range rows {
		shown := traceRow{TraceRow: row}
		if i > 0 {
			shown.SameRequirement = same(row.Requirement, rows[i-1].Requirement)
			shown.SameStory = shown.SameRequirement && same(row.Story, rows[i-1].Story)
			shown.SameTask = shown.SameStory && same(row.Task, rows[i-1].Task)
		}
		if !shown.SameTask {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], shown)
	}
	return groups
}
