package service

import (
	"cmp"
	"context"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/work"
)

// This file holds the moves that take the review role.

// ReviewRequest is a reviewer's move on a story or task.
type ReviewRequest struct {
	ID      string `json:"task_id" arg:"required,target"`
	Comment string `json:"comment" alias:"reason" flag:"comment text" help:"For the history."`
}

// reviewItem is changeItem for a reviewer's move. It cleans the comment.
func (s *Service) reviewItem(
	ctx context.Context, request *ReviewRequest, run func(*change, *graph.Node) error,
) (*ItemResult, error) {
	if err := cmp.Or(s.require(RoleReview), cleanTexts(&request.Comment)); err != nil {
		return nil, err
	}
	return s.changeItem(ctx, request.ID, run)
}

// Accept approves an item that waits for review.
func (s *Service) Accept(ctx context.Context, request ReviewRequest) (*ItemResult, error) {
	return s.reviewItem(ctx, &request, func(c *change, node *graph.Node) error {
		to, err := c.state(node).Accept()
		if err != nil {
			return refusal(err)
		}
		id, unproven := c.graph.Address(node), c.project.Unproven(node)
		needsPerson := c.isAgentOnCommandLine() || !c.isPersonInPerson() && len(forPerson(unproven)) > 0
		if force, forced := c.project.Forced(node); forced && !force.Person && needsPerson {
			command := "task"
			if node.Kind == graph.KindStory {
				command = "story"
			}
			return fail(Forbidden, "%s was forced by the agent %s, so a person must accept it; ask one to run: docugraph %s accept %s",
				id, force.Actor, command, display.ShellWord(id))
		}
		if len(unproven) > 0 {
			c.tx.warn("%s was accepted with %s unproven", id, criterionIDs(unproven))
		}
		c.warnOfCommandsNotRun(node)
		c.warnOfUnfinishedParts(node)
		if err := c.tx.finish(node); err != nil {
			return err
		}
		return c.move(node, work.Event{Action: work.Accepted, To: to, Text: request.Comment})
	})
}

// Reject sends an item that waits for review back, with a comment for its next bundle.
func (s *Service) Reject(ctx context.Context, request ReviewRequest) (*ItemResult, error) {
	return s.reviewItem(ctx, &request, func(c *change, node *graph.Node) error {
		to, err := c.state(node).Reject()
		if err != nil {
			return refusal(err)
		}
		c.tx.reopen(node)
		return c.move(node, work.Event{Action: work.Rejected, To: to, Text: request.Comment})
	})
}

// Cancel stops all work on an item and on those under it, in every worktree.
func (s *Service) Cancel(ctx context.Context, request ReviewRequest) (*ItemResult, error) {
	return s.reviewItem(ctx, &request, func(c *change, node *graph.Node) error {
		state := c.state(node)
		to, err := state.Stop()
		if err != nil {
			return refusal(err)
		}
		c.tx.stop(node, request.Comment) // the claim stays, for its holder to go on after a resume
		return c.move(node, work.Event{Action: work.Stopped, From: state.Status, To: to, Text: request.Comment})
	})
}

// Resume undoes Cancel. The item returns to the status that it had.
func (s *Service) Resume(ctx context.Context, request ReviewRequest) (*ItemResult, error) {
	if err := cmp.Or(s.require(RoleReview), cleanTexts(&request.Comment)); err != nil {
		return nil, err
	}
	return s.writeItem(ctx, func(c *change) (*graph.Node, error) {
		node, err := c.resolveItem(request.ID)
		if err != nil {
			return nil, err
		}
		return node, c.resume(node, request.Comment)
	})
}

func (c *change) resume(node *graph.Node, comment string) error {
	id := c.graph.Address(node)
	if by := c.stoppedBy(node); by != "" && by != c.team.agent && c.isAgentOnCommandLine() {
		return fail(Forbidden, "%s was stopped by %s, and an agent cannot resume it; ask them to", id, by)
	}
	wasInLedger := c.tx.resume(node)
	if c.project.Status(node) == graph.StatusCancelled {
		return c.move(node, work.Event{Action: work.Resumed, To: c.project.Before(node, graph.StatusCancelled), Text: comment})
	}
	if wasInLedger {
		c.tx.warn("%s was stopped in another worktree, whose file still says so; resume it there too before merging", id)
		return nil
	}
	if err := c.stopped(node); err != nil {
		return err // it names the item above that is to be resumed
	}
	return fail(Refused, "%s was not stopped, so there is nothing to resume", id)
}

// stoppedBy returns who made the stop that stands on this very item, or "".
func (w *workState) stoppedBy(node *graph.Node) string {
	if stop := w.team.stopOn(node); stop != nil {
		return stop.By
	}
	if stop, stands := w.project.Stopped(node); stands {
		return stop.Actor
	}
	return ""
}
