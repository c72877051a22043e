package web

import (
	"net/http"
	"strings"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

const rowsOnPage = 50

type traceView struct {
	*query.Trace
	Target, Shown string // the filters
	Problem       string // with the target
	Show          []link
	Rows          []traceRow
	Pager         pager
}

// A traceRow has the steps that the row above does not share, each on a line of its own, and then its criterion.
type traceRow struct {
	query.TraceRow
	Steps  []traceStep
	Indent int // of the criterion
}

type traceStep struct {
	*work.Summary
	Indent int
	State  string // where the row ends with this step
}

func tracePage(s *service.Service, r *http.Request) (page, error) {
	p := page{Title: "Trace", Tab: "trace", Template: "trace"}
	data := traceView{Target: strings.TrimSpace(r.URL.Query().Get("target")), Shown: r.URL.Query().Get("show")}
	data.Show = tabs(r, "show", data.Shown, []option{
		{"", "All"}, {"gaps", "Not proven"}, {"no-task", "No task"}, {"no-evidence", "No evidence"},
	})
	request := query.TraceRequest{Target: data.Target, Gaps: data.Shown == "gaps"}
	if lacks, found := strings.CutPrefix(data.Shown, "no-"); found {
		request.Lacks = lacks
	}
	var err error
	data.Trace, err = s.Trace(r.Context(), request)
	if kind := fault.KindOf(err); kind == fault.NotFound || kind == fault.Ambiguous {
		// The target may be half typed, so its field stays.
		explained := explain(err, p.Tab)
		choices := lists.Map(explained.Choices, func(l link) string { return l.Text })
		data.Trace, data.Problem, p.Status = &query.Trace{}, explained.Message+" "+strings.Join(choices, ", "), StatusOf(err)
	} else if err != nil {
		return p, err
	}
	var rows []query.TraceRow
	rows, data.Pager = paginate(r, data.Trace.Rows, rowsOnPage)
	data.Rows = outline(rows)
	p.Data = data
	return p, nil
}

func outline(rows []query.TraceRow) (outlined []traceRow) {
	var above []*work.Summary
	for _, row := range rows {
		path := lists.Filter([]*work.Summary{row.Requirement, row.Story, row.Task}, func(s *work.Summary) bool { return s != nil })
		shown := traceRow{TraceRow: row}
		for i, step := range path {
			// A row that ends above the one before it repeats its last step, or its criterion would seem to be another's.
			isShared := len(shown.Steps) == 0 && i < len(above) && above[i].ID == step.ID
			if isLast := i == len(path)-1; !isShared || isLast && (len(above) > len(path) || row.Criterion == nil) {
				shown.Steps = append(shown.Steps, traceStep{Summary: step, Indent: i})
			}
		}
		if row.Criterion == nil && len(shown.Steps) > 0 {
			shown.Steps[len(shown.Steps)-1].State = row.State
		}
		shown.Indent = len(path)
		outlined, above = append(outlined, shown), path
	}
	return outlined
}
