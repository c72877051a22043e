package work

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// Decision is a recorded decision.
type Decision struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Status   string   `json:"status"`
	Path     string   `json:"path"`
	Category string   `json:"category,omitempty"`
	Affects  []string `json:"affects"`
}

// DescribeDecisions describes each of some decisions.
func (m *Model) DescribeDecisions(nodes []*graph.Node) []Decision {
	return lists.Map(nodes, func(node *graph.Node) Decision { return DescribeDecision(m.Graph.Address(node), node) })
}

// DescribeDecision gives the status as written: "accepted" says more of a decision than DONE.
func DescribeDecision(id string, node *graph.Node) Decision {
	decision := Decision{
		ID: id, Title: node.Title, Status: edit.Field(node, "status"), Path: node.Document.Path,
		Category: edit.Field(node, "category"), Affects: []string{},
	}
	for _, field := range node.Fields {
		if field.Name == "affects" {
			decision.Affects = append(decision.Affects, strings.Split(field.Value, ", ")...)
		}
	}
	return decision
}

// Decisions returns the decisions that have a file and are not archived, in the order of their paths.
func (m *Model) Decisions() []*graph.Node {
	var found []*graph.Node
	for _, document := range m.Graph.Documents() {
		// A folder of decisions also holds templates and notes, which have neither a number nor a date.
		if root := document.Root(); root.Kind == graph.KindDecision && len(root.Keys) > 0 && !document.Archived {
			found = append(found, root)
		}
	}
	slices.SortStableFunc(found, func(a, b *graph.Node) int { return name.Compare(a.Document.Path, b.Document.Path) })
	return found
}
