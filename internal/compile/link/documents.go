package link

import (
	"sort"
	"strings"

	"github.com/docugraph/docugraph/graph"
)

func isFile(node *graph.Node) bool { return node.Parent == nil }

// folderOf returns the path of a document's folder with its final slash, or "" at the root.
func folderOf(document *graph.Document) string {
	return document.Path[:strings.LastIndexByte(document.Path, '/')+1]
}

func roots(documents []*graph.Document) []*graph.Node {
	nodes := make([]*graph.Node, len(documents))
	for i, document := range documents {
		nodes[i] = document.Root()
	}
	return nodes
}

// documentsIn returns the documents at any depth in a folder, whose path ends with a slash. Any
// other start of a path will do too.
func (l *linker) documentsIn(folder string) []*graph.Document {
	all := l.graph.Documents()
	all = all[sort.Search(len(all), func(i int) bool { return all[i].Path >= folder }):]
	return all[:sort.Search(len(all), func(i int) bool { return !strings.HasPrefix(all[i].Path, folder) })]
}
