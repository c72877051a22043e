package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// changedUpstream gives one finding an item: at its first stale pass, or else at its status.
func changedUpstream(p *Project, report reporter) {
	hasFingerprint := func(event work.Event) bool { return event.Upstream != "" }
	for _, item := range p.liveItems() {
		if !slices.ContainsFunc(p.Work.History(item), hasFingerprint) {
			continue
		}
		if p.Work.Status(item) != graph.StatusCancelled && !p.reportStalePasses(item, report) {
			p.reportChangesSinceStart(item, report)
		}
	}
}

func (p *Project) reportStalePasses(item *graph.Node, report reporter) (reported bool) {
	var stale []work.Criterion
	var ids []string
	var changes []drift.Change
	for _, criterion := range p.Work.Criteria(item) {
		if len(criterion.Changed) > 0 {
			stale = append(stale, criterion)
			ids = append(ids, criterion.ID)
			changes = append(changes, criterion.Changes...)
		}
	}
	if len(stale) == 0 {
		return false
	}
	report(item.Document, facts.NameSpan(stale[0].Node), isWarning,
		fmt.Sprintf("%s after %s passed %s", drift.Describe(changes), facts.Called(item), strings.Join(ids, ", ")),
		fmt.Sprintf("compare the work with the change, then run `%s`", p.provingCommand(item, stale[0])))
	return true
}

func (p *Project) reportChangesSinceStart(item *graph.Node, report reporter) {
	changes := p.Work.ChangesSinceStart(item)
	if len(changes) == 0 {
		return
	}
	address := display.ShellWord(p.Graph.Address(item))
	report(item.Document, statusSpan(item), isWarning,
		fmt.Sprintf("%s after %s was started", drift.Describe(changes), facts.Called(item)),
		fmt.Sprintf("read `docugraph bundle %s` again, then run `docugraph start %[1]s` to record that you have", address))
}
