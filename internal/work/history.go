package work

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// HistoryFolder holds the history of each item that has none in its own file.
const HistoryFolder = ".docugraph/history"

// HasOwnHistory reports whether an item keeps its history in its own file, as it does once it has any there.
func HasOwnHistory(item *graph.Node) bool { return len(ownHistory(item)) > 0 }

func ownHistory(item *graph.Node) []Event {
	var events []Event
	for _, section := range edit.Sections(item, edit.HistorySection) {
		events = append(events, parseEvents(section.Text())...)
	}
	return events
}

// HistoryPath returns the file that holds an item's history, unless it HasOwnHistory.
func (m *Model) HistoryPath(item *graph.Node) string { return historyPath(m.Key(item)) }

func historyPath(id string) string {
	safe := strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (name.IsLetter(byte(r)) || name.IsDigit(byte(r)) || r == '.') {
			return r
		}
		return '-'
	}, id)
	// The bare ID serves where it is safe on every system, as CON and COM1 are not on Windows.
	const longest = 60
	mayBeDevice := !name.HasDigit(id) || slices.Contains([]string{"COM", "LPT"}, name.Prefix(id))
	if safe != id || len(id) > longest || id[0] == '.' || mayBeDevice {
		words := strings.FieldsFunc(strings.ReplaceAll(safe, ".md", ""), func(r rune) bool { return r == '-' })
		for len(strings.Join(words, "-")) > longest {
			words = words[1:]
		}
		safe = strings.TrimLeft(strings.Join(append(words, digest(id)), "-"), ".")
	}
	return HistoryFolder + "/" + safe + ".md"
}

func digest(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }

// HistoryHeading opens a new file in HistoryFolder.
func (m *Model) HistoryHeading(item *graph.Node) string {
	heading := "# History of `" + m.Key(item) + "`\n\n"
	if isKeyedByID(item) {
		return heading
	}
	return heading + ownerLabel + describe(item) + "\n\n"
}

func (m *Model) hasHistory(key string) bool {
	return len(m.recorded()) > 0 && m.recorded()[path.Base(historyPath(key))]
}

// historyText returns the file in HistoryFolder that a key has, or "".
func (m *Model) historyText(key string) string {
	if !m.hasHistory(key) {
		return ""
	}
	raw, _ := fs.ReadFile(m.Files, historyPath(key)) // a history that cannot be read proves nothing
	return source.Decode(raw)
}

func (m *Model) listHistories() map[string]bool {
	entries, _ := fs.ReadDir(m.Files, HistoryFolder) // most projects have none
	names := make(map[string]bool, len(entries))
	for _, entry := range entries {
		names[entry.Name()] = true
	}
	return names
}

// History returns what has happened to an item, the oldest first.
func (m *Model) History(item *graph.Node) []Event {
	return m.histories.Get(item, func() []Event {
		events := ownHistory(item)
		if len(events) == 0 && len(m.recorded()) > 0 {
			events = parseEvents(m.historyText(m.Key(item)))
		}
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
