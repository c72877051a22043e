package bundle

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// Estimates of what surrounds the text, in bytes. The rendering is what counts.
const (
	gapCost    = 30
	headerCost = 110
)

// fit keeps the wanted pieces in order of priority while they fit, and renders them. Headers and
// cross-links depend on what is kept, so the room is estimated, and corrected until the text fits.
func (b *builder) fit() (*Bundle, error) {
	wanted := slices.DeleteFunc(slices.Clone(b.pieces), func(p *piece) bool { return !p.wanted })
	slices.SortStableFunc(wanted, func(x, y *piece) int { return cmp.Compare(y.priority, x.priority) })
	budget := b.options.MaxTokens * bytesPerToken
	listRoom := min(budget/14, 2400)

	// Most bundles fit whole, and need no room for a list of what the budget left out.
	if b.keep(wanted, budget+budget/8) {
		if bundle := b.render(budget, listRoom); len(bundle.Text) <= budget {
			return bundle, nil
		}
	}
	for room := budget - listRoom/2; ; {
		b.keep(wanted, room)
		bundle := b.render(budget, listRoom)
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
	opened := map[*visit]bool{b.target: true}
	headed := map[*graph.Node]bool{}
	room -= b.headerCost(b.target)
	all = true
	targetCut := false
	for _, p := range wanted {
		cost := p.size() + gapCost/3
		for v := p.visit; v != nil; v = v.host {
			if !opened[v] {
				cost += b.headerCost(v)
			}
		}
		for outer := p.node.Parent; outer != nil && !headed[outer] && p.visit.entry().node.Contains(outer); outer = outer.Parent {
			cost += len(outer.Title) + gapCost
		}
		isRecord := p.priority <= targetRecordPriority
		if p.kept = cost <= room && (all || !isRecord) && (p.visit == b.target || !targetCut || cost <= room/2); !p.kept {
			all, targetCut = false, targetCut || p.visit == b.target && !isRecord
			continue
		}
		room -= cost
		for v := p.visit; v != nil; v = v.host {
			opened[v] = true
		}
		for outer := p.node; outer != nil; outer = outer.Parent {
			headed[outer] = true
		}
	}
	return all
}

func (b *builder) headerCost(v *visit) int {
	if v.host != nil {
		return len(v.node.Anchor) + len(v.node.Local) + gapCost
	}
	return headerCost + len(v.node.ID()) + len(v.node.Document.Path)
}

// entry returns the visit under whose header this one's text stands.
func (v *visit) entry() *visit {
	for v.host != nil {
		v = v.host
	}
	return v
}
