package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// docs/ranking.md says how these were chosen.
const (
	mapThreshold   = 0.02 // the score above which a candidate is in the map
	firstThreshold = 0.04 // and above which the first is text
	thresholdRise  = 0.6  // what a whole budget of text adds to that
	// farFactor raises the bar for what does not lie close to the task, and is more often helpful than needed.
	farFactor = 2
)

// textThreshold returns the score that a candidate needs to be text, once better ones take a share of the
// budget. The more a bundle holds, the less a doubtful piece adds to it.
func textThreshold(c *candidate, taken float64) float64 {
	threshold := firstThreshold + thresholdRise*taken
	if !c.isClose() {
		threshold *= farFactor
	}
	return threshold
}

// shortList is the size of a requirement, or a list of them, that is held whole if at all.
const shortList = 1000

// holdByScore wants the candidates above the threshold for text.
func (b *builder) holdByScore() {
	taken := 0
	for _, c := range b.candidates {
		c.threshold = textThreshold(c, float64(taken)/float64(b.budget))
		t := scoredText
		switch {
		case !c.mayBeText:
			continue
		case c.score >= c.threshold && !isFileTree(c.Text()):
			taken += length(c.Span)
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
