package service

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// BlockerRequest raises a blocker.
type BlockerRequest struct {
	ID             string `json:"story_id" arg:"required,target" help:"A story's or a task's ID."`
	Summary        string `json:"summary" arg:"required" flag:"summary text" help:"What is in the way, in one line."`
	Attempting     string `json:"attempting" flag:"attempting text" help:"What you were doing."`
	Failing        string `json:"failing" flag:"failing text" help:"What went wrong."`
	DecisionNeeded string `json:"decision_needed" arg:"required" flag:"decision-needed question" help:"The question for a person."`
}

// BlockerResult is a blocker as a write left it.
type BlockerResult struct {
	Blocker
	ItemStatus string `json:"item_status"`
	Written
}

// writeBlocker runs a change, and returns the blocker whose ID it gives as the write left it.
func (s *Service) writeBlocker(ctx context.Context, run func(c *change) (id string, err error)) (*BlockerResult, error) {
	return writeWork(ctx, s, func(c *change) (func(*workState) *BlockerResult, error) {
		id, err := run(c)
		return func(after *workState) *BlockerResult { return after.blockerResult(id) }, err
	})
}

func (w *workState) blockerResult(id string) *BlockerResult {
	var result BlockerResult
	for _, b := range w.blockers() {
		if b.ID != id {
			continue
		}
		result.Blocker = b.Blocker
		if b.item != nil {
			result.ItemStatus = string(w.status(b.item))
		}
	}
	return &result
}

// RaiseBlocker blocks an item until a person answers. Raising an open blocker again changes nothing.
func (s *Service) RaiseBlocker(ctx context.Context, request BlockerRequest) (*BlockerResult, error) {
	err := cmp.Or(cleanLines(&request.Summary), cleanTexts(&request.Attempting, &request.Failing, &request.DecisionNeeded))
	if err != nil {
		return nil, err
	}
	if request.Summary == "" || request.DecisionNeeded == "" {
		return nil, fail(Invalid, "a blocker needs a summary, and the decision that is needed from a person")
	}
	request.DecisionNeeded = strings.Trim(request.DecisionNeeded, "\n") // as its file will hold it
	return s.writeBlocker(ctx, func(c *change) (string, error) { return c.raise(request) })
}

func (c *change) raise(request BlockerRequest) (id string, err error) {
	node, err := c.target(request.ID)
	if err != nil {
		return "", err
	}
	state := c.state(node)
	to, err := state.Block()
	if err != nil {
		return "", refusal(err)
	}
	for _, b := range c.blockersOn(node) {
		if b.isOpen() && b.Summary == request.Summary && b.DecisionNeeded == request.DecisionNeeded {
			return b.ID, nil
		}
	}
	if id, err = c.fileBlocker(node, request); err != nil {
		return "", err
	}
	c.tx.raise(node, ledger.Blocker{
		ID: id, Summary: request.Summary, Attempting: request.Attempting, Failing: request.Failing,
		DecisionNeeded: request.DecisionNeeded,
	})
	return id, c.move(node, work.Event{Action: work.Raised, Subject: id, From: state.Status, To: to, Text: request.Summary})
}

func (c *change) fileBlocker(node *graph.Node, request BlockerRequest) (id string, err error) {
	var sibling *graph.Node
	if others := c.project.Blockers(); len(others) > 0 {
		sibling = others[0].Node
	}
	item, err := c.newItem(edit.PlaceBlocker(c.graph, sibling, c.config.WorkDir), request.Summary, blockerOpen)
	if err != nil {
		return "", err
	}
	if err := cmp.Or(
		item.Set("related", edit.Cite(c.graph, node)[0]),
		item.Set("raised_by", c.team.agent),
		item.Set("raised_at", c.team.now.Format(time.RFC3339)),
		item.AddSection(work.AttemptingSection, request.Attempting),
		item.AddSection(work.FailingSection, request.Failing),
		item.AddSection(work.DecisionSection, request.DecisionNeeded),
	); err != nil {
		return "", refusal(err)
	}
	return item.Node().Local, c.tx.create(item.Node().Document.Path, item.Text())
}

