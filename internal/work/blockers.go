package work

import (
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work/edit"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// The sections of a blocker's file.
const (
	AttemptingSection = "Attempting"
	FailingSection    = "Failing"
	DecisionSection   = "Decision needed"
	AnswerSection     = "Answer"
)

// The statuses of a blocker.
const (
	BlockerOpen     = "open"
	BlockerAnswered = "answered"
)

// A Blocker is a question that stops an item until a person answers it.
type Blocker struct {
	ID             string `json:"id"`
	ItemID         string `json:"item_id"`
	Status         string `json:"status" enum:"open,answered"`
	Summary        string `json:"summary"`
	Attempting     string `json:"attempting,omitempty"`
	Failing        string `json:"failing,omitempty"`
	DecisionNeeded string `json:"decision_needed"`
	Answer         string `json:"answer,omitempty"`
	RaisedBy       string `json:"raised_by,omitempty"`
	RaisedAt       string `json:"raised_at,omitempty"`
	Path           string `json:"path,omitempty"` // empty when its file is in another worktree

	// Each of these is nil where this worktree lacks it.
	Item *graph.Node `json:"-"`
	File *graph.Node `json:"-"`
}

// IsOpen reports whether the blocker waits for its answer.
func (b Blocker) IsOpen() bool { return b.Status == BlockerOpen }

// Blockers returns every worktree's blockers, answered ones included: those with a file here by ID,
// and then the ledger's others, oldest first.
func (m *Model) Blockers() []Blocker { return m.blockers() }

// OpenBlockers returns the blockers that wait for an answer.
func (m *Model) OpenBlockers() []Blocker { return lists.Filter(m.Blockers(), Blocker.IsOpen) }

// BlockersOn returns an item's blockers.
func (m *Model) BlockersOn(item *graph.Node) []Blocker {
	return lists.Filter(m.Blockers(), func(b Blocker) bool { return b.Item == item })
}

// OpenBlocker returns the ID of an item's first open blocker, or "".
func (m *Model) OpenBlocker(item *graph.Node) string {
	for _, b := range m.Blockers() {
		if b.Item == item && b.IsOpen() {
			return b.ID
		}
	}
	return ""
}

func isBlocker(file *graph.Node) bool {
	return !file.Kind.IsWork() && strings.EqualFold(edit.Field(file, "type"), "blocker")
}

func (m *Model) listBlockerFiles() []*graph.Node {
	return lists.Filter(lists.Map(m.Graph.Documents(), (*graph.Document).Root), isBlocker)
}

func (m *Model) listBlockers() []Blocker {
	all := []Blocker{}
	for _, file := range m.blockerFiles.Get(m.listBlockerFiles) {
		all = append(all, m.readBlocker(file))
	}
	slices.SortStableFunc(all, func(a, b Blocker) int { return name.Compare(a.ID, b.ID) })
	for _, b := range m.Ledger.Blockers {
		i := slices.IndexFunc(all, func(listed Blocker) bool { return listed.ID == b.ID })
		if i < 0 {
			i = len(all)
			all = append(all, Blocker{
				ID: b.ID, ItemID: m.KeyAddress(b.Item), Item: m.Keyed(b.Item), Status: BlockerOpen,
				Summary: b.Summary, Attempting: b.Attempting, Failing: b.Failing, DecisionNeeded: b.DecisionNeeded,
				RaisedBy: b.By, RaisedAt: b.At.Format(time.RFC3339),
			})
		}
		if !b.Open() && all[i].IsOpen() {
			all[i].Status, all[i].Answer = BlockerAnswered, b.Answer
		}
	}
	return all
}

func (m *Model) readBlocker(file *graph.Node) Blocker {
	b := Blocker{
		ID: file.ID(), File: file, Path: file.Document.Path, Status: BlockerOpen, Summary: file.Title,
		Attempting: edit.SectionText(file, AttemptingSection), Failing: edit.SectionText(file, FailingSection),
		DecisionNeeded: edit.SectionText(file, DecisionSection), Answer: edit.SectionText(file, AnswerSection),
		RaisedBy: edit.Field(file, "raised_by"), RaisedAt: edit.Field(file, "raised_at"),
	}
	if Finished(file.Status) {
		b.Status = BlockerAnswered
	}
	if b.Item = m.blockedItem(b.ID, edit.Field(file, "related")); b.Item != nil {
		b.ItemID = m.Graph.Address(b.Item)
	}
	return b
}

// blockedItem returns the item of a blocker, or nil. The address in the blocker's file may name another
// task by now, so it counts only where neither a history nor the ledger records who raised the blocker.
func (m *Model) blockedItem(blockerID, address string) *graph.Node {
	raises := func(e Event) bool { return e.Action == Raised && e.Subject == blockerID }
	var addressed *graph.Node
	if node, err := m.Graph.Resolve(address); err == nil {
		addressed = m.Item(node)
	}
	if addressed != nil && slices.ContainsFunc(m.History(addressed), raises) {
		return addressed
	}
	for _, b := range m.Ledger.Blockers {
		if b.ID == blockerID && m.Keyed(b.Item) != nil {
			return m.Keyed(b.Item)
		}
	}
	for _, h := range m.recorded().all {
		if strings.Contains(h.text, blockerID) && slices.ContainsFunc(parseEvents(h.text), raises) {
			return h.item
		}
	}
	for _, item := range m.Items() {
		if strings.Contains(item.Text(), blockerID) && slices.ContainsFunc(ownHistory(item), raises) {
			return item
		}
	}
	if slices.ContainsFunc(m.Ledger.Blockers, func(b ledger.Blocker) bool { return b.ID == blockerID }) {
		return nil
	}
	return addressed
}
