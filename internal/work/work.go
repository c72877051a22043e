// Package work holds the lifecycle of stories and tasks: what each item's status, criteria, history
// and relatives are, and which moves the rules allow. It writes nothing, and knows no transport.
package work

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/name"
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
}

// New returns the work in a graph. Files is the project's folder, from which HistoryFolder is read.
func New(g *graph.Graph, files fs.FS) *Project {
	p := &Project{graph: g, files: files}
	p.items, p.children = sync.OnceValue(p.listItems), sync.OnceValue(p.indexChildren)
	p.blockers, p.recorded = sync.OnceValue(p.listBlockers), sync.OnceValue(p.listHistories)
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
		return CompareNames(a.Document.Path, b.Document.Path)
	})
	return items
}

// CompareNames orders names as a person would: BE-99 comes before BE-100.
func CompareNames(a, b string) int {
	for a != "" && b != "" {
		x, y := name.DigitsEnd(a, 0), name.DigitsEnd(b, 0)
		order := 0
		if x > 0 && y > 0 {
			first, second := strings.TrimLeft(a[:x], "0"), strings.TrimLeft(b[:y], "0")
			order = cmp.Or(len(first)-len(second), strings.Compare(first, second), y-x)
		} else {
			x, y, order = 1, 1, int(a[0])-int(b[0])
		}
		if order != 0 {
			return order
		}
		a, b = a[x:], b[y:]
	}
	return len(a) - len(b)
}

// Status returns where an item stands. That is what its text says, unless its history has moved it to
// a status that its layout cannot hold, as a checkbox cannot hold BLOCKED.
func (p *Project) Status(item *graph.Node) graph.Status {
	if item.Parent == nil || item.Status == graph.StatusDone {
		return item.Status
	}
	if move, moved := p.LastMove(item); moved && !edit.Holds(item, move.To) {
		return move.To
	}
	return item.Status
}

// Shelved reports whether an item's folder sets it aside: an archive, or Backlog.md's drafts.
func Shelved(item *graph.Node) bool {
	return item.Document.Archived || item.Document.Layout == "backlog" && strings.HasSuffix(folder(item), "/drafts")
}

// Finished reports whether nothing more is to be done in a status.
func Finished(status graph.Status) bool {
	return status == graph.StatusDone || status == graph.StatusCancelled
}

// Types are the sorts of item that can be created.
var Types = []string{"task", "bug", "feature", "story", "chore"}

// Type returns one of Types, or "epic".
func Type(item *graph.Node) string {
	stated := strings.ToLower(edit.Field(item, "type"))
	switch {
	case item.Kind != graph.KindTask:
	case stated != "story" && slices.Contains(Types, stated):
		return stated
	case name.Prefix(item.Local) == "BUG":
		return "bug"
	}
	return string(item.Kind)
}

// Priorities are the priorities, highest first.
var Priorities = []string{"critical", "high", "normal", "low"}

var prioritySpellings = map[string]string{
	"p0": "critical", "urgent": "critical", "highest": "critical", "p1": "high", "p2": "normal", "medium": "normal",
	"p3": "low", "p4": "low", "lowest": "low",
}

// ParsePriority returns the one of Priorities that starts a value such as "P1 (MVP)", or "".
func ParsePriority(value string) string {
	word := strings.ToLower(strings.TrimLeftFunc(value, func(r rune) bool { return r > 'z' || !name.IsLetter(byte(r)) }))
	if end := strings.IndexAny(word, " (,:-"); end >= 0 {
		word = word[:end]
	}
	if slices.Contains(Priorities, word) {
		return word
	}
	return prioritySpellings[word]
}

// Priority returns an item's priority; one that states none is normal.
func Priority(item *graph.Node) string {
	field, _ := item.Field("priority")
	return cmp.Or(ParsePriority(field.Value), "normal")
}
