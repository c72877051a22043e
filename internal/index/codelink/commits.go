package codelink

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/code"
)

// CommitsNaming returns the places in a history of the commits whose subjects have a node's ID, the newest first.
func CommitsNaming(history *code.History, node *graph.Node) []int {
	if node.Local == "" {
		return nil
	}
	var commits []int
	for _, key := range append([]string{node.Local}, node.Keys...) {
		commits = append(commits, history.Naming(key)...)
	}
	slices.Sort(commits)
	return lists.Filter(slices.Compact(commits), func(i int) bool { return isNamedBy(history.Commits[i], node) })
}

// isNamedBy reports whether a commit that has a node's ID means that node. An ID that recurs in every feature, such
// as T001, counts where the commit also changed a document of the node's folder, or has that folder's name.
func isNamedBy(commit git.Commit, node *graph.Node) bool {
	folder := path.Dir(node.Document.Path)
	return node.Global || folder != "." && strings.Contains(commit.Subject, path.Base(folder)) ||
		slices.ContainsFunc(commit.Paths, func(file string) bool { return path.Dir(file) == folder && !code.IsSource(file) })
}
