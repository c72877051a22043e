package service

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/drift"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/work"
)

// Start claims an item and marks it in progress. The holder may do so again.
func (s *Service) Start(request StartRequest) (*ItemResult, error) {
	return s.writeItem(func(c *change, result *ItemResult) (*graph.Node, error) {
		node, err := c.target(request.ID)
		if err != nil {
			return nil, err
		}
		return c.start(node, result)
	})
}

// StartNext starts the first ready item that passes the filters, so that no other agent can take it
// in between.
func (s *Service) StartNext(request SelectRequest) (*ItemResult, error) {
	request.Ready = true
	return s.writeItem(func(c *change, result *ItemResult) (*graph.Node, error) {
		ready, heldUp, err := c.choose(request)
		if err != nil {
			return nil, err
		}
		if len(ready) == 0 {
			return nil, fail(Refused, "%s", NothingReady(heldUp))
		}
		return c.start(ready[0], result)
	})
}

// NothingReady says in words why there is nothing to start.
func NothingReady(heldUp []HeldUp) string {
	if len(heldUp) == 0 {
		return "nothing is ready: there is no unfinished work"
	}
	text := "nothing is ready:"
	for _, held := range heldUp {
		text += "\n  " + held.ID + " " + held.Reason
	}
	return text
}

func (c *change) start(node *graph.Node, result *ItemResult) (*graph.Node, error) {
	if _, err := c.state(node).Start(); err != nil {
		return nil, refusal(err)
	}
	node, workspace, err := c.tx.begin(node)
	if err != nil {
		return nil, err
	}
	if result.Workspace = workspace; c.tx.view != c.view {
		c = c.tx.change() // it is in another worktree or on another branch now
		if _, err := c.state(node).Start(); err != nil {
			return nil, refusal(err)
		}
	}
	c.warnOfWaits(node)
	if c.project.Status(node) == graph.StatusInProgress {
		changes := c.drifted(node)
		if _, recorded := c.project.Started(node); recorded && len(changes) == 0 {
			return node, nil
		} else if recorded {
			c.tx.warn("since %s was first started, %s; read its bundle again", c.graph.Address(node), drift.Describe(changes))
		}
	}
	return node, c.move(node, work.Event{Action: work.Started, To: graph.StatusInProgress, Upstream: drift.Of(c.graph, node).Fingerprint()})
}

func (c *change) warnOfWaits(node *graph.Node) {
	if waits := c.waits(node); len(waits) > 0 {
		c.tx.warn("%s depends on unfinished work: %s", c.graph.Address(node), describeWaits(waits))
	}
}

// Done finishes an item whose must criteria have passed, or sends it for review.
func (s *Service) Done(request DoneRequest) (*ItemResult, error) {
	if err := cleanTexts(&request.Reason, &request.Comment); err != nil {
		return nil, err
	}
	return s.changeItem(request.ID, func(c *change, node *graph.Node) error { return c.finish(node, request) })
}

// Complete is Done for a task that may be named by its category and the start of its title.
func (s *Service) Complete(request CompleteRequest) (*ItemResult, error) {
	if err := cleanTexts(&request.Comment, &request.ID, &request.Category, &request.Title); err != nil {
		return nil, err
	}
	if request.ID == "" && request.Title == "" {
		return nil, fail(Invalid, "name the task by its ID, or by its category and the start of its title")
	}
	return s.writeItem(func(c *change, _ *ItemResult) (*graph.Node, error) {
		id, err := c.toComplete(request)
		if err != nil {
			return nil, err
		}
		node, err := c.target(id)
		if err != nil {
			return nil, err
		}
		return node, c.finish(node, DoneRequest{Comment: request.Comment})
	})
}

// toComplete returns the ID of the task that a request means. Where it gives both an ID and a title,
// they must agree.
func (c *change) toComplete(request CompleteRequest) (string, error) {
	if request.Title == "" {
		return request.ID, nil
	}
	filter := SelectRequest{ID: request.ID, Category: request.Category}
	if request.ID != "" {
		filter.Status = anyStatus
	}
	open, err := c.filter(filter)
	if err != nil {
		return "", err
	}
	for _, node := range open {
		isOpen := node.Kind == graph.KindTask && c.status(node) != graph.StatusReviewReady
		if (isOpen || request.ID != "") && strings.HasPrefix(strings.ToLower(edit.Title(node)), strings.ToLower(strings.TrimSpace(request.Title))) {
			return c.graph.Address(node), nil
		}
	}
	where := ""
	if request.ID != "" {
		where += " with the ID " + request.ID
	}
	if request.Category != "" {
		where += " in the category " + request.Category
	}
	return "", fail(NotFound, "no open task%s has a title that starts %q; find it with select_tasks (docugraph task list), and give its ID alone", where, request.Title)
}

