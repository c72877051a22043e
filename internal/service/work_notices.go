package service

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

const (
	// The item's history has all its notes, whole.
	mostNotesShown = 3
	shortestNotice = 80
)

// workAt returns the work around a target, and the item that the target is or lies in, if any.
func (s *Service) workAt(v *view, target *graph.Node) (w *workState, item *graph.Node, ledgerFault error) {
	if target.WorkItem() == nil {
		return nil, nil, nil
	}
	w, ledgerFault = s.readWorkLeniently(v)
	return w, w.project.Item(target), ledgerFault
}

// refuseIfStopped keeps an agent from any part of an item that was stopped.
func (s *Service) refuseIfStopped(v *view, target *graph.Node) error {
	if s.caller.Person {
		return nil
	}
	if w, item, _ := s.workAt(v, target); item != nil {
		return w.stopped(item)
	}
	return nil
}

// workNotices returns what a bundle must tell whoever works on its target, or the refusal of a stop.
func (s *Service) workNotices(v *view, target *graph.Node) ([]string, error) {
	w, item, ledgerFault := s.workAt(v, target)
	if item == nil {
		return nil, nil
	}
	var notices []string
	if err := w.stopped(item); err != nil {
		if s.caller.Surface != SurfaceWeb {
			return nil, err
		}
		notices = append(notices, err.Error())
	}
	if ledgerFault != nil {
		notices = append(notices, "What other worktrees know of this item is missing: "+ledgerFault.Error())
	}
	notices = append(notices, w.stateNotices(item)...)
	// A task is told what its story was, since that is what it must now put right or follow.
	for _, subject := range append([]*graph.Node{item}, w.project.Ancestors(item)...) {
		notices = append(notices, w.reviewerNotices(subject)...)
	}
	for _, note := range lastOf(w.notes(item), mostNotesShown) {
		notices = append(notices, fmt.Sprintf("Handover note from %s, %s: %s", note.By, note.At.Format(time.RFC3339), note.Text))
	}
	return notices, nil
}

// stateNotices says what an item's text does not show of where it stands.
func (w *workState) stateNotices(item *graph.Node) (notices []string) {
	id := w.graph.Address(item)
	if status := w.status(item); status != item.Status {
		notices = append(notices, fmt.Sprintf("%s is %s, which its text does not show.", id, status))
	}
	if branch := w.team.finishedElsewhere(item); branch != "" {
		notices = append(notices, fmt.Sprintf("%s is already finished on branch %s, which is not merged here.", id, branch))
	}
	if claim := w.team.claimOn(item); claim != nil && !claim.Stale {
		notices = append(notices, fmt.Sprintf("%s is claimed by %s.", id, claim.Agent))
	}
	if changes := w.drifted(item); len(changes) > 0 {
		notices = append(notices, fmt.Sprintf("Since %s was started, %s. Check the work against that, and prove its criteria again.",
			id, drift.Describe(changes)))
	}
	return notices
}

// reviewerNotices gives an item's rejection, its open questions and the answers to them.
func (w *workState) reviewerNotices(item *graph.Node) (notices []string) {
	if event, rejected := w.project.Rejected(item); rejected {
		notices = append(notices, fmt.Sprintf("%s was rejected in review by %s. %s", w.graph.Address(item), event.Actor, event.Text))
	}
	// The open ones go last, so that answered ones never crowd them out.
	for _, b := range lastOf(moveToEnd(w.blockersOn(item), blocker.isOpen), mostNotesShown) {
		notice := fmt.Sprintf("Blocker %s of %s (%s) was answered: %s", b.ID, b.ItemID, b.Summary, b.Answer)
		if b.isOpen() {
			notice = fmt.Sprintf("Blocker %s of %s waits for a person: %s\nDecision needed: %s",
				b.ID, b.ItemID, b.Summary, b.DecisionNeeded)
		}
		notices = append(notices, notice)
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
		if share := max(room/(len(order)-done), shortestNotice); len(notices[i]) > share {
			notices[i] = strings.ToValidUTF8(notices[i][:share], "") + "… (docugraph task show has the rest)"
		}
		room -= len(notices[i])
	}
	return notices
}

// notes returns the handover notes of an item's history and of the ledger, each once, the oldest first.
func (w *workState) notes(item *graph.Node) []ledger.Note {
	notes := slices.Clone(w.team.ledger.Notes[w.team.key(item)])
	for _, event := range w.project.History(item) {
		inLedger := slices.ContainsFunc(notes, func(note ledger.Note) bool { return note.Text == event.Text })
		if event.Action == work.Noted && !inLedger {
			notes = append(notes, ledger.Note{Text: event.Text, By: event.Actor, At: event.Time})
		}
	}
	slices.SortStableFunc(notes, func(a, b ledger.Note) int { return a.At.Compare(b.At) })
	return notes
}
