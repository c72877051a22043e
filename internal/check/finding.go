package check

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/source"
)

// mostAround is the most bytes of a line shown on either side of a fault, and of the fault itself.
const mostAround = 160

// A Finding is a diagnostic with the line that it is about.
type Finding struct {
	graph.Diagnostic
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`       // just past the fault
	Source    string `json:"source,omitempty"` // the line; a very long one is cut, with "…"

	marked  graph.Span // the fault within Source
	subject string     // the fault as written
	item    string     // the ID of the work item that holds it
}

func newFinding(document *graph.Document, diagnostic graph.Diagnostic) Finding {
	finding := Finding{Diagnostic: diagnostic, EndLine: diagnostic.Line, EndColumn: diagnostic.Column}
	if document == nil {
		return finding
	}
	text, at := document.Text, diagnostic.Span
	// Only what can be shown is searched, since a line may be megabytes long.
	first, last := max(at.Start-mostAround-1, 0), min(at.End+mostAround+1, len(text))
	start, end := first+source.LineStart(text[first:], at.Start-first), source.LineEnd(text[:last], at.Start)
	end = start + len(strings.TrimSuffix(text[start:end], "\n"))
	finding.EndColumn += utf8.RuneCountInString(text[at.Start:min(at.End, end)])
	if at.End > end+1 {
		finding.EndLine, finding.EndColumn = document.Position(at.End)
	}
	at.End = min(at.End, end)
	before, fault, after := tail(text[start:at.Start]), head(text[at.Start:at.End]), head(text[at.End:end])
	finding.Source, finding.subject = before+fault+after, fault
	finding.marked = graph.Span{Start: len(before), End: len(before) + len(fault)}
	if item := nodeAt(document, at.Start).WorkItem(); item != nil && item.Parent != nil {
		finding.item = item.Local
	}
	return finding
}

func head(text string) string {
	if len(text) <= mostAround {
		return text
	}
	return strings.ToValidUTF8(text[:mostAround], "") + "…"
}

func tail(text string) string {
	if len(text) <= mostAround {
		return text
	}
	return "…" + strings.ToValidUTF8(text[len(text)-mostAround:], "")
}

// nodeAt returns the innermost node that holds an offset.
func nodeAt(document *graph.Document, offset int) *graph.Node {
	holder := document.Root()
	for _, node := range document.Nodes {
		if node.Span.Start > offset {
			break
		}
		if offset < node.Span.End {
			holder = node
		}
	}
	return holder
}

func digest(text string, length int) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])[:length]
}

// A Report is the outcome of validating. The counts are of all findings, listed or not.
type Report struct {
	Diagnostics []Finding `json:"diagnostics"`
	Documents   int       `json:"documents"`
	Errors      int       `json:"errors"`
	Warnings    int       `json:"warnings"`
	Notes       int       `json:"notes"`
	Fixable     int       `json:"fixable"`
	Omitted     int       `json:"omitted,omitempty"`    // counted above, and left out of the list
	Suppressed  int       `json:"suppressed,omitempty"` // by comments
	Baselined   int       `json:"baselined,omitempty"`  // known to the baseline, and so not counted
	// Outdated counts the baseline's entries whose fault is gone.
	Outdated int  `json:"outdated,omitempty"`
	Passed   bool `json:"passed"`
	// Folder is the project's root as seen from the top of its repository; empty when they are one.
	Folder string `json:"-"`
}

// NewReport counts the findings. It lists those at least as grave as least, and of those, unless
// limit is zero, only the gravest limit.
func NewReport(findings []Finding, strict bool, least graph.Severity, limit int) *Report {
	report := &Report{Diagnostics: []Finding{}}
	counts := map[graph.Severity]int{}
	for _, finding := range findings {
		if counts[finding.Severity]++; finding.Replacement != "" {
			report.Fixable++
		}
	}
	report.Errors, report.Warnings, report.Notes = counts[isError], counts[isWarning], counts[isNote]
	report.Passed = report.Errors == 0 && (!strict || report.Warnings == 0)
	if limit == 0 {
		limit = len(findings)
	}
	room := map[graph.Severity]int{}
	for _, severity := range []graph.Severity{isError, isWarning, isNote} {
		room[severity] = min(limit, counts[severity])
		if limit -= room[severity]; severity == least {
			break
		}
	}
	for _, finding := range findings {
		if room[finding.Severity]--; room[finding.Severity] >= 0 {
			report.Diagnostics = append(report.Diagnostics, finding)
		}
	}
	report.Omitted = len(findings) - len(report.Diagnostics)
	return report
}
