package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// docs/ranking.md says how these were chosen.
const (
	mapThreshold = 0.02 // the score from which a candidate is in the map
	// A candidate is text from a share of the score of the best few. A task with much that is surely needed then gets
	// little that is doubtful, and one with nothing sure still gets its best.
	shareOfBest = 0.45
	bestFew     = 6
	// What a target cites is more often needed than only helpful, and may score lower.
	citedFactor = 0.7
	// What does not lie close to the task is more often helpful than needed, and must score higher.
	farFactor = 1.25
	leastFar  = 0.08
)

// textThreshold returns the score that a candidate needs to be text.
func textThreshold(c *candidate, best float64) float64 {
	switch v := c.visit; {
	case v != nil && v.depth == 1 && v.declared && v.lineage && !v.node.Kind.IsWork():
		return max(citedFactor*shareOfBest*best, mapThreshold)
	case c.isClose(), c.selection.isQuery && c.rank == 0 && 2*len(c.hits) >= len(c.selection.words.brief):
		// In a small project even a piece with all of a query's words scores low.
		return max(shareOfBest*best, mapThreshold)
	}
	return max(farFactor*shareOfBest*best, leastFar)
}

// bestScore returns the mean score of the best few candidates that may be text. One good piece among poor ones
// must not make those seem good, so it is at least half the best.
func (b *builder) bestScore() float64 {
	sum, top, count := 0.0, 0.0, 0
	for _, c := range b.candidates {
		if c.mayBeText && count < bestFew {
			sum, top, count = sum+c.score, max(top, c.score), count+1
		}
	}
	return max(sum/bestFew, top/2)
}

// shortList is the size of a requirement, or a list of them, that is held whole if at all.
const shortList = 1000

// holdByScore wants the candidates above the threshold for text.
func (b *builder) holdByScore() {
	best := b.bestScore()
	for _, c := range b.candidates {
		c.threshold = textThreshold(c, best)
		isScored := c.mayBeText && c.score >= c.threshold && !isFileTree(c.Text())
		isExtra := b.options.Full && (c.visit != nil || c.file.isNear || c.score >= mapThreshold)
		if !c.mayBeText || !isScored && !isExtra {
			continue
		}
		t := extraText
		if isScored {
			t = scoredText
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
