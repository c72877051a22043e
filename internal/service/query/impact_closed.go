package query

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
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
func closedSince(before, m *work.Model, unchanged map[*graph.Node]*graph.Node) []ClosedItem {
	closed := []ClosedItem{}
	for _, item := range m.Items() {
		status := m.FileStatus(item)
		if !work.EndsWork(status) {
			continue
		}
		earlier := unchanged[item]
		if earlier == nil {
			earlier = before.Find(item)
		}
		var was graph.Status
		if earlier != nil {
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

// A TickedItem is a story or task that a change does not close, with the criteria whose boxes it ticks or clears.
type TickedItem struct {
	work.Summary
	Criteria []work.Criterion `json:"criteria"`
}

// tickedSince goes by the boxes alone, since both models read today's history.
func tickedSince(before, m *work.Model, unchanged map[*graph.Node]*graph.Node, closed []ClosedItem) []TickedItem {
	ticked, isClosed := []TickedItem{}, map[string]bool{}
	for _, item := range closed {
		isClosed[item.ID] = true
	}
	for _, item := range m.Items() {
		if unchanged[item] != nil {
			continue
		}
		earlier := before.Find(item)
		if earlier == nil || earlier.Text() == item.Text() || isClosed[m.Graph.Address(item)] {
			continue
		}
		was := before.Criteria(earlier)
		criteria := lists.Filter(m.Criteria(item), func(c work.Criterion) bool {
			// Numbers shift when one is inserted, so the words say which it was.
			wasTicked := slices.ContainsFunc(was, func(old work.Criterion) bool { return old.Text == c.Text && isTicked(old) })
			return isTicked(c) != wasTicked
		})
		if len(criteria) > 0 {
			ticked = append(ticked, TickedItem{m.Summary(item), criteria})
		}
	}
	return ticked
}

func isTicked(c work.Criterion) bool { return c.Node.Status == graph.StatusDone }

// unchangedItems returns what each item of an unchanged file was in an earlier model.
func unchangedItems(before, m *work.Model) map[*graph.Node]*graph.Node {
	earlier := make(map[*graph.Node]*graph.Node, len(m.Items()))
	for _, document := range m.Graph.Documents() {
		old := before.Graph.Document(document.Path)
		if old == nil || old.Text != document.Text || len(old.Nodes) != len(document.Nodes) {
			continue
		}
		for i, node := range document.Nodes {
			if node.Kind.IsWork() {
				earlier[node] = old.Nodes[i]
			}
		}
	}
	return earlier
}
