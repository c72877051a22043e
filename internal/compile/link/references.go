package link

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// references lists what a document's text refers to, resolved just as its edges are.
func (p *project) references(g *graph.Graph, document *graph.Document) []graph.Reference {
	refs := p.files[document].References()
	references := make([]graph.Reference, 0, len(refs))
	l := &linker{project: p, graph: g, quiet: true}
	l.begin(document)
	l.linkEach(refs, func(ref *facts.Ref, found []target) {
		if ref.Span.Start == ref.Span.End {
			return // the layout implies it
		}
		reference := asReference(ref)
		for _, target := range found {
			reference.To = append(reference.To, target.node)
		}
		if len(found) == 0 {
			reference.Candidates = l.candidates
		}
		references = append(references, reference)
	})
	slices.SortStableFunc(references, func(a, b graph.Reference) int { return a.Span.Start - b.Span.Start })
	return references
}

// name resolves an ID that is not written yet.
func (p *project) name(g *graph.Graph, from *graph.Node, label, id string) []*graph.Node {
	l := &linker{project: p, graph: g, quiet: true, links: g.Links(from.Document)}
	l.begin(from.Document)
	ref := &facts.Ref{From: from, Form: facts.ID, Target: id, Label: label, Sense: p.words.Sense(label), Brief: true}
	if name.IsDigit(id[0]) {
		ref.Form = facts.Value
	}
	return l.lookup(ref)
}

// asReference returns a reference as it is written, before it is resolved.
func asReference(ref *facts.Ref) graph.Reference {
	return graph.Reference{
		From: ref.From, Form: publicForm(ref.Form), Span: ref.Span, Target: ref.Target, Fragment: ref.Fragment, Optional: ref.Optional,
	}
}

func publicForm(form facts.Form) graph.Form {
	switch form {
	case facts.ID, facts.Numbered:
		return graph.FormID
	case facts.Value:
		return graph.FormValue
	case facts.Restated:
		return graph.FormRestated
	case facts.Link:
		return graph.FormLink
	case facts.Image:
		return graph.FormImage
	case facts.Path:
		return graph.FormPath
	case facts.Include:
		return graph.FormInclude
	case facts.Snippet:
		return graph.FormSnippet
	case facts.Wiki:
		return graph.FormWiki
	case facts.Key, facts.Route, facts.Exact:
		return graph.FormContract
	default:
		return graph.FormWords
	}
}
