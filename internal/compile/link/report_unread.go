package link

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file reports what may be meant as a dependency and gave no edge. What may be only a remark gets a note.

// noteUnreadDependencies takes the start of each reference that led somewhere.
func (l *linker) noteUnreadDependencies(read []int) {
	for _, edge := range l.links.Edges {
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
	status := node.Status
	if status == "" && node.Parent == nil {
		status = layout.FolderStatus(node.Document)
	}
	isOpen := status != "" && status != graph.StatusDone && status != graph.StatusCancelled
	return isOpen && node.Kind.IsWork() && !node.Document.Archived
}

func (l *linker) noteUnreadValue(item *graph.Node, field graph.Field) {
	label := l.labelBefore(field.Span)
	isOtherLabel := label != "" && l.words.ExactSense(vocab.Normalize(label)) != vocab.DependsOn // "Install dependencies:"
	isStruck := strings.HasPrefix(l.document.Slice(field.Span), "~~")
	isNo := strings.EqualFold(field.Value, "no") || strings.EqualFold(field.Value, "na") // elsewhere these may be IDs
	if isOtherLabel || isStruck || isNo || vocab.IsNothing(field.Value) || !strings.ContainsFunc(field.Value, isAlphanumeric) {
		return
	}
	waits := vocab.SaysWaiting(cmp.Or(vocab.Normalize(label), l.labelOfRefIn(item, field.Span)))
	if waits && !namesCode.MatchString(l.document.Slice(field.Span)) {
		ref := &facts.Ref{From: item, Sense: vocab.DependsOn, Span: field.Span}
		l.reportUnresolved(ref, graph.SeverityWarning, "unknown-reference", l.statement(ref)+", which names nothing in the project",
			outsideAdvice)
		l.limitProblems(field.Span)
		return
	}
	l.noteUnread(field.Span,
		fmt.Sprintf("%s does not wait for this dependency, which names nothing in the project", facts.Called(item)),
		"if it is work in this project, write its ID or path")
}

// namesCode matches a source file's name or path, which is no work to wait for.
var namesCode = regexp.MustCompile("(?:^|[ `(])[\\w./@-]*[\\w-](?:\\.[a-z]{1,5}|/)(?:$|[ `),])")

const outsideAdvice = "if it is work in this project, write its ID or path; if it is outside, remove it once it is met"

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// labelOfRefIn returns the label of a value that has none on its line, as in a table's cell, or "".
func (l *linker) labelOfRefIn(item *graph.Node, value graph.Span) string {
	refs := l.refsFrom(item)
	if i := slices.IndexFunc(refs, func(ref *facts.Ref) bool { return value.Contains(ref.Span) }); i >= 0 {
		return refs[i].Label
	}
	return ""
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
