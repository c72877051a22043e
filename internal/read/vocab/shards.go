package vocab

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// wholeProductFolders are the names of specifications that teams split into a folder of shards, a file for each chapter.
var wholeProductFolders = split("architecture, prd, trd, srs")

// isShard reports whether a document is a chapter of a specification of the whole product: docs/architecture/security.md.
func isShard(document *graph.Document) bool {
	return slices.Contains(wholeProductFolders, strings.TrimSpace(Normalize(path.Base(path.Dir(document.Path)))))
}

// SplitChapters returns the chapters of a specification that have shards: files with their titles, in the folder that has
// the specification's name. People go on to edit the shard, and the chapter goes stale.
func SplitChapters(g *graph.Graph, whole *graph.Document) []*graph.Node {
	shards := g.DocumentsUnder(strings.TrimSuffix(whole.Path, path.Ext(whole.Path)))
	if len(shards) == 0 || !isShard(shards[0]) {
		return nil
	}
	return lists.Filter(whole.Root().Children, func(chapter *graph.Node) bool {
		return slices.ContainsFunc(shards, func(shard *graph.Document) bool { return shard.Root().Title == chapter.Title })
	})
}
