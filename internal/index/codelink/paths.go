package codelink

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/index/code"
)

// NamedBy returns the files that a node's text names, each once and in order.
func (p Project) NamedBy(node *graph.Node) (links []Link) {
	mentions, _ := code.PathsIn(node.Text())
	for _, m := range mentions {
		file := p.fileMeant(node.Document, m)
		isKnown := slices.ContainsFunc(links, func(l Link) bool { return l.File == file })
		if file != nil && !isKnown && isClaim(innermost(node, node.Span.Start+m.Span.Start)) {
			links = append(links, Link{Node: node, File: file})
		}
	}
	return links
}

// Naming returns a link for each place where a document names a file. Its node is the innermost one there.
func (p Project) Naming(file *code.File) []Link {
	documents, base := p.Graph.Documents(), path.Base(file.Path)
	base = base[strings.LastIndexByte(base, ' ')+1:] // a link writes a space as %20
	found := make([][]Link, len(documents))
	parallel.For(len(documents), func(i int) {
		document := documents[i]
		for from := 0; document.IsMarkdown(); {
			at := strings.Index(document.Text[from:], base)
			if at < 0 {
				break
			}
			start := strings.LastIndexByte(document.Text[:from+at], '\n') + 1
			line, _, _ := strings.Cut(document.Text[start:], "\n")
			from = start + len(line)
			mentions, _ := code.PathsIn(line)
			if slices.ContainsFunc(mentions, func(m code.Mention) bool {
				return m.Name == file.Path || strings.HasSuffix(m.Name, base) && p.fileMeant(document, m) == file
			}) {
				if node := innermost(document.Root(), start); isClaim(node) {
					found[i] = append(found[i], Link{Node: node, File: file})
				}
			}
		}
	})
	return slices.Compact(slices.Concat(found...))
}

// fileMeant returns the one file that a document's mention can name, or nil.
func (p Project) fileMeant(document *graph.Document, m code.Mention) *code.File {
	if !m.Quoted && strings.HasSuffix(m.Name, ".js") && !strings.Contains(m.Name, "/") && name.IsUpper(m.Name[0]) {
		return nil // Node.js
	}
	if files := p.Files.Meant(m, path.Dir(document.Path)); len(files) == 1 {
		return files[0]
	}
	return nil
}

// isClaim reports whether naming a file in a node ties the two, as it does not under "Out of scope".
func isClaim(node *graph.Node) bool { return node.Role != graph.RoleExcluded }

// innermost returns the smallest node within another that holds an offset of their document.
func innermost(node *graph.Node, offset int) *graph.Node {
	for _, child := range node.Children {
		if child.Span.Start <= offset && offset < child.Span.End {
			return innermost(child, offset)
		}
	}
	return node
}
