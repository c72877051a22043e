package web

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/maintain"
)

const findingsOnPage = 100

type findingsView struct {
	Report                        *maintain.Report
	Severity, Code, Path          string // the filters
	Baseline                      string // "off" to show what the baseline holds too
	WithBaseline, WithoutBaseline string // addresses
	Severities                    []link
	Codes                         []string // of the chosen severity
	ByCode                        map[string]int
	Findings                      []shownFinding
	Pager                         pager
}

type shownFinding struct {
	maintain.Finding
	Before, Fault, After string // its source line
	FirstOfFile          bool
}

func findingsPage(s *service.Service, r *http.Request) (page, error) {
	p := page{Title: "Findings", Tab: "findings", Template: "findings"}
	values := r.URL.Query()
	report, err := s.Validate(r.Context(), maintain.ValidateRequest{BySeverity: true, NoBaseline: values.Get("baseline") == "off"})
	if err != nil {
		return p, err
	}
	data := findingsView{Report: report, Severity: values.Get("severity"), Code: values.Get("code"), Path: values.Get("path")}
	data.Baseline = values.Get("baseline")
	data.WithBaseline, data.WithoutBaseline = withParameter(r, "baseline", ""), withParameter(r, "baseline", "off")
	data.Severities = tabs(r, "severity", data.Severity, []option{
		{"", "All"},
		{string(graph.SeverityError), counted(report.Errors, "error")},
		{string(graph.SeverityWarning), counted(report.Warnings, "warning")},
		{string(graph.SeverityInfo), counted(report.Notes, "note")},
	})
	data.ByCode = data.countByCode()
	data.Codes = slices.Sorted(maps.Keys(data.ByCode))
	var listed []maintain.Finding
	listed, data.Pager = paginate(r, slices.DeleteFunc(slices.Clone(report.Diagnostics), data.hides), findingsOnPage)
	for i, finding := range listed {
		shown := shownFinding{Finding: finding, FirstOfFile: i == 0 || listed[i-1].Path != finding.Path}
		shown.Before, shown.Fault, shown.After = finding.Quote()
		data.Findings = append(data.Findings, shown)
	}
	p.Data = data
	return p, nil
}

// countByCode always has the chosen code, or a filter would be in force that the form does not show.
func (v findingsView) countByCode() map[string]int {
	counts := map[string]int{}
	if v.Code != "" {
		counts[v.Code] = 0
	}
	for _, finding := range v.Report.Diagnostics {
		if passes(v.Severity, string(finding.Severity)) {
			counts[finding.Code]++
		}
	}
	return counts
}

func (v findingsView) hides(finding maintain.Finding) bool {
	inPath := strings.Contains(strings.ToLower(finding.Path), strings.ToLower(v.Path))
	return !inPath || !passes(v.Severity, string(finding.Severity)) || !passes(v.Code, finding.Code)
}

func passes(filter, value string) bool { return filter == "" || filter == value }
