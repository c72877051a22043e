package service

import (
	"context"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
)

// An Inbox is what waits on a person, and what they should know of.
type Inbox struct {
	Blockers      []Blocker // the open ones
	Reviews       []Item
	Confirmations []Item              // work under way, each with only the criteria that wait for a person
	Elsewhere     []FinishedElsewhere // to be merged, and then reviewed
	Drift         []Drift
	Forced        []Item // done, past their criteria
}

// Waiting returns how many things want an answer.
func (i *Inbox) Waiting() int { return len(i.Blockers) + len(i.Reviews) + len(i.Confirmations) }

// Inbox returns all of it, where Status gives the first few.
func (s *Service) Inbox(ctx context.Context, _ Empty) (*Inbox, error) {
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	inbox := &Inbox{Blockers: w.openBlockers(), Elsewhere: w.team.summary().FinishedElsewhere}
	for _, node := range w.project.Items() {
		if node.Document.Archived {
			continue
		}
		switch w.status(node) {
		case graph.StatusReviewReady:
			inbox.Reviews = append(inbox.Reviews, w.describe(node))
		case graph.StatusInProgress, graph.StatusBlocked:
			item := w.describe(node)
			item.Criteria = slices.DeleteFunc(item.Criteria, func(c Criterion) bool { return !c.AwaitsPerson() })
			if len(item.Criteria) > 0 {
				inbox.Confirmations = append(inbox.Confirmations, item)
			}
		case graph.StatusDone:
			if w.forcedReason(node) != "" {
				inbox.Forced = append(inbox.Forced, w.describe(node))
			}
		default: // it waits on nobody
		}
		if changes := w.drifted(node); len(changes) > 0 {
			inbox.Drift = append(inbox.Drift, Drift{ID: w.graph.Address(node), Changed: changedNames(changes)})
		}
	}
	return inbox, nil
}

// AwaitsPerson reports whether the criterion is unproven, and only a person can prove it.
func (c Criterion) AwaitsPerson() bool {
	return c.Method == work.FounderConfirm && (c.Status != string(work.Pass) || len(c.Changed) > 0)
}
