package workflow

import (
	"github.com/docugraph/docugraph/graph"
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
	for _, warning := range tx.EvidenceWarnings(node) {
		tx.warn("%s", warning)
	}
}
