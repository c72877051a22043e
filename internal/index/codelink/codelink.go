// Package codelink finds the links that people have written between documents and source files: an ID
// or a document's path in a comment or a test's name, and a source file's path in a document.
//
// A link is never a guess. An ID that recurs in every feature counts only where the file shows which
// feature it belongs to, and a path only where it names one file.
package codelink

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A Project is the documents and the source files of one checkout.
type Project struct {
	Graph *graph.Graph
	Files *code.Index
}

// A Link joins a node and a source file.
type Link struct {
	Node *graph.Node
	File *code.File
	// Citation is where the file cites the node. It is zero where the node names the file.
	Citation code.Citation
}

// CitedBy returns what a file cites, in source order.
func (p Project) CitedBy(file *code.File) (links []Link) {
	for _, c := range file.Citations() {
		if node := p.Resolve(file, c); node != nil {
			links = append(links, Link{node, file, c})
		}
	}
	return links
}

// Citing returns the citations of a node itself, and not of its parts.
func (p Project) Citing(node *graph.Node) (links []Link) {
	found := lists.Filter(p.Files.CitingDocument(node.Document.Path), func(c code.Citing) bool {
		written, fragment := c.Document()
		return (fragment != "" || node.Parent == nil) && mayName(written, node.Document)
	})
	if node.Local != "" {
		for _, key := range slices.Compact(slices.Sorted(slices.Values(append([]string{name.ID(node.Local)}, node.Keys...)))) {
			// Resolving an ID that every feature has looks at them all, so most files are turned away first.
			isShared := !node.Global && len(p.Graph.Named(key)) > 1
			found = append(found, lists.Filter(p.Files.Citing(key), func(c code.Citing) bool {
				return !isShared || p.belongsTo(c.File, node.Document)
			})...)
		}
	}
	for _, c := range found {
		if p.Resolve(c.File, c.Citation) == node {
			links = append(links, Link{node, c.File, c.Citation})
		}
	}
	return links
}

// mayName reports whether a document's path ends with one as it is written.
func mayName(written string, document *graph.Document) bool {
	return strings.HasSuffix(strings.ToLower("/"+document.Path), strings.ToLower("/"+strings.TrimLeft(written, "./")))
}

// Resolve returns the one node that a file's citation names, or nil.
func (p Project) Resolve(file *code.File, c code.Citation) *graph.Node {
	if c.Form != graph.FormID {
		return p.resolvePath(file, c)
	}
	all := p.Graph.Named(name.ID(c.Target))
	if best := graph.Preferred(all, c.Target); len(best) == 1 && isUnmistakable(best[0], c) && !hasRival(best[0], all) {
		return best[0]
	}
	own := lists.Filter(all, func(n *graph.Node) bool { return p.belongsTo(file, n.Document) })
	if best := graph.Preferred(own, c.Target); len(best) == 1 && !hasRival(best[0], own) {
		return best[0] // a file that two features have worked on may cite either's
	}
	return nil
}

// hasRival reports whether another folder may have a node of its own with an ID, as against restating it.
func hasRival(node *graph.Node, namesakes []*graph.Node) bool {
	return slices.ContainsFunc(namesakes, func(other *graph.Node) bool {
		return path.Dir(other.Document.Path) != path.Dir(node.Document.Path) &&
			(!node.Global || !other.Global && other.Kind == graph.KindRequirement && vocab.ReadFileName(other.Document.Path).Requires)
	})
}

// isUnmistakable reports whether the only node with an ID must be what is meant by it. "AC-1" and "Task 2"
// may be those of a feature that has no document any more, unless an annotation vouches for them.
func isUnmistakable(node *graph.Node, c code.Citation) bool {
	return node.Global || c.Label != "" || node.Kind == graph.KindRequirement
}

// resolvePath takes a path from the root, from the file's folder, or as the end of one document's.
func (p Project) resolvePath(file *code.File, c code.Citation) *graph.Node {
	written, fragment := c.Document()
	document := cmp.Or(p.Graph.Document(path.Join(path.Dir(file.Path), written)), p.Graph.Document(written))
	if document == nil {
		ending := p.Graph.DocumentsEnding(strings.TrimLeft(written, "./"))
		if len(ending) != 1 {
			return nil
		}
		document = ending[0]
	}
	if parts := document.Root().Find(fragment); len(parts) > 0 {
		return parts[0]
	}
	return document.Root()
}

// belongsTo reports whether a source file shows that it is of a document's feature: it has the name of the
// feature's folder or cites the document, or the document or the task list beside it names the file.
func (p Project) belongsTo(file *code.File, document *graph.Document) bool {
	folder := path.Dir(document.Path)
	if term := code.WholeTerm(path.Base(folder)); term.IsIdentifier() && file.Has(code.Text, term) &&
		strings.Contains(path.Base(folder), "-") && strings.Contains(p.Files.Read(file.Path), path.Base(folder)) {
		return true // spelled with its hyphens, since data_collector is more likely a package that all features import
	}
	for _, c := range file.Citations() {
		switch written, _ := c.Document(); {
		case c.Form == graph.FormPath && strings.Contains(written, "/") && mayName(written, document):
			return true
		case c.Form == graph.FormID && document.Root().Global && name.ID(c.Target) == name.ID(document.Root().Local):
			return true
		}
	}
	return strings.Contains(document.Text, file.Path) || !document.Root().Kind.IsWork() &&
		slices.ContainsFunc(lists.First(p.Graph.DocumentsUnder(folder), maxFeatureFiles), func(beside *graph.Document) bool {
			return path.Dir(beside.Path) == folder && beside.HasWork() && strings.Contains(beside.Text, file.Path)
		})
}

// maxFeatureFiles bounds the search of a folder that is no one feature's.
const maxFeatureFiles = 24
