package workflow

import (
	"context"
	"fmt"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
)

// ReviewRequest is a reviewer's move on a story or task.
type ReviewRequest struct {
	ID       string `json:"task_id" arg:"required,target"`
	Comment  string `json:"comment" alias:"reason" flag:"comment text" usage:"For the history."`
	Revision string `json:"revision" flag:"revision" usage:"Refuse if the item has changed since this revision."`
}

// judgeItem is changeItem for a verdict on finished work. Where that is on the branch of another worktree, it is judged
// and written there, so that its agent sees the verdict at once and the merge brings it here.
func (w Workflow) judgeItem(
	ctx context.Context, request *ReviewRequest, run func(*Transaction, *graph.Node) error,
) (*ItemResult, error) {
	if err := cleanTexts(&request.Comment); err != nil {
		return nil, err
	}
	return w.writeItem(ctx, func(tx *Transaction) (*graph.Node, error) {
		node, err := tx.exactTarget(request.ID)
		if err != nil {
			return nil, err
		}
		if there, found := tx.WorktreeOf(node); found && tx.FinishedOn(node) != "" {
			return tx.judgeIn(there, node, request.Revision, run)
		}
		if err := tx.RequireRevision(node, request.Revision); err != nil {
			return nil, err
		}
		return node, run(tx, node)
	})
}

func (tx *Transaction) judgeIn(
	there work.Worktree, node *graph.Node, revision string, run func(*Transaction, *graph.Node) error,
) (*graph.Node, error) {
	id := tx.Graph.Address(node)
	other, err := tx.modelAt(tx.ctx, there.Root)
	if err != nil {
		return nil, err
	}
	if node = other.Counterpart(tx.Model, node); node == nil {
		return nil, fault.Errorf(fault.Refused, "%s was finished on %s, but %s no longer has it", id, there.Describe(), there.Root)
	}
	if err := other.RequireRevision(node, revision); err != nil {
		return nil, fmt.Errorf("%w. It is finished on %s, so read it with --root %s",
			err, there.Describe(), display.ShellWord(there.Root))
	}
	if err := tx.use(other); err != nil {
		return nil, err
	}
	if err := tx.checkChangeable(node); err != nil {
		return nil, err
	}
	tx.warn("%s is finished on %s, so this is written in %s, to be committed there", id, there.Describe(), there.Root)
	return node, run(tx, node)
}

// Accept approves an item that waits for review.
func (w Workflow) Accept(ctx context.Context, request ReviewRequest) (*ItemResult, error) {
	return w.judgeItem(ctx, &request, func(tx *Transaction, node *graph.Node) error {
		to, err := tx.lifecycle(node).Accept()
		if err != nil {
			return err
		}
		id, unproven := tx.Graph.Address(node), tx.Unproven(node)
		if err := tx.refuseAgentsAcceptance(node, unproven); err != nil {
			return err
		}
		if len(unproven) > 0 {
			tx.warn("%s was accepted with %s unproven", id, work.CriterionIDs(unproven))
		}
		tx.warnOfEvidence(node)
		tx.warnOfUnfinishedParts(node)
		if err := tx.shareFinish(node); err != nil {
			return err
		}
		return tx.move(node, work.Event{Action: work.Accepted, To: to, Text: request.Comment})
	})
}

// Reject sends an item that waits for review back, with a comment for its next bundle.
func (w Workflow) Reject(ctx context.Context, request ReviewRequest) (*ItemResult, error) {
	return w.judgeItem(ctx, &request, func(tx *Transaction, node *graph.Node) error {
		to, err := tx.lifecycle(node).Reject()
		if err != nil {
			return err
		}
		tx.reopen(node)
		return tx.move(node, work.Event{Action: work.Rejected, To: to, Text: request.Comment, Shared: true})
	})
}

// Cancel stops all work on an item and on those under it, in every worktree.
func (w Workflow) Cancel(ctx context.Context, request ReviewRequest) (*ItemResult, error) {
	if err := cleanTexts(&request.Comment); err != nil {
		return nil, err
	}
	return w.changeItem(ctx, request.ID, func(tx *Transaction, node *graph.Node) error {
		if err := tx.RequireRevision(node, request.Revision); err != nil {
			return err
		}
		to, err := tx.lifecycle(node).Stop()
		if err != nil {
			return err
		}
		from := tx.LocalStatus(node)
		// A person's stop takes the place of those in doubt. An agent's does not, since it could then lift its own.
		if tx.Caller.Person {
			if err := tx.ruleOut(node, tx.haltsOn(node)); err != nil {
				return err
			}
		}
		tx.shareStop(node, request.Comment) // the claim stays, for its holder to go on after a resume
		return tx.move(node, work.Event{Action: work.Stopped, From: from, To: to, Text: request.Comment})
	})
}

// Resume undoes Cancel. The item returns to the status that it had.
func (w Workflow) Resume(ctx context.Context, request ReviewRequest) (*ItemResult, error) {
	if err := cleanTexts(&request.Comment); err != nil {
		return nil, err
	}
	return w.writeItem(ctx, func(tx *Transaction) (*graph.Node, error) {
		node, err := tx.ResolveItem(request.ID)
		if err != nil {
			return nil, err
		}
		if err := tx.RequireRevision(node, request.Revision); err != nil {
			return nil, err
		}
		return node, tx.resume(node, request.Comment)
	})
}

func (tx *Transaction) resume(node *graph.Node, comment string) error {
	id := tx.Graph.Address(node)
	if stop := tx.Stop(node); stop != nil && stop.By != tx.Identity.Agent && !tx.mayOverrule() {
		return fault.Errorf(fault.Forbidden, "%s was stopped by %s, and an agent cannot resume it; ask them to", id, stop.By)
	}
	if halts := tx.haltsOn(node); len(halts) > 0 && tx.Stop(node) == nil {
		if !tx.Caller.Person {
			return fault.Errorf(fault.Forbidden, "%s may be %s, and only a person can say that it is not; ask one to",
				id, halts[0].Describe())
		}
		return tx.ruleOut(node, halts)
	}
	wasInLedger := tx.liftStop(node)
	if tx.FileStatus(node) == graph.StatusCancelled {
		return tx.move(node, work.Event{Action: work.Resumed, To: tx.BeforeStop(node), Text: comment})
	}
	if wasInLedger {
		tx.warn("%s was stopped in another worktree, whose file still says so; resume it there too before merging", id)
		return nil
	}
	if err := tx.RefuseIfStopped(node); err != nil {
		return err // it names the item above that is to be resumed
	}
	return fault.Errorf(fault.Refused, "%s was not stopped, so there is nothing to resume", id)
}
