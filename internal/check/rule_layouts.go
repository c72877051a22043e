package check

import (
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/layout"
)

// layoutRule returns a rule whose faults the layouts find, in the documents that are not archived.
func layoutRule(code string, severity graph.Severity, summary string) Rule {
	return Rule{code, severity, summary, func(p *Project, report reporter) {
		for _, document := range p.documents {
			if document.Archived {
				continue
			}
			layout.Check(document, p.Graph, func(at graph.Span, severity graph.Severity, found, message, suggestion string) {
				if found == code {
					report(document, at, severity, message, suggestion)
				}
			})
		}
	}}
}
