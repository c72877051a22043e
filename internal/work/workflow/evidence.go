package workflow

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// warnOfDrift names what has changed upstream of an item, with the old and new text.
func (tx *Transaction) warnOfDrift(node *graph.Node) {
	drifted := tx.WithRewordings(tx.DriftOf(node))
	if len(drifted.Changes) == 0 {
		return
	}
	tx.warnOnce("since %s was %s, %s; make sure that the work follows that",
		drifted.ID, drifted.Since, drift.Describe(drifted.Changes))
	for _, rewording := range drifted.Rewordings {
		tx.warnOnce("%s", rewording)
	}
}

// warnOfEvidence tells whoever finishes or accepts an item what is weak in its evidence, and in that of its finished parts.
func (tx *Transaction) warnOfEvidence(node *graph.Node) {
	tx.warnOfDrift(node)
	criteria, check := tx.Criteria(node), "docugraph check "+display.ShellWord(tx.Graph.Address(node))
	if taken := lists.Filter(criteria, isTakenOnTrust); len(taken) > 0 {
		tx.warn("%s passed on someone's word alone; to run the command and record its result: %s", work.CriterionIDs(taken), check)
	}
	if outdated := lists.Filter(criteria, tx.RanOnOtherCode); len(outdated) > 0 {
		tx.warn("the code has changed since %s passed; to run the command again: %s", work.CriterionIDs(outdated), check)
	}
	for _, part := range tx.Descendants(node, tx.IsDropped) {
		if work.EndsWork(tx.Status(part)) {
			tx.warnOfFinishedPart(part)
		}
	}
}

func isTakenOnTrust(c work.Criterion) bool { return c.NotRun && c.Runnable() && c.Status == work.Pass }

func (tx *Transaction) warnOfFinishedPart(part *graph.Node) {
	var doubts []string
	if drifted := tx.DriftOf(part); len(drifted.Changes) > 0 {
		doubts = append(doubts, "is stale: since it was "+drifted.Since+", "+drift.Describe(drifted.Changes))
	}
	criteria := tx.Criteria(part)
	if failed := lists.Filter(criteria, func(c work.Criterion) bool { return c.Status == work.Fail }); len(failed) > 0 {
		doubts = append(doubts, "fails "+work.CriterionIDs(failed))
	}
	if taken := lists.Filter(criteria, isTakenOnTrust); len(taken) > 0 {
		doubts = append(doubts, "passed "+work.CriterionIDs(taken)+" on someone's word alone")
	}
	if len(doubts) > 0 {
		tx.warn("its part %s %s", tx.Graph.Address(part), strings.Join(doubts, "; and it "))
	}
}
