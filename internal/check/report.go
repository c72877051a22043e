package check

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// Severities lists the severities, the most severe first.
var Severities = []graph.Severity{isError, isWarning, isNote}

// A Report is the outcome of validating. The counts are of all findings, listed or not.
type Report struct {
	Diagnostics []Finding `json:"diagnostics"`
	Documents   int       `json:"documents"`
	Errors      int       `json:"errors"`
	Warnings    int       `json:"warnings"`
	Notes       int       `json:"notes"`
	Fixable     int       `json:"fixable"`
	Omitted     int       `json:"omitted,omitempty" help:"Counted, but past the limit."`
	Suppressed  int       `json:"suppressed,omitempty"` // by comments
	Baselined   int       `json:"baselined,omitempty"`  // known to the baseline, and so not counted
	Outdated    int       `json:"outdated,omitempty" help:"Entries of the baseline whose fault is gone."`
	Passed      bool      `json:"passed"`
	// Folder is the project's root as seen from the top of its repository; empty when they are one.
	Folder string `json:"-"`
}

// ReportOptions say what fails a report, and what it lists.
type ReportOptions struct {
	Strict     bool           // warnings fail too
	Least      graph.Severity // the least severe that is listed
	Limit      int            // the most to list, of which the most severe are chosen; zero for all
	BySeverity bool           // else they stand in the order of the files
}

// NewReport counts the findings, and lists those asked for.
func NewReport(findings []Finding, options ReportOptions) *Report {
	report := &Report{Diagnostics: []Finding{}}
	counts := map[graph.Severity]int{}
	for _, finding := range findings {
		counts[finding.Severity]++
		if finding.Replacement != "" {
			report.Fixable++
		}
	}
	report.Errors, report.Warnings, report.Notes = counts[isError], counts[isWarning], counts[isNote]
	report.Passed = report.Errors == 0 && (!options.Strict || report.Warnings == 0)
	room := options.room(counts)
	for _, finding := range findings {
		if room[finding.Severity] > 0 {
			room[finding.Severity]--
			report.Diagnostics = append(report.Diagnostics, finding)
		}
	}
	if options.BySeverity {
		report.Diagnostics = mostSevereFirst(report.Diagnostics)
	}
	report.Omitted = len(findings) - len(report.Diagnostics)
	return report
}

// room returns how many findings of each severity are listed.
func (o ReportOptions) room(counts map[graph.Severity]int) map[graph.Severity]int {
	room, left := map[graph.Severity]int{}, o.Limit
	for _, severity := range Severities {
		room[severity] = counts[severity]
		if o.Limit > 0 {
			room[severity] = min(left, counts[severity])
			left -= room[severity]
		}
		if severity == o.Least {
			break
		}
	}
	return room
}

func mostSevereFirst(findings []Finding) []Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b Finding) int {
		return slices.Index(Severities, a.Severity) - slices.Index(Severities, b.Severity)
	})
}
