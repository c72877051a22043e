package editor

import (
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work"
)

// A subject is the name under a cursor, and what it names.
type subject struct {
	Location
	form      graph.Form    // empty where the name is defined
	nodes     []*graph.Node // empty if the cursor is on no name
	ambiguous bool          // the nodes are candidates
}

func (e Editor) subjectAt(ctx context.Context, at Cursor) (*work.Model, subject, error) {
	m, err := e.session.Read(ctx)
	if err != nil {
		return nil, subject{}, err
	}
	document := m.Graph.Document(at.Path)
	if document == nil {
		found, err := e.citationAt(m.Graph, at)
		return m, found, err
	}
	found := referenceAt(m.Graph, document, at.Offset)
	if len(found.nodes) == 0 {
		found = referenceAt(m.Graph, document, linkDestination(document.Text, at.Offset))
	}
	if len(found.nodes) == 0 {
		found = definitionAt(document, at.Offset)
	}
	return m, found, nil
}

// referenceAt returns the narrowest reference at an offset that names something.
func referenceAt(g *graph.Graph, document *graph.Document, offset int) (found subject) {
	for _, ref := range g.References(document) {
		nodes := slices.Concat(ref.To, ref.Candidates)
		switch {
		case !touches(ref.Span, offset) || len(nodes) == 0:
		case ref.Span == found.Span: // a range, such as FR-1..FR-4
			nodes = slices.DeleteFunc(nodes, func(node *graph.Node) bool { return slices.Contains(found.nodes, node) })
			found.nodes = append(found.nodes, nodes...)
		case found.nodes == nil || found.Span.Contains(ref.Span):
			found = subject{locate(document, ref.Span), ref.Form, nodes, len(ref.To) == 0}
		}
	}
	return found
}

// linkDestination returns where a link's destination starts if the offset is in the link's text, and otherwise -1.
func linkDestination(text string, offset int) int {
	before, after := text[source.LineStart(text, offset):offset], text[offset:source.LineEnd(text, offset)]
	isOpen := strings.LastIndexByte(before, '[') > strings.LastIndexByte(before, ']') || strings.HasPrefix(after, "[")
	end := strings.IndexByte(after, ']')
	if !isOpen || end < 0 || !strings.HasPrefix(after[end:], "](") {
		return -1
	}
	return offset + len(after) - len(strings.TrimPrefix(after[end+len("]("):], "<"))
}

// definitionAt returns the innermost node whose ID, or heading, is at an offset.
func definitionAt(document *graph.Document, offset int) subject {
	for _, node := range slices.Backward(document.Nodes) {
		if !touches(node.Span, offset) || node.Parent != nil && node.Local == "" && node.Anchor == "" {
			continue
		}
		span := facts.NameSpan(node)
		if line, ok := facts.Headline(node); ok && line.Start <= offset && offset < line.End && !touches(span, offset) {
			// The rest of a heading stands for its node too. The rest of a list item is prose.
			if node.Anchor != "" || !document.IsMarkdown() {
				span = graph.Span{Start: line.Start, End: line.Start + len(strings.TrimRight(document.Slice(line), " \n"))}
			}
		}
		if touches(span, offset) {
			return subject{Location: locate(document, span), nodes: []*graph.Node{node}}
		}
	}
	return subject{}
}

// citationAt returns what a source file's comment or test name cites at a cursor.
func (e Editor) citationAt(g *graph.Graph, at Cursor) (subject, error) {
	if !code.IsSource(at.Path) {
		return subject{}, nil
	}
	text, err := e.Text(at.Path)
	if err != nil {
		return subject{}, err
	}
	links, file := codelink.Project{Graph: g}, code.NewFile(at.Path, text)
	for _, citation := range file.Citations() {
		if !touches(citation.Span, at.Offset) {
			continue
		}
		found := subject{Location: Location{at.Path, text, citation.Span}, form: citation.Form}
		if node := links.Resolve(file, citation); node != nil {
			found.nodes = []*graph.Node{node}
		} else if citation.Form == graph.FormID {
			found.nodes, found.ambiguous = graph.Preferred(g.Named(name.ID(citation.Target)), citation.Target), true
		}
		return found, nil
	}
	return subject{}, nil
}
