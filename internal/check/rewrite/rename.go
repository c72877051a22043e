package rewrite

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// A renaming plans the change of one ID or path, or of both where one is part of the other.
type renaming struct {
	*Project
	plan       *Plan
	node       *graph.Node // whose ID changes; nil when only paths do
	newID      string
	from, to   string            // the file or folder that moves, if any
	companions map[string]string // the files that the layout moves with it: new paths by old
	files      []markdownFile
}

// A markdownFile is a Markdown document with its references.
type markdownFile struct {
	*graph.Document
	refs []graph.Reference
}

// Move plans moving a file or folder. Where a file's name is its ID, the ID follows. An error says
// why the move is refused.
func (p *Project) Move(from, to string) (*Plan, error) {
	document := p.Graph.Document(from)
	if strings.HasSuffix(to, "/") && document != nil {
		to += path.Base(from)
	}
	r := &renaming{Project: p, plan: newPlan(), from: from, to: path.Clean(to)}
	switch {
	case !fs.ValidPath(r.to) || r.to == "." || strings.Contains(r.to, ":"):
		return nil, fmt.Errorf("%s is not a path inside the project; give it from the root", to)
	case strings.HasPrefix(r.to+"/", from+"/"):
		return nil, fmt.Errorf("%s cannot be moved to %s, which is itself or inside it", from, to)
	case document == nil:
		return r.complete()
	case facts.IsMarkdown(from) != facts.IsMarkdown(r.to) || !facts.IsReadable(r.to):
		return nil, fmt.Errorf("%s would not be read; keep the ending %s, or end a folder's name with a slash", to, path.Ext(from))
	}
	if root := document.Root(); document.IsMarkdown() && root.Local != "" {
		planned, err := p.graphAfter(&Plan{Moves: []Move{{From: from, To: r.to}}})
		if err != nil {
			return nil, err
		}
		if planned.Document(r.to) == nil {
			return nil, notRead(r.to)
		}
		id := planned.Document(r.to).Root().Local
		if id == "" {
			return nil, fmt.Errorf("%s has its ID from its name, and %s has none; keep %s in the name, or write it in the front matter",
				from, to, root.Local)
		}
		if id != root.Local {
			r.node, r.newID = root, id
		}
	}
	return r.complete()
}

// Rename plans giving a node another ID. A file that is named after it follows. An error says why
// the change is refused.
func (p *Project) Rename(node *graph.Node, id string) (*Plan, error) {
	switch address := p.Graph.Address(node); {
	case node.Kind.IsContract():
		return nil, fmt.Errorf("%s is a name in a contract, which code relies on; "+
			"change it there, and validate will list what cites it", address)
	case node.Local == "":
		return nil, fmt.Errorf("%s has no ID to change; to move a file, give a path as the new name", address)
	case node.Local == id:
		return nil, fmt.Errorf("%s has that ID already", address)
	case !isID(id):
		return nil, fmt.Errorf("%q is not an ID; use letters, digits, hyphens and dots, as in BE-07", id)
	}
	r := &renaming{Project: p, plan: newPlan(), node: node, newID: id}
	folder, base := path.Split(node.Document.Path)
	if at, spelled := r.findID(base); spelled != "" && node.Parent == nil {
		r.from, r.to = node.Document.Path, folder+base[:at.Start]+spelled+base[at.End:]
	}
	return r.complete()
}

func (r *renaming) complete() (*Plan, error) {
	r.listFiles()
	if r.node != nil {
		if err := r.changeID(); err != nil {
			return nil, err
		}
	}
	r.addLayoutSteps()
	if err := r.listMoves(); err != nil {
		return nil, err
	}
	if err := r.checkIgnored(); err != nil {
		return nil, err
	}
	// An ID in a heading is part of its anchor, so links can be rewritten only after the IDs are.
	r.plan.sortEdits()
	if err := r.findSuccessors(); err != nil {
		return nil, err
	}
	anchors := r.changedAnchors()
	for _, p := range r.files {
		r.changePaths(p, anchors)
	}
	r.plan.sortEdits()
	r.plan.quoteValues(r.Graph)
	outcome, err := r.verify(r.plan)
	if err != nil {
		return nil, err
	}
	if err := r.refuseLoss(outcome.lost); err != nil {
		return nil, err
	}
	r.listLeftovers(outcome.lost)
	return r.plan, nil
}

func (r *renaming) listFiles() {
	for _, document := range r.Graph.Documents() {
		if document.IsMarkdown() {
			r.files = append(r.files, markdownFile{Document: document})
		}
	}
	parallel.For(len(r.files), func(i int) { r.files[i].refs = r.Graph.References(r.files[i].Document) })
}

// addLayoutSteps adds what the moved file's layout needs besides.
func (r *renaming) addLayoutSteps() {
	renamed := layout.Renaming{Document: r.Graph.Document(r.from), To: r.to, Find: r.Graph}
	if renamed.Document == nil {
		return
	}
	if r.node != nil {
		renamed.OldID, renamed.NewID = r.node.Local, r.newID
	}
	steps := layout.Rename(renamed)
	r.companions = steps.Moves
	for _, edit := range steps.Edits {
		r.plan.replace(edit.Document, edit.Span, edit.Text)
	}
	r.plan.ToCheck = append(r.plan.ToCheck, steps.ToCheck...)
}

