// Package work holds the lifecycle of stories and tasks: what each item's status, criteria, history
// and relatives are, and which moves the rules allow. It writes nothing, and knows no transport.
package work

import (
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// A Project is the work in one graph. It remembers the history files that it has read, so it serves
// one request. It is safe for concurrent use.
type Project struct {
	graph *graph.Graph
	files fs.FS

	items     func() []*graph.Node
	children  func() map[*graph.Node][]*graph.Node
	blockers  func() []Blocker
	recorded  func() map[string]bool // the names in HistoryFolder
	histories sync.Map               // *graph.Node to []Event
	namesakes sync.Map               // *graph.Document to its items, by their shortKey
	keys      sync.Map               // *graph.Node to string
}

// New returns the work in a graph. Files is the project's folder, from which HistoryFolder is read.
func New(g *graph.Graph, files fs.FS) *Project {
	p := &Project{graph: g, files: files}
	p.items = sync.OnceValue(p.listItems)
	p.children = sync.OnceValue(p.indexChildren)
	p.blockers = sync.OnceValue(p.listBlockers)
	p.recorded = sync.OnceValue(p.listHistories)
	return p
}

// Items returns every epic, story and task, but for restatements: by path, with numbers in numeric
// order, and then as they are written.
func (p *Project) Items() []*graph.Node { return p.items() }

func (p *Project) listItems() []*graph.Node {
	var items []*graph.Node
	for node := range p.graph.Nodes() {
		if node.Kind.IsWork() && !p.graph.Shadowed(node) {
			items = append(items, node)
		}
	}
	slices.SortStableFunc(items, func(a, b *graph.Node) int {
		if a.Document == b.Document {
			return 0
		}
		return name.Compare(a.Document.Path, b.Document.Path)
	})
	return items
}

// WithExternalID returns the item that was created with an external ID, or nil.
func (p *Project) WithExternalID(id string) *graph.Node {
	if id == "" {
		return nil
	}
	for _, item := range p.Items() {
		if edit.Field(item, "external_id") == id {
			return item
		}
	}
	return nil
}

// Statuses are the known statuses, in the order of the lifecycle.
var Statuses = []graph.Status{
	graph.StatusDiscovery, graph.StatusTodo, graph.StatusInProgress, graph.StatusBlocked,
	graph.StatusReviewReady, graph.StatusDone, graph.StatusCancelled,
}

// Status returns where an item stands. That is what its text says, unless its history has moved it to
// a status that its layout cannot hold, as a checkbox cannot hold BLOCKED.
func (p *Project) Status(item *graph.Node) graph.Status {
	stated := layout.Status(item, p.graph.Document)
	if item.Parent == nil || stated == graph.StatusDone {
		return stated
	}
	if move, moved := p.LastMove(item); moved && !edit.Holds(item, move.To) {
		return move.To
	}
	return stated
}

// Shelved reports whether an item's folder sets it aside: an archive, or a folder of drafts.
func Shelved(item *graph.Node) bool {
	return item.Document.Archived || layout.IsDraft(item.Document)
}

// Finished reports whether nothing more is to be done in a status.
func Finished(status graph.Status) bool {
	return status == graph.StatusDone || status == graph.StatusCancelled
}

// Types are the sorts of item that can be created.
var Types = []string{"task", "bug", "feature", "story", "chore"}

// Type returns one of Types, or "epic".
func Type(item *graph.Node) string {
	switch stated := strings.ToLower(edit.Field(item, "type")); {
	case item.Kind != graph.KindTask:
		return string(item.Kind)
	case stated != "story" && slices.Contains(Types, stated):
		return stated
	case name.Prefix(item.Local) == "BUG":
		return "bug"
	}
	return "task"
}
