package service

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/ledger"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/work"
)

// Blockers returns the open blockers of every worktree, or all of them.
func (s *Service) Blockers(all bool) (*BlockerList, error) {
	w, err := s.readWork()
	if err != nil {
		return nil, err
	}
	return &BlockerList{Blockers: w.describeBlockers(all)}, nil
}

func (w *workState) describeBlockers(answeredToo bool) []Blocker {
	list := []Blocker{}
	for _, b := range w.blockers() {
		if answeredToo || b.Status == blockerOpen {
			list = append(list, b.Blocker)
		}
	}
	return list
}

// writeBlocker runs a change, and returns the blocker whose ID it gives as the write left it.
func (s *Service) writeBlocker(run func(c *change) (id string, err error)) (*BlockerResult, error) {
	var result BlockerResult
	written, err := s.write(func(tx *transaction) error {
		id, err := run(tx.change())
		tx.then(func(after *view) error {
			w := tx.service.newWorkState(after, tx.team)
			for _, b := range w.blockers() {
				if b.ID != id {
					continue
				}
				if result.Blocker = b.Blocker; b.item != nil {
					result.ItemStatus = string(w.status(b.item))
				}
			}
			return nil
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	result.Written = written
	return &result, nil
}

// RaiseBlocker blocks an item until a person answers. Raising an open blocker again changes nothing.
func (s *Service) RaiseBlocker(request BlockerRequest) (*BlockerResult, error) {
	if err := cmp.Or(cleanLines(&request.Summary), cleanTexts(&request.Attempting, &request.Failing, &request.DecisionNeeded)); err != nil {
		return nil, err
	}
	if request.Summary == "" || request.DecisionNeeded == "" {
		return nil, fail(Invalid, "a blocker needs a summary, and the decision that is needed from a person")
	}
	return s.writeBlocker(func(c *change) (string, error) {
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
			if b.Status == blockerOpen && b.Summary == request.Summary && b.DecisionNeeded == strings.Trim(request.DecisionNeeded, "\n") {
				return b.ID, nil
			}
		}
		id, err := c.fileBlocker(node, request)
		if err != nil {
			return "", err
		}
		c.tx.raise(node, ledger.Blocker{ID: id, Summary: request.Summary, Attempting: request.Attempting, Failing: request.Failing, DecisionNeeded: request.DecisionNeeded})
		return id, c.move(node, work.Event{Action: work.Raised, Subject: id, From: state.Status, To: to, Text: request.Summary})
	})
}

func (c *change) fileBlocker(node *graph.Node, request BlockerRequest) (string, error) {
	var existing []*graph.Node
	for _, b := range c.project.Blockers() {
		existing = append(existing, b.Node)
	}
	place := edit.PlaceBlocker(c.graph, existing, c.config.WorkDir)
	item, err := place.Create(edit.Draft{Number: c.tx.reserve(place.Sequence, place.Least), Title: request.Summary, Status: "open"}, c.words)
	if err != nil {
		return "", refusal(err)
	}
	err = cmp.Or(item.Set("related", c.citations(node)[0]), item.Set("raised_by", c.team.agent), item.Set("raised_at", c.team.now.Format(time.RFC3339)))
	for _, section := range [][2]string{
		{work.AttemptingSection, request.Attempting}, {work.FailingSection, request.Failing}, {work.DecisionSection, request.DecisionNeeded},
	} {
		if section[1] != "" && err == nil {
			err = item.AddSection(section[0], section[1])
		}
	}
	if err != nil {
		return "", refusal(err)
	}
	return item.Node().Local, c.tx.create(item.Node().Document.Path, item.Text())
}

// AnswerBlocker closes a blocker, named by its own ID or by its item's. Only a person may. When the
// item has no other, it returns to the status that it had.
func (s *Service) AnswerBlocker(id, answer string) (*BlockerResult, error) {
	if err := cmp.Or(s.require(RoleReview), cleanTexts(&answer)); err != nil {
		return nil, err
	}
	if !s.caller.Person {
		return nil, fail(Forbidden, "only a person can answer a blocker; ask them to run: docugraph blocker answer %s ANSWER", id)
	}
	if answer == "" {
		return nil, fail(Invalid, "give the answer, which the agent reads in its next bundle")
	}
	return s.writeBlocker(func(c *change) (string, error) {
		b, err := c.findOpenBlocker(id)
		if err != nil {
			return "", err
		}
		c.tx.answer(b.ID, answer)
		if b.file != nil {
			if err := c.fileAnswer(b.file, answer); err != nil {
				return "", err
			}
		}
		// Where the blocker has no file the item does not say BLOCKED; its own worktree catches up.
		if b.item == nil || b.file == nil && c.project.Status(b.item) != graph.StatusBlocked {
			return b.ID, nil
		}
		event := work.Event{Action: work.Answered, Subject: b.ID, Text: answer}
		others := slices.ContainsFunc(c.blockersOn(b.item), func(other blocker) bool { return other.ID != b.ID && other.Status == blockerOpen })
		if others || c.project.Status(b.item) != graph.StatusBlocked {
			return b.ID, c.record(b.item, event)
		}
		event.To = c.project.Before(b.item, graph.StatusBlocked)
		return b.ID, c.move(b.item, event)
	})
}

func (w *workState) findOpenBlocker(id string) (blocker, error) {
	item, _ := w.resolveItem(id) // it is more often a blocker's ID
	var open, named []blocker
	for _, b := range w.blockers() {
		own := name.ID(b.ID) == name.ID(id)
		if own && b.Status != blockerOpen {
			return b, fail(Refused, "%s was already answered: %s", b.ID, b.Answer)
		}
		if b.Status != blockerOpen {
			continue
		}
		if open = append(open, b); own || item != nil && b.item == item {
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
