package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

const (
	// The item's history has all its notes, whole.
	maxNotesShown  = 3
	minNoticeBytes = 80

	maxConcernsShown = 5
)

// workNotices returns what a bundle must tell whoever works on its target, or the refusal of a stop.
func workNotices(m *work.Model, target *graph.Node) ([]string, error) {
	item := m.Item(target)
	if item == nil {
		return concernNotices(m, target), nil // it may be a plan
	}
	var notices []string
	if err := m.RefuseIfStopped(item); err != nil {
		if m.Caller.Surface != work.SurfaceWeb {
			return nil, err
		}
		notices = append(notices, err.Error())
	}
	if m.LedgerErr != nil {
		notices = append(notices, "What other worktrees know of this item is missing: "+m.LedgerErr.Error())
	}
	notices = append(notices, stateNotices(m, item)...)
	notices = append(notices, concernNotices(m, item)...)
	// A task is told what its story was, since that is what it must now put right or follow.
	for _, subject := range append([]*graph.Node{item}, m.Ancestors(item)...) {
		notices = append(notices, reviewerNotices(m, subject)...)
	}
	all := notes(m, item)
	if earlier := len(all) - maxNotesShown; earlier > 0 {
		notices = append(notices, fmt.Sprintf("docugraph task show has %s.", display.Count(earlier, "earlier handover note")))
	}
	for _, note := range lists.Last(all, maxNotesShown) {
		notices = append(notices, fmt.Sprintf("Handover note from %s, %s: %s", note.By, note.At.Format(time.RFC3339), note.Text))
	}
	return notices, nil
}

// stateNotices gives what an item's text does not show of its state.
func stateNotices(m *work.Model, item *graph.Node) (notices []string) {
	id := m.Graph.Address(item)
	if status := m.Status(item); status != item.Status {
		notices = append(notices, fmt.Sprintf("%s is %s, which its text does not show.", id, status))
	}
	notices = append(notices, assignmentNotices(m, item)...)
	if reason := m.Withheld(item); reason != "" {
		notices = append(notices, fmt.Sprintf("%s is not offered, because it %s.", id, reason))
	}
	drifted := m.WithRewordings(m.DriftOf(item))
	if len(drifted.Changes) > 0 {
		notice := fmt.Sprintf("Since %s was %s, %s. Check the work against that", id, drifted.Since, drift.Describe(drifted.Changes))
		if len(drifted.Criteria) > 0 {
			notice += ", and prove " + strings.Join(drifted.Criteria, ", ") + " again"
		}
		notices = append(notices, notice+".")
	}
	notices = append(notices, lists.Map(drifted.Rewordings, drift.Rewording.String)...)
	if unverified, found := m.UnverifiedOf(item); found {
		notices = append(notices, fmt.Sprintf("%s is not proven by a run: %s.", id, unverified.Describe()))
	}
	return notices
}

// concernNotices names the finished work that an item or plan consists of or builds on, and that may no longer hold.
func concernNotices(m *work.Model, item *graph.Node) (notices []string) {
	for _, other := range slices.Concat(m.Dependencies(item), m.PartsWithHistory(item)) {
		if concerns := m.Concerns(other); len(concerns) > 0 {
			notices = append(notices, m.Graph.Address(other)+" "+work.JoinConcerns(concerns)+".")
		}
	}
	if more := len(notices) - maxConcernsShown; more > 0 {
		notices = append(notices[:maxConcernsShown], fmt.Sprintf("docugraph status names %d more such items.", more))
	}
	return notices
}

// assignmentNotices says who holds a node, or on which branch it is finished.
func assignmentNotices(m *work.Model, node *graph.Node) []string {
	switch a := m.Assignment(node); {
	case a.FinishedOn != "":
		return []string{fmt.Sprintf("%s is already finished on branch %s, which is not merged here.",
			m.Graph.Address(node), a.FinishedOn)}
	case a.ClaimStale:
		return []string{fmt.Sprintf("%s has a %s.", m.Graph.Address(node), a.Note())}
	case a.ClaimedBy != "":
		return []string{fmt.Sprintf("%s is %s.", m.Graph.Address(node), a.Note())}
	}
	return nil
}

// reviewerNotices gives all that people have said of an item, and its open questions.
func reviewerNotices(m *work.Model, item *graph.Node) (notices []string) {
	if event, rejected := m.Rejected(item); rejected {
		notices = append(notices, fmt.Sprintf("%s was rejected in review by %s. %s", m.Graph.Address(item), event.Actor, event.Text))
	}
	move, _ := m.Last(item, func(e work.Event) bool { return e.Action == work.Accepted || e.Action == work.Resumed })
	if move.Text != "" {
		notices = append(notices, fmt.Sprintf("%s was %s by %s. %s", m.Graph.Address(item), move.Action, move.Actor, move.Text))
	}
	notices = append(notices, resultNotices(m, item)...)
	for _, b := range lists.MoveToEnd(m.BlockersOn(item), work.Blocker.IsOpen) {
		notice := fmt.Sprintf("Blocker %s of %s (%s) was answered: %s", b.ID, b.ItemID, b.Summary, b.Answer)
		if b.IsOpen() {
			notice = fmt.Sprintf("Blocker %s of %s waits for a person: %s\nDecision needed: %s",
				b.ID, b.ItemID, b.Summary, b.DecisionNeeded)
		}
		notices = append(notices, notice)
	}
	return notices
}

// resultNotices gives people's results of an item's criteria, where its boxes do not tell all.
func resultNotices(m *work.Model, item *graph.Node) (notices []string) {
	if !slices.ContainsFunc(m.History(item), func(e work.Event) bool { return e.By == work.ByPerson }) {
		return nil
	}
	criteria := m.Criteria(item)
	for _, c := range criteria {
		for _, e := range m.PersonsResults(item, c, criteria) {
			verb := "confirmed"
			if e.Action != work.Pass {
				verb = "did not confirm"
			} else if e.Text == "" && !e.Shared {
				continue
			}
			notice := fmt.Sprintf("%s %s %s of %s. %s", e.Actor, verb, c.ID, m.Graph.Address(item), e.Text)
			notices = append(notices, strings.TrimSpace(notice))
		}
	}
	return notices
}

// fitNotices shortens the longest notices until all fit in a quarter of a budget, since a bundle never
// cuts them itself. At four bytes a token, that is as many bytes as the budget has tokens.
func fitNotices(notices []string, maxTokens int) []string {
	room := cmp.Or(maxTokens, bundle.DefaultMaxTokens)
	order := make([]int, len(notices))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(notices[a]) - len(notices[b]) })
	for done, i := range order {
		if share := max(room/(len(order)-done), minNoticeBytes); len(notices[i]) > share {
			notices[i] = strings.ToValidUTF8(notices[i][:share], "") + "… (docugraph task show has the rest)"
		}
		room -= len(notices[i])
	}
	return notices
}

// notes returns the handover notes of an item's history and of the ledger, each once, the oldest first.
func notes(m *work.Model, item *graph.Node) []ledger.Note {
	notes := slices.Clone(m.Ledger.Notes[m.Key(item)])
	for _, event := range m.History(item) {
		inLedger := slices.ContainsFunc(notes, func(note ledger.Note) bool { return note.Text == event.Text })
		if event.Action == work.Noted && !inLedger {
			notes = append(notes, ledger.Note{Text: event.Text, By: event.Actor, At: event.Time})
		}
	}
	slices.SortStableFunc(notes, func(a, b ledger.Note) int { return a.At.Compare(b.At) })
	return notes
}
