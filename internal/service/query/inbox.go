package query

import (
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
)

// maxQuotedDrift is how many items get the old and new text of their drift, which is looked for in git.
const maxQuotedDrift = 10

// An Inbox is what waits on a person in any worktree, and what they should know of.
type Inbox struct {
	Blockers      []Question
	Reviews       []Review
	Confirmations []Review                 // each with only the criteria that wait for a person
	Upcoming      []Review                 // the same, of work that has not begun
	Elsewhere     []work.FinishedElsewhere // to be merged
	Drift         []work.Drift
	Unverified    []work.Unverified // of finished work alone
	Forced        []Review          // done, past their criteria
}

// A Question is an open blocker, with where its item is.
type Question struct {
	work.Blocker
	At Location // its ID is empty if no worktree has the item
}

// A Review is an item for a person to judge, as it is where its work is.
type Review struct {
	work.Item
	At       Location
	Doubts   []string // what accepting it would pass over
	Warnings []string // about its evidence
}

// Waiting returns how many things want an answer.
func (i *Inbox) Waiting() int { return len(i.Blockers) + len(i.Reviews) + len(i.Confirmations) }

// Inbox returns all of it, where Status gives the first few.
func (q Queries) Inbox(ctx context.Context, _ struct{}) (*Inbox, error) {
	m, err := q.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	others := q.openOthers(ctx, m)
	inbox := &Inbox{Blockers: questions(m, others), Drift: m.Drift()}
	for i, drifted := range lists.First(inbox.Drift, maxQuotedDrift) {
		inbox.Drift[i] = m.WithRewordings(drifted)
	}
	inbox.Unverified = lists.Filter(m.Unverified(), func(u work.Unverified) bool { return work.EndsWork(u.Status) })
	inReview := map[string]bool{}
	for _, each := range follow(m, others) {
		if err := fault.Cancelled(ctx); err != nil {
			return nil, err
		}
		switch status := each.Status(each.item); {
		case status == graph.StatusDone && each.ForcedReason(each.item) != "":
			inbox.Forced = append(inbox.Forced, Review{Item: each.Describe(each.item), At: each.location()})
		case work.Finished(status), each.StoppedBy(each.item) != nil: // it waits on nobody
		case status == graph.StatusReviewReady:
			inbox.Reviews = append(inbox.Reviews, reviewOf(each.version))
			if each.local != nil {
				inReview[m.Graph.Address(each.local)] = true
			}
		case each.begun || waitsOnlyForPerson(each.version):
			inbox.Confirmations = append(inbox.Confirmations, confirmations(each)...)
		default:
			for _, asked := range confirmations(each) {
				if asked.At.Worktree.Name != "" { // an agent has written it there
					inbox.Confirmations = append(inbox.Confirmations, asked)
				} else {
					inbox.Upcoming = append(inbox.Upcoming, asked)
				}
			}
		}
	}
	inbox.Elsewhere = lists.Filter(m.Unmerged(), func(f work.FinishedElsewhere) bool { return !inReview[f.ID] })
	return inbox, nil
}

// questions returns the open blockers, each with the worktree that has its file.
func questions(m *work.Model, others []*checkout) []Question {
	return lists.Map(m.OpenBlockers(), func(b work.Blocker) Question {
		for _, other := range others {
			for _, there := range other.Blockers() {
				if b.File == nil && there.ID == b.ID && there.File != nil && there.Item != nil {
					return Question{b, version{other, there.Item}.location()}
				}
			}
		}
		if b.Item == nil {
			return Question{Blocker: b}
		}
		return Question{b, Location{ID: b.ItemID}}
	})
}

func reviewOf(v version) Review {
	review := Review{Item: v.Describe(v.item), At: v.location(), Warnings: v.EvidenceWarnings(v.item)}
	if unproven := v.Unproven(v.item); len(unproven) > 0 {
		review.Doubts = append(review.Doubts, "Not proven: "+work.CriterionIDs(unproven))
	}
	if parts := lists.Filter(v.Children(v.item), v.IsUnfinished); len(parts) > 0 {
		review.Doubts = append(review.Doubts, "Not finished: "+strings.Join(v.Addresses(parts), ", "))
	}
	return review
}

// waitsOnlyForPerson reports whether nothing else keeps an item from being done, so that an agent may be asking already.
func waitsOnlyForPerson(v version) bool {
	unproven := v.Unproven(v.item)
	return len(unproven) > 0 && len(lists.Filter(unproven, work.Criterion.AwaitsPerson)) == len(unproven) &&
		!slices.ContainsFunc(v.Children(v.item), v.IsUnfinished)
}

// confirmations returns the versions of an item in which criteria await a person, each wording once. A wording that is
// confirmed where the work is counts again only where that confirmation has gone stale.
func confirmations(each *followed) (asked []Review) {
	listed, seen := map[work.Wording]bool{}, map[work.Wording]bool{}
	for _, v := range append([]version{each.version}, each.others...) {
		criteria := v.Criteria(v.item)
		awaiting := lists.Filter(criteria, func(c work.Criterion) bool {
			return c.AwaitsPerson() && !listed[c.Wording] && (!seen[c.Wording] || c.IsStale())
		})
		for _, c := range criteria {
			seen[c.Wording], listed[c.Wording] = true, listed[c.Wording] || c.AwaitsPerson()
		}
		if len(awaiting) > 0 && !v.HasEnded(v.item) {
			review := Review{Item: v.Describe(v.item), At: v.location()}
			review.Criteria = awaiting
			asked = append(asked, review)
		}
	}
	return asked
}
