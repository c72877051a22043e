package workflow

import (
	"context"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// ReportRequest stores the results of criteria.
type ReportRequest struct {
	ID       string   `json:"story_id" arg:"required,target" help:"A story's or a task's ID."`
	Results  []Result `json:"results" arg:"required"`
	Revision string   `json:"revision" flag:"revision" usage:"Refuse if the item has changed since this revision."`
}

// Result is what became of one criterion.
type Result struct {
	CriterionID string `json:"criterion_id" arg:"required" alias:"id"`
	Status      string `json:"status" arg:"required" enum:"pass,fail,blocked"`
	Detail      string `json:"detail" alias:"evidence" help:"What you ran and saw. Needed to pass an executable criterion."`
}

// Report stores the results of an item's criteria, all of them or none.
func (w Workflow) Report(ctx context.Context, request ReportRequest) (*ItemResult, error) {
	return w.changeItem(ctx, request.ID, func(tx *Transaction, node *graph.Node) error {
		if err := tx.RequireRevision(node, request.Revision); err != nil {
			return err
		}
		return tx.report(node, request.Results)
	})
}

func (tx *Transaction) report(node *graph.Node, results []Result) error {
	if err := tx.refuseIfClaimedElsewhere(node, "reported on"); err != nil {
		return err
	}
	if len(results) == 0 {
		return fault.Errorf(fault.Invalid, "give at least one result: a criterion's ID, with the status pass, fail or blocked")
	}
	criteria := tx.Criteria(node)
	fingerprint := tx.Basis(node).Fingerprint()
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
		if tx.isProtectedPass(criteria[i]) {
			if event.Action != work.Pass {
				return tx.overturnError(node, criteria[i])
			}
			continue // the person's pass stays the evidence
		}
		if event.Action == work.Pass && criteria[i].ProvenByRun() {
			tx.warn("%s has passed a run already, which stays its evidence", event.Subject)
			continue
		}
		if event.Action == work.Pass {
			event.Upstream = fingerprint
			if err := tx.admitPass(node, criteria, i, result.Detail); err != nil {
				return err
			}
		}
		if err := tx.recordResult(node, i, event); err != nil {
			return err
		}
	}
	tx.warnOfDrift(node)
	return nil
}

// recordResult stores the result of an item's criterion, by its index, and ticks or clears its box.
func (tx *Transaction) recordResult(node *graph.Node, i int, event work.Event) error {
	if err := tx.edit(node, func(item *edit.Item) error { return item.Tick(i, event.Action == work.Pass) }); err != nil {
		return err
	}
	return tx.record(node, event)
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
	}
	return work.Event{
		Action: action, Subject: criterion.ID, Wording: criterion.Digest(), Text: result.Detail,
		Shared: criterion.Method == work.FounderConfirm && tx.isDirectPerson(),
	}, nil
}

// admitPass decides whether someone's word may pass one of an item's criteria that is meant to be run.
func (tx *Transaction) admitPass(node *graph.Node, criteria []work.Criterion, i int, detail string) error {
	c := criteria[i]
	if c.Method != work.Executable {
		return nil
	}
	check := "docugraph check " + display.ShellWord(tx.Graph.Address(node))
	switch run, failed := tx.FailedRun(node, c, criteria); {
	case failed:
		return fault.Errorf(fault.Refused, "%s failed when it was run on this same code (%s, %s), so a report cannot pass it, "+
			"and nothing was recorded; fix the code, then run: %s", c.ID, firstLine(run.Text), run.Time.Format(time.RFC3339), check)
	case tx.Config.RunsOnly() && !c.Runnable():
		return fault.Errorf(fault.Refused, "%s is executable and has no command, and under evidence: run only a run can pass it; "+
			"write one in %s, as in (must, executable: `make test`)", c.ID, c.Node.Location())
	case tx.Config.RunsOnly():
		return fault.Errorf(fault.Refused, "under evidence: run only a run can pass %s, and nothing was recorded; "+
			"report the rest, and run: %s", c.ID, check)
	case strings.TrimSpace(detail) == "":
		return fault.Errorf(fault.Refused, "%s is executable, so a report of its pass needs a detail (--detail) that says "+
			"what you ran and saw, and nothing was recorded; or have its command run: %s", c.ID, check)
	case c.Runnable():
		tx.warn("%s has a command, so its pass is marked as reported and not run; to run it: %s", c.ID, check)
	}
	return nil
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
