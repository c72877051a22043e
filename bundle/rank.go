package bundle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/index/search"
)

// Priorities that stand outside the scale of weights, which ends near 1.
const (
	targetPriority       = 10
	targetRecordPriority = 0.04
)

var recordShare = share{base: 0.03}

// What a piece must reach to be wanted at all: the budget is a ceiling, not something to fill.
const (
	leastPriority            = 0.25
	leastPriorityOfDetail    = 0.36
	leastRelevanceCited      = 0.3
	leastRelevanceBackground = 0.5
)

// A share is the part of its visit's weight that a piece gets: some for being there, and more for
// matching the target.
type share struct{ base, byRelevance float64 }

func (s share) of(p *piece) float64 { return p.visit.weight * (s.base + s.byRelevance*p.relevance) }

// ranker gives pieces their priorities.
type ranker struct {
	*builder
	brief        []search.Term // the words by which the target may name a section
	impliedBytes int           // of the files that are declared for all tasks alike, and so are trimmed as one
	roomy        bool          // all the declared work fits with room to spare, so none is second-guessed
}

// rank gives each piece its priority, and says whether it is wanted.
func (b *builder) rank() {
	declaredBytes, impliedBytes := 0, 0
	for _, v := range b.visits {
		v.lead, v.answered = leadOf(v.node), b.isAnswered(v)
		if v.declared && isItem(v.node) {
			declaredBytes += v.size
		}
		if isImplied(v) {
			impliedBytes += v.size
		}
	}
	b.measureRelevance()
	r := ranker{builder: b, brief: b.briefWords(), impliedBytes: impliedBytes, roomy: declaredBytes <= b.budget*2/3}
	for _, v := range b.visits {
		for _, p := range v.pieces {
			r.rankPiece(p)
			if v.host != nil && v.host.mode >= cited {
				r.rankInHost(p)
			}
		}
		limitMatches(v)
	}
}

func (r ranker) rankPiece(p *piece) {
	switch v := p.visit; {
	case v.isTarget():
		p.priority, p.wanted = targetPiecePriority(p), true
	case v.mode == frame:
		// A heading with nothing under it still tells something, if it is more than a label.
		isTelling := v.node.Role == "" && len(strings.Fields(v.node.Title)) > 1
		p.priority, p.wanted = v.weight, !p.isBareHeading() || isTelling
	case v.answered:
		// None of the rest of it is wanted.
	case isItem(v.node) && v.mode != background:
		rankItemPiece(p)
		if v.declared && (r.roomy && v.size <= longItem || v.size <= shortText) {
			p.wanted, p.matched = true, false
		}
	default:
		r.rankSpecPiece(p)
	}
}

// rankInHost lets a section that something far off names keep the place that it has in a near file.
func (r ranker) rankInHost(p *piece) {
	inHost := *p
	inHost.visit = p.visit.host
	r.rankPiece(&inHost)
	if inHost.wanted {
		p.priority = max(p.priority, inHost.priority)
		p.matched = inHost.matched && (p.matched || !p.wanted)
		p.wanted = true
	}
}

// limitMatches keeps the best of the pieces that are wanted for their likeness alone. A long task
// shares words with most of any specification.
func limitMatches(v *visit) {
	room := 2 * longText
	switch {
	case v.via.Relation == graph.Mentions || !v.lineage:
		room = longText / 2
	case v.mode == background || v.depth > 1:
		room = longText
	}
	matches := slices.DeleteFunc(slices.Clone(v.pieces), func(p *piece) bool { return !p.wanted || !p.matched })
	slices.SortStableFunc(matches, func(x, y *piece) int { return cmp.Compare(y.relevance, x.relevance) })
	for _, p := range matches {
		p.wanted = room > 0
		room -= p.size()
	}
}
