package work

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// Statuses are the known statuses, in the order of the lifecycle.
var Statuses = []graph.Status{
	graph.StatusDiscovery, graph.StatusTodo, graph.StatusInProgress, graph.StatusBlocked,
	graph.StatusReviewReady, graph.StatusDone, graph.StatusCancelled,
}

// NoStatus stands for the empty status in counts and in history.
const NoStatus graph.Status = "NONE"

// Finished reports whether nothing more is to be done in a status.
func Finished(status graph.Status) bool {
	return status == graph.StatusDone || status == graph.StatusCancelled
}

// EndsWork reports whether a status leaves nothing for an agent to do: it is finished, or in review.
func EndsWork(status graph.Status) bool { return Finished(status) || status == graph.StatusReviewReady }

// Status returns the one status that every view shows for a node. An item that another worktree has
// claimed is IN_PROGRESS. One that is finished on an unmerged branch keeps its status here, and its
// Assignment names the branch. A restatement has its item's status, and any other node its text's.
func (m *Model) Status(node *graph.Node) graph.Status {
	if !node.Kind.IsWork() {
		return node.Status
	}
	item := m.Item(node)
	status := m.LocalStatus(item)
	if status == graph.StatusBlocked || EndsWork(status) {
		return status
	}
	if claim := m.ClaimOn(item); claim != nil && !claim.Stale && !claim.Here {
		return graph.StatusInProgress
	}
	return status
}

// LocalStatus is Status without the claims of other worktrees; their stops and blockers still
// count. History records it, so that a resume never leaves a file IN_PROGRESS for another's claim.
func (m *Model) LocalStatus(item *graph.Node) graph.Status {
	status := m.FileStatus(item)
	switch {
	case Finished(status):
		return status
	case m.StopOn(item) != nil:
		return graph.StatusCancelled
	case m.OpenBlocker(item) != "":
		return graph.StatusBlocked
	case status == graph.StatusBlocked && m.wasBlockedByBlocker(item):
		// Its blockers were all answered, by hand or in another worktree.
		return m.Before(item, graph.StatusBlocked)
	}
	return status
}

// FileStatus returns the status in this worktree's files: the item's text, unless its history has moved
// it to a status that its layout cannot hold, as a checkbox cannot hold BLOCKED. A rejection in
// another worktree ends a review here too.
func (m *Model) FileStatus(item *graph.Node) graph.Status {
	status := m.writtenStatus(item)
	if status != graph.StatusReviewReady {
		return status
	}
	if last, _ := m.Last(item, func(e Event) bool { return e.To != "" || e.Action == Rejected }); last.Shared {
		return graph.StatusTodo
	}
	return status
}

func (m *Model) writtenStatus(item *graph.Node) graph.Status {
	stated, shown := layout.Status(item, m.Graph), layout.Statuses(item, m.Graph)
	if stated == "" && item.Parent == nil && shown == nil {
		return m.impliedStatus(item)
	}
	if item.Parent == nil && shown == nil || stated == graph.StatusDone || edit.SetAsideBy(item) != "" {
		return stated
	}
	move, moved := m.LastMove(item)
	if !moved || m.Holds(item, move.To) {
		return stated
	}
	if standIn := StandIn(move.To, move.From); slices.Contains(shown, standIn) && stated != standIn {
		return stated // its tool has moved it since
	}
	return move.To
}

// Holds reports whether an item's text, or its tool's record of it, can state a status.
func (m *Model) Holds(item *graph.Node, status graph.Status) bool {
	if shown := layout.Statuses(item, m.Graph); shown != nil {
		return slices.Contains(shown, status)
	}
	return edit.Holds(item, status)
}

// StandIn returns the status that a tool shows after a move to one that it does not have.
func StandIn(to, from graph.Status) graph.Status {
	switch {
	case to == graph.StatusReviewReady:
		return graph.StatusInProgress
	case to == graph.StatusDiscovery, Finished(from):
		return graph.StatusTodo
	}
	return from
}

// HasEnded reports whether this worktree's files say that nobody is to work on an item any more.
func (m *Model) HasEnded(item *graph.Node) bool { return EndsWork(m.FileStatus(item)) }

// An Assignment says who has an item, and where. It is shown wherever the item's status is.
type Assignment struct {
	ClaimedBy  string `json:"claimed_by,omitempty"`  // the agent that holds the item
	ClaimStale bool   `json:"claim_stale,omitempty"` // anyone may take the claim over
	FinishedOn string `json:"finished_on,omitempty"` // the unmerged branch on which it is finished
	// StoppedWith is the item above whose stop halts this one, whatever its own status.
	StoppedWith string `json:"stopped_with,omitempty"`
}

// Assignment returns who has a node. It is empty for anything but work.
func (m *Model) Assignment(node *graph.Node) (a Assignment) {
	if !node.Kind.IsWork() {
		return a
	}
	item := m.Item(node)
	if claim := m.ClaimOn(item); claim != nil {
		a.ClaimedBy, a.ClaimStale = claim.Agent, claim.Stale
	}
	a.FinishedOn = m.FinishedOn(item)
	if stopped := m.StoppedBy(item); stopped != nil && stopped != item && !Finished(m.FileStatus(item)) {
		a.StoppedWith = m.Graph.Address(stopped)
	}
	return a
}

// Note puts an assignment into words, or returns "".
func (a Assignment) Note() string {
	switch {
	case a.StoppedWith != "":
		return "stopped with " + a.StoppedWith
	case a.FinishedOn != "":
		return "finished on branch " + a.FinishedOn
	case a.ClaimStale:
		return "stale claim by " + a.ClaimedBy
	case a.ClaimedBy != "":
		return "claimed by " + a.ClaimedBy
	}
	return ""
}

// Annotate returns a status with the assignment's note, as in "IN_PROGRESS, claimed by kim".
func (a Assignment) Annotate(status graph.Status) string {
	return strings.Join(lists.NonBlank([]string{string(status), a.Note()}), ", ")
}

// StatusText returns a node's status and assignment in words.
func (m *Model) StatusText(node *graph.Node) string {
	return m.Assignment(node).Annotate(m.Status(node))
}

// wasBlockedByBlocker reports whether a blocker made an item BLOCKED, and not an update.
func (m *Model) wasBlockedByBlocker(item *graph.Node) bool {
	move, _ := m.LastMove(item)
	return move.To == graph.StatusBlocked && move.Action != Moved && len(m.BlockersOn(item)) > 0
}

// BeforeStop returns the status to which a resume returns an item. A blocker that was answered
// during the stop no longer holds it.
func (m *Model) BeforeStop(item *graph.Node) graph.Status {
	status := m.Before(item, graph.StatusCancelled)
	blocking, _ := m.Last(item, func(e Event) bool { return e.To == graph.StatusBlocked && e.Action != Resumed })
	if status == graph.StatusBlocked && blocking.Action == Raised && m.OpenBlocker(item) == "" {
		return m.Before(item, graph.StatusBlocked)
	}
	return status
}

// IsUnfinished reports whether an item states a status, and one in which work remains.
func (m *Model) IsUnfinished(item *graph.Node) bool {
	status := m.Status(item)
	return status != "" && !Finished(status)
}

// IsUnderWayHere reports whether an item is in progress in this worktree, blocked or in review.
func (m *Model) IsUnderWayHere(item *graph.Node) bool {
	status := m.LocalStatus(item)
	return status == graph.StatusInProgress || status == graph.StatusBlocked || status == graph.StatusReviewReady
}
