package check

import (
	"strings"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/source"
)

// maxAround is the most bytes of a line shown on either side of a fault, and of the fault itself.
const maxAround = 160

// A Finding is a diagnostic with the line that it is about.
type Finding struct {
	graph.Diagnostic
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`       // just past the fault
	Source    string `json:"source,omitempty"` // the line; a very long one is cut, with "…"

	marked graph.Span // the fault within Source
	item   string     // the ID of the work item that holds it, where that is less than the file
}

// Quote returns Source in three parts, of which the second is the fault.
func (f Finding) Quote() (before, fault, after string) {
	return f.Source[:f.marked.Start], f.Source[f.marked.Start:f.marked.End], f.Source[f.marked.End:]
}

func newFinding(document *graph.Document, diagnostic graph.Diagnostic) Finding {
	finding := Finding{Diagnostic: diagnostic, EndLine: diagnostic.Line, EndColumn: diagnostic.Column}
	if document == nil {
		return finding
	}
	text, at := document.Text, diagnostic.Span
	line := lineAround(text, at)
	onLine := text[at.Start:min(at.End, line.End)]
	finding.EndColumn += utf8.RuneCountInString(onLine)
	if at.End > line.End+len("\n") {
		finding.EndLine, finding.EndColumn = document.Position(at.End)
	}
	before, fault := tail(text[line.Start:at.Start]), display.Clip(onLine, maxAround)
	after := display.Clip(text[at.Start+len(onLine):line.End], maxAround)
	finding.Source = before + fault + after
	finding.marked = graph.Span{Start: len(before), End: len(before) + len(fault)}
	if item := nodeAt(document, at.Start).WorkItem(); item != nil && item.Parent != nil {
		finding.item = item.Local
	}
	return finding
}

// lineAround returns the line on which a span starts, without its newline. It looks no further than
// can be shown, since a line may be megabytes long.
func lineAround(text string, at graph.Span) graph.Span {
	first, last := max(at.Start-maxAround-1, 0), min(at.End+maxAround+1, len(text))
	start := first + source.LineStart(text[first:], at.Start-first)
	rest := text[at.Start:source.LineEnd(text[:last], at.Start)]
	return graph.Span{Start: start, End: at.Start + len(strings.TrimSuffix(rest, "\n"))}
}

func tail(text string) string {
	if len(text) <= maxAround {
		return text
	}
	return "…" + strings.ToValidUTF8(text[len(text)-maxAround:], "")
}

// nodeAt returns the innermost node that holds an offset.
func nodeAt(document *graph.Document, offset int) *graph.Node {
	holder := document.Root()
	for _, node := range document.Nodes {
		if node.Span.Start > offset {
			break
		}
		if offset < node.Span.End {
			holder = node
		}
	}
	return holder
}
