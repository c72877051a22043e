package check

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work"
)

// unfinishedParts gives one finding for each item, plan or spec that is done while work under it is still offered
// or under way.
func unfinishedParts(p *Project, report reporter) {
	for _, document := range p.documents {
		if tasks := p.tasksLeftIn(document); len(tasks) > 0 {
			p.reportParts(document.Root(), tasks, report)
		}
	}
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

// tasksLeftIn returns the open tasks of a document that is no item, and says that it is done. Stories do not count, nor do
// tasks that only another file shows as open: a plan of those is "complete" once it is written.
func (p *Project) tasksLeftIn(document *graph.Document) []*graph.Node {
	root := document.Root()
	if document.Archived || root.Status != graph.StatusDone || root.Kind.IsWork() || root.Kind == graph.KindDecision {
		return nil
	}
	if status, _ := root.Field("status"); vocab.ApprovesText(status.Value) {
		return nil
	}
	return lists.Filter(document.Nodes, func(node *graph.Node) bool {
		return node.Kind == graph.KindTask && isLeftToDo(node.Status) && isLeftToDo(p.Work.Status(node)) &&
			!p.isRestatedIn(document, node) && p.Work.DoneParent(p.Work.Item(node)) == nil // which has the finding
	})
}

// isRestatedIn reports whether a node repeats a task that the same document defines.
func (p *Project) isRestatedIn(document *graph.Document, node *graph.Node) bool {
	item := p.Work.Item(node)
	return item != node && item.Document == document
}

// isLeftToDo leaves out BLOCKED, which is how a finished list shows what it has put off.
func isLeftToDo(status graph.Status) bool {
	return status.Known() && !work.Finished(status) && status != graph.StatusBlocked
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

// reportParts gives only a note for boxes and rows, which are often left as they were, unless their file says that it
// is done and has other tasks that were marked so.
func (p *Project) reportParts(item *graph.Node, parts []*graph.Node, report reporter) {
	isKeptUp := item.Parent == nil && slices.ContainsFunc(item.Document.Nodes, func(node *graph.Node) bool {
		return node != item && node.Kind == graph.KindTask && node.Status == graph.StatusDone
	})
	named, severity := parts[0], isNote
	for _, part := range parts {
		hasOwnFile := p.Work.Item(part).Parent == nil
		if hasOwnFile || isKeptUp && part.Document == item.Document && isLeftToDo(p.Work.Status(part)) {
			named, severity = p.Work.Item(part), isWarning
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
