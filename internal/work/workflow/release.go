package workflow

import (
	"context"
	"maps"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work"
)

// Released is what a release gave up.
type Released struct {
	ID string `json:"id"`
	// Status is the item's in this worktree; it is empty where its file is only in another.
	Status string `json:"status,omitempty"`
	// Agent held the claim. Finished is the unmerged branch whose work no longer counts.
	Agent    string `json:"released_from,omitempty"`
	Finished string `json:"was_finished_on,omitempty"`
	Written
}

// ReleaseRequest gives up the claim on a story or task.
type ReleaseRequest struct {
	ID   string `json:"story_id" arg:"required,target" help:"A story's or a task's ID."`
	Note string `json:"note" flag:"note text" help:"For whoever takes over; it shows in their bundle."`
}

// Release frees an item for another agent: it ends the claim, or forgets that the item was finished
// on a branch that is not merged here. Releasing a free item changes nothing.
func (w Workflow) Release(ctx context.Context, request ReleaseRequest) (*Released, error) {
	if err := cleanTexts(&request.Note); err != nil {
		return nil, err
	}
	var released Released
	written, err := Write(ctx, w.session, func(tx *Transaction) error {
		key, node, err := tx.resolveClaimed(request.ID)
		if err != nil {
			return err
		}
		released = Released{ID: tx.KeyAddress(key)}
		if err := tx.release(key, node, &released); err != nil {
			return err
		}
		if request.Note != "" {
			tx.shareNote(key, request.Note)
		}
		if node == nil {
			return nil
		}
		// Only the worktree that did the work writes to the item's files, so that they merge.
		released.Status = string(tx.Status(node))
		if tx.FileStatus(node) != graph.StatusInProgress {
			return nil
		}
		if request.Note != "" {
			if err := tx.record(node, work.Event{Action: work.Noted, Text: request.Note}); err != nil {
				return err
			}
		}
		released.Status = string(graph.StatusTodo)
		return tx.move(node, work.Event{Action: work.Moved, To: graph.StatusTodo})
	})
	if err != nil {
		return nil, err
	}
	released.Written = written
	return &released, nil
}

// resolveClaimed returns the key of a target, and its node unless it exists only in another worktree.
func (tx *Transaction) resolveClaimed(target string) (string, *graph.Node, error) {
	node, err := tx.ResolveItem(target)
	if err == nil {
		return tx.Key(node), node, nil
	}
	for _, key := range slices.Sorted(maps.Keys(tx.Ledger.Claims)) {
		if fault.KindOf(err) == fault.NotFound && name.ID(key) == name.ID(target) {
			return key, nil, nil
		}
	}
	return "", nil, err
}

func (tx *Transaction) release(key string, node *graph.Node, released *Released) error {
	if held := tx.ClaimOnKey(key); held != nil {
		if !held.Mine && !held.Stale && !tx.Caller.Person {
			return fault.Errorf(fault.Refused, "%s is claimed by %s; only that agent or a person can release it before it goes stale",
				held.ID, held.Holder())
		}
		released.Agent = held.Agent
		delete(tx.Ledger.Claims, key)
	}
	if node == nil {
		return nil
	}
	if released.Finished = tx.FinishedOn(node); released.Finished != "" {
		if finisher := tx.Ledger.Finished[key].By; finisher != tx.Identity.Agent && !tx.Caller.Person {
			return fault.Errorf(fault.Refused, "%s was finished by %s on branch %s; only that agent or a person can set the work aside",
				released.ID, finisher, released.Finished)
		}
		delete(tx.Ledger.Finished, key)
	}
	doubts := lists.Filter(tx.DoubtsOn(node), func(d *work.Doubt) bool { return !d.IsHalt })
	for _, d := range doubts {
		if !d.Mine && d.Agent != tx.Identity.Agent && !tx.Caller.Person {
			return fault.Errorf(fault.Refused, "%s may be %s; only that agent or a person can say that it is not",
				released.ID, d.Describe())
		}
	}
	return tx.ruleOut(node, doubts)
}
