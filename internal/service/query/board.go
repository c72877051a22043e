package query

import (
	"context"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// Card is an item as a board shows it: with its status here, and its criteria as they are where its work is.
type Card struct {
	work.ItemSummary
	At       Location
	InReview bool         // where its work is
	Feature  work.Summary // what it belongs to; zero if it is a feature itself
	Above    []string     // the titles of its parent, and of those above that
	Moved    time.Time    // when its status last changed; zero if its history does not say
	Age      int          // how many commits ago its file changed, or more than any if that is not known
	Criteria int
	Passed   int
	NotRun   int // the passes of a command that were only reported or ticked
	Ready    bool
	Forced   string // the reason
}

// Board returns every story and task that is not archived, in any worktree.
func (q Queries) Board(ctx context.Context, _ struct{}) ([]Card, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	_, history, err := m.SourcesWithHistory(ctx)
	if err != nil {
		return nil, err
	}
	cards := []Card{}
	for _, each := range follow(m, q.openOthers(ctx, m)) {
		if err := fault.Cancelled(ctx); err != nil {
			return nil, err
		}
		if each.item.Kind == graph.KindEpic {
			continue
		}
		card := cardOf(each.version)
		if card.Age = len(history.Commits); len(history.Touching(each.item.Document.Path)) > 0 {
			card.Age = history.Touching(each.item.Document.Path)[0]
		}
		if each.local == nil {
			card.ItemSummary = each.ItemSummary(each.item)
			if card.InReview || card.Status == string(graph.StatusDone) {
				card.FinishedOn = each.BranchName(each.Place)
			}
		} else {
			card.ItemSummary, card.Ready = m.ItemSummary(each.local), m.IsReady(each.local)
		}
		cards = append(cards, card)
	}
	return cards, nil
}

// cardOf returns what a card shows of the work on an item.
func cardOf(v version) Card {
	criteria := v.Criteria(v.item)
	move, _ := v.LastMove(v.item)
	card := Card{
		At: v.location(), InReview: v.Status(v.item) == graph.StatusReviewReady, Moved: move.Time,
		Above: lists.Map(v.Ancestors(v.item), edit.Title), Criteria: len(criteria), Forced: v.ForcedReason(v.item),
	}
	if feature := featureOf(v.Model, v.item); feature.ID != v.Graph.Address(v.item) {
		card.Feature = feature
	}
	for _, criterion := range criteria {
		if criterion.Proven() {
			card.Passed++
		}
		if criterion.Proven() && criterion.NotRun {
			card.NotRun++
		}
	}
	return card
}
