package openapi

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// Placing and quoting a finding costs a pass over its line, and a minified contract is one line.
const (
	longLineBytes  = 100_000
	maxOnLongLines = 20
)

// findings collects diagnostics, within the limits on their number.
type findings struct {
	facts.Faults
	onLongLines int
}

// admit reports whether one more may be added to Found. For the first that may not, it adds a notice.
func (f *findings) admit(document *graph.Document, at graph.Span, severity graph.Severity, code string) bool {
	if at.Start < longLineBytes || strings.Contains(document.Text[at.Start-longLineBytes:at.Start], "\n") {
		return f.Admit(document, at, severity, code)
	}
	f.onLongLines++
	if f.onLongLines == maxOnLongLines+1 {
		f.Found = append(f.Found, document.Diagnose(at, graph.SeverityWarning, "limit-exceeded",
			fmt.Sprintf("more than %d findings lie on very long lines, so later ones there are not reported", maxOnLongLines),
			"fix the earlier ones first, or save the contract with line breaks"))
	}
	return f.onLongLines <= maxOnLongLines
}

func (f *findings) add(document *graph.Document, at graph.Span, severity graph.Severity, code, message, suggestion string) {
	if f.admit(document, at, severity, code) {
		f.Found = append(f.Found, document.Diagnose(at, severity, code, message, suggestion))
	}
}
