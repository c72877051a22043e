package service

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/drift"
	"github.com/docugraph/docugraph/internal/ledger"
	"github.com/docugraph/docugraph/internal/work"
)

const (
	// The item's history has all its notes, whole.
	mostNotesShown = 3
	shortestNotice = 80
)

// workAt returns the work around a target, and the item that the target is or lies in, if any. A
// ledger that cannot be read must not keep anyone from the documents, so it counts as empty.
func (s *Service) workAt(v *view, target *graph.Node) (w *workState, item *graph.Node, ledgerFault error) {
	if target.WorkItem() == nil {
		return nil, nil, nil
	}
	t, err := s.team(v)
	if err != nil {
		t = &team{view: v, ledger: &ledger.Ledger{}}
	}
	w = s.newWorkState(v, t)
	return w, w.project.Item(target), err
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
	add := func(format string, arguments ...any) {
		notices = append(notices, fmt.Sprintf(format, arguments...))
	}
	if err := w.stopped(item); err != nil && s.caller.Surface != SurfaceWeb {
		return nil, err
	} else if err != nil {
		add("%v", err)
	}
	if ledgerFault != nil {
		add("What other worktrees know of this item is missing: %v", ledgerFault)
	}
	id := v.graph.Address(item)
	if status := w.status(item); status != item.Status {
		add("%s is %s, which its text does not show.", id, status)
	}
	if branch := w.team.finishedElsewhere(item); branch != "" {
		add("%s is already finished on branch %s, which is not merged here.", id, branch)
	}
	if claim := w.team.claimOn(item); claim != nil && !claim.Stale {
		add("%s is claimed by %s.", id, claim.Agent)
	}
	if changes := w.drifted(item); len(changes) > 0 {
		add("Since %s was started, %s. Check the work against that, and prove its criteria again.", id, drift.Describe(changes))
	}
	// A task is told what its story was, since that is what it must now put right or follow.
	for _, subject := range append([]*graph.Node{item}, w.project.Ancestors(item)...) {
		if event, rejected := w.project.Rejected(subject); rejected {
			add("%s was rejected in review by %s. %s", v.graph.Address(subject), event.Actor, event.Text)
		}
		for _, b := range lastOf(w.blockersOn(subject), mostNotesShown) {
			if b.Status == blockerOpen {
				add("Blocker %s of %s waits for a person: %s\nDecision needed: %s", b.ID, b.ItemID, b.Summary, b.DecisionNeeded)
			} else {
				add("Blocker %s of %s (%s) was answered: %s", b.ID, b.ItemID, b.Summary, b.Answer)
			}
		}
	}
	for _, note := range lastOf(w.notes(item), mostNotesShown) {
		add("Handover note from %s, %s: %s", note.By, note.At.Format(time.RFC3339), note.Text)
	}
	return notices, nil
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
	notes := slices.Clone(w.team.ledger.Notes[itemKey(item)])
	for _, event := range w.project.History(item) {
		if event.Action == work.Noted && !slices.ContainsFunc(notes, func(note ledger.Note) bool { return note.Text == event.Text }) {
			notes = append(notes, ledger.Note{Text: event.Text, By: event.Actor, At: event.Time})
		}
	}
	slices.SortStableFunc(notes, func(a, b ledger.Note) int { return a.At.Compare(b.At) })
	return notes
}

func lastOf[T any](all []T, most int) []T { return all[max(len(all)-most, 0):] }
