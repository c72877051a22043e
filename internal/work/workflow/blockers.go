package workflow

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// BlockerRequest raises a blocker.
type BlockerRequest struct {
	ID             string `json:"story_id" arg:"required,target" help:"A story's or a task's ID."`
	Summary        string `json:"summary" arg:"required" flag:"summary text" usage:"What is in the way, in one line."`
	Attempting     string `json:"attempting" flag:"attempting text" help:"What you were doing."`
	Failing        string `json:"failing" flag:"failing text" help:"What went wrong."`
	DecisionNeeded string `json:"decision_needed" arg:"required" flag:"decision-needed question" help:"The question for a person."`
}

// BlockerResult is a blocker as a write left it.
type BlockerResult struct {
	work.Blocker
	ItemStatus string `json:"item_status"`
	Written
}

// writeBlocker runs a change, and returns the blocker whose ID it gives as the write left it.
func (w Workflow) writeBlocker(ctx context.Context, run func(tx *Transaction) (id string, err error)) (*BlockerResult, error) {
	return writeWork(ctx, w.session, func(tx *Transaction) (func(*work.Model) *BlockerResult, error) {
		id, err := run(tx)
		return func(after *work.Model) *BlockerResult { return blockerResult(after, id) }, err
	})
}

func blockerResult(m *work.Model, id string) *BlockerResult {
	var result BlockerResult
	for _, b := range m.Blockers() {
		if b.ID != id {
			continue
		}
		result.Blocker = b
		if b.Item != nil {
			result.ItemStatus = string(m.Status(b.Item))
		}
	}
	return &result
}

// RaiseBlocker blocks an item until a person answers. Raising an open blocker again changes nothing.
func (w Workflow) RaiseBlocker(ctx context.Context, request BlockerRequest) (*BlockerResult, error) {
	err := cmp.Or(cleanLines(&request.Summary), cleanTexts(&request.Attempting, &request.Failing, &request.DecisionNeeded))
	if err != nil {
		return nil, err
	}
	if request.Summary == "" || request.DecisionNeeded == "" {
		return nil, fault.Errorf(fault.Invalid, "a blocker needs a summary, and the decision that is needed from a person")
	}
	request.DecisionNeeded = strings.Trim(request.DecisionNeeded, "\n") // as its file will hold it
	return w.writeBlocker(ctx, func(tx *Transaction) (string, error) { return tx.raise(request) })
}

func (tx *Transaction) raise(request BlockerRequest) (id string, err error) {
	node, err := tx.target(request.ID)
	if err != nil {
		return "", err
	}
	to, err := tx.lifecycle(node).Block()
	if err != nil {
		return "", err
	}
	for _, b := range tx.BlockersOn(node) {
		if b.IsOpen() && b.Summary == request.Summary && b.DecisionNeeded == request.DecisionNeeded {
			return b.ID, nil
		}
	}
	if id, err = tx.writeBlockerFile(node, request); err != nil {
		return "", err
	}
	tx.shareBlocker(node, ledger.Blocker{
		ID: id, Summary: request.Summary, Attempting: request.Attempting, Failing: request.Failing,
		DecisionNeeded: request.DecisionNeeded,
	})
	return id, tx.move(node, work.Event{Action: work.Raised, Subject: id, To: to, Text: request.Summary})
}

func (tx *Transaction) writeBlockerFile(node *graph.Node, request BlockerRequest) (id string, err error) {
	var sibling *graph.Node
	if others := tx.Blockers(); len(others) > 0 {
		sibling = others[0].File // those with a file here come first
	}
	item, err := tx.newItem(edit.PlaceBlocker(tx.Graph, sibling, tx.Config.WorkDir), request.Summary, work.BlockerOpen)
	if err != nil {
		return "", err
	}
	if err := cmp.Or(
		item.Set("related", edit.Cite(tx.Graph, node)[0]),
		item.Set("raised_by", tx.Identity.Agent),
		item.Set("raised_at", tx.Now.Format(time.RFC3339)),
		item.AddSection(work.AttemptingSection, request.Attempting),
		item.AddSection(work.FailingSection, request.Failing),
		item.AddSection(work.DecisionSection, request.DecisionNeeded),
	); err != nil {
		return "", fault.Wrap(fault.Refused, err)
	}
	return item.Node().Local, tx.createFile(item.Node().Document.Path, item.Text())
}

