package check

import (
	"fmt"

	"github.com/docugraph/docugraph/internal/read/facts"
)

func uncertainStates(p *Project, report reporter) {
	for _, item := range p.items {
		// The ledger and a history often record the same state.
		reported := map[string]bool{}
		for _, doubt := range p.Work.DoubtsOn(item) {
			message := fmt.Sprintf("%s is not offered, because it may be %s", facts.Called(item), doubt.Describe())
			if !reported[message] {
				reported[message] = true
				report(item.Document, facts.NameSpan(item), isWarning, message, doubt.Advice(p.Graph.Address(item)))
			}
		}
	}
}
