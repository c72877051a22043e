package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// A Step is one link in the chain from a target to a node of its bundle.
type Step struct {
	From     string         `json:"from"`
	To       string         `json:"to"`
	Relation graph.Relation `json:"relation"` // empty from a source file
	Reason   string         `json:"reason"`
	Written  string         `json:"written,omitempty"` // "path:line" of the reference; empty where the layout implies it
}

// Why returns the chain by which a bundle of target reaches node, or the node that holds it. It
// reports false when no chain does; the bundle may have it all the same, as Scores shows.
func Why(g *graph.Graph, target, node *graph.Node, options Options) ([]Step, bool) {
	b := newBuilder(g, target, options)
	w := newWalk(b.request, b.targets)
	found := w.visited[node]
	if found == nil {
		found = w.visitOf(node, node.Span)
	}
	steps := []Step{}
	if found == nil || found.depth > b.depth {
		return steps, false
	}
	for v := found; !v.isTarget(); v = v.from {
		step := Step{From: b.address(v.from.node), To: b.address(v.node), Relation: v.via.Relation, Reason: routeOf(v, b.address)}
		if isWritten(v.via) {
			step.Written = lineAddress(v.via.Document, v.via.Span)
		}
		steps = append(steps, step)
	}
	slices.Reverse(steps)
	return steps, true
}

// A Place is where a bundle has some text.
type Place string

// The places.
const (
	InText  Place = "text"
	InMap   Place = "map"
	InCode  Place = "code"
	Nowhere Place = "none"
)

// PlaceOf returns the best place that the bundle gives to any of some text.
func (b *Bundle) PlaceOf(document *graph.Document, span graph.Span) Place {
	if slices.ContainsFunc(b.held[document], func(held graph.Span) bool { return held.Overlaps(span) }) {
		return InText
	}
	first, last := document.Lines(span)
	names := func(e MapEntry) bool { return e.Path == document.Path && e.StartLine <= last && first <= e.EndLine }
	if slices.ContainsFunc(b.Map, names) {
		return InMap
	}
	return Nowhere
}

// Holds reports whether the bundle's text has all of some text.
func (b *Bundle) Holds(document *graph.Document, span graph.Span) bool {
	return len(missing(document, span, b.held[document])) == 0
}

// A Score is how a piece of a document was judged for a bundle.
type Score struct {
	Document *graph.Document `json:"-"`
	Span     graph.Span      `json:"-"`
	// Chance is the estimate that the piece is worth reading, from 0 to 1.
	Chance float64 `json:"chance"`
	// Threshold is the chance from which it is text.
	Threshold float64 `json:"threshold"`
	Reason    string  `json:"reason"`
	// ByRule says that a rule wants it as text whatever its chance, as a short node that the chain declares.
	ByRule bool `json:"by_rule"`
	// MapOnly says that the graph does not reach it, so that it cannot be text.
	MapOnly  bool      `json:"map_only"`
	Features []Feature `json:"features"` // those whose value is not zero
}

// A Feature is one term of a score, which adds its value times its weight to the logit of the chance.
type Feature struct {
	Name   string  `json:"name"`
	Value  float64 `json:"value"`
	Weight float64 `json:"weight"`
}

// Scores returns the candidates for the bundle that Build gives, the best first. The names of features
// may change between releases.
func Scores(g *graph.Graph, target *graph.Node, options Options) []Score {
	b := newBuilder(g, target, options)
	if b.hasNoSubject() {
		return nil
	}
	b.choose()
	ruled, weights := map[*graph.Document][]graph.Span{}, map[*selection][]float64{}
	for _, p := range b.passages {
		if p.tier == declaredText {
			ruled[p.node.Document] = append(ruled[p.node.Document], p.span)
		}
	}
	for _, s := range b.selections {
		weights[s] = s.weights()
	}
	scores := make([]Score, len(b.candidates))
	for n, c := range b.candidates {
		document := c.Node.Document
		scores[n] = Score{
			Document: document, Span: c.Span, Chance: c.score, Reason: b.reasonOf(c.visit, c, b.address), MapOnly: !c.mayBeText,
			Threshold: c.threshold, ByRule: len(missing(document, c.Span, ruled[document])) == 0,
		}
		for i, f := range features {
			if value := f.value(c); value != 0 {
				scores[n].Features = append(scores[n].Features, Feature{f.name, value, weights[c.selection][i]})
			}
		}
	}
	return scores
}
