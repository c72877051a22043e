package work

import (
	"path"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/layout"
)

// namesakes sorts the definitions of one key, since every feature may have a T1 and each must find its own quickly.
type namesakes struct {
	filesIn map[string][]*graph.Node      // by folder: the files that nothing shadows
	rowsIn  map[string][]*graph.Node      // by folder: the live rows and boxes that have a status
	rowsOf  map[*graph.Node][]*graph.Node // the same, by the item that they stand for
}

func (m *Model) namesakesOf(key string) *namesakes {
	return m.namesakes.Get(key, func() *namesakes {
		n := &namesakes{map[string][]*graph.Node{}, map[string][]*graph.Node{}, map[*graph.Node][]*graph.Node{}}
		for _, node := range m.Graph.Named(key) {
			switch at := folder(node); {
			case node.Parent == nil && !m.Graph.Shadowed(node):
				n.filesIn[at] = append(n.filesIn[at], node)
			case node.Parent != nil && node.Kind.IsWork() && node.Status.Known() && !node.Document.Archived:
				item := m.Item(node)
				n.rowsIn[at], n.rowsOf[item] = append(n.rowsIn[at], node), append(n.rowsOf[item], node)
			}
		}
		return n
	})
}

// impliedStatus returns, for a file that states no status, that of its folder, or the one that its rows and boxes agree on.
func (m *Model) impliedStatus(file *graph.Node) graph.Status {
	if status := layout.FolderStatus(file.Document); status != "" {
		return status
	}
	var rows []*graph.Node
	for _, key := range file.Keys {
		n := m.namesakesOf(key)
		if slices.ContainsFunc(n.filesIn[folder(file)], func(other *graph.Node) bool { return other != file }) {
			return "" // the row may be for that file, and this one a note on it
		}
		rows = slices.Concat(rows, n.rowsOf[file], m.rowsAbove(file, n))
	}
	if len(rows) == 0 || slices.ContainsFunc(rows, func(row *graph.Node) bool { return row.Status != rows[0].Status }) {
		return ""
	}
	return rows[0].Status
}

// rowsAbove returns the rows that restate a file's ID in its folder or one above it.
func (m *Model) rowsAbove(file *graph.Node, n *namesakes) (rows []*graph.Node) {
	for at := file.Document.Path; file.Global && at != "."; {
		at = path.Dir(at)
		for _, row := range n.rowsIn[at] {
			if row.Local == file.Local && m.Graph.Shadowed(row) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}
