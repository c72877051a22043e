package check

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// unfinishedParts gives one finding for each item that is done while work under it is still offered
// or under way. Boxes and rows are often left as they were, so those alone get a note.
func unfinishedParts(p *Project, report reporter) {
	done := lists.Filter(p.items, func(item *graph.Node) bool { return p.Work.Status(item) == graph.StatusDone })
	if len(done) == 0 {
		return
	}
	open := p.mayBePartsOf(lists.Filter(p.Work.Items(), p.isKnownOpen), done)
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

// mayBePartsOf narrows some open items to those that may be parts of a few tasks, so that checking one file need not
// link the rest. A task that is numbered within its feature has its parts in its folder, or in a file that it links to
// or that names it by its file or its whole ID.
func (p *Project) mayBePartsOf(open, items []*graph.Node) []*graph.Node {
	const mostFiles = 10
	folders, names, linked := map[string]bool{}, map[string]bool{}, map[*graph.Document]bool{}
	for _, item := range items {
		folder, file := path.Split(item.Document.Path)
		if item.Kind != graph.KindTask || item.Global || len(folders) > mostFiles || len(names) > 4*mostFiles {
			return open
		}
		folders[folder], names[strings.TrimSuffix(file, path.Ext(file))], names[cmp.Or(item.Local, file)] = true, true, true
		for _, edge := range p.Graph.Links(item.Document).Edges {
			linked[edge.From.Document], linked[edge.To.Document] = true, true
		}
	}
	return lists.Filter(open, func(item *graph.Node) bool {
		if folder, _ := path.Split(item.Document.Path); folders[folder] || linked[item.Document] {
			return true
		}
		for name := range names {
			if strings.Contains(item.Document.Text, name) {
				return true
			}
		}
		return false
	})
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
