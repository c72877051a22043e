package query

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/parallel"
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
	graph.KindCriterion, graph.KindOperation, graph.KindSchema, graph.KindTable, graph.KindSection, graph.KindDocument,
	graph.KindIndex,
}

// SearchRequest asks for the nodes that best match some words.
type SearchRequest struct {
	Query string `json:"query" arg:"required"`
	Kind  string `json:"kind" flag:"kind" enum:"task,story,epic,spec,plan,decision,requirement,criterion,operation,schema,table,section,document,index"`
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
	query := &search.Query{}
	query.Add(request.Query, 1)
	ranked := rankNodes(ctx, m, query, kind)
	if err := fault.Cancelled(ctx); err != nil {
		return nil, err
	}
	if exact, err := m.Graph.Resolve(request.Query); err == nil && (kind == "" || exact.Kind == kind) {
		ranked = append([]*graph.Node{exact}, slices.DeleteFunc(ranked, func(n *graph.Node) bool { return n == exact })...)
	}
	result := &SearchResult{Hits: []Hit{}, Total: len(ranked)}
	for _, node := range ranked[:min(len(ranked), cmp.Or(request.Limit, defaultHits), maxHits)] {
		result.Hits = append(result.Hits, Hit{m.Summary(node), excerpt(query, node.Text())})
	}
	return result, nil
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

// rankNodes returns the nodes that match, best first. It skips the remaining documents once ctx ends.
func rankNodes(ctx context.Context, m *work.Model, query *search.Query, kind graph.Kind) []*graph.Node {
	documents := m.Graph.Documents()
	owners, counts := make([][]*graph.Node, len(documents)), make([][]search.Counts, len(documents))
	parallel.For(len(documents), func(i int) {
		if ctx.Err() != nil {
			return
		}
		counter := query.Counter()
		for _, node := range documents[i].Nodes {
			if owner := hitOwner(node, kind); owner != nil {
				title := ""
				if owner == node {
					title = node.Local + " " + node.Title
				}
				owners[i], counts[i] = append(owners[i], owner), append(counts[i], counter.Count(title, node.OwnText()))
			}
		}
	})
	best := map[*graph.Node]float64{}
	var nodes []*graph.Node
	all := slices.Concat(owners...)
	for i, score := range query.Scores(slices.Concat(counts...)) {
		if all[i].Document.Archived {
			score /= 2
		}
		if score > 0 && best[all[i]] == 0 {
			nodes = append(nodes, all[i])
		}
		if score > best[all[i]] {
			best[all[i]] = score
		}
	}
	slices.SortStableFunc(nodes, func(a, b *graph.Node) int { return cmp.Compare(best[b], best[a]) })
	return nodes
}

func excerpt(query *search.Query, text string) string {
	counter := query.Counter()
	var lines []string
	var counts []search.Counts
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && line != "---" {
			lines, counts = append(lines, line), append(counts, counter.Count("", line))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	scores := query.Scores(counts)
	return display.Clip(lines[slices.Index(scores, slices.Max(scores))], maxExcerptBytes)
}
