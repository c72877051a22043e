package bundle

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
)

// Estimates of what surrounds the text, in bytes. The rendering is what counts.
const (
	passageCost = 12
	headerCost  = 90
)

// The shares of a budget that are kept, where they are needed, for the map and for what a long target depends on.
const (
	mapShare      = 7
	upstreamShare = 3
)

// pack keeps the wanted passages that fit, and renders them. Headers and the map depend on what is
// kept, so the room is estimated, and corrected until the text fits.
func (b *builder) pack() (*Bundle, error) {
	b.sortPassages()
	b.fitCode()
	if !b.fits(declaredText) {
		b.code.held, b.code.named = nil, lists.First(slices.Concat(b.code.held, b.code.named), len(b.code.files))
	}
	if !b.fits(targetCore) {
		b.code = codePart{files: []CodeFile{}}
	}
	room := b.budget - b.code.size()
	if !b.keep(room) || !b.isAlone() {
		room -= b.roomForMap()
	}
	for {
		b.keep(room)
		bundle := b.render()
		over := len(bundle.Text) - b.budget
		if over <= 0 {
			return bundle, nil
		}
		if room <= 0 && b.code.size() > 0 {
			b.code = codePart{files: []CodeFile{}}
			continue
		}
		if room <= 0 {
			return nil, &BudgetError{MaxTokens: b.options.MaxTokens, Least: tokensOf(len(bundle.Text)) + 1}
		}
		room -= max(over, b.budget/100, 16)
	}
}

// roomForMap is more where the targets alone are asked for, since each that does not fit must be named.
func (b *builder) roomForMap() int {
	if b.isAlone() {
		return min(max(b.budget/mapShare, min(b.budget/2, len(b.targets)*entryCost)), mostEntries*entryCost)
	}
	return min(b.budget/mapShare, mostEntries*entryCost)
}

// fits reports whether all of a tier fits beside the code and the map.
func (b *builder) fits(t tier) bool {
	if len(b.code.files) == 0 {
		return true
	}
	b.keep(b.budget - b.code.size() - b.roomForMap())
	return !slices.ContainsFunc(b.passages, func(p *passage) bool { return p.tier == t && !p.kept })
}

// sortPassages orders the passages by tier. A score is the chance that each byte is worth reading, and so
// already a value for size. Those without one keep their order, which is the nearest first.
func (b *builder) sortPassages() {
	scoreOf := func(p *passage) float64 {
		if p.candidate == nil {
			return 0
		}
		return p.candidate.score
	}
	slices.SortStableFunc(b.passages, func(x, y *passage) int {
		return cmp.Or(cmp.Compare(x.tier, y.tier), cmp.Compare(scoreOf(y), scoreOf(x)))
	})
}

// A packer counts what is left of the room.
type packer struct {
	room   int
	held   map[*graph.Document][]graph.Span
	opened map[*visit]bool // for each declared source that was offered, whether its opening fitted
}

// keep marks the passages that fit in room, and reports whether all did.
func (b *builder) keep(room int) (all bool) {
	k := &packer{room: room, held: map[*graph.Document][]graph.Span{}, opened: map[*visit]bool{}}
	upstream := 0
	for _, p := range b.passages {
		p.kept = false
		if p.tier == declaredText || p.tier == scoredText {
			upstream += p.size() + passageCost + headerCost
		}
	}
	reserved := min(upstream, room/upstreamShare)
	for _, step := range []struct {
		tier     tier
		reserved int
	}{
		{targetCore, 0}, {targetRest, reserved}, {declaredText, 0}, {scoredText, 0},
		{targetRest, 0}, {targetRecord, 0}, {extraText, 0},
	} {
		for _, p := range b.passages {
			if p.tier == step.tier && !p.kept {
				k.offer(p, step.reserved)
			}
		}
	}
	return !slices.ContainsFunc(b.passages, func(p *passage) bool { return !p.kept })
}

// offer tries a passage, unless the opening of its source did not fit, or that of the source which leads to it. What
// would fit then is scraps, such as a list of links, or the error schema without its operation.
func (k *packer) offer(p *passage, reserved int) {
	isClosed := func(v *visit) bool {
		fitted, known := k.opened[v]
		return known && !fitted
	}
	v := p.visit
	if v == nil || !isClosed(v) && (p.tier != declaredText || !isClosed(v.from)) {
		k.try(p, reserved)
	}
	if _, known := k.opened[v]; !known && p.tier == declaredText {
		k.opened[v] = p.kept
	}
}

// try keeps a passage if that leaves the reserved room.
func (k *packer) try(p *passage, reserved int) {
	if k.room <= reserved {
		return
	}
	document := p.node.Document
	held := k.held[document]
	cost := p.size() - heldOf(p.span, held)
	last := len(held) - 1
	follows := last >= 0 && held[last].End == p.span.Start
	if last < 0 {
		cost += headerCost + len(document.Path)
	} else if cost > 0 && !follows {
		cost += passageCost
	}
	if p.kept = cost <= k.room-reserved; !p.kept {
		return
	}
	k.room -= cost
	if follows {
		held[last].End = p.span.End
	} else {
		k.held[document] = append(held, p.span)
	}
}
