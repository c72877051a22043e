package graph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/parallel"
)

// Severity says how serious a diagnostic is.
type Severity string

// The severities, most serious first.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityInfo    Severity = "info"
)

// A Diagnostic is a fault in a file: what is wrong, where, and what to do about it.
type Diagnostic struct {
	Code       string   `json:"code"`
	Severity   Severity `json:"severity"`
	Path       string   `json:"path"`
	Line       int      `json:"line"`
	Column     int      `json:"column"`
	Message    string   `json:"message"`
	Suggestion string   `json:"suggestion,omitempty"`
	// Replacement, where the fault has one clear answer, is the text that belongs in Span.
	Replacement string `json:"replacement,omitempty"`
	Span        Span   `json:"-"`
}

// Diagnose returns a diagnostic about a span of the document.
func (d *Document) Diagnose(at Span, severity Severity, code, message, suggestion string) Diagnostic {
	line, column := d.Position(at.Start)
	return Diagnostic{
		Code: code, Severity: severity, Path: d.Path, Line: line, Column: column,
		Message: message, Suggestion: suggestion, Span: at,
	}
}

// Diagnostics returns every fault found in reading and linking, ordered by position.
func (g *Graph) Diagnostics() []Diagnostic { return g.diagnostics() }

func (g *Graph) collectDiagnostics() []Diagnostic {
	g.linkAll()
	var cycles, others []Diagnostic
	parallel.For(2, func(i int) {
		if i == 0 {
			cycles = g.cycleDiagnostics()
		} else if g.linker.Diagnostics != nil {
			others = g.linker.Diagnostics(g)
		}
	})
	all := slices.Concat(cycles, others)
	for _, document := range g.documents {
		all = append(all, g.Links(document).Diagnostics...)
	}
	slices.SortFunc(all, func(a, b Diagnostic) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column,
			strings.Compare(a.Code, b.Code), strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(all)
}
