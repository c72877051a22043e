package graph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/lists"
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

// DiagnosticsIn returns those of Diagnostics whose path passes a test. It resolves only the references that they
// depend on, so for a few files it is much faster.
func (g *Graph) DiagnosticsIn(isWanted func(path string) bool) []Diagnostic {
	var found []Diagnostic
	documents := lists.Filter(g.documents, func(d *Document) bool { return isWanted(d.Path) })
	if len(documents) < len(g.documents) {
		found = g.collectDiagnostics(documents)
	} else {
		found = g.Diagnostics()
	}
	return lists.Filter(found, func(d Diagnostic) bool { return isWanted(d.Path) })
}

// collectDiagnostics returns all the faults of some documents, and maybe some of others.
func (g *Graph) collectDiagnostics(documents []*Document) []Diagnostic {
	g.linkAll(documents)
	var cycles, others []Diagnostic
	parallel.Do(func() { cycles = g.cycleDiagnostics(documents) }, func() {
		if g.linker.Diagnostics != nil {
			others = g.linker.Diagnostics(g)
		}
	})
	all := slices.Concat(cycles, others)
	for _, document := range documents {
		all = append(all, g.Links(document).Diagnostics...)
	}
	slices.SortFunc(all, func(a, b Diagnostic) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column,
			strings.Compare(a.Code, b.Code), strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(all)
}
