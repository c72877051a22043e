package query

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// withRuleFollowers adds to a node's dependents the work that it binds without being cited. A standing rule
// holds for all unfinished work, and so does a base spec that nothing names. That which shares most of its
// words comes first.
func withRuleFollowers(m *work.Model, node *graph.Node, dependents []drift.Dependent) []drift.Dependent {
	if m.Graph.Document(node.Document.Path) == nil && codelink.IsRuleFile(node.Document.Path) {
		return dependents // it is for some paths, and not for all work
	}
	isRule := vocab.IsRules(node.Document) && !vocab.IsGuide(node, node.Span)
	if !isRule && (len(dependents) > 0 || !vocab.IsBaseSpec(m.Graph, node.Document)) {
		return dependents
	}
	const maxTerms = 120
	index, query := openIndex(m), search.Query{}
	index.Add(query, node.Text(), 1)
	scores := index.Scores(index.Strongest(query, maxTerms))
	listed, likeness := map[*graph.Node]bool{}, map[*graph.Node]float32{}
	for _, d := range dependents {
		listed[d.Node] = true
	}
	var followers []drift.Dependent
	for _, item := range m.Items() {
		if listed[item] || item.Document.Archived || work.Finished(m.Status(item)) {
			continue
		}
		if first, end := index.Overlapping(item.Document, item.Span); first < end {
			likeness[item] = slices.Max(scores[first:end])
		}
		followers = append(followers, drift.Dependent{Node: item, Distance: 1, Via: node, Relation: graph.Background})
	}
	slices.SortStableFunc(followers, func(a, b drift.Dependent) int { return cmp.Compare(likeness[b.Node], likeness[a.Node]) })
	return append(dependents, followers...)
}
