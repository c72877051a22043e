package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// The chances above which a candidate is text, or in the map. What lies close to the task is likelier to be
// needed than merely helpful, and so has the lowest bar. docs/ranking.md says how they were chosen.
const (
	closeThreshold = 0.15
	farThreshold   = 0.37
	queryThreshold = 0.30
	mapThreshold   = 0.02
)

func textThreshold(c *candidate) float64 {
	switch {
	case c.selection.isQuery:
		return queryThreshold
	case c.isClose():
		return closeThreshold
	}
	return farThreshold
}

// shortList is the size of a requirement, or a list of them, that is held whole if at all.
const shortList = 1000

// holdByScore wants the candidates above the threshold for text.
func (b *builder) holdByScore() {
	for _, c := range b.candidates {
		t := scoredText
		switch {
		case !c.mayBeText:
			continue
		case c.score >= textThreshold(c) && !isFileTree(c.Text()):
		case b.options.Full && (c.visit != nil || c.file.isNear || c.score >= mapThreshold):
			t = extraText
		default:
			continue
		}
		node, span := c.Node, c.Span
		if b.isInShortList(node) {
			node, span = node.Parent, node.Parent.Span
		} else if v := c.visit; v != nil && v.node.Kind == graph.KindRequirement && length(v.node.Span) <= shortList {
			node, span = v.node, v.node.Span // with its scenarios
		}
		for _, part := range b.withoutHistory(node, span) {
			b.passages = append(b.passages, &passage{node: node, span: part, visit: c.visit, candidate: c, tier: t})
		}
	}
}

// isInShortList reports whether a node is one of a few requirements of a line each. They are read together,
// and the words of a task rarely tell which of them it is not about.
func (b *builder) isInShortList(node *graph.Node) bool {
	list := node.Parent
	if node.Kind != graph.KindRequirement || node.Anchor != "" || list == nil || length(list.Span) > shortList {
		return false
	}
	return !slices.ContainsFunc(list.Children, func(item *graph.Node) bool {
		return item.Kind != graph.KindRequirement || b.walk.isPassedOver(item) || b.isExcluded(item, item.Span)
	})
}
