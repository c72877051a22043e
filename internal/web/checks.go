package web

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service"
)

const (
	findingsOnPage = 100
	rowsOnPage     = 200
)

// A finding is one with its source line cut around the fault.
type finding struct {
	service.Finding
	Before, Marked, After string
	FirstOfFile           bool
}

func findingsPage(s *service.Service, r *http.Request) (page, error) {
	p, query := page{Title: "Findings", Tab: "findings", Template: "findings"}, r.URL.Query()
	report, err := s.Validate(service.ValidateRequest{})
	if err != nil {
		return p, err
	}
	severity, code := query.Get("severity"), query.Get("code")
	bySeverity, byCode := map[graph.Severity]int{}, map[string]int{}
	var kept []service.Finding
	for _, f := range report.Diagnostics {
		if bySeverity[f.Severity]++; severity != "" && string(f.Severity) != severity {
			continue
		}
		if byCode[f.Code]++; (code == "" || f.Code == code) && strings.Contains(strings.ToLower(f.Path), strings.ToLower(query.Get("path"))) {
			kept = append(kept, f)
		}
	}
	gravity := map[graph.Severity]int{graph.SeverityError: 2, graph.SeverityWarning: 1}
	slices.SortStableFunc(kept, func(a, b service.Finding) int { return gravity[b.Severity] - gravity[a.Severity] })
	kept, pager := paginate(r, kept, findingsOnPage)
	var shown []finding
	for i, f := range kept {
		shown = append(shown, quote(f, i == 0 || kept[i-1].Path != f.Path))
	}
	p.Data = map[string]any{
		"Report": report, "Findings": shown, "Pager": pager, "Severity": severity, "Code": code, "Path": query.Get("path"),
		"Codes": slices.Sorted(maps.Keys(byCode)), "ByCode": byCode,
		"Severities": choices(r, "severity", severity, "", "All", "error", counted(bySeverity[graph.SeverityError], "error"),
			"warning", counted(bySeverity[graph.SeverityWarning], "warning"), "info", counted(bySeverity[graph.SeverityInfo], "note")),
	}
	return p, nil
}

func quote(f service.Finding, firstOfFile bool) finding {
	line := []rune(f.Source)
	start, end := min(max(f.Column-1, 0), len(line)), len(line)
	if strings.HasPrefix(f.Source, "…") {
		start = end // the line's start was cut off, so its columns no longer count
	} else if f.EndLine == f.Line {
		end = min(max(f.EndColumn-1, start), end)
	}
	return finding{f, string(line[:start]), string(line[start:end]), string(line[end:]), firstOfFile}
}

// A traceRow leaves out the steps that it shares with the row above.
type traceRow struct {
	service.TraceRow
	SameRequirement, SameStory, SameTask bool
}

func tracePage(s *service.Service, r *http.Request) (page, error) {
	p, query := page{Title: "Trace", Tab: "trace", Template: "trace"}, r.URL.Query()
	trace, err := s.Trace(service.TraceRequest{Target: query.Get("target"), Gaps: query.Get("show") == "gaps"})
	if err != nil {
		return p, err
	}
	rows, pager := paginate(r, trace.Rows, rowsOnPage)
	same := func(a, b *service.Summary) bool {
		return *cmp.Or(a, &service.Summary{}) == *cmp.Or(b, &service.Summary{})
	}
	var groups [][]traceRow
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
	p.Data = map[string]any{
		"Coverage": trace.Coverage, "Groups": groups, "Pager": pager, "Target": query.Get("target"), "Whole": with(r, "target", ""),
		"Show": choices(r, "show", query.Get("show"), "", "All", "gaps", "Gaps only"),
	}
	return p, nil
}
