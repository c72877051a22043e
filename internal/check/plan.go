package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// An Edit replaces one reference.
type Edit struct {
	Path   string     `json:"path"` // before any move
	Line   int        `json:"line"`
	Column int        `json:"column"`
	Old    string     `json:"old"`
	New    string     `json:"new"`
	Span   graph.Span `json:"-"`
}

// A Move gives a file another path.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// A Plan is a set of edits, ordered by position and without overlaps, and the moves that follow them.
type Plan struct {
	Edits []Edit `json:"edits"`
	Moves []Move `json:"moves"`
	// Left lists the places that a person should look at, since no edit of them is sure to be right.
	Left []string `json:"left"`
}

func newPlan() *Plan { return &Plan{Edits: []Edit{}, Moves: []Move{}, Left: []string{}} }

func (p *Plan) replace(document *graph.Document, at graph.Span, text string) {
	if old := document.Slice(at); old != text {
		line, column := document.Position(at.Start)
		p.Edits = append(p.Edits, Edit{document.Path, line, column, old, text, at})
	}
}

// settle orders the edits, and of those that overlap keeps the first and widest.
func (p *Plan) settle() *Plan {
	slices.SortStableFunc(p.Edits, func(a, b Edit) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Span.Start-b.Span.Start, b.Span.End-a.Span.End)
	})
	kept := p.Edits[:0]
	for _, edit := range p.Edits {
		if last := len(kept) - 1; last < 0 || kept[last].Path != edit.Path || kept[last].Span.End <= edit.Span.Start {
			kept = append(kept, edit)
		}
	}
	p.Edits = kept
	return p
}

// Fixes returns the plan that mends the findings which have one clear answer.
func Fixes(g *graph.Graph, findings []Finding) *Plan {
	plan := newPlan()
	conflicted := map[string]bool{}
	for _, diagnostic := range g.Diagnostics() {
		conflicted[diagnostic.Path] = conflicted[diagnostic.Path] || diagnostic.Code == "merge-conflict"
	}
	for _, finding := range findings {
		switch {
		case finding.Replacement == "":
		case conflicted[finding.Path]:
			plan.Left = slices.Compact(append(plan.Left, finding.Path+": it holds a merge conflict"))
		default:
			plan.replace(g.Document(finding.Path), finding.Span, finding.Replacement)
		}
	}
	return plan.settle()
}

// Apply returns a document's text with the plan's edits of it.
func (p *Plan) Apply(document *graph.Document) string {
	first, found := slices.BinarySearchFunc(p.Edits, document.Path, func(edit Edit, path string) int { return strings.Compare(edit.Path, path) })
	if !found {
		return document.Text
	}
	var text strings.Builder
	at := 0
	for _, edit := range p.Edits[first:] {
		if edit.Path != document.Path {
			break
		}
		text.WriteString(document.Text[at:edit.Span.Start] + edit.New)
		at = edit.Span.End
	}
	return text.String() + document.Text[at:]
}
