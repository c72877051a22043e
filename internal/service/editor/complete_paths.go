package editor

import (
	"cmp"
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/compile/link"
)

// linkPaths offers the documents as a link names them: from this file, unless the destination starts with a slash.
func (c completer) linkPaths(_, typed string) []Completion {
	style := graph.Reference{Form: graph.FormLink, Target: typed}
	return c.files(typed, func(file string) string { return link.Respell(c.Graph, style, c.document.Path, file) })
}

// paths offers the documents as prose and fields name them: from the root or from this file. Prose has
// slashes for other reasons, as in "and/or", so the start must match.
func (c completer) paths(_, typed string) []Completion {
	return c.files(typed, func(file string) string {
		if !startsWith(file, typed) {
			file = link.Respell(c.Graph, graph.Reference{Form: graph.FormPath, Target: typed}, c.document.Path, file)
		}
		if !startsWith(file, typed) {
			return ""
		}
		return file
	})
}

// wikiNames offers each Markdown file by the shortest ending of its path that no other has.
func (c completer) wikiNames(_, typed string) []Completion {
	return c.files(typed, func(file string) string {
		if path.Ext(file) != ".md" {
			return ""
		}
		start := strings.LastIndexByte(file, '/') + 1
		for start > 0 && len(c.Graph.DocumentsEnding(file[start:])) > 1 {
			start = strings.LastIndexByte(file[:start-1], '/') + 1
		}
		return strings.TrimSuffix(file[start:], ".md")
	})
}

func (c completer) files(typed string, spell func(file string) string) []Completion {
	others := lists.Filter(c.Graph.Documents(), func(document *graph.Document) bool { return document != c.document })
	roots := lists.Map(others, (*graph.Document).Root)
	return c.matching(roots, typed, func(file *graph.Node) string { return spell(file.Document.Path) })
}

// anchors offers the headings of the file that a path names; of this file, for no path.
func (c completer) anchors(written, typed string) []Completion {
	document := c.document
	if written = name.Unescaped(written); written != "" {
		document = cmp.Or(c.Graph.Document(path.Join(path.Dir(c.document.Path), written)), c.Graph.Document(c.FromRoot(written)))
	}
	return headings(document, typed)
}

func (c completer) wikiAnchors(written, typed string) []Completion {
	document := c.document
	if written != "" {
		files := c.nearestFirst(lists.Map(c.Graph.DocumentsEnding(strings.TrimSuffix(written, ".md")+".md"), (*graph.Document).Root))
		if len(files) == 0 {
			return nil
		}
		document = files[0].Document
	}
	return headings(document, typed)
}

func headings(document *graph.Document, typed string) []Completion {
	if document == nil {
		return nil
	}
	found := lists.Filter(document.Nodes, func(node *graph.Node) bool { return node.Anchor != "" && holds(node.Anchor, typed) })
	return offer(found, func(node *graph.Node) string { return node.Anchor })
}
