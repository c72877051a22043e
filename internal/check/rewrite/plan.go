// Package rewrite plans the edits that fix references, or that carry them along when an ID or a
// path changes. It writes nothing.
//
// Which bytes to change is decided by how a reference is spelled, and spellings are many. So no plan
// is trusted: each is laid over the project as unsaved text, and the edges are compared.
package rewrite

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
	// ToCheck says what a person should look at, since no edit of it is sure to be right.
	ToCheck []string `json:"to_check"`
	// Successors has each node of a renamed or moved file as it will then be read.
	Successors map[*graph.Node]*graph.Node `json:"-"`
}

func newPlan() *Plan {
	return &Plan{Edits: []Edit{}, Moves: []Move{}, ToCheck: []string{}, Successors: map[*graph.Node]*graph.Node{}}
}

// replace adds an edit. The edits must be sorted before they are next read.
func (p *Plan) replace(document *graph.Document, at graph.Span, text string) {
	if old := document.Slice(at); old != text {
		line, column := document.Position(at.Start)
		p.Edits = append(p.Edits, Edit{Path: document.Path, Line: line, Column: column, Old: old, New: text, Span: at})
	}
}

// sortEdits orders the edits, and of those that overlap keeps the first and widest.
func (p *Plan) sortEdits() {
	slices.SortStableFunc(p.Edits, func(a, b Edit) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Span.Start-b.Span.Start, b.Span.End-a.Span.End)
	})
	kept := p.Edits[:0]
	for _, edit := range p.Edits {
		if len(kept) == 0 || !kept[len(kept)-1].touches(edit.Path, edit.Span) {
			kept = append(kept, edit)
		}
	}
	p.Edits = kept
}

func (e Edit) touches(path string, at graph.Span) bool {
	return e.Path == path && e.Span.Overlaps(at)
}

func (p *Plan) editsOf(path string) []Edit {
	first, _ := slices.BinarySearchFunc(p.Edits, path, func(edit Edit, path string) int { return strings.Compare(edit.Path, path) })
	end := first
	for end < len(p.Edits) && p.Edits[end].Path == path {
		end++
	}
	return p.Edits[first:end]
}

// destinations maps each file that moves to its new path.
func (p *Plan) destinations() map[string]string {
	moves := make(map[string]string, len(p.Moves))
	for _, move := range p.Moves {
		moves[move.From] = move.To
	}
	return moves
}

// textOf returns a document's text with the plan's edits of it.
func (p *Plan) textOf(document *graph.Document) string {
	return edited(document, graph.Span{End: len(document.Text)}, p.editsOf(document.Path))
}

// edited returns a part of a document with some edits, which lie within it and are in order.
func edited(document *graph.Document, part graph.Span, edits []Edit) string {
	if len(edits) == 0 {
		return document.Slice(part)
	}
	var text strings.Builder
	at := part.Start
	for _, edit := range edits {
		text.WriteString(document.Text[at:edit.Span.Start] + edit.New)
		at = edit.Span.End
	}
	return text.String() + document.Text[at:part.End]
}
