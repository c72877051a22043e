package workflow

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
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
	Running func(work.Criterion)
}

// CheckResult is what a check saw, and the item after it was recorded.
type CheckResult struct {
	ItemResult
	Results []Result `json:"results"`
	Passed  bool     `json:"passed"`
}

// Commands returns the criteria whose commands Check would run, and runs nothing.
func (w Workflow) Commands(ctx context.Context, request CheckRequest) ([]work.Criterion, error) {
	m, err := w.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	_, chosen, err := toCheck(m, request)
	return chosen, err
}

// Check runs an item's executable criteria in the project's root, and records what it saw. It is the
// only operation that runs a command from a document, and only the command line may call it.
func (w Workflow) Check(ctx context.Context, request CheckRequest) (*CheckResult, error) {
	if w.session.Caller.Surface != work.SurfaceCLI {
		return nil, fault.Errorf(fault.Forbidden, "commands in documents are run from the command line alone: docugraph check ID")
	}
	if err := w.session.Caller.RequireWriter(); err != nil {
		return nil, err
	}
	m, err := w.session.ReadWork(ctx)
	if err != nil {
		return nil, err
	}
	node, chosen, err := toCheck(m, request)
	if err != nil {
		return nil, err
	}
	checked := &CheckResult{Results: []Result{}, Passed: true}
	if len(chosen) == 0 {
		checked.Item = m.Describe(node)
		warning := checked.ID + " has no criterion with a command, so nothing was run"
		checked.Written = Written{ModifiedFiles: []string{}, Warnings: []string{warning}, Root: w.session.Root, Branch: m.Place.Branch}
		return checked, nil
	}
	for _, criterion := range chosen {
		if request.Running != nil {
			request.Running(criterion)
		}
		outcome := shell.Run(ctx, w.session.Root, criterion.Command, cmp.Or(request.Timeout, m.Config.CheckLimit()))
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
	recorded, err := w.recordCheck(ctx, request.ID, chosen, checked.Results)
	if err != nil {
		return nil, err
	}
	checked.ItemResult = *recorded
	return checked, nil
}

// recordCheck stores the results of commands, which ran without the lock.
func (w Workflow) recordCheck(ctx context.Context, id string, ran []work.Criterion, results []Result) (*ItemResult, error) {
	return w.changeItem(ctx, id, func(tx *Transaction, node *graph.Node) error {
		current := tx.Criteria(node)
		for _, criterion := range ran {
			if i := work.Find(current, criterion.ID); i < 0 || current[i].Wording != criterion.Wording {
				return fault.Errorf(fault.Refused, "%s changed while its command ran, so nothing was recorded; check again", criterion.ID)
			}
		}
		return tx.report(node, results)
	})
}

func toCheck(m *work.Model, request CheckRequest) (node *graph.Node, chosen []work.Criterion, err error) {
	if node, err = m.ResolveItem(request.ID); err != nil {
		return nil, nil, err
	}
	// A conflict may hold two versions of a command, and its result could not be recorded.
	conflict := fault.Wrap(fault.Refused, edit.Unconflicted(node.Document.Path, node.Document.Text))
	doubt := cmp.Or(refuseDoubtfulID(m, request.ID, node), refuseDoubtfulLines(m, request.ID, node))
	if err := cmp.Or(doubt, m.RefuseIfStopped(node), conflict); err != nil {
		return nil, nil, err
	}
	criteria := m.Criteria(node)
	if len(request.Criteria) == 0 {
		return node, slices.DeleteFunc(criteria, func(c work.Criterion) bool { return !c.Runnable() }), nil
	}
	for _, id := range request.Criteria {
		i, err := m.FindCriterion(node, criteria, id)
		if err != nil {
			return nil, nil, err
		}
		if !criteria[i].Runnable() {
			return nil, nil, fault.Errorf(fault.Invalid, "%s has no command to run; record its result with docugraph report",
				criteria[i].ID)
		}
		if !slices.ContainsFunc(chosen, func(c work.Criterion) bool { return c.ID == criteria[i].ID }) {
			chosen = append(chosen, criteria[i])
		}
	}
	return node, chosen, nil
}
