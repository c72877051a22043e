package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/drift"
	"github.com/docugraph/docugraph/internal/work"
)

// changedUpstream gives one finding an item: at its first stale pass, or else at its status.
func changedUpstream(p *Project, report reporter) {
	for _, item := range p.liveItems() {
		status := p.Work.Status(item)
		if status == graph.StatusCancelled || !slices.ContainsFunc(p.Work.History(item), func(e work.Event) bool { return e.Upstream != "" }) {
			continue
		}
		address := p.Graph.Address(item)
		var changes []drift.Change
		var stale []string
		var at graph.Span
		for _, criterion := range slices.Backward(p.Work.Criteria(item)) {
			if len(criterion.Changed) > 0 {
				changes, stale, at = slices.Concat(criterion.Changed, changes), slices.Insert(stale, 0, criterion.ID), nameOf(criterion.Node)
			}
		}
		if len(stale) > 0 {
			report(item.Document, at, isWarning,
				fmt.Sprintf("%s after %s passed %s", drift.Describe(changes), called(item), strings.Join(stale, ", ")),
				fmt.Sprintf("check it against the change, then `docugraph report %s --pass %s`", address, stale[0]))
			continue
		}
		started, _ := p.Work.Started(item)
		if status != graph.StatusInProgress && status != graph.StatusBlocked && status != graph.StatusReviewReady {
			continue
		}
		if changes = drift.Of(p.Graph, item).Since(started.Upstream); len(changes) > 0 {
			report(item.Document, statusOf(item), isWarning, fmt.Sprintf("%s after %s was started", drift.Describe(changes), called(item)),
				fmt.Sprintf("read `docugraph bundle %s` again, then `docugraph start %[1]s` to take note", address))
		}
	}
}
