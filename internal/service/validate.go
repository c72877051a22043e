package service

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/source"
)

// ValidateRequest asks for the faults of the project.
type ValidateRequest struct {
	Path string // a file or folder to report on; empty for all
}

// A Finding is a diagnostic with the line that it is about.
type Finding struct {
	graph.Diagnostic
	Source string `json:"source,omitempty"`
}

// A Report is the outcome of validating.
type Report struct {
	Diagnostics []Finding `json:"diagnostics"`
	Documents   int       `json:"documents"`
	Errors      int       `json:"errors"`
	Warnings    int       `json:"warnings"`
}

// Validate checks the whole graph, and reports on the part asked for.
func (s *Service) Validate(request ValidateRequest) (*Report, error) {
	v, err := s.view()
	if err != nil {
		return nil, err
	}
	scope := path.Clean("/" + strings.ReplaceAll(request.Path, `\`, "/"))[1:]
	inScope := func(file string) bool { return scope == "" || file == scope || strings.HasPrefix(file, scope+"/") }
	report := &Report{Diagnostics: []Finding{}}
	for _, document := range v.graph.Documents() {
		if inScope(document.Path) {
			report.Documents++
		}
	}
	if report.Documents == 0 {
		return nil, fail(NotFound, "no documents found at %s; give a path from the root, %s", request.Path, s.Root())
	}
	for _, diagnostic := range v.graph.Diagnostics() {
		if !inScope(diagnostic.Path) {
			continue
		}
		finding := Finding{Diagnostic: diagnostic}
		if document := v.graph.Document(diagnostic.Path); document != nil {
			at := diagnostic.Span.Start
			finding.Source = strings.TrimSuffix(document.Text[source.LineStart(document.Text, at):source.LineEnd(document.Text, at)], "\n")
		}
		report.Diagnostics = append(report.Diagnostics, finding)
		switch diagnostic.Severity {
		case graph.SeverityError:
			report.Errors++
		case graph.SeverityWarning:
			report.Warnings++
		default:
		}
	}
	return report, nil
}
