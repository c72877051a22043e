package query

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/work"
)

const (
	defaultHits     = 10
	maxHits         = 100
	maxExcerptBytes = 160
)

// Kinds are the kinds of node, as requests name them.
var Kinds = []graph.Kind{
	graph.KindTask, graph.KindStory, graph.KindEpic, graph.KindSpec, graph.KindPlan, graph.KindDecision, graph.KindRequirement,
	graph.KindCriterion, graph.KindOperation, graph.KindSchema, graph.KindTable, graph.KindTool, graph.KindSection,
	graph.KindDocument, graph.KindIndex,
}

// SearchRequest asks for the nodes that best match some words.
type SearchRequest struct {
	Query string `json:"query" arg:"required"`
	Kind  string `json:"kind" flag:"kind" enum:"task,story,epic,spec,plan,decision,requirement,criterion,operation,tool,schema,table,section,document,index"`
	Limit int    `json:"limit" flag:"limit" default:"10" help:"The most results, up to 100."`
}

// A Hit is a node that matches, with its best line.
type Hit struct {
	work.Summary
	Excerpt string `json:"excerpt"`
}

// SearchResult is the best hits, and how many nodes match at all.
type SearchResult struct {
	Hits  []Hit `json:"results"`
	Total int   `json:"total_matches"`
}

// Search ranks nodes by their words. A query that is a node's address puts that node first.
func (q Queries) Search(ctx context.Context, request SearchRequest) (*SearchResult, error) {
	kind := graph.Kind(strings.ToLower(strings.TrimSpace(request.Kind)))
	switch {
	case strings.TrimSpace(request.Query) == "":
		return nil, fault.Errorf(fault.Invalid, "give some words to search for")
	case kind != "" && !slices.Contains(Kinds, kind):
		return nil, fault.Errorf(fault.Invalid, "unknown kind %q; use one of %v", request.Kind, Kinds)
	case request.Limit < 0:
		return nil, fault.Errorf(fault.Invalid, "the limit must be at least 1, not %d", request.Limit)
	}
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	index := openIndex(m)
	terms := termsOf(index, request.Query)
	ranked := rankNodes(index, terms, kind)
	if err := fault.Cancelled(ctx); err != nil {
		return nil, err
	}
	if exact, err := m.Graph.Resolve(request.Query); err == nil && (kind == "" || exact.Kind == kind) {
		others := slices.DeleteFunc(ranked, func(r *match) bool { return r.node == exact })
		ranked = append([]*match{{node: exact, piece: index.First(exact)}}, others...)
	}
	result := &SearchResult{Hits: []Hit{}, Total: len(ranked)}
	for _, r := range lists.First(ranked, min(cmp.Or(request.Limit, defaultHits), maxHits)) {
		result.Hits = append(result.Hits, Hit{m.Summary(r.node), index.Excerpt(r.piece, terms, maxExcerptBytes)})
	}
	return result, nil
}

// termsOf returns the terms of a query, whose last word may be unfinished.
func termsOf(index *search.Index, text string) []search.Weighted {
	const completionWeight, maxTerms = 0.3, 200
	query := search.Query{}
	index.Add(query, text, 1)
	index.AddCompletions(query, text, completionWeight)
	return index.Strongest(query, maxTerms)
}

// hitOwner returns the node that a match in this one's text counts for: the nearest of the kind
// asked for; or else the work item or contract around it; or else its section.
func hitOwner(node *graph.Node, kind graph.Kind) *graph.Node {
	for outer := node; outer != nil; outer = outer.Parent {
		if outer.Kind == kind || kind == "" && (outer.Kind.IsWork() || outer.Kind.IsContract()) {
			return outer
		}
	}
	if kind != "" {
		return nil
	}
	return node
}

// A match is a node with the best of its pieces.
type match struct {
	node  *graph.Node
	piece search.Piece
	score float64
}

// rankNodes returns the nodes that match, best first: by their best piece, and by their title.
func rankNodes(index *search.Index, terms []search.Weighted, kind graph.Kind) (ranked []*match) {
	table, byNode := search.NewTable(terms), map[*graph.Node]*match{}
	add := func(node *graph.Node, piece search.Piece, score float64) {
		if node == nil || score == 0 {
			return
		}
		if known := byNode[node]; known == nil {
			byNode[node] = &match{node, piece, score}
			ranked = append(ranked, byNode[node])
		} else if score > known.score {
			known.piece, known.score = piece, score
		}
	}
	for number, score := range index.Scores(terms) {
		if score == 0 {
			continue
		}
		piece := index.Piece(number)
		add(hitOwner(piece.Node, kind), piece, float64(score))
		// A criterion has no piece of its own.
		for _, child := range piece.Node.Children {
			if kind == graph.KindCriterion && child.Kind == kind && piece.Span.Contains(child.Span) {
				part := piece
				part.Span = child.Span
				add(child, part, index.Match(piece, child.Text(), table))
			}
		}
	}
	byScore := func(a, b *match) int { return cmp.Compare(b.score, a.score) }
	slices.SortStableFunc(ranked, byScore)
	for _, r := range lists.First(ranked, 10*maxHits) {
		r.score += index.Match(r.piece, r.node.Local+" "+r.node.Title, table)
	}
	for _, r := range ranked {
		if r.node.Document.Archived {
			r.score /= 2
		}
	}
	slices.SortStableFunc(ranked, byScore)
	return ranked
}
