package editor

import (
	"context"
	"maps"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/check/rewrite"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/parse"
)

// An Edit replaces a Location with new text.
type Edit struct {
	Location
	New string
}

// A Move gives a file or folder another path.
type Move = rewrite.Move

// Changes are what the author's editor is to do: the edits, which are ordered by position, and then the moves.
type Changes struct {
	Edits   []Edit
	Moves   []Move
	ToCheck []string // what a person should look at
}

func changesOf(m *work.Model, plan *rewrite.Plan) *Changes {
	changes := &Changes{Moves: plan.Moves, ToCheck: plan.ToCheck}
	documents := documentsByPath(m.Graph)
	for _, edit := range plan.Edits {
		changes.Edits = append(changes.Edits, Edit{locate(documents[edit.Path], edit.Span), edit.New})
	}
	return changes
}

func documentsByPath(g *graph.Graph) map[string]*graph.Document {
	documents := map[string]*graph.Document{}
	for _, document := range slices.Concat(g.Documents(), g.Auxiliary()) {
		documents[document.Path] = document
	}
	return documents
}

// Renamable returns the name at a cursor, and the ID or path that renaming would change: "" if the cursor is on none.
// Source files are never rewritten, so a name in one does not count.
func (e Editor) Renamable(ctx context.Context, at Cursor) (written Location, current string, err error) {
	m, found, err := e.subjectAt(ctx, at)
	if err != nil || m.Graph.Document(found.Path) == nil {
		return Location{}, "", err
	}
	_, current, err = renamed(m, found)
	return found.Location, current, err
}

// renamed returns what a subject renames: the file that a path leads to, or else the node that has the ID.
func renamed(m *work.Model, found subject) (node *graph.Node, current string, err error) {
	if m.Graph.Document(found.Path) == nil {
		return nil, "", fault.Errorf(fault.NotFound, "nothing to rename here; put the cursor on an ID or a link in a document")
	}
	node = found.nodes[0]
	file, written := node.Document.Root(), found.Written()
	if _, hasID := facts.FindWord(written, file.Local); hasID && !isPath(found.form) && !found.ambiguous {
		node = file // the words around its ID may have narrowed the reference to parts of it
	} else if len(found.nodes) > 1 && (found.ambiguous || !isPath(found.form)) {
		return nil, "", fault.Errorf(fault.Ambiguous, "%s names several things (%s); rename one where it is defined",
			written, m.ListItems(found.nodes))
	}
	switch {
	case isPath(found.form) || node == file && node.Local == "":
		return file, file.Document.Path, nil
	case node.Local == "":
		return nil, "", fault.Errorf(fault.Invalid, "this %s has no ID; only IDs and files can be renamed", node.Kind)
	}
	return node, node.Local, nil
}

// Rename returns the changes that give what is at a cursor another ID, or its file another path.
func (e Editor) Rename(ctx context.Context, at Cursor, next string) (*Changes, error) {
	m, found, err := e.subjectAt(ctx, at)
	if err != nil {
		return nil, err
	}
	node, current, err := renamed(m, found)
	if err != nil {
		return nil, err
	}
	if current != node.Document.Path {
		current = m.Graph.Address(node)
	}
	return e.rename(ctx, m, current, next)
}

func (e Editor) rename(ctx context.Context, m *work.Model, old, next string) (*Changes, error) {
	planned, err := e.maintenance(m).Rename(ctx, maintain.RenameRequest{Old: old, New: next, CallerEdits: true})
	if err != nil {
		return nil, err
	}
	return changesOf(m, planned.Plan), nil
}

// BeforeMoves returns the changes that keep references whole when the author's editor moves some files or folders. Its
// Moves are only those that must go with them. Each is planned as if the earlier ones were done.
func (e Editor) BeforeMoves(ctx context.Context, moves []Move) (*Changes, error) {
	m, err := e.session.Read(ctx)
	if err != nil {
		return nil, err
	}
	all, before := &Changes{}, documentsByPath(m.Graph)
	texts, places := map[string]string{}, map[string]string{} // of the changed documents, by their first paths
	overlay := parse.Overlay{Files: e.unsaved}
	for _, move := range moves {
		if (work.Scope{move.From}).CountDocuments(m.Graph) == 0 {
			continue
		}
		step, err := e.rename(ctx, m, "./"+move.From, "./"+move.To)
		if err != nil {
			return nil, err
		}
		all.ToCheck = append(all.ToCheck, step.ToCheck...)
		for _, other := range step.Moves {
			if !slices.ContainsFunc(moves, func(asked Move) bool { return work.Scope{asked.From}.Holds(other.From) }) {
				all.Moves = append(all.Moves, other)
			}
		}
		overlay = overlay.Then(step.applyTo(before, texts, places))
		if m, err = e.sessionWith(overlay).Read(ctx); err != nil {
			return nil, err
		}
	}
	for _, file := range slices.Sorted(maps.Keys(texts)) {
		for _, splice := range store.Difference(before[file].Text, texts[file]) {
			all.Edits = append(all.Edits, Edit{locate(before[file], graph.Span{Start: splice.Start, End: splice.End}), splice.Text})
		}
	}
	return all, nil
}

// applyTo applies the changes to the texts and places that some documents have by now, and returns them as an overlay.
func (c *Changes) applyTo(documents map[string]*graph.Document, texts, places map[string]string) parse.Overlay {
	overlay := parse.Overlay{Files: map[string]string{}}
	for first, document := range documents {
		place, text := document.Path, document.Text
		if changed, ok := texts[first]; ok {
			place, text = places[first], changed
		}
		isChanged := false
		for _, edit := range slices.Backward(c.Edits) {
			if edit.Path == place {
				text, isChanged = text[:edit.Span.Start]+edit.New+text[edit.Span.End:], true
			}
		}
		if i := slices.IndexFunc(c.Moves, func(move Move) bool { return move.From == place }); i >= 0 {
			overlay.Deleted, place, isChanged = append(overlay.Deleted, place), c.Moves[i].To, true
		}
		if isChanged {
			texts[first], places[first], overlay.Files[place] = text, place, text
		}
	}
	return overlay
}
