package query

import (
	"context"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
)

// Card is an item as a board shows it.
type Card struct {
	work.ItemSummary
	Criteria int    `json:"criteria"`
	Passed   int    `json:"passed"`
	NotRun   int    `json:"not_run,omitempty"` // the passes of a command that were only reported or ticked
	Ready    bool   `json:"ready"`
	Forced   string `json:"forced,omitempty"` // the reason
}

// Board returns every story and task that is not archived.
func (q Queries) Board(ctx context.Context, _ struct{}) ([]Card, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	cards := []Card{}
	for _, item := range m.LiveItems() {
		if err := fault.Cancelled(ctx); err != nil {
			return nil, err
		}
		criteria := m.Criteria(item)
		card := Card{ItemSummary: m.ItemSummary(item), Criteria: len(criteria), Ready: m.IsReady(item), Forced: m.ForcedReason(item)}
		for _, criterion := range criteria {
			if criterion.Proven() {
				card.Passed++
			}
			if criterion.Proven() && criterion.NotRun {
				card.NotRun++
			}
		}
		cards = append(cards, card)
	}
	return cards, nil
}
