package query

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/coderank"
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
	// IsSource says that the node is a source file. It is then its own one piece.
	IsSource bool `json:"source,omitempty"`
	// Place is the best that any of it got.
	Place bundle.Place `json:"place"`
	// InPart says that the text holds only some of it.
	InPart bool `json:"in_part,omitempty"`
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
	prepared, err := q.prepareBundle(ctx, request.BundleRequest)
	if err != nil {
		return nil, err
	}
	m, options := prepared.model, prepared.options
	built, err := prepared.build()
	if err != nil {
		return nil, err
	}
	files, _, err := splitSources(ctx, m, []string{request.Node})
	if err != nil {
		return nil, err
	}
	why := &Explanation{
		Target: cmp.Or(strings.Join(slices.Concat(built.Targets, options.Sources.Paths), ", "), `"`+built.Query+`"`),
		Steps:  []bundle.Step{}, Pieces: []ScoredPiece{},
	}
	if len(files) == 1 {
		found, err := prepared.code()
		why.explainFile(files[0].Path, built, found.ranking)
		return why, err
	}
	nodes, err := withRuleFiles(ctx, m)(request.Node)
	if err != nil {
		return nil, err
	}
	node := nodes[0] // of an address with several ranges, as headers have
	if node.Document != nodes[len(nodes)-1].Document {
		return nil, fault.Errorf(fault.Invalid, "%s is several files; name one, or a part of one", request.Node)
	}
	if found, _ := prepared.code(); m.Graph.Document(node.Document.Path) == nil {
		why.explainRule(node.Document.Path, built, found.Rules)
		return why, nil
	}
	why.Node, why.Place = m.Graph.Address(node), built.PlaceOf(node.Document, node.Span)
	why.Steps, why.Reached = bundle.Why(m.Graph, nil, node, options)
	if i := slices.IndexFunc(options.Sources.Bindings, func(b bundle.Binding) bool { return b.Node.Contains(node) }); i >= 0 {
		binding := options.Sources.Bindings[i]
		step := bundle.Step{From: why.Target, To: m.Graph.Address(binding.Node), Reason: binding.Reason}
		why.Steps, why.Reached = []bundle.Step{step}, true
	}
	why.InPart = why.Place == bundle.InText && !built.Holds(node.Document, node.Span)
	for _, omission := range built.Omitted {
		omitted, err := m.Graph.Resolve(omission.Address)
		if err == nil && omitted.Document == node.Document && omitted.Span.Contains(node.Span) {
			why.LeftOut = omission.Reason
		}
	}
	scores := lists.Filter(bundle.Scores(m.Graph, nil, options), func(s bundle.Score) bool {
		return s.Document == node.Document && s.Span.Overlaps(node.Span)
	})
	for _, s := range lists.First(scores, maxExplainedPieces) {
		why.addPiece(s.Document.Location(s.Span), built.PlaceOf(s.Document, s.Span), s)
	}
	return why, nil
}

// explainRule says whether a rule file covers the source files of a bundle.
func (why *Explanation) explainRule(path string, built *bundle.Bundle, rules []bundle.PathRule) {
	why.Node, why.Place = path, bundle.Nowhere
	if i := slices.IndexFunc(rules, func(r bundle.PathRule) bool { return r.Document.Path == path }); i >= 0 {
		why.Reached, why.Place = true, bundle.InCode
		why.Steps = []bundle.Step{{From: why.Target, To: path, Reason: rules[i].Reason}}
	}
	if slices.ContainsFunc(built.Nodes, func(e bundle.Entry) bool { return e.Path == path }) {
		why.Place = bundle.InText
	}
}

// explainFile says how a source file was judged for a bundle.
func (why *Explanation) explainFile(path string, built *bundle.Bundle, ranking *coderank.Ranking) {
	why.Node, why.Place, why.IsSource = path, bundle.Nowhere, true
	if slices.ContainsFunc(built.Code, func(f bundle.CodeFile) bool { return f.Path == path }) {
		why.Place = bundle.InCode
	}
	for rank, s := range ranking.Scores() {
		if s.Path == path {
			why.addPiece(path, why.Place, bundle.Score{
				Chance: s.Chance, Reason: fmt.Sprintf("number %d of the source files", rank+1),
				Features: lists.Map(s.Features, func(f coderank.Feature) bundle.Feature { return bundle.Feature(f) }),
			})
		}
	}
}

func (why *Explanation) addPiece(address string, place bundle.Place, s bundle.Score) {
	slices.SortStableFunc(s.Features, func(a, b bundle.Feature) int {
		return cmp.Compare(math.Abs(b.Value*b.Weight), math.Abs(a.Value*a.Weight))
	})
	why.Pieces = append(why.Pieces, ScoredPiece{address, place, s})
}
