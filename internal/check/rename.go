package check

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/config"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/parallel"
	"github.com/docugraph/docugraph/internal/tree"
	"github.com/docugraph/docugraph/internal/vocab"
)

// A Renaming plans the change of one ID or path. Its errors say why the change is refused.
type Renaming struct {
	Graph *graph.Graph
	Words *vocab.Vocabulary
	Files fs.FS
	// Include and Exclude are the globs that choose which files are read.
	Include, Exclude []string
	// Successors has, once a plan is made, each node of a changed file as it will then be read.
	Successors map[*graph.Node]*graph.Node

	plan     *Plan
	node     *graph.Node // whose ID changes; nil when only paths do
	newID    string
	from, to string // the file or folder that moves, if any
	pages    []page
}

// A page is a Markdown document with its references, and what each of them resolved to.
type page struct {
	*graph.Document
	refs []facts.Ref
	ends map[graph.Span][]*graph.Node
}

// Move plans moving a file or folder. Where a file's name is its ID, the ID follows.
func (r *Renaming) Move(from, to string) (*Plan, error) {
	if strings.HasSuffix(to, "/") && r.Graph.Document(from) != nil {
		to += path.Base(from)
	}
	r.plan, r.from, r.to = newPlan(), from, path.Clean(to)
	document := r.Graph.Document(from)
	switch {
	case !fs.ValidPath(r.to) || r.to == "." || strings.Contains(r.to, ":"):
		return nil, fmt.Errorf("%s is not a path inside the project; give it from the root", to)
	case strings.HasPrefix(r.to+"/", from+"/"):
		return nil, fmt.Errorf("%s cannot be moved to %s, which is itself or inside it", from, to)
	case document == nil:
	case facts.IsMarkdown(from) != facts.IsMarkdown(r.to) || !facts.IsReadable(r.to):
		return nil, fmt.Errorf("%s would not be read; keep the ending %s, or end a folder's name with a slash", to, path.Ext(from))
	case document.Syntax == "markdown" && document.Root().Local != "":
		if id := layout.Read(r.to, document.Text, r.Words).Document.Root().Local; id == "" {
			return nil, fmt.Errorf("%s has its ID from its name, and %s has none; keep %s in the name, or write it in the front matter", from, to, document.Root().Local)
		} else if id != document.Root().Local {
			r.node, r.newID = document.Root(), id
		}
	}
	return r.complete()
}

// Rename plans giving a node another ID. A file that is named after it follows.
func (r *Renaming) Rename(node *graph.Node, id string) (*Plan, error) {
	r.plan, r.node, r.newID = newPlan(), node, id
	switch address := r.Graph.Address(node); {
	case node.Kind.IsContract():
		return nil, fmt.Errorf("%s is a name in a contract, which code relies on; change it there, and validate will list what cites it", address)
	case node.Local == "":
		return nil, fmt.Errorf("%s has no ID to change; to move a file, give a path as the new name", address)
	case node.Local == id:
		return nil, fmt.Errorf("%s has that ID already", address)
	case !isID(id):
		return nil, fmt.Errorf("%q is not an ID; use letters, digits, hyphens and dots, as in BE-07", id)
	}
	if folder, base := path.Split(node.Document.Path); node.Parent == nil {
		if at, spelled := r.findID(base); at.End > 0 {
			r.from, r.to = node.Document.Path, folder+base[:at.Start]+spelled+base[at.End:]
		}
	}
	return r.complete()
}

func (r *Renaming) complete() (*Plan, error) {
	r.readPages()
	if r.node != nil {
		if err := r.changeID(); err != nil {
			return nil, err
		}
	}
	if err := r.listMoves(); err != nil {
		return nil, err
	}
	// An ID in a heading is part of its anchor, so links can be rewritten only after the IDs are.
	r.plan.settle()
	anchors, err := r.reread()
	if err != nil {
		return nil, err
	}
	respelled := make([][]respelling, len(r.pages))
	for i, p := range r.pages {
		respelled[i] = r.changePaths(p, anchors)
	}
	r.plan.settle()
	for i, p := range r.pages {
		if len(respelled[i]) == 0 {
			continue
		}
		r.quoteValues(p)
		if err := r.verify(p, respelled[i]); err != nil {
			return nil, err
		}
	}
	r.listLeftovers()
	return r.plan, nil
}

// readPages reads the references again, since the graph does not keep their forms.
func (r *Renaming) readPages() {
	ends := map[*graph.Document]map[graph.Span][]*graph.Node{}
	for _, document := range r.Graph.Documents() {
		if ends[document] = map[graph.Span][]*graph.Node{}; document.Syntax == "markdown" {
			r.pages = append(r.pages, page{Document: document, ends: ends[document]})
		}
	}
	parallel.For(len(r.pages), func(i int) {
		p := &r.pages[i]
		r.Graph.Links(p.Document)
		p.refs = layout.Read(p.Path, p.Text, r.Words).Refs
		if r.from != "" {
			p.refs = append(p.refs, images(p.Document)...)
		}
	})
	for node := range r.Graph.Nodes() {
		for _, edge := range r.Graph.From(node) {
			end := edge.To
			if edge.From.Document != edge.Document || edge.To.Document == edge.Document && edge.To.Span.Contains(edge.Span) && !edge.From.Span.Contains(edge.Span) {
				end = edge.From // written at the far end, as in a list of downstream items
			}
			ends[edge.Document][edge.Span] = append(ends[edge.Document][edge.Span], end)
		}
	}
}

