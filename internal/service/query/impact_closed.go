package query

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
)

// A ClosedItem is a story or task that a change finishes, cancels or hands in for review.
type ClosedItem struct {
	work.Summary
	Was      graph.Status     `json:"was,omitempty" help:"Its status before; empty if it is new."`
	Criteria []work.Criterion `json:"criteria"`
}

// closedSince returns the items that the files close and an earlier model's do not. The ledger plays no part,
// since it would say the same of both.
func closedSince(before, m *work.Model) []ClosedItem {
	closed := []ClosedItem{}
	for _, item := range m.Items() {
		status := m.FileStatus(item)
		if !work.EndsWork(status) {
			continue
		}
		var was graph.Status
		if earlier := earlierItem(before, item); earlier != nil {
			was = before.FileStatus(earlier)
		}
		if was != status {
			summary := m.Summary(item)
			summary.Status = status
			closed = append(closed, ClosedItem{Summary: summary, Was: was, Criteria: append([]work.Criterion{}, m.Criteria(item)...)})
		}
	}
	return closed
}

// earlierItem returns what an item was in an earlier model, or nil.
func earlierItem(before *work.Model, item *graph.Node) *graph.Node {
	old, at := before.Graph.Document(item.Document.Path), slices.Index(item.Document.Nodes, item)
	if old != nil && old.Text == item.Document.Text && at < len(old.Nodes) {
		return old.Nodes[at]
	}
	return before.Find(item)
}
