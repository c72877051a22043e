package workflow

import (
	"context"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// ReportRequest stores the results of criteria.
type ReportRequest struct {
	ID      string   `json:"story_id" arg:"required,target" help:"A story's or a task's ID."`
	Results []Result `json:"results" arg:"required"`
}

// Result is what became of one criterion.
type Result struct {
	CriterionID string `json:"criterion_id" arg:"required" alias:"id"`
	Status      string `json:"status" arg:"required" enum:"pass,fail,blocked"`
	Detail      string `json:"detail" alias:"evidence" help:"What you ran and saw."`

	ran bool // set by Check alone
}

// Report stores the results of an item's criteria, all of them or none.
func (w Workflow) Report(ctx context.Context, request ReportRequest) (*ItemResult, error) {
	return w.changeItem(ctx, request.ID, func(tx *Transaction, node *graph.Node) error { return tx.report(node, request.Results) })
}

func (tx *Transaction) report(node *graph.Node, results []Result) error {
	if err := tx.refuseIfClaimedElsewhere(node, "reported on"); err != nil {
		return err
	}
	if len(results) == 0 {
		return fault.Errorf(fault.Invalid, "give at least one result: a criterion's ID, with the status pass, fail or blocked")
	}
	criteria := tx.Criteria(node)
	fingerprint := drift.Of(tx.Graph, node).Fingerprint()
	reported := map[int]work.Action{}
	for _, result := range results {
		i, err := tx.FindCriterion(node, criteria, result.CriterionID)
		if err != nil {
			return err
		}
		event, err := tx.resultEvent(node, criteria[i], result)
		if err != nil {
			return err
		}
		if earlier, twice := reported[i]; twice && earlier != event.Action {
			return fault.Errorf(fault.Invalid, "%s is reported as both %s and %s; give it one result",
				event.Subject, earlier, event.Action)
		}
		reported[i] = event.Action
		if event.Action == work.Pass {
			event.Upstream = fingerprint
		}
		if err := tx.edit(node, func(item *edit.Item) error { return item.Tick(i, event.Action == work.Pass) }); err != nil {
			return err
		}
		if err := tx.record(node, event); err != nil {
			return err
		}
	}
	return nil
}

// resultEvent returns the event that records a result, if the caller may report it.
func (tx *Transaction) resultEvent(node *graph.Node, criterion work.Criterion, result Result) (work.Event, error) {
	if err := cleanTexts(&result.Detail); err != nil {
		return work.Event{}, err
	}
	action := work.ParseResult(result.Status)
	id := display.ShellWord(tx.Graph.Address(node))
	switch {
	case action == "":
		return work.Event{}, fault.Errorf(fault.Invalid, "unknown status %q for %s; use pass, fail or blocked",
			result.Status, criterion.ID)
	case action == work.Pass && criterion.Method == work.FounderConfirm && !tx.isDirectPerson():
		return work.Event{}, fault.Errorf(fault.Forbidden,
			"%[1]s is founder_confirm, so only a person can pass it, and nothing was recorded; "+
				"report the rest, and ask them to run: docugraph report %[2]s --pass %[1]s", criterion.ID, id)
	case action == work.Pass && criterion.Runnable() && !result.ran:
		tx.warn("%s has a command, so its pass is marked as reported and not run; to run it: docugraph check %s", criterion.ID, id)
	}
	return work.Event{Action: action, Subject: criterion.ID, Wording: criterion.Digest(), Ran: result.ran, Text: result.Detail}, nil
}