// moved returns where a path will be.
func (r *Renaming) moved(file string) string {
	if rest, ok := strings.CutPrefix(file, r.from); ok && r.from != "" && (rest == "" || rest[0] == '/') {
		return r.to + rest
	}
	return file
}

func (r *Renaming) listMoves() error {
	if r.from == "" || r.from == r.to {
		return nil
	}
	for node := range r.Graph.Nodes() {
		for _, edge := range r.Graph.From(node) {
			near, far := node.Document.Path, edge.To.Document.Path
			apart := (r.moved(near) != near) != (r.moved(far) != far)
			if edge.Relation == graph.Includes && edge.Document.Syntax != "markdown" && apart {
				return fmt.Errorf("%s and %s are parts of one contract, whose $ref lines are not rewritten; move their folder instead", near, far)
			}
			if apart && edge.Span.End == 0 && r.node == nil && !edge.To.Global {
				r.leave("%s rests on %s by their places alone, which this changes", near, far)
			}
		}
	}
	return fs.WalkDir(r.Files, r.from, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
			return err
		case !entry.Type().IsRegular():
			return fmt.Errorf("%s is not a regular file, so it cannot be moved safely", file)
		}
		if r.Graph.Document(file) != nil {
			if place := tree.WouldLeaveOut(r.Files, r.Include, r.Exclude, r.moved(file)); place != "" {
				return fmt.Errorf("%s would not be read, since %s is ignored, excluded or no part of this project; choose another place, or see include in %s", r.moved(file), place, config.FileName)
			}
		}
		if _, err := fs.Lstat(r.Files, r.moved(file)); err == nil && (r.Graph.Document(r.moved(file)) != nil || !strings.EqualFold(file, r.moved(file))) {
			return fmt.Errorf("%s exists already; choose another name", r.moved(file))
		}
		r.plan.Moves = append(r.plan.Moves, Move{file, r.moved(file)})
		return nil
	})
}

// An anchor is a fragment of one file.
type anchor struct {
	document *graph.Document
	name     string // in lower case
}

// reread reads each changed file as it will be, makes sure that it still means the same, and
// returns the anchors that change.
func (r *Renaming) reread() (map[anchor]string, error) {
	r.Successors = map[*graph.Node]*graph.Node{}
	anchors := map[anchor]string{}
	for _, p := range r.pages {
		text := r.plan.Apply(p.Document)
		if text == p.Text && r.moved(p.Path) == p.Path {
			continue
		}
		after := layout.Read(r.moved(p.Path), text, r.Words)
		if text != p.Text && (len(after.Document.Nodes) != len(p.Nodes) || namingRefs(after.Refs) < namingRefs(p.refs)) {
			return nil, fmt.Errorf("%s would not be read as an ID in %s; use capitals and a number, as in BE-07", r.newID, p.Path)
		}
		r.Successors[p.Root()] = after.Document.Root()
		for i := 0; i < len(p.Nodes) && len(after.Document.Nodes) == len(p.Nodes); i++ {
			old, successor := p.Nodes[i], after.Document.Nodes[i]
			if r.Successors[old] = successor; old.Anchor != successor.Anchor && old.Anchor != "" {
				anchors[anchor{p.Document, old.Anchor}] = successor.Anchor
			}
			if old.Kind != successor.Kind && (old == r.node || old.Parent == nil) {
				r.leave("%s will be read as a %s, no longer as a %s", successor.ID(), successor.Kind, old.Kind)
			}
		}
	}
	if successor := r.Successors[r.node]; r.node != nil && (successor == nil || !r.isSpelling(successor.Local, r.newID)) {
		return nil, fmt.Errorf("%s would not be read as %s; its ID comes from its place, or the new one has a form that this file's layout does not use", r.Graph.Address(r.node), r.newID)
	}
	return anchors, nil
}

func namingRefs(refs []facts.Ref) int {
	count := 0
	for _, ref := range refs {
		if ref.Form <= facts.Value && !ref.Optional {
			count++
		}
	}
	return count
}

func (r *Renaming) leave(format string, arguments ...any) {
	if note := fmt.Sprintf(format, arguments...); !slices.Contains(r.plan.Left, note) {
		r.plan.Left = append(r.plan.Left, note)
	}
}

// listLeftovers names the lines that still hold the old name where it is no sure reference to this
// node: in code, in a range, or where it names several things.
func (r *Renaming) listLeftovers() {
	const mostListed = 20
	names := map[string]bool{}
	if r.node != nil && r.node.Global {
		names[r.node.Local] = true
	}
	if strings.Contains(r.from, "/") {
		names[r.from] = true
	}
	count := 0
	for _, document := range r.Graph.Documents() {
		for _, old := range slices.Sorted(maps.Keys(names)) {
			if !strings.Contains(document.Text, old) {
				continue
			}
			for i, line := range strings.Split(r.plan.Apply(document), "\n") {
				if findWord(line, old).End == 0 || strings.EqualFold(old, r.newID) {
					continue
				}
				if count++; count <= mostListed {
					r.leave("%s:%d still says %s", r.moved(document.Path), i+1, old)
				}
			}
		}
	}
	if count > mostListed {
		r.leave("and so do %d more lines", count-mostListed)
	}
}
