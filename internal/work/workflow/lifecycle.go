package workflow

import (
	"cmp"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/work"
)

// A lifecycle is all that the rules for changing an item's status need to know. Each of its methods
// returns the status that a move leads to, or a refusal that says what to do instead.
type lifecycle struct {
	ID      string
	Status  graph.Status
	Blocker string // the ID of an open one, or ""
	work.Assignment
}

func (tx *Transaction) lifecycle(item *graph.Node) lifecycle {
	return lifecycle{
		ID: tx.Graph.Address(item), Status: tx.Status(item), Blocker: tx.OpenBlocker(item), Assignment: tx.Assignment(item),
	}
}

func (s lifecycle) refuse(move, advice string) (graph.Status, error) {
	return "", fault.Errorf(fault.Refused, "%s is %s, so it cannot be %s; %s",
		s.ID, cmp.Or(s.Annotate(s.Status), "without a status"), move, advice)
}

func (s lifecycle) blocked(move string) (graph.Status, error) {
	return "", fault.Errorf(fault.Refused,
		"%s is BLOCKED by %s, so it cannot be %s until a person runs: docugraph blocker answer %s ANSWER",
		s.ID, s.Blocker, move, s.Blocker)
}

const (
	reopenAdvice = "to reopen it, update its status to TODO"
	reviewAdvice = "a reviewer must accept or reject it"
)

// Start begins work. Starting what is in progress is allowed, so that a retry succeeds.
func (s lifecycle) Start() (graph.Status, error) {
	switch {
	case s.Blocker != "":
		return s.blocked("started")
	case s.Status == graph.StatusReviewReady:
		return s.refuse("started", reviewAdvice)
	case s.Status == graph.StatusBlocked:
		return s.refuse("started", "once it is free, update its status to TODO")
	case work.Finished(s.Status):
		return s.refuse("started", reopenAdvice)
	}
	return graph.StatusInProgress, nil
}

// Finish ends work, for review or for good.
func (s lifecycle) Finish(reviewed bool) (graph.Status, error) {
	switch {
	case s.Blocker != "":
		return s.blocked("finished")
	case s.Status == graph.StatusReviewReady:
		return s.refuse("finished again", reviewAdvice)
	case work.Finished(s.Status):
		return s.refuse("finished", reopenAdvice)
	case reviewed:
		return graph.StatusReviewReady, nil
	}
	return graph.StatusDone, nil
}

// Accept approves finished work.
func (s lifecycle) Accept() (graph.Status, error) { return s.review("accepted", graph.StatusDone) }

// Reject sends finished work back.
func (s lifecycle) Reject() (graph.Status, error) { return s.review("rejected", graph.StatusTodo) }

func (s lifecycle) review(move string, to graph.Status) (graph.Status, error) {
	if s.Status != graph.StatusReviewReady {
		advice := "only what is REVIEW_READY can be"
		if s.Status == graph.StatusDone {
			advice += "; for tasks to wait for review as stories do, set review: all in " + config.FileName
		}
		return s.refuse(move, advice)
	}
	if s.Blocker != "" {
		return s.blocked(move)
	}
	return to, nil
}

// Block waits for a person's answer.
func (s lifecycle) Block() (graph.Status, error) {
	if work.Finished(s.Status) {
		return s.refuse("blocked", reopenAdvice)
	}
	return graph.StatusBlocked, nil
}

// Stop cancels the work.
func (s lifecycle) Stop() (graph.Status, error) {
	if s.Status == graph.StatusDone {
		return s.refuse("cancelled", reopenAdvice)
	}
	return graph.StatusCancelled, nil
}

// Set is a move by a plain update, which may pass no gate: not the criteria, a review or a blocker.
func (s lifecycle) Set(to graph.Status) (graph.Status, error) {
	move := "set to " + string(to)
	switch {
	case to == s.Status:
		return to, nil
	case s.Blocker != "":
		return s.blocked(move)
	case s.Status == graph.StatusReviewReady && to != graph.StatusCancelled:
		return s.refuse(move, reviewAdvice)
	case to == graph.StatusDone || to == graph.StatusReviewReady:
		return s.refuse(move+" by an update", "finish it with mark_done (docugraph done), which checks its criteria")
	case to == graph.StatusCancelled:
		return s.refuse(move+" by an update", "use cancel_task (docugraph stop)")
	case to == graph.StatusInProgress:
		return s.Start()
	}
	return to, nil
}

// needsReview reports whether, under the setting review, items of a kind wait for a reviewer.
func needsReview(setting string, kind graph.Kind) bool {
	return setting == "all" || setting != "none" && kind != graph.KindTask
}
