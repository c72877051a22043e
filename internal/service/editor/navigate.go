package editor

import (
	"context"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
)

// Definitions returns where the name at a cursor is defined: several places for a range or an ambiguous name.
func (e Editor) Definitions(ctx context.Context, at Cursor) ([]Location, error) {
	_, found, err := e.subjectAt(ctx, at)
	return lists.Map(found.nodes, definition), err
}

func definition(node *graph.Node) Location { return locate(node.Document, facts.NameSpan(node)) }

// References returns every place that names what is at a cursor: in the documents, and then in source files.
func (e Editor) References(ctx context.Context, at Cursor, withDefinition bool) ([]Location, error) {
	m, found, err := e.subjectAt(ctx, at)
	if err != nil || len(found.nodes) == 0 {
		return nil, err
	}
	var definitions []Location
	if withDefinition {
		definitions = lists.Map(found.nodes, definition)
	}
	documents := m.Graph.Documents()
	written := make([][]Location, len(documents))
	parallel.For(len(documents), func(i int) {
		if ctx.Err() != nil {
			return
		}
		for _, ref := range m.Graph.References(documents[i]) {
			isMeant := slices.ContainsFunc(found.nodes, func(node *graph.Node) bool { return names(ref, node) })
			if place := locate(documents[i], ref.Span); isMeant && !slices.Contains(definitions, place) {
				written[i] = append(written[i], place)
			}
		}
	})
	cited, err := e.citations(ctx, m, found.nodes)
	if err != nil {
		return nil, err
	}
	return slices.Compact(slices.Concat(definitions, slices.Concat(written...), cited)), fault.Cancelled(ctx)
}

// names reports whether a reference names a node. One that leads to a part of a file by way of the file's path or ID
// names the file too.
func names(ref graph.Reference, node *graph.Node) bool {
	return slices.ContainsFunc(ref.To, func(to *graph.Node) bool {
		return to == node || to.Document.Root() == node && ref.From.Document != node.Document &&
			(isPath(ref.Form) || node.Local != "" && name.ID(ref.Target) == name.ID(node.Local))
	})
}

func isPath(form graph.Form) bool {
	return slices.Contains([]graph.Form{graph.FormLink, graph.FormPath, graph.FormWiki, graph.FormInclude, graph.FormSnippet}, form)
}

// citations returns the comments and test names that cite some nodes.
func (e Editor) citations(ctx context.Context, m *work.Model, nodes []*graph.Node) (found []Location, err error) {
	index, err := m.SourceFiles(ctx)
	if err != nil {
		return nil, err
	}
	links := codelink.Project{Graph: m.Graph, Files: index}
	// The index is of saved text, so it only says which files to read.
	var files []string
	for _, node := range nodes {
		files = append(files, lists.Map(links.Citing(node), func(link codelink.Link) string { return link.File.Path })...)
	}
	for file := range e.unsaved {
		files = append(files, file)
	}
	slices.Sort(files)
	for _, file := range lists.Filter(slices.Compact(files), code.IsSource) {
		text, err := e.Text(file)
		if err != nil {
			continue // it is gone since
		}
		for _, link := range links.CitedBy(code.NewFile(file, text)) {
			if slices.Contains(nodes, link.Node) {
				found = append(found, Location{file, text, link.Citation.Span})
			}
		}
	}
	return found, nil
}