func (c *change) finish(node *graph.Node, request DoneRequest) error {
	to, err := c.state(node).Finish(work.Reviewed(c.config.Review, node.Kind))
	if err != nil {
		return refusal(err)
	}
	id, event := c.graph.Address(node), work.Event{Action: work.Done, To: to, Text: request.Comment}
	blocking := slices.DeleteFunc(c.project.Criteria(node), func(criterion work.Criterion) bool { return !criterion.Blocking() })
	switch {
	case len(blocking) == 0:
	case !request.Force:
		return &Error{Kind: Refused, Err: &GateError{ID: id, Blocking: describeCriteria(blocking)}}
	case request.Reason == "":
		return fail(Invalid, "forcing %s needs a reason, which is recorded for the reviewer", id)
	default:
		event.Action, event.Text = work.Forced, request.Reason
		if request.Comment != "" {
			event.Text += "\n\n" + request.Comment
		}
		c.tx.warn("%s was forced, with %s unproven", id, criterionIDs(blocking))
	}
	if err := c.tx.finish(node); err != nil {
		return err
	}
	c.warnOfWaits(node)
	if open := slices.DeleteFunc(c.project.Children(node), func(n *graph.Node) bool { return c.status(n) == "" || work.Finished(c.status(n)) }); len(open) > 0 {
		c.tx.warn("%s has unfinished parts: %s", id, c.candidates(open))
	}
	// An item's own file is where its readers look for the comment, even if its history is elsewhere.
	if request.Comment != "" && node.Parent == nil && len(work.OwnHistory(node)) == 0 {
		entry := "- " + c.team.now.Format("2006-01-02") + "\n" + edit.Quote(request.Comment)
		if err := c.edit(node, func(item *edit.Item) error { return item.Append(edit.CommentsSection, entry) }); err != nil {
			return err
		}
	}
	return c.move(node, event)
}

func criterionIDs(criteria []work.Criterion) string {
	ids := make([]string, len(criteria))
	for i, criterion := range criteria {
		ids[i] = criterion.ID
	}
	return strings.Join(ids, ", ")
}

// reviewItem is changeItem for the moves that take the review role and a comment.
func (s *Service) reviewItem(id string, comment *string, run func(c *change, node *graph.Node) error) (*ItemResult, error) {
	if err := s.require(RoleReview); err != nil {
		return nil, err
	}
	if err := cleanTexts(comment); err != nil {
		return nil, err
	}
	return s.changeItem(id, run)
}

// Accept approves an item that waits for review.
func (s *Service) Accept(id, comment string) (*ItemResult, error) {
	return s.reviewItem(id, &comment, func(c *change, node *graph.Node) error {
		to, err := c.state(node).Accept()
		if err != nil {
			return refusal(err)
		}
		if unproven := slices.DeleteFunc(c.project.Criteria(node), func(criterion work.Criterion) bool { return !criterion.Blocking() }); len(unproven) > 0 {
			c.tx.warn("%s was accepted with %s unproven", c.graph.Address(node), criterionIDs(unproven))
		}
		if err := c.tx.finish(node); err != nil {
			return err
		}
		return c.move(node, work.Event{Action: work.Accepted, To: to, Text: comment})
	})
}

// Reject sends an item that waits for review back, with a comment for its next bundle.
func (s *Service) Reject(id, comment string) (*ItemResult, error) {
	return s.reviewItem(id, &comment, func(c *change, node *graph.Node) error {
		to, err := c.state(node).Reject()
		if err != nil {
			return refusal(err)
		}
		c.tx.reopen(node)
		return c.move(node, work.Event{Action: work.Rejected, To: to, Text: comment})
	})
}

// Cancel stops all work on an item and on those under it, in every worktree.
func (s *Service) Cancel(id, comment string) (*ItemResult, error) {
	return s.reviewItem(id, &comment, func(c *change, node *graph.Node) error {
		state := c.state(node)
		to, err := state.Stop()
		if err != nil {
			return refusal(err)
		}
		c.tx.stop(node, comment) // the claim stays, for its holder to go on after a resume
		return c.move(node, work.Event{Action: work.Stopped, From: state.Status, To: to, Text: comment})
	})
}

// Resume undoes Cancel. The item returns to the status that it had.
func (s *Service) Resume(id, comment string) (*ItemResult, error) {
	if err := s.require(RoleReview); err != nil {
		return nil, err
	}
	if err := cleanTexts(&comment); err != nil {
		return nil, err
	}
	return s.writeItem(func(c *change, _ *ItemResult) (*graph.Node, error) {
		node, err := c.resolveItem(id)
		if err != nil {
			return nil, err
		}
		stop, _ := c.project.Last(node, func(e work.Event) bool { return e.Action == work.Stopped })
		stoppedBy := stop.Actor
		if shared := c.tx.team.stopOn(node); shared != nil {
			stoppedBy = shared.By
		}
		// Over HTTP a token's role decides; on the command line, an agent may lift only its own stop.
		if s.caller.Surface == SurfaceCLI && !s.caller.Person && stoppedBy != "" && stoppedBy != c.tx.team.agent {
			return nil, fail(Forbidden, "%s was stopped by %s, and an agent cannot resume it; ask them to", c.graph.Address(node), stoppedBy)
		}
		switch lifted, status := c.tx.resume(node), c.project.Status(node); {
		case status == graph.StatusCancelled:
			return node, c.move(node, work.Event{Action: work.Resumed, To: c.project.Before(node, status), Text: comment})
		case lifted:
			c.tx.warn("%s was stopped in another worktree, whose file still says so; resume it there too before merging", c.graph.Address(node))
			return node, nil
		}
		if err := c.stopped(node); err != nil {
			return nil, err
		}
		return nil, fail(Refused, "%s was not stopped, so there is nothing to resume", c.graph.Address(node))
	})
}
