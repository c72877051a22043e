package service

import (
	"context"
	"slices"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// The statuses of a blocker.
const (
	blockerOpen     = "open"
	blockerAnswered = "answered"
)

// Blocker is a question that stops an item until a person answers it.
type Blocker struct {
	ID             string `json:"id"`
	ItemID         string `json:"item_id"`
	Status         string `json:"status"` // open or answered
	Summary        string `json:"summary"`
	Attempting     string `json:"attempting,omitempty"`
	Failing        string `json:"failing,omitempty"`
	DecisionNeeded string `json:"decision_needed"`
	Answer         string `json:"answer,omitempty"`
	RaisedBy       string `json:"raised_by,omitempty"`
	RaisedAt       string `json:"raised_at,omitempty"`
	Path           string `json:"path,omitempty"` // empty when its file is in another worktree
}

// BlockerList is a list of blockers.
type BlockerList struct {
	Blockers []Blocker `json:"blockers"`
}

// A blocker is a Blocker with the nodes that it has in this worktree; either may be nil.
type blocker struct {
	Blocker
	item, file *graph.Node
}

func (b Blocker) isOpen() bool { return b.Status == blockerOpen }

// ListBlockersRequest asks for the open blockers, or for all of them.
type ListBlockersRequest struct {
	All bool `json:"all" flag:"all" help:"List the answered ones too."`
}

// Blockers returns the blockers of every worktree.
func (s *Service) Blockers(ctx context.Context, request ListBlockersRequest) (*BlockerList, error) {
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	list := &BlockerList{Blockers: []Blocker{}}
	for _, b := range w.blockers() {
		if request.All || b.isOpen() {
			list.Blockers = append(list.Blockers, b.Blocker)
		}
	}
	return list, nil
}

func (w *workState) openBlockers() []Blocker {
	open := []Blocker{}
	for _, b := range w.blockers() {
		if b.isOpen() {
			open = append(open, b.Blocker)
		}
	}
	return open
}

func (w *workState) listBlockers() []blocker {
	var all []blocker
	for _, b := range w.project.Blockers() {
		all = append(all, w.filedBlocker(b))
	}
	for _, b := range w.team.blockers() {
		i := slices.IndexFunc(all, func(listed blocker) bool { return listed.ID == b.ID })
		if i < 0 {
			i = len(all)
			all = append(all, w.sharedBlocker(b))
		}
		if !b.Open() && all[i].isOpen() {
			all[i].Status, all[i].Answer = blockerAnswered, b.Answer
		}
	}
	return all
}

func (w *workState) filedBlocker(b work.Blocker) blocker {
	filed := blocker{item: b.Item, file: b.Node, Blocker: Blocker{
		ID: b.ID, Status: blockerAnswered, Summary: b.Summary, Attempting: b.Attempting, Failing: b.Failing,
		DecisionNeeded: b.DecisionNeeded, Answer: b.Answer, RaisedBy: b.RaisedBy, RaisedAt: b.RaisedAt, Path: b.Node.Document.Path,
	}}
	if b.Open {
		filed.Status = blockerOpen
	}
	if b.Item != nil {
		filed.ItemID = w.graph.Address(b.Item)
	}
	return filed
}

// sharedBlocker describes a blocker whose file is in another worktree.
func (w *workState) sharedBlocker(b ledger.Blocker) blocker {
	return blocker{item: w.team.item(b.Item), Blocker: Blocker{
		ID: b.ID, ItemID: w.team.address(b.Item), Status: blockerOpen, Summary: b.Summary, Attempting: b.Attempting, Failing: b.Failing,
		DecisionNeeded: b.DecisionNeeded, RaisedBy: b.By, RaisedAt: b.At.Format(time.RFC3339),
	}}
}

func (w *workState) blockersOn(item *graph.Node) []blocker {
	var found []blocker
	for _, b := range w.blockers() {
		if b.item == item {
			found = append(found, b)
		}
	}
	return found
}

// openBlocker returns the ID of an item's first open blocker, or "".
func (w *workState) openBlocker(item *graph.Node) string {
	for _, b := range w.blockers() {
		if b.item == item && b.isOpen() {
			return b.ID
		}
	}
	return ""
}
