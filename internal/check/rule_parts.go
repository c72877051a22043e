package check

import (
	"fmt"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// unfinishedParts gives one finding for each item that is done while work under it is still offered
// or under way. Boxes and rows are often left as they were, so those alone get a note.
func unfinishedParts(p *Project, report reporter) {
	if !slices.ContainsFunc(p.items, func(item *graph.Node) bool { return p.Work.Status(item) == graph.StatusDone }) {
		return
	}
	open := lists.Filter(p.Work.Items(), p.isKnownOpen)
	parents := make([]*graph.Node, len(open))
	parallel.For(len(open), func(i int) { parents[i] = p.Work.Parent(open[i]) }) // it links their files
	parts := map[*graph.Node][]*graph.Node{}
	for i, parent := range parents {
		if parent != nil && p.Work.Status(parent) == graph.StatusDone && !parent.Document.Archived {
			parts[parent] = append(parts[parent], open[i])
		}
	}
	for _, item := range p.Work.Items() {
		if len(parts[item]) > 0 {
			p.reportParts(item, parts[item], report)
		}
	}
}

func (p *Project) reportParts(item *graph.Node, parts []*graph.Node, report reporter) {
	named, severity := parts[0], isNote
	for _, part := range parts {
		if hasOwnFile := part.Parent == nil; hasOwnFile {
			named, severity = part, isWarning
			break
		}
	}
	message := fmt.Sprintf("%s is done, but its part %s is %s",
		facts.Called(item), p.nameFrom(item, named), p.Work.StatusText(named))
	if len(parts) > 1 {
		message += fmt.Sprintf(" (%d parts are unfinished)", len(parts))
	}
	report(item.Document, statusSpan(item), severity, message, "finish or cancel what is left, or reopen this")
}
