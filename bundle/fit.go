package bundle

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// Estimates of what surrounds the text, in bytes. The rendering is what counts.
const (
	gapCost    = 30
	headerCost = 110
)

// The lists at the end of a bundle take at most this fraction of the budget, and this many bytes.
const (
	listFraction = 14
	longestList  = 2400
)

// fit keeps the wanted pieces in order of priority while they fit, and renders them. Headers and
// cross-links depend on what is kept, so the room is estimated, and corrected until the text fits.
func (b *builder) fit() (*Bundle, error) {
	wanted := slices.DeleteFunc(slices.Clone(b.pieces), func(p *piece) bool { return !p.wanted })
	slices.SortStableFunc(wanted, byPriority)
	budget := b.budget
	listRoom := min(budget/listFraction, longestList)

	// Most bundles fit whole, and need no room for a list of what the budget left out. The estimate
	// runs high, so it gets some slack.
	if b.keep(wanted, budget+budget/8) {
		if bundle := b.render(listRoom); len(bundle.Text) <= budget {
			return bundle, nil
		}
	}
	for room := budget - listRoom/2; ; {
		b.keep(wanted, room)
		bundle := b.render(listRoom)
		over := len(bundle.Text) - budget
		if over <= 0 {
			return bundle, nil
		}
		if room <= 0 {
			return nil, &BudgetError{MaxTokens: b.options.MaxTokens, Least: len(bundle.Text)/bytesPerToken + 2}
		}
		room -= max(over, budget/100, 16)
	}
}

// keep marks the pieces that fit in room, and reports whether all did. Nothing else is kept while
// the target lacks a part for want of room that others would take, and no record while anything
// that is not one is left out.
func (b *builder) keep(wanted []*piece, room int) (all bool) {
	paid := overhead{headers: map[*visit]bool{b.target: true}, headings: map[*graph.Node]bool{}}
	room -= headerCostOf(b.target)
	all = true
	targetCut := false
	for _, p := range wanted {
		cost := p.size() + paid.costOf(p)
		isRecord := p.priority <= targetRecordPriority
		crowdsTarget := targetCut && !p.visit.isTarget() && cost > room/2
		p.kept = cost <= room && (all || !isRecord) && !crowdsTarget
		if p.kept {
			room -= cost
			paid.add(p)
		} else {
			all = false
			targetCut = targetCut || p.visit.isTarget() && !isRecord
		}
	}
	return all
}

// overhead is the headers and headings that the pieces kept so far bring with them.
type overhead struct {
	headers  map[*visit]bool
	headings map[*graph.Node]bool
}

// costOf estimates what one more piece would add to them.
func (o overhead) costOf(p *piece) int {
	cost := gapCost / 3 // most pieces follow another, and open no gap
	for v := p.visit; v != nil; v = v.host {
		if !o.headers[v] {
			cost += headerCostOf(v)
		}
	}
	within := p.visit.outermost().node
	for outer := p.node.Parent; outer != nil && !o.headings[outer] && within.Contains(outer); outer = outer.Parent {
		cost += len(outer.Title) + gapCost
	}
	return cost
}

func (o overhead) add(p *piece) {
	for v := p.visit; v != nil; v = v.host {
		o.headers[v] = true
	}
	for outer := p.node; outer != nil; outer = outer.Parent {
		o.headings[outer] = true
	}
}

func headerCostOf(v *visit) int {
	if v.host != nil {
		return len(v.node.Anchor) + len(v.node.Local) + gapCost
	}
	return headerCost + len(v.node.ID()) + len(v.node.Document.Path)
}
