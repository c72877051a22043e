package edit

import (
	"cmp"
	"path"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// Refer returns how the item names a node: by its bare ID where the reader will find it so.
func (it *Item) Refer(g *graph.Graph, node *graph.Node) string {
	from, to := it.Node().Document.Path, node.Document.Path
	isNumberedFile := node.Parent == nil && node.Kind.IsWork() && name.HasDigit(node.Local) && !node.Document.Archived
	if scope := node.Document.Scope; scope != "" && scope == it.Node().Document.Scope && isNumberedFile {
		return node.Local // as the tool that numbers both needs it
	}
	isRepeated := g.Address(node) != node.ID()
	if node.Global || node.Local == "" || isRepeated || path.Dir(from) != path.Dir(to) {
		return g.Address(node)
	}
	if from == to || node.Parent == nil || it.words.PrefixKind(name.Prefix(node.Local)) != "" {
		return node.Local
	}
	return g.Address(node)
}

// Cite returns how a file that is not work names nodes. There a bare number would be read as a
// requirement's, so story 2.1 goes by its path.
func Cite(g *graph.Graph, nodes ...*graph.Node) []string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		switch address := g.Address(node); {
		case address != node.Local || !name.IsDigit(address[0]):
			names[i] = address
		case node.Parent == nil:
			names[i] = node.Document.Path
		default:
			names[i] = node.Document.Path + "#" + cmp.Or(node.Anchor, node.Local)
		}
	}
	return names
}