// AnswerRequest answers a blocker.
type AnswerRequest struct {
	ID     string `json:"id" arg:"required,target" help:"The blocker's ID, or its item's."`
	Answer string `json:"answer" arg:"required" help:"The person's words, which the agent reads in its next bundle."`
}

// AnswerBlocker closes a blocker, named by its own ID or by its item's. Only a person may. When the
// item has no other, it returns to the status that it had.
func (w Workflow) AnswerBlocker(ctx context.Context, request AnswerRequest) (*BlockerResult, error) {
	if err := cleanTexts(&request.Answer); err != nil {
		return nil, err
	}
	if w.session.Caller.Surface == work.SurfaceREST {
		// A chat bot relays a person's words over REST. Its review role is its authority to do so.
		w.session.Caller.Person = true
	}
	if !w.session.Caller.Person {
		return nil, fault.Errorf(fault.Forbidden,
			"only a person can answer a blocker; ask them to run: docugraph blocker answer %s ANSWER", request.ID)
	}
	if request.Answer == "" {
		return nil, fault.Errorf(fault.Invalid, "give the answer, which the agent reads in its next bundle")
	}
	return w.writeBlocker(ctx, func(tx *Transaction) (string, error) {
		b, err := tx.findOpenBlocker(request.ID)
		if err != nil {
			return "", err
		}
		return b.ID, tx.answer(b, request.Answer)
	})
}

func (tx *Transaction) answer(b work.Blocker, answer string) error {
	tx.shareAnswer(b.ID, answer)
	if b.File != nil {
		if err := tx.writeAnswer(b.File, answer); err != nil {
			return err
		}
	}
	if b.Item == nil {
		return nil
	}
	saysBlocked := tx.FileStatus(b.Item) == graph.StatusBlocked
	if b.File == nil && !saysBlocked {
		return nil // it was raised in another worktree, which catches up by itself
	}
	event := work.Event{Action: work.Answered, Subject: b.ID, Text: answer}
	others := slices.ContainsFunc(tx.BlockersOn(b.Item), func(other work.Blocker) bool { return other.ID != b.ID && other.IsOpen() })
	if others || !saysBlocked {
		return tx.record(b.Item, event)
	}
	event.To = tx.Before(b.Item, graph.StatusBlocked)
	return tx.move(b.Item, event)
}

func (tx *Transaction) findOpenBlocker(id string) (work.Blocker, error) {
	item, _ := tx.ResolveItem(id) // it is more often a blocker's ID
	var open, named []work.Blocker
	for _, b := range tx.Blockers() {
		hasID := name.ID(b.ID) == name.ID(id)
		if !b.IsOpen() {
			if hasID {
				return b, fault.Errorf(fault.Refused, "%s was already answered: %s\nTo correct that, edit its file, or leave a note on %s",
					b.ID, b.Answer, cmp.Or(b.ItemID, "its item"))
			}
			continue
		}
		open = append(open, b)
		if hasID || item != nil && b.Item == item {
			named = append(named, b)
		}
	}
	switch len(named) {
	case 0:
		return work.Blocker{}, fault.Errorf(fault.NotFound, "%q names no open blocker; the open ones are: %s",
			id, cmp.Or(blockerIDs(open), "none"))
	case 1:
		return named[0], nil
	}
	return work.Blocker{}, fault.Errorf(fault.Ambiguous, "%s has several open blockers; name one of: %s", id, blockerIDs(named))
}

func blockerIDs(blockers []work.Blocker) string {
	ids := lists.Map(blockers, func(b work.Blocker) string { return b.ID })
	return strings.Join(ids, ", ")
}

func (tx *Transaction) writeAnswer(file *graph.Node, answer string) error {
	return tx.edit(file, func(item *edit.Item) error {
		if work.Finished(item.Node().Status) {
			return nil
		}
		return cmp.Or(item.SetStatus(graph.StatusDone, "resolved"), item.AddSection(work.AnswerSection, answer))
	})
}

// writeSharedAnswers writes into an item's blockers the answers that were given in another worktree.
func (tx *Transaction) writeSharedAnswers(node *graph.Node) error {
	for _, b := range tx.BlockersOn(node) {
		if b.Status == work.BlockerAnswered && b.File != nil && !work.Finished(b.File.Status) {
			if err := tx.writeAnswer(b.File, b.Answer); err != nil {
				return err
			}
		}
	}
	return nil
}
