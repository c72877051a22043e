package check

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// changedUpstream gives one finding an item: at its first stale pass, or else at its status.
func changedUpstream(p *Project, report reporter) {
	for _, item := range p.items {
		drifted := p.Work.DriftOf(item)
		if len(drifted.Changes) == 0 {
			continue
		}
		after := drift.Describe(drifted.Changes) + " after " + facts.Called(item)
		address := display.ShellWord(drifted.ID)
		switch {
		case len(drifted.Criteria) > 0:
			criteria := p.Work.Criteria(item)
			first := criteria[work.Find(criteria, drifted.Criteria[0])]
			report(item.Document, facts.NameSpan(first.Node), isWarning, after+" passed "+strings.Join(drifted.Criteria, ", "),
				fmt.Sprintf("compare the work with the change, then run `%s`", p.provingCommand(item, first)))
		case work.EndsWork(drifted.Status):
			report(item.Document, statusSpan(item), isWarning, after+" was "+drifted.Since,
				fmt.Sprintf("compare the work with the change, then reopen it, or run `docugraph done %s` if it still holds", address))
		default:
			report(item.Document, statusSpan(item), isWarning, after+" was started",
				fmt.Sprintf("read `docugraph bundle %s` again, then run `docugraph start %[1]s` to record that you have", address))
		}
	}
}
