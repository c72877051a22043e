package check

import "github.com/docugraph/docugraph/internal/openapi"

func invalidContracts(p *Project, report reporter) {
	for _, fault := range openapi.Validate(p.Graph) {
		report(p.Graph.Document(fault.Path), fault.Span, fault.Severity, fault.Message, fault.Suggestion)
	}
}
