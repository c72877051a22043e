package query

import (
	"context"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
)

// maxQuotedDrift is how many items get the old and new text of their drift, which is looked for in git.
const maxQuotedDrift = 10

// An Inbox is what waits on a person, and what they should know of.
type Inbox struct {
	Blockers      []work.Blocker // the open ones
	Reviews       []Review
	Confirmations []work.Item              // work under way, each with only the criteria that wait for a person
	Elsewhere     []work.FinishedElsewhere // to be merged, and then reviewed
	Drift         []work.Drift
	Unverified    []work.Unverified // of finished work alone
	Forced        []work.Item       // done, past their criteria
}

// A Review is an item that waits to be accepted, with what accepting it would warn of.
type Review struct {
	work.Item
	Warnings []string
}

// Waiting returns how many things want an answer.
func (i *Inbox) Waiting() int { return len(i.Blockers) + len(i.Reviews) + len(i.Confirmations) }

// Inbox returns all of it, where Status gives the first few.
func (q Queries) Inbox(ctx context.Context, _ struct{}) (*Inbox, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	inbox := &Inbox{Blockers: m.OpenBlockers(), Elsewhere: m.Unmerged(), Drift: m.Drift()}
	for i, drifted := range lists.First(inbox.Drift, maxQuotedDrift) {
		inbox.Drift[i] = m.WithRewordings(drifted)
	}
	inbox.Unverified = lists.Filter(m.Unverified(), func(u work.Unverified) bool { return work.EndsWork(u.Status) })
	for _, node := range m.Items() {
		if err := fault.Cancelled(ctx); err != nil {
			return nil, err
		}
		if node.Document.Archived {
			continue
		}
		switch m.Status(node) {
		case graph.StatusReviewReady:
			inbox.Reviews = append(inbox.Reviews, Review{m.Describe(node), m.EvidenceWarnings(node)})
		case graph.StatusInProgress, graph.StatusBlocked:
			item := m.Describe(node)
			item.Criteria = lists.Filter(item.Criteria, work.Criterion.AwaitsPerson)
			if len(item.Criteria) > 0 {
				inbox.Confirmations = append(inbox.Confirmations, item)
			}
		case graph.StatusDone:
			if m.ForcedReason(node) != "" {
				inbox.Forced = append(inbox.Forced, m.Describe(node))
			}
		default: // it waits on nobody
		}
	}
	return inbox, nil
}
