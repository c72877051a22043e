package service

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work/drift"
)

// ImpactRequest asks what rests on a target.
type ImpactRequest struct {
	Target string `json:"id" arg:"required,target" help:"An ID, a path, or a contract such as table:users."`
	Limit  int    `json:"limit" flag:"limit" default:"all" help:"The most dependents to list."`
}

// Affected is a node that rests on another, directly or through others.
type Affected struct {
	Summary
	Distance int            `json:"distance"`
	Relation graph.Relation `json:"relation"`
	Via      string         `json:"via"` // what it rests on directly
	// Cause, where several nodes changed, is the nearest of them.
	Cause string `json:"cause,omitempty"`
}

// Downstream is what a change reaches: work first, then the nearest first.
type Downstream struct {
	Affected []Affected `json:"affected"`
	Total    int        `json:"total"` // before any limit
	// Work counts the affected stories, tasks and epics by status; NoStatus for those that state none.
	Work map[graph.Status]int `json:"work"`
}

// NoStatus is the key under which items without a status are counted.
const NoStatus graph.Status = "NONE"

// Impact is a node with everything downstream of it.
type Impact struct {
	Target Summary `json:"target"`
	Downstream
}

// Impact returns everything that rests on a target.
func (s *Service) Impact(ctx context.Context, request ImpactRequest) (*Impact, error) {
	switch {
	case strings.TrimSpace(request.Target) == "":
		return nil, fail(Invalid, "name a target: an ID such as US-01, a path, or a contract such as table:users")
	case request.Limit < 0:
		return nil, fail(Invalid, "the limit must be at least 1, not %d", request.Limit)
	}
	v, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	node, err := v.resolve(request.Target)
	if err != nil {
		return nil, err
	}
	if err := s.refuseIfStopped(v, node); err != nil {
		return nil, err
	}
	downstream := s.downstream(v, drift.Downstream(v.graph, node), nil, request.Limit)
	return &Impact{Target: v.summarize(node), Downstream: downstream}, nil
}

// downstream orders, counts and lists dependents. Causes may be nil.
func (s *Service) downstream(v *view, dependents []drift.Dependent, causes map[*graph.Node]string, limit int) Downstream {
	rank := func(d drift.Dependent) int {
		if d.Node.Kind.IsWork() {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(dependents, func(a, b drift.Dependent) int { return cmp.Or(rank(a)-rank(b), a.Distance-b.Distance) })
	found := Downstream{Affected: []Affected{}, Total: len(dependents), Work: map[graph.Status]int{}}
	project := s.workOf(v)
	for i, d := range dependents {
		status := d.Node.Status
		if d.Node.Kind.IsWork() {
			status = project.Status(d.Node)
			found.Work[cmp.Or(status, NoStatus)]++
		}
		if limit == 0 || i < limit {
			summary := v.summarize(d.Node)
			summary.Status = status
			found.Affected = append(found.Affected, Affected{
				Summary: summary, Distance: d.Distance, Relation: d.Relation, Via: v.addressOfAny(d.Via), Cause: causes[d.Node],
			})
		}
	}
	return found
}

// addressOfAny names a node that may belong to an earlier graph.
func (v *view) addressOfAny(node *graph.Node) string {
	if v.graph.Document(node.Document.Path) != node.Document {
		return node.ID()
	}
	return v.graph.Address(node)
}
