package link

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file notes what may be meant as a dependency and holds nothing up.
// Either kind may be only a remark, so neither is a warning.

func (l *linker) noteUnreadDependencies() {
	var read []int // where each reference that led somewhere, or was reported, starts
	for _, edge := range l.links.Edges {
		read = append(read, edge.Span.Start)
		l.noteUnknownLabel(edge)
	}
	for _, diagnostic := range l.links.Diagnostics {
		read = append(read, diagnostic.Span.Start)
	}
	for _, unresolved := range l.links.Unresolved {
		read = append(read, unresolved.Span.Start)
	}
	slices.Sort(read)
	for _, item := range l.document.Nodes {
		for _, field := range item.Fields {
			if field.Name != "depends_on" || !isOpenWork(item) {
				continue
			}
			if next, _ := slices.BinarySearch(read, field.Span.Start); next == len(read) || read[next] >= field.Span.End {
				l.noteUnreadValue(item, field)
			}
		}
	}
}

func isOpenWork(node *graph.Node) bool {
	isOpen := node.Status != "" && node.Status != graph.StatusDone && node.Status != graph.StatusCancelled
	return isOpen && node.Kind.IsWork() && !node.Document.Archived
}

func (l *linker) noteUnreadValue(item *graph.Node, field graph.Field) {
	label := l.labelBefore(field.Span)
	isOtherLabel := label != "" && l.words.ExactSense(vocab.Normalize(label)) != vocab.DependsOn // "Install dependencies:"
	if isOtherLabel || vocab.IsNothing(field.Value) || strings.Trim(field.Value, "-–—~[] ") == "" {
		return
	}
	l.noteUnread(field.Span,
		fmt.Sprintf("%s does not wait for this dependency, which names nothing in the project", facts.Called(item)),
		"if it is work in this project, write its ID or path")
}

// noteUnknownLabel notes a line such as "Zależy od: BE-1" in an item that states no dependencies.
func (l *linker) noteUnknownLabel(edge graph.Edge) {
	if edge.Relation != graph.Mentions || edge.Label != "" || edge.Role != "" ||
		!isOpenWork(edge.From) || edge.To.Kind != edge.From.Kind {
		return
	}
	_, statesThem := edge.From.Field("depends_on")
	after := l.folded(graph.Span{Start: edge.Span.End, End: min(edge.Span.End+labelReach, len(l.document.Text))})
	label := l.labelBefore(edge.Span)
	if statesThem || edge.To == edge.From || label == "" ||
		l.words.Sense(vocab.Normalize(label)) != vocab.None || !endsValue.MatchString(after) {
		return
	}
	l.noteUnread(edge.Span, fmt.Sprintf("the label %q is not known, so %s is not waited for", label, l.document.Slice(edge.Span)),
		"if it states a dependency, list it under labels: upstream in .docugraph.yaml")
}

// labelReach is how many bytes beside a value are searched for its label, and for its end.
const labelReach = 80

var (
	leadingLabel = regexp.MustCompile("^[-*> ]*([^\\d\n:*|`]+)\\** ?:[*`\\[ ]*(?:[^\n\\]]*\\]\\()?$")
	endsValue    = regexp.MustCompile("^[`*). ]*(?:$|[\n,、])")
)

// labelBefore returns the label that leads the line of a value, or "".
func (l *linker) labelBefore(value graph.Span) string {
	from := max(value.Start-labelReach, 0)
	start := from + source.LineStart(l.document.Text[from:], value.Start-from)
	match := leadingLabel.FindStringSubmatch(l.folded(graph.Span{Start: start, End: value.Start}))
	if match != nil && (start > from || from == 0) {
		return strings.TrimSpace(match[1])
	}
	return ""
}

func (l *linker) noteUnread(at graph.Span, message, suggestion string) {
	if !l.quiet {
		l.links.Diagnostics = append(l.links.Diagnostics,
			l.document.Diagnose(at, graph.SeverityInfo, "unread-dependency", message, suggestion))
		l.limitProblems(at)
	}
}
