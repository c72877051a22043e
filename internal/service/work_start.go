package service

import (
	"context"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// StartRequest starts an item.
type StartRequest struct {
	ID string `json:"story_id" arg:"required,target" help:"A story's or a task's ID."`
}

// Start claims an item and marks it in progress. The holder may do so again.
func (s *Service) Start(ctx context.Context, request StartRequest) (*ItemResult, error) {
	return s.writeItem(ctx, func(c *change) (*graph.Node, error) {
		node, err := c.target(request.ID)
		if err != nil {
			return nil, err
		}
		return c.start(node)
	})
}

// StartNext starts the first ready item that passes the filters, so that no other agent can take it
// in between.
func (s *Service) StartNext(ctx context.Context, request SelectRequest) (*ItemResult, error) {
	request.Ready = true
	return s.writeItem(ctx, func(c *change) (*graph.Node, error) {
		if notice := c.emptyNotice(); notice != "" {
			return nil, fail(NoProject, "%s", notice)
		}
		ready, why, err := c.choose(request)
		if err != nil {
			return nil, err
		}
		if len(ready) == 0 {
			return nil, fail(Refused, "%s", why.NothingReady())
		}
		return c.start(ready[0])
	})
}

// start may take the change to another worktree or branch, and returns the item as it is there.
func (c *change) start(node *graph.Node) (*graph.Node, error) {
	if _, err := c.state(node).Start(); err != nil {
		return nil, refusal(err)
	}
	node, workspace, err := c.tx.begin(node)
	if err != nil {
		return nil, err
	}
	if c.tx.view != c.view {
		*c = *c.tx.change()
		if _, err := c.state(node).Start(); err != nil {
			return nil, refusal(err)
		}
	}
	c.workspace = workspace
	c.warnOfWaits(node)
	if parent := c.doneParent(node); parent != nil {
		c.tx.warn("%s is a part of %s, which is DONE; make sure that it is still to do",
			c.graph.Address(node), c.graph.Address(parent))
	}
	if _, recorded := c.project.Started(node); recorded && c.project.Status(node) == graph.StatusInProgress {
		changes := c.drifted(node)
		if len(changes) == 0 {
			return node, nil
		}
		c.tx.warn("since %s was first started, %s; read its bundle again", c.graph.Address(node), drift.Describe(changes))
	}
	fingerprint := drift.Of(c.graph, node).Fingerprint()
	return node, c.move(node, work.Event{Action: work.Started, To: graph.StatusInProgress, Upstream: fingerprint})
}

func (c *change) warnOfWaits(node *graph.Node) {
	if waits := c.waits(node); len(waits) > 0 {
		c.tx.warn("%s depends on unfinished work: %s", c.graph.Address(node), describeWaits(waits))
	}
}
