package service

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/drift"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/shell"
	"github.com/docugraph/docugraph/internal/work"
)

// Report stores the results of an item's criteria, all of them or none.
func (s *Service) Report(request ReportRequest) (*ItemResult, error) {
	return s.changeItem(request.ID, func(c *change, node *graph.Node) error {
		if err := c.tx.refuseIfClaimedElsewhere(node, "reported on"); err != nil {
			return err
		}
		return c.report(node, request.Results)
	})
}

func (w *workState) findCriterion(node *graph.Node, criteria []work.Criterion, id string) (int, error) {
	if i := work.Find(criteria, strings.TrimSpace(id)); i >= 0 {
		return i, nil
	}
	if len(criteria) == 0 {
		return 0, fail(Invalid, "%s has no criteria; add them with update_task (docugraph task update)", w.graph.Address(node))
	}
	return 0, fail(Invalid, "%s has no criterion %q; it has %s", w.graph.Address(node), id, criterionIDs(criteria))
}

func (c *change) report(node *graph.Node, results []Result) error {
	if len(results) == 0 {
		return fail(Invalid, "give at least one result: a criterion's ID, with the status pass, fail or blocked")
	}
	criteria, caller := c.project.Criteria(node), c.tx.service.caller
	fingerprint := drift.Of(c.graph, node).Fingerprint()
	for _, result := range results {
		i, err := c.findCriterion(node, criteria, result.CriterionID)
		if err != nil {
			return err
		}
		status := strings.ToLower(strings.TrimSpace(result.Status))
		if status == "passed" || status == "failed" {
			status = strings.TrimSuffix(status, "ed")
		}
		event := work.Event{Action: work.Action(status), Subject: criteria[i].ID, Wording: criteria[i].Digest(), Text: result.Detail}
		if err := cleanTexts(&event.Text); err != nil {
			return err
		}
		switch byPerson := caller.Person && (caller.Surface == SurfaceCLI || caller.Surface == SurfaceWeb); {
		case !work.IsResult(event.Action):
			return fail(Invalid, "unknown status %q for %s; use pass, fail or blocked", result.Status, event.Subject)
		case event.Action != work.Pass:
		case criteria[i].Method == work.FounderConfirm && !byPerson:
			return fail(Forbidden, "%s is founder_confirm, so only a person can pass it, and nothing was recorded; report the rest, and ask them to run: docugraph report %s --pass %s",
				event.Subject, c.graph.Address(node), event.Subject)
		default:
			event.Upstream = fingerprint
		}
		if err := c.edit(node, func(item *edit.Item) error {
			return item.Tick(edit.Criteria(item.Node())[i], event.Action == work.Pass)
		}); err != nil {
			return err
		}
		if err := c.record(node, event); err != nil {
			return err
		}
	}
	return nil
}

// Check runs an item's executable criteria in the project's root, and records what it saw. It is the
// only operation that runs a command from a document, and only the command line may call it.
func (s *Service) Check(ctx context.Context, request CheckRequest) (*CheckResult, error) {
	if s.caller.Surface != SurfaceCLI {
		return nil, fail(Forbidden, "commands in documents are run from the command line alone: docugraph check ID")
	}
	if request.TimeoutSeconds < 0 {
		return nil, fail(Invalid, "the time limit must be at least 1 second, not %d", request.TimeoutSeconds)
	}
	if err := s.require(RoleWork); err != nil {
		return nil, err
	}
	w, err := s.readWork()
	if err != nil {
		return nil, err
	}
	node, chosen, err := w.toCheck(request)
	if err != nil {
		return nil, err
	}
	limit := w.config.CheckLimit()
	if request.TimeoutSeconds > 0 {
		limit = time.Duration(request.TimeoutSeconds) * time.Second
	}
	checked := &CheckResult{Results: []Result{}, Passed: true}
	for _, criterion := range describeCriteria(chosen) {
		if request.Running != nil {
			request.Running(criterion)
		}
		if request.DryRun {
			continue
		}
		outcome := shell.Run(ctx, s.Root(), criterion.Command, limit)
		if ctx.Err() != nil {
			return nil, fmt.Errorf("interrupted, so nothing was recorded: %w", ctx.Err())
		}
		result := Result{CriterionID: criterion.ID, Status: string(work.Pass), Detail: strings.TrimSpace(outcome.Ending + "\n" + outcome.Output)}
		if !outcome.Succeeded {
			result.Status, checked.Passed = string(work.Fail), false
		}
		checked.Results = append(checked.Results, result)
	}
	if len(checked.Results) == 0 {
		checked.ItemResult = ItemResult{Item: w.describe(node), Written: Written{ModifiedFiles: []string{}, Root: s.Root()}}
		if len(chosen) == 0 {
			checked.Warnings = []string{checked.ID + " has no criterion with a command, so nothing was run"}
		}
		return checked, nil
	}
	recorded, err := s.changeItem(request.ID, func(c *change, current *graph.Node) error {
		criteria := c.project.Criteria(current)
		for _, ran := range chosen {
			if i := work.Find(criteria, ran.ID); i < 0 || criteria[i].Wording != ran.Wording {
				return fail(Refused, "%s changed while its command ran, so nothing was recorded; check again", ran.ID)
			}
		}
		return c.report(current, checked.Results)
	})
	if err != nil {
		return nil, err
	}
	checked.ItemResult = *recorded
	return checked, nil
}

func (w *workState) toCheck(request CheckRequest) (node *graph.Node, chosen []work.Criterion, err error) {
	if node, err = w.resolveItem(request.ID); err != nil {
		return nil, nil, err
	}
	if err := w.stopped(node); err != nil {
		return nil, nil, err
	}
	// A conflict may hold two versions of a command, and its result could not be recorded.
	if err := edit.Unconflicted(node.Document.Path, node.Document.Text); err != nil {
		return nil, nil, refusal(err)
	}
	criteria := w.project.Criteria(node)
	runnable := func(c work.Criterion) bool { return c.Method == work.Executable && c.Command != "" }
	if len(request.Criteria) == 0 {
		return node, slices.DeleteFunc(criteria, func(c work.Criterion) bool { return !runnable(c) }), nil
	}
	for _, id := range request.Criteria {
		i, err := w.findCriterion(node, criteria, id)
		if err != nil {
			return nil, nil, err
		}
		if !runnable(criteria[i]) {
			return nil, nil, fail(Invalid, "%s has no command to run; record its result with docugraph report", criteria[i].ID)
		}
		chosen = append(chosen, criteria[i])
	}
	return node, chosen, nil
}
