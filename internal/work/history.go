package work

import (
	"cmp"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// HasOwnHistory reports whether an item keeps its history in its own file, as it does once it has any there.
func HasOwnHistory(item *graph.Node) bool { return len(ownHistory(item)) > 0 }

func ownHistory(item *graph.Node) []Event {
	var events []Event
	for _, section := range edit.Sections(item, edit.HistorySection) {
		events = append(events, parseEvents(section.Text())...)
	}
	return events
}

func (m *Model) listWithOwnHistory() (items []*graph.Node) {
	for node := range m.Graph.Nodes() {
		if node.Title == edit.HistorySection && node.Parent != nil && m.isListed(node.Parent) && HasOwnHistory(node.Parent) {
			items = append(items, node.Parent)
		}
	}
	return items
}

// History returns what has happened to an item, the oldest first.
func (m *Model) History(item *graph.Node) []Event {
	return m.histories.Get(item, func() []Event {
		events := ownHistory(item)
		if len(events) == 0 {
			for _, h := range m.recorded().byItem[item] {
				events = append(events, parseEvents(h.text)...)
			}
		}
		events = append(events, m.sharedEvents(item, events)...)
		slices.SortStableFunc(events, func(a, b Event) int { return a.Time.Compare(b.Time) }) // a merge may interleave them
		// What came before belongs to a deleted item that had the same ID.
		for i, event := range slices.Backward(events) {
			if event.Action == Created {
				events = events[i:]
				break
			}
		}
		return events
	})
}

// sharedEvents returns the verdicts from other branches that an item's recorded events lack. They move nothing by
// themselves, since the move was from the status on that branch.
func (m *Model) sharedEvents(item *graph.Node, recorded []Event) (shared []Event) {
	if len(m.Ledger.Verdicts) == 0 {
		return nil
	}
	for _, verdict := range m.Ledger.Verdicts[m.Key(item)] {
		for _, e := range parseEvents(verdict.Entry) {
			isMerged := slices.ContainsFunc(recorded, func(r Event) bool {
				return r.Time.Equal(e.Time) && r.Action == e.Action && r.Subject == e.Subject && r.Actor == e.Actor
			})
			if !isMerged && !m.IsThisBranch(verdict.Place) {
				e.Shared, e.From, e.To = true, "", ""
				shared = append(shared, e)
			}
		}
	}
	return shared
}

// Last returns an item's latest event that matches.
func (m *Model) Last(item *graph.Node, matches func(Event) bool) (Event, bool) {
	for _, event := range slices.Backward(m.History(item)) {
		if matches(event) {
			return event, true
		}
	}
	return Event{}, false
}

// LastMove returns the latest event that changed an item's status.
func (m *Model) LastMove(item *graph.Node) (Event, bool) {
	return m.Last(item, func(e Event) bool { return e.To != "" })
}

// Started returns the event with which work on an item last began.
func (m *Model) Started(item *graph.Node) (Event, bool) {
	return m.Last(item, func(e Event) bool { return e.Action == Started })
}

// Forced returns the event that finished an item in spite of unproven criteria, if it still applies.
func (m *Model) Forced(item *graph.Node) (Event, bool) {
	// A blocker or a stop only interrupts a review.
	move, _ := m.Last(item, func(e Event) bool {
		return slices.Contains([]Action{Moved, Started, Done, Forced, Rejected}, e.Action)
	})
	status := m.FileStatus(item)
	return move, move.Action == Forced && (status == graph.StatusDone || status == graph.StatusReviewReady)
}

// Rejected returns the rejection that an item has not yet been finished again after.
func (m *Model) Rejected(item *graph.Node) (Event, bool) {
	event, _ := m.Last(item, func(e Event) bool { return e.Action == Rejected || e.Action == Done || e.Action == Forced })
	return event, event.Action == Rejected && !Finished(m.FileStatus(item))
}

// Before returns the status that an item had when it last entered the given one, or TODO.
func (m *Model) Before(item *graph.Node, status graph.Status) graph.Status {
	move, _ := m.Last(item, func(e Event) bool { return e.To == status && e.From != status && e.Action != Resumed })
	return cmp.Or(move.From, graph.StatusTodo)
}