// moved returns where a path will be.
func (r *renaming) moved(file string) string {
	if to, ok := r.companions[file]; ok {
		return to
	}
	if rest, ok := strings.CutPrefix(file, r.from); ok && r.from != "" && (rest == "" || rest[0] == '/') {
		return r.to + rest
	}
	return file
}

func (r *renaming) listMoves() error {
	if r.from == r.to {
		return nil
	}
	if err := r.refuseSplittingAContract(); err != nil {
		return err
	}
	for _, companion := range slices.Sorted(maps.Keys(r.companions)) {
		if err := r.listMovesUnder(companion); err != nil {
			return err
		}
	}
	return r.listMovesUnder(r.from)
}

func (r *renaming) listMovesUnder(top string) error {
	return fs.WalkDir(r.Files, top, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if !entry.Type().IsRegular() {
			return fmt.Errorf("%s is not a regular file, so it cannot be moved safely", file)
		}
		move := Move{From: file, To: r.moved(file)}
		r.plan.Moves = append(r.plan.Moves, move)
		return r.checkDestination(move)
	})
}

func (r *renaming) refuseSplittingAContract() error {
	for _, document := range r.Graph.Documents() {
		if document.IsMarkdown() {
			continue
		}
		for _, edge := range r.Graph.Links(document).Edges {
			near, far := document.Path, edge.To.Document.Path
			if apart := (r.moved(near) != near) != (r.moved(far) != far); apart && edge.Relation == graph.Includes {
				return splitsContract(near, far)
			}
		}
	}
	return nil
}

func splitsContract(a, b string) error {
	return fmt.Errorf("%s and %s are parts of one contract, whose $ref lines are not rewritten; move their folder instead", a, b)
}

func notRead(file string) error {
	return fmt.Errorf("%s would not be read: it is ignored, excluded, no part of this project, or a part of a contract that "+
		"stays behind; choose another place, or see include in %s", file, config.FileName)
}

func (r *renaming) checkDestination(move Move) error {
	// Where the file system ignores letter case, a file stands in the way of its own new name.
	onlyCase := strings.EqualFold(move.From, move.To) && r.Graph.Document(move.To) == nil
	if _, err := fs.Lstat(r.Files, move.To); err == nil && !onlyCase {
		return fmt.Errorf("%s exists already; choose another name", move.To)
	}
	return nil
}

// findSuccessors pairs the nodes of each changed file with those that it will have. It makes sure
// that every document is still read, and that the new ID is read as one.
func (r *renaming) findSuccessors() error {
	planned, err := r.graphAfter(r.plan)
	if err != nil {
		return err
	}
	for _, document := range r.Graph.Documents() {
		switch to := r.moved(document.Path); {
		case planned.Document(to) != nil:
		case to == document.Path && !document.IsMarkdown():
			return splitsContract(r.from, to)
		default:
			return notRead(to)
		}
	}
	for _, p := range r.files {
		after, isEdited := planned.Document(r.moved(p.Path)), len(r.plan.editsOf(p.Path)) > 0
		if !isEdited && after.Path == p.Path {
			continue
		}
		r.noteSuccessor(p.Root(), after.Root())
		if len(after.Nodes) == len(p.Nodes) {
			for i := 1; i < len(p.Nodes); i++ {
				r.noteSuccessor(p.Nodes[i], after.Nodes[i])
			}
		} else if isEdited {
			return r.notAnID(p.Path)
		}
	}
	if successor := r.plan.Successors[r.node]; r.node != nil && (successor == nil || !r.isSpelling(successor.Local, r.newID)) {
		return fmt.Errorf("%s would not be read as %s; its ID comes from its place, "+
			"or the new one has a form that its layout does not use", r.Graph.Address(r.node), r.newID)
	}
	return nil
}

func (r *renaming) notAnID(where string) error {
	return fmt.Errorf("%s would not be read as an ID in %s; use capitals and a number, as in BE-07", r.newID, where)
}

func (r *renaming) noteSuccessor(old, successor *graph.Node) {
	r.plan.Successors[old] = successor
	if old.Kind != successor.Kind && (old == r.node || old.Parent == nil) {
		r.plan.ToCheck = append(r.plan.ToCheck,
			fmt.Sprintf("%s will be read as a %s, no longer as a %s", successor.ID(), successor.Kind, old.Kind))
	}
}

// refuseLoss refuses a name that some rewritten reference cannot hold.
func (r *renaming) refuseLoss(lost []graph.Edge) error {
	for _, edge := range lost {
		edits := r.plan.editsOf(edge.Document.Path)
		i := slices.IndexFunc(edits, func(edit Edit) bool { return edit.touches(edge.Document.Path, edge.Span) })
		if i < 0 {
			continue
		}
		where := fmt.Sprintf("%s:%d", edits[i].Path, edits[i].Line)
		if r.node != nil && strings.EqualFold(edits[i].New, r.newID) {
			return r.notAnID(where)
		}
		return fmt.Errorf("the reference at %s would be lost, since %s would not lead to %s there; "+
			"choose a name without spaces and punctuation, or make that reference a Markdown link",
			where, edits[i].New, namedEnd(edge).ID())
	}
	return nil
}
