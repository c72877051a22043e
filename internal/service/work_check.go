package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/shell"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// CheckRequest runs an item's executable criteria, or those of them that Criteria names.
type CheckRequest struct {
	ID       string        `json:"story_id" arg:"required,target"`
	Criteria []string      `json:"criteria"`
	Timeout  time.Duration // for each command; zero is the project's setting
	// Running, if set, is told of each command before it runs.
	Running func(Criterion)
}

// CheckResult is what a check saw, and the item after it was recorded.
type CheckResult struct {
	ItemResult
	Results []Result `json:"results"`
	Passed  bool     `json:"passed"`
}

// Commands returns the criteria whose commands Check would run, and runs nothing.
func (s *Service) Commands(ctx context.Context, request CheckRequest) ([]Criterion, error) {
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	_, chosen, err := w.toCheck(request)
	return describeCriteria(chosen), err
}

// Check runs an item's executable criteria in the project's root, and records what it saw. It is the
// only operation that runs a command from a document, and only the command line may call it.
func (s *Service) Check(ctx context.Context, request CheckRequest) (*CheckResult, error) {
	if s.caller.Surface != SurfaceCLI {
		return nil, fail(Forbidden, "commands in documents are run from the command line alone: docugraph check ID")
	}
	if err := s.require(RoleWork); err != nil {
		return nil, err
	}
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	node, chosen, err := w.toCheck(request)
	if err != nil {
		return nil, err
	}
	checked := &CheckResult{Results: []Result{}, Passed: true}
	if len(chosen) == 0 {
		checked.Item = w.describe(node)
		warning := checked.ID + " has no criterion with a command, so nothing was run"
		checked.Written = Written{ModifiedFiles: []string{}, Warnings: []string{warning}, Root: s.Root(), Branch: w.team.place.Branch}
		return checked, nil
	}
	for _, criterion := range describeCriteria(chosen) {
		if request.Running != nil {
			request.Running(criterion)
		}
		outcome := shell.Run(ctx, s.Root(), criterion.Command, cmp.Or(request.Timeout, w.config.CheckLimit()))
		if ctx.Err() != nil {
			return nil, fmt.Errorf("interrupted, so nothing was recorded: %w", ctx.Err())
		}
		status := work.Pass
		if !outcome.Succeeded {
			status, checked.Passed = work.Fail, false
		}
		detail := strings.TrimSpace(outcome.Ending + "\n" + outcome.Output)
		checked.Results = append(checked.Results, Result{CriterionID: criterion.ID, Status: string(status), Detail: detail, ran: true})
	}
	recorded, err := s.recordCheck(ctx, request.ID, chosen, checked.Results)
	if err != nil {
		return nil, err
	}
	checked.ItemResult = *recorded
	return checked, nil
}

// recordCheck stores the results of commands, which ran without the lock.
func (s *Service) recordCheck(ctx context.Context, id string, ran []work.Criterion, results []Result) (*ItemResult, error) {
	return s.changeItem(ctx, id, func(c *change, node *graph.Node) error {
		current := c.project.Criteria(node)
		for _, criterion := range ran {
			if i := work.Find(current, criterion.ID); i < 0 || current[i].Wording != criterion.Wording {
				return fail(Refused, "%s changed while its command ran, so nothing was recorded; check again", criterion.ID)
			}
		}
		return c.report(node, results)
	})
}

func (w *workState) toCheck(request CheckRequest) (node *graph.Node, chosen []work.Criterion, err error) {
	if node, err = w.resolveItem(request.ID); err != nil {
		return nil, nil, err
	}
	// A conflict may hold two versions of a command, and its result could not be recorded.
	conflict := refusal(edit.Unconflicted(node.Document.Path, node.Document.Text))
	doubt := cmp.Or(w.refuseDoubtfulID(request.ID, node), w.refuseDoubtfulLines(request.ID, node))
	if err := cmp.Or(doubt, w.stopped(node), conflict); err != nil {
		return nil, nil, err
	}
	criteria := w.project.Criteria(node)
	if len(request.Criteria) == 0 {
		return node, slices.DeleteFunc(criteria, func(c work.Criterion) bool { return !c.Runnable() }), nil
	}
	for _, id := range request.Criteria {
		i, err := w.findCriterion(node, criteria, id)
		if err != nil {
			return nil, nil, err
		}
		if !criteria[i].Runnable() {
			return nil, nil, fail(Invalid, "%s has no command to run; record its result with docugraph report", criteria[i].ID)
		}
		if !slices.ContainsFunc(chosen, func(c work.Criterion) bool { return c.ID == criteria[i].ID }) {
			chosen = append(chosen, criteria[i])
		}
	}
	return node, chosen, nil
}
