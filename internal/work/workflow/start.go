package workflow

import (
	"context"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// StartRequest starts an item.
type StartRequest struct {
	ID string `json:"story_id" arg:"required,target" help:"A story's or a task's ID."`
}

// Start claims an item and marks it in progress. The holder may do so again.
func (w Workflow) Start(ctx context.Context, request StartRequest) (*ItemResult, error) {
	return w.writeItem(ctx, func(tx *Transaction) (*graph.Node, error) {
		node, err := tx.target(request.ID)
		if err != nil {
			return nil, err
		}
		return tx.start(node)
	})
}

// StartNext starts the first ready item that passes the filters, so that no other agent can take it
// in between.
func (w Workflow) StartNext(ctx context.Context, request work.SelectRequest) (*ItemResult, error) {
	if request.Limit > 1 {
		return nil, fault.Errorf(fault.Invalid, "one item is started at a time, not %d; leave the limit out", request.Limit)
	}
	request.Ready = true
	return w.writeItem(ctx, func(tx *Transaction) (*graph.Node, error) {
		if notice := tx.EmptyNotice(); notice != "" {
			return nil, fault.Errorf(fault.NoProject, "%s", notice)
		}
		ready, why, err := tx.Select(request)
		if err != nil {
			return nil, err
		}
		if len(ready) == 0 {
			return nil, fault.Errorf(fault.Refused, "%s", why.NothingReady())
		}
		if caution := tx.Caution(ready[0]); caution != "" {
			tx.warn("%s %s", tx.Graph.Address(ready[0]), caution)
		}
		return tx.start(ready[0])
	})
}

// start may take the change to another worktree or branch, and returns the item as it is there.
func (tx *Transaction) start(node *graph.Node) (*graph.Node, error) {
	if _, err := tx.lifecycle(node).Start(); err != nil {
		return nil, err
	}
	node, err := tx.claimAndEnter(node)
	if err != nil {
		return nil, err
	}
	// Its branch may say otherwise.
	if _, err := tx.lifecycle(node).Start(); err != nil {
		return nil, err
	}
	tx.warnOfWaits(node)
	if parent := tx.DoneParent(node); parent != nil {
		tx.warn("%s is a part of %s, which is DONE; make sure that it is still to do",
			tx.Graph.Address(node), tx.Graph.Address(parent))
	}
	if _, recorded := tx.Started(node); recorded && tx.FileStatus(node) == graph.StatusInProgress {
		changes := tx.ChangesSinceStart(node)
		if len(changes) == 0 {
			return node, nil
		}
		tx.warn("since %s was first started, %s; read its bundle again", tx.Graph.Address(node), drift.Describe(changes))
	}
	fingerprint := tx.Basis(node).Fingerprint()
	return node, tx.move(node, work.Event{Action: work.Started, To: graph.StatusInProgress, Upstream: fingerprint})
}

func (tx *Transaction) warnOfWaits(node *graph.Node) {
	if waits := tx.Waits(node); len(waits) > 0 {
		tx.warn("%s depends on unfinished work: %s", tx.Graph.Address(node), work.DescribeWaits(waits))
	}
	if broken := tx.BrokenDependencies(node); len(broken) > 0 {
		tx.warn("%s depends on %s, which names nothing or several things; docugraph validate says more",
			tx.Graph.Address(node), strings.Join(broken, ", "))
	}
}
