package work

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// Items returns every epic, story and task, without restatements. They are sorted by path, with numbers
// in numeric order, and then by position. Requests share the slice, so it must not be changed.
func (m *Model) Items() []*graph.Node { return m.items.Get(m.listItems) }

func (m *Model) listItems() []*graph.Node {
	var items []*graph.Node
	for node := range m.Graph.Nodes() {
		if m.isListed(node) {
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

// isListed reports whether a node is one of Items.
func (m *Model) isListed(node *graph.Node) bool {
	return node.Kind.IsWork() && !m.Graph.Shadowed(node) && m.ownFile(node) == nil
}

// WithExternalID returns the item that was created with an external ID, or nil.
func (m *Model) WithExternalID(id string) *graph.Node {
	if id == "" {
		return nil
	}
	for _, item := range m.Items() {
		if edit.Field(item, "external_id") == id {
			return item
		}
	}
	return nil
}

// Shelved reports whether an item's folder sets it aside: an archive, or a folder of drafts.
func Shelved(item *graph.Node) bool {
	return item.Document.Archived || layout.IsDraft(item.Document)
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

// LiveItems returns the stories and tasks that are not archived.
func (m *Model) LiveItems() []*graph.Node {
	return lists.Filter(m.Items(), func(n *graph.Node) bool { return n.Kind != graph.KindEpic && !n.Document.Archived })
}

// LiveStories returns the stories that are not archived.
func (m *Model) LiveStories() []*graph.Node {
	return lists.Filter(m.LiveItems(), func(n *graph.Node) bool { return n.Kind == graph.KindStory })
}
