package query

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// ImpactRequest asks what depends on a target.
type ImpactRequest struct {
	Target string `json:"id" arg:"required,target" help:"An ID, a path, or a contract such as table:users."`
	Limit  int    `json:"limit" flag:"limit" default:"all" help:"The most dependents to list."`
}

// Affected is a node that depends on another, directly or through others.
type Affected struct {
	work.Summary
	Distance int            `json:"distance"`
	Relation graph.Relation `json:"relation"`
	Via      string         `json:"via"` // what it depends on directly
	Cause    string         `json:"cause,omitempty" help:"Where several nodes changed, the nearest of them."`
}

// Downstream is what a change reaches: work first, and last of it that which has it only as background; then the nearest first.
type Downstream struct {
	Affected []Affected           `json:"affected"`
	Total    int                  `json:"total"` // before any limit
	Work     map[graph.Status]int `json:"work" help:"Work items by status."`
}

// Impact is a node with everything downstream of it.
type Impact struct {
	Target work.Summary `json:"target"`
	Downstream
	Code      []LinkedFile `json:"code" help:"The source files that cite, define or are named by any of it, the nearest first."`
	CodeTotal int          `json:"code_total"` // before any limit
}

// Impact returns everything that depends on a target.
func (q Queries) Impact(ctx context.Context, request ImpactRequest) (*Impact, error) {
	switch {
	case strings.TrimSpace(request.Target) == "":
		return nil, fault.Errorf(fault.Invalid, "name a target: an ID such as US-01, a path, or a contract such as table:users")
	case request.Limit < 0:
		return nil, fault.Errorf(fault.Invalid, "the limit must be at least 1, not %d", request.Limit)
	}
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	nodes, err := withRuleFiles(ctx, m)(request.Target)
	if err != nil {
		return nil, explainSource(request.Target, err)
	}
	impact := &Impact{Target: work.Summary{ID: request.Target, Title: display.Count(len(nodes), "part")}}
	if len(nodes) == 1 {
		if err := m.RefuseAgentIfStopped(nodes[0]); err != nil {
			return nil, err
		}
		if impact.Target = m.Summary(nodes[0]); nodes[0].Parent == nil && m.Graph.Document(nodes[0].Document.Path) == nil {
			impact.Target.ID = nodes[0].Document.Path // a rule file
		}
	}
	dependents := dependentsOfAll(m, nodes)
	if impact.Code, err = codeReached(ctx, m, nodes, dependents); err != nil {
		return nil, err
	}
	if impact.CodeTotal = len(impact.Code); request.Limit > 0 {
		impact.Code = lists.First(impact.Code, request.Limit)
	}
	impact.Downstream = listDependents(m, dependents, nil, request.Limit)
	return impact, nil
}

// dependentsOfAll returns what depends on any of some nodes, each by its shortest way.
func dependentsOfAll(m *work.Model, nodes []*graph.Node) (all []drift.Dependent) {
	for _, node := range nodes {
		all = append(all, withRuleFollowers(m, node, drift.Downstream(m.Graph, node))...)
	}
	slices.SortStableFunc(all, func(a, b drift.Dependent) int { return a.Distance - b.Distance })
	return lists.UniqueBy(all, func(d drift.Dependent) *graph.Node { return d.Node })
}

// listDependents orders, counts and lists dependents. Causes may be nil.
func listDependents(m *work.Model, dependents []drift.Dependent, causes map[*graph.Node]string, limit int) Downstream {
	rank := func(d drift.Dependent) int {
		switch {
		case !d.Node.Kind.IsWork():
			return 2
		case d.Relation == graph.Background:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(dependents, func(a, b drift.Dependent) int { return cmp.Or(rank(a)-rank(b), a.Distance-b.Distance) })
	found := Downstream{Affected: []Affected{}, Total: len(dependents), Work: map[graph.Status]int{}}
	for i, d := range dependents {
		if d.Node.Kind.IsWork() {
			found.Work[cmp.Or(m.Status(d.Node), work.NoStatus)]++
		}
		if limit == 0 || i < limit {
			found.Affected = append(found.Affected, Affected{
				Summary: m.Summary(d.Node), Distance: d.Distance, Relation: d.Relation, Via: addressOfAny(m, d.Via), Cause: causes[d.Node],
			})
		}
	}
	return found
}

// addressOfAny names a node that may belong to an earlier graph.
func addressOfAny(m *work.Model, node *graph.Node) string {
	if m.Graph.Document(node.Document.Path) != node.Document {
		return node.ID()
	}
	return m.Graph.Address(node)
}
