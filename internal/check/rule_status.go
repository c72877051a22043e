package check

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
)

var usualStatuses = []string{"discovery", "todo", "in-progress", "blocked", "review-ready", "done", "cancelled"}

func unknownStatuses(p *Project, report reporter) {
	for _, item := range p.items {
		if item.Status == "" || item.Status.Known() || layout.Status(item, p.Graph).Known() {
			continue
		}
		suggestion := fmt.Sprintf("use one of %s, or give it a meaning under statuses in %s",
			strings.Join(usualStatuses, ", "), config.FileName)
		if near := name.Suggest(string(item.Status), usualStatuses); near != "" {
			suggestion = fmt.Sprintf("did you mean %s?", near)
		}
		if box, ok := item.Field("checkbox"); ok && string(item.Status) == "["+box.Value+"]" {
			suggestion = "write [ ] for work to do, or [x] for work that is done"
		}
		message := fmt.Sprintf("%s has the status %q, which counts as neither ready nor done",
			facts.Called(item), display.Clip(string(item.Status), maxAround))
		report(item.Document, statusSpan(item), isWarning, message, suggestion)
	}
}

// mismatchedStatuses reports an item whose own text says that it is done, where the file that its tool
// goes by does not.
func mismatchedStatuses(p *Project, report reporter) {
	for _, document := range p.documents {
		if !document.Archived {
			mismatchedRestatements(p, document, report)
		}
	}
	for _, item := range p.items {
		file := layout.StatusFile(item, p.Graph)
		if file == "" || item.Status != graph.StatusDone {
			continue
		}
		status, suggestion := p.Work.Status(item), "correct one of the two"
		if status == graph.StatusReviewReady {
			suggestion = fmt.Sprintf("if it is done, docugraph %s accept %s records that; if not, reject it",
				item.Kind, display.ShellWord(p.Graph.Address(item)))
		}
		if status != graph.StatusDone {
			message := fmt.Sprintf("%s says that it is done, and %s does not, so it is %s", facts.Called(item), file, status)
			report(item.Document, statusSpan(item), isWarning, message, suggestion)
		}
	}
}

// tickedLink matches a line up to the destination of a link that leads a ticked box.
var tickedLink = regexp.MustCompile(`^[ \t]*(?:[-*+]|\d+[.)]) +\[([xX])\] +[*_]*\[[^\]]*\]\(<?$`)

// linkReach is how many bytes before a link's destination are searched for its box.
const linkReach = 300

// mismatchedRestatements reports a ticked box or a row that says done, for an item whose own file says that work remains.
func mismatchedRestatements(p *Project, document *graph.Document, report reporter) {
	reported := map[*graph.Node]bool{}
	compare := func(item *graph.Node, at graph.Span) {
		status := p.Work.FileStatus(item)
		if item.Document != document && status.Known() && !work.EndsWork(status) && !reported[item] {
			reported[item] = true
			message := fmt.Sprintf("%s is marked as done here, but is %s in %s, which decides",
				cmp.Or(item.Local, "this "+string(item.Kind)), status, item.Document.Path)
			report(document, at, isWarning, message, "correct one of the two")
		}
	}
	for _, node := range document.Nodes {
		if node.Kind.IsWork() && node.Status == graph.StatusDone {
			compare(p.Work.Item(node), statusSpan(node))
		}
	}
	for _, edge := range p.Graph.Links(document).Edges {
		if !edge.To.Kind.IsWork() || edge.To.Parent != nil || edge.From.Kind == graph.KindCriterion {
			continue
		}
		from := max(edge.Span.Start-linkReach, 0)
		start := from + source.LineStart(document.Text[from:], edge.Span.Start-from)
		if at := tickedLink.FindStringSubmatchIndex(document.Text[start:edge.Span.Start]); at != nil {
			compare(p.Work.Item(edge.To), graph.Span{Start: start + at[2], End: start + at[3]})
		}
	}
}
