package check

import (
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/openapi"
)

const (
	invalidOpenAPI = "invalid-openapi"
	limitExceeded  = "limit-exceeded"
)

func invalidContracts(p *Project, report reporter) { p.reportContracts(invalidOpenAPI, report) }

// uncheckedContracts reports those that are too large to validate, unless validating them is switched off.
func uncheckedContracts(p *Project, report reporter) {
	if p.Severities[invalidOpenAPI] != isOff {
		p.reportContracts(limitExceeded, report)
	}
}

func (p *Project) reportContracts(code string, report reporter) {
	if !p.hasNode(func(node *graph.Node) bool { return !node.Document.IsMarkdown() }) {
		return
	}
	p.contractsOnce.Do(func() { p.contractFaults = openapi.Validate(p.Graph) })
	for _, fault := range p.contractFaults {
		if fault.Code == code {
			report(p.Graph.Document(fault.Path), fault.Span, fault.Severity, fault.Message, fault.Suggestion)
		}
	}
}
