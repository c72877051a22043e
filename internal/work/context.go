package work

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file finds what surrounds the work: personas, tables and neighbouring stories.

// Tables returns the best definition of each table.
func (m *Model) Tables() []*graph.Node {
	var found []*graph.Node
	for node := range m.Graph.Nodes() {
		if node.Kind == graph.KindTable && node.Global && !m.Graph.Shadowed(node) {
			found = append(found, node)
		}
	}
	return found
}

// DirectUpstream returns what an item, its children and its ancestors depend on directly.
func (m *Model) DirectUpstream(item *graph.Node) []*graph.Node {
	var found []*graph.Node
	for _, from := range slices.Concat([]*graph.Node{item}, m.Children(item), m.Ancestors(item)) {
		for _, edge := range m.Graph.Upstream(from) {
			found = appendNew(found, edge.To)
		}
	}
	return found
}

// LinkedStories returns the stories that an item names, and then those that name it.
func (m *Model) LinkedStories(item *graph.Node) []*graph.Node {
	var found []*graph.Node
	for _, edge := range m.Graph.From(item) {
		found = appendNew(found, m.Item(edge.To))
	}
	for _, edge := range m.Graph.To(item) {
		found = appendNew(found, m.Item(edge.From))
	}
	return slices.DeleteFunc(found, func(n *graph.Node) bool { return n == nil || n == item || n.Kind != graph.KindStory })
}

// Personas returns each file in a folder of personas, and the parts of each file or section that is
// titled as a list of users.
func (m *Model) Personas() []*graph.Node {
	var found []*graph.Node
	for _, document := range m.Graph.Documents() {
		root := document.Root()
		if document.Archived || root.Kind.IsWork() || !document.IsMarkdown() {
			continue
		}
		if strings.EqualFold(path.Base(folder(root)), "personas") && root.Kind != graph.KindIndex {
			found = append(found, root)
		} else if i := slices.IndexFunc(document.Nodes, listsPersonas); i >= 0 {
			found = append(found, partsOf(document.Nodes[i])...)
		}
	}
	return found
}

var personaTitles = []string{
	"personas", "user personas", "target users", "target audience", "users and personas", "user types", "user roles", "actors",
}

func listsPersonas(node *graph.Node) bool {
	if node.Parent == nil && strings.HasPrefix(strings.ToLower(path.Base(node.Document.Path)), "personas.") {
		return true
	}
	const longest = 36 // spares most titles the normalizing, and leaves room for a number
	return len(node.Title) <= longest && slices.Contains(personaTitles, vocab.Normalize(node.Title))
}

// partsOf returns a node's children without its record sections, or the node itself if it has none.
func partsOf(node *graph.Node) []*graph.Node {
	parts := slices.DeleteFunc(slices.Clone(node.Children), func(part *graph.Node) bool { return part.Role == graph.RoleRecord })
	if len(parts) == 0 {
		return []*graph.Node{node}
	}
	return parts
}