// AnswerRequest answers a blocker.
type AnswerRequest struct {
	ID     string `json:"id" arg:"required,target" help:"The blocker's ID, or its item's."`
	Answer string `json:"answer" arg:"required" help:"The person's words, which the agent reads in its next bundle."`
}

// AnswerBlocker closes a blocker, named by its own ID or by its item's. Only a person may. When the
// item has no other, it returns to the status that it had.
func (s *Service) AnswerBlocker(ctx context.Context, request AnswerRequest) (*BlockerResult, error) {
	if err := cmp.Or(s.require(RoleReview), cleanTexts(&request.Answer)); err != nil {
		return nil, err
	}
	if s.caller.Surface == SurfaceREST {
		// A chat bot relays a person's words over REST. Its review role is its authority to do so.
		relay := s.caller
		relay.Person = true
		s = s.As(relay)
	}
	if !s.caller.Person {
		return nil, fail(Forbidden, "only a person can answer a blocker; ask them to run: docugraph blocker answer %s ANSWER", request.ID)
	}
	if request.Answer == "" {
		return nil, fail(Invalid, "give the answer, which the agent reads in its next bundle")
	}
	return s.writeBlocker(ctx, func(c *change) (string, error) {
		b, err := c.findOpenBlocker(request.ID)
		if err != nil {
			return "", err
		}
		return b.ID, c.answer(b, request.Answer)
	})
}

func (c *change) answer(b blocker, answer string) error {
	c.tx.answer(b.ID, answer)
	if b.file != nil {
		if err := c.fileAnswer(b.file, answer); err != nil {
			return err
		}
	}
	if b.item == nil {
		return nil
	}
	saysBlocked := c.project.Status(b.item) == graph.StatusBlocked
	if b.file == nil && !saysBlocked {
		return nil // it was raised in another worktree, which catches up by itself
	}
	event := work.Event{Action: work.Answered, Subject: b.ID, Text: answer}
	others := slices.ContainsFunc(c.blockersOn(b.item), func(other blocker) bool { return other.ID != b.ID && other.isOpen() })
	if others || !saysBlocked {
		return c.record(b.item, event)
	}
	event.To = c.project.Before(b.item, graph.StatusBlocked)
	return c.move(b.item, event)
}

func (w *workState) findOpenBlocker(id string) (blocker, error) {
	item, _ := w.resolveItem(id) // it is more often a blocker's ID
	var open, named []blocker
	for _, b := range w.blockers() {
		hasID := name.ID(b.ID) == name.ID(id)
		if !b.isOpen() {
			if hasID {
				return b, fail(Refused, "%s was already answered: %s\nTo correct that, edit its file, or leave a note on %s",
					b.ID, b.Answer, cmp.Or(b.ItemID, "its item"))
			}
			continue
		}
		open = append(open, b)
		if hasID || item != nil && b.item == item {
			named = append(named, b)
		}
	}
	switch len(named) {
	case 0:
		return blocker{}, fail(NotFound, "%q names no open blocker; the open ones are: %s", id, cmp.Or(blockerIDs(open), "none"))
	case 1:
		return named[0], nil
	}
	return blocker{}, fail(Ambiguous, "%s has several open blockers; name one of: %s", id, blockerIDs(named))
}

func blockerIDs(blockers []blocker) string {
	ids := make([]string, len(blockers))
	for i, b := range blockers {
		ids[i] = b.ID
	}
	return strings.Join(ids, ", ")
}

func (c *change) fileAnswer(file *graph.Node, answer string) error {
	return c.edit(file, func(item *edit.Item) error {
		if work.Finished(item.Node().Status) {
			return nil
		}
		return cmp.Or(item.SetStatus(graph.StatusDone, "resolved"), item.AddSection(work.AnswerSection, answer))
	})
}

// fileAnswers writes into an item's blockers the answers that were given in another worktree.
func (c *change) fileAnswers(node *graph.Node) error {
	for _, b := range c.blockersOn(node) {
		if b.Status == blockerAnswered && b.file != nil && !work.Finished(b.file.Status) {
			if err := c.fileAnswer(b.file, b.Answer); err != nil {
				return err
			}
		}
	}
	return nil
}
