package work

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work/ledger"
	"github.com/docugraph/docugraph/internal/work/match"
)

// A Doubt is state that holds work up, and whose item cannot be found with certainty since an edit.
// The state is given to no item, and the likely ones are not offered until the doubt is settled.
type Doubt struct {
	match.Record
	State  string // as in "was stopped by Kim"
	Likely []*graph.Node
	// IsHalt is set for a stop or a blocker, which only a person lifts. Otherwise Agent may settle it too.
	IsHalt  bool
	Blocker string // its ID, if a blocker is the halt
	Agent   string
	Mine    bool // it is the caller's own claim

	// The profile is stored in one of these.
	Key         string // in the ledger
	HistoryFile string
}

// Describe names the item as it was, and its state.
func (d *Doubt) Describe() string {
	return fmt.Sprintf("%q in %s, which %s", strings.TrimSpace(d.ID+" "+d.Title), d.Path, d.State)
}

// Advice says how to settle the doubt for one of the likely items.
func (d *Doubt) Advice(address string) string {
	item := display.ShellWord(address)
	if d.Blocker != "" {
		return fmt.Sprintf("if it is that task, restore its title or answer %s; if not, a person runs docugraph resume %s",
			d.Blocker, item)
	}
	if d.IsHalt {
		return fmt.Sprintf("if it is that task, restore its title or run docugraph stop %s; "+
			"if not, a person runs docugraph resume %[1]s", item)
	}
	return "if it is that task, restore its title or leave it to its holder; if not, run docugraph release " + item
}

// Without returns the doubt's profile once an item is ruled out. After the last likely one, the task counts as removed.
func (m *Model) Without(d *Doubt, item *graph.Node) match.Profile {
	profile := m.matcher.RuleOut(d.Profile, item)
	profile.Removed = d.Removed || len(d.Likely) == 1 && d.Likely[0] == item
	return profile
}

type doubtIndex struct {
	all    []*Doubt
	byItem map[*graph.Node][]*Doubt
}

// Doubts returns all state that holds work up and has no item here, even where none is likely.
func (m *Model) Doubts() []*Doubt { return m.doubts().all }

// DoubtsOn returns the doubts of which an item is a likely one.
func (m *Model) DoubtsOn(item *graph.Node) []*Doubt { return m.doubts().byItem[item] }

// DoubtsHolding returns the doubts that keep the caller from working on an item: its own, and the halts above it.
func (m *Model) DoubtsHolding(item *graph.Node) []*Doubt {
	if len(m.doubts().byItem) == 0 {
		return nil
	}
	holding := lists.Filter(m.DoubtsOn(item), func(d *Doubt) bool { return !d.Mine })
	for _, ancestor := range m.Ancestors(item) {
		holding = append(holding, lists.Filter(m.DoubtsOn(ancestor), func(d *Doubt) bool { return d.IsHalt })...)
	}
	return holding
}

func (m *Model) findDoubts() *doubtIndex {
	index := &doubtIndex{byItem: map[*graph.Node][]*Doubt{}}
	for _, key := range m.Ledger.Keys() {
		if record, stored := m.keys().records[key]; stored && m.Keyed(key) == nil {
			index.all = append(index.all, m.ledgerDoubt(Doubt{Record: record, Key: key}))
		}
	}
	for _, h := range m.recorded().all {
		// A file states its own status, so it needs no history to hold it.
		if h.item == nil && !h.File {
			index.all = append(index.all, m.historyDoubt(h))
		}
	}
	index.all = slices.DeleteFunc(index.all, func(d *Doubt) bool { return d.State == "" || d.Path == "" })
	for _, d := range index.all {
		d.Likely = slices.DeleteFunc(m.matcher.Likely(d.Record, d.IsHalt), m.HasEnded)
		for _, item := range d.Likely {
			index.byItem[item] = append(index.byItem[item], d)
		}
	}
	return index
}

// ledgerDoubt gives a doubt the state that its key holds, if that holds work up.
func (m *Model) ledgerDoubt(d Doubt) *Doubt {
	stop, isStopped := m.Ledger.Stops[d.Key]
	claim, isClaimed := m.Ledger.Claims[d.Key]
	finished, isFinished := m.Ledger.Finished[d.Key]
	blocker := slices.IndexFunc(m.Ledger.Blockers, func(b ledger.Blocker) bool { return b.Item == d.Key && m.isOpenBlocker(b.ID) })
	switch {
	case isStopped:
		d.State, d.IsHalt = "was stopped by "+stop.By, true
	case blocker >= 0:
		d.Blocker = m.Ledger.Blockers[blocker].ID
		d.State, d.IsHalt = "is blocked by "+d.Blocker, true
	case isClaimed && !m.IsStale(claim):
		d.State, d.Agent, d.Mine = "is claimed by "+claim.Agent, claim.Agent, m.IsMine(claim)
	case isFinished && !m.IsThisBranch(finished.Place) && !m.hasFinishedHistory(d.Profile):
		d.State, d.Agent = "is finished on branch "+m.BranchName(finished.Place), finished.By
	}
	return &d
}

// historyDoubt returns the state that a history without an item ends in, if that holds work up.
func (m *Model) historyDoubt(h *history) *Doubt {
	d := &Doubt{Record: h.Record, HistoryFile: h.file}
	switch move := h.lastMove(); {
	case move.To == graph.StatusCancelled:
		d.State, d.IsHalt = "was stopped by "+move.Actor, true
	case move.To == graph.StatusBlocked && (move.Subject == "" || m.isOpenBlocker(move.Subject)):
		d.State, d.IsHalt, d.Blocker = "is blocked by "+cmp.Or(move.Subject, move.Actor), true, move.Subject
	case move.To == graph.StatusReviewReady:
		d.State, d.Agent = "waits for review", move.Actor
	}
	return d
}

func (h *history) lastMove() (last Event) {
	for _, event := range parseEvents(h.text) {
		if event.To != "" && !event.Time.Before(last.Time) {
			last = event
		}
	}
	return last
}

// hasFinishedHistory reports whether the finishing of an item was merged here before the item was removed.
func (m *Model) hasFinishedHistory(profile match.Profile) bool {
	return slices.ContainsFunc(m.recorded().byPath[profile.Path], func(h *history) bool {
		return h.Title == profile.Title && EndsWork(h.lastMove().To)
	})
}

func (m *Model) isOpenBlocker(id string) bool {
	return slices.ContainsFunc(m.Blockers(), func(b Blocker) bool { return b.ID == id && b.IsOpen() })
}
