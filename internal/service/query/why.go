package query

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// WhyRequest asks why a node is in a bundle, or is not.
type WhyRequest struct {
	BundleRequest
	Node string `json:"node" arg:"required"`
}

// An Explanation says how a bundle reaches a node, and how its pieces were judged.
type Explanation struct {
	Target  string        `json:"target"`
	Node    string        `json:"node"`
	Reached bool          `json:"reached"` // a chain leads to it
	Steps   []bundle.Step `json:"steps"`
	// Place is the best that any of it got.
	Place bundle.Place `json:"place"`
	// LeftOut is why the bundle names the node without holding it.
	LeftOut string `json:"left_out,omitempty"`
	// Pieces are those of its pieces that were scored, the best first, each with its strongest feature first.
	Pieces []ScoredPiece `json:"pieces"`
}

// A ScoredPiece is a piece of a node, with what became of it.
type ScoredPiece struct {
	Address string       `json:"address"`
	Place   bundle.Place `json:"place"`
	bundle.Score
}

// maxExplainedPieces keeps the explanation of a long file to a screen.
const maxExplainedPieces = 5

// Why explains the place of a node in the bundle that the request gives.
func (q Queries) Why(ctx context.Context, request WhyRequest) (*Explanation, error) {
	m, options, err := q.prepareBundle(ctx, request.BundleRequest)
	if err != nil {
		return nil, err
	}
	node, err := m.Resolve(request.Node)
	if err != nil {
		return nil, err
	}
	built, err := bundle.Build(m.Graph, nil, options)
	if err != nil {
		return nil, fault.Wrap(fault.Invalid, err)
	}
	why := &Explanation{
		Target: cmp.Or(strings.Join(built.Targets, ", "), `"`+built.Query+`"`), Node: m.Graph.Address(node),
		Place: built.PlaceOf(node.Document, node.Span), Pieces: []ScoredPiece{},
	}
	why.Steps, why.Reached = bundle.Why(m.Graph, nil, node, options)
	for _, omission := range built.Omitted {
		omitted, err := m.Graph.Resolve(omission.Address)
		if err == nil && omitted.Document == node.Document && omitted.Span.Contains(node.Span) {
			why.LeftOut = omission.Reason
		}
	}
	scores := lists.Filter(bundle.Scores(m.Graph, nil, options), func(s bundle.Score) bool {
		return s.Document == node.Document && s.Span.Start < node.Span.End && node.Span.Start < s.Span.End
	})
	for _, s := range lists.First(scores, maxExplainedPieces) {
		slices.SortStableFunc(s.Features, func(a, b bundle.Feature) int {
			return cmp.Compare(math.Abs(b.Value*b.Weight), math.Abs(a.Value*a.Weight))
		})
		why.Pieces = append(why.Pieces, ScoredPiece{s.Document.Location(s.Span), built.PlaceOf(s.Document, s.Span), s})
	}
	return why, nil
}
