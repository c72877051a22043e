package query

import (
	"context"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/work"
)

// A Subgraph is nodes and the upstream edges among them, for drawing.
type Subgraph struct {
	Nodes []work.Summary `json:"nodes"`
	Edges []Arrow        `json:"edges"`
}

// An Arrow says that From depends on To.
type Arrow struct {
	From     string         `json:"from"`
	To       string         `json:"to"`
	Relation graph.Relation `json:"relation"`
}

// SubgraphRequest asks for the graph, or one node's part of it.
type SubgraphRequest struct {
	Target string `json:"id" arg:"target"`
	Depth  int    `json:"depth" flag:"depth" default:"no limit" help:"The most steps to follow from the target."`
}

func (r SubgraphRequest) checkDepth() error {
	switch {
	case r.Depth < 0:
		return fault.Errorf(fault.Invalid, "the depth must be at least 1, not %d", r.Depth)
	case r.Depth > 0 && r.Target == "":
		return fault.Errorf(fault.Invalid, "a depth is counted from a target; name one, or leave the depth out")
	}
	return nil
}

// Subgraph returns a target with everything upstream and downstream of it, to the given depth if
// that is not zero. With no target it returns every file and work item, and all that they depend on.
func (q Queries) Subgraph(ctx context.Context, request SubgraphRequest) (*Subgraph, error) {
	if err := request.checkDepth(); err != nil {
		return nil, err
	}
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	d := drawing{
		model: m, Subgraph: Subgraph{Nodes: []work.Summary{}, Edges: []Arrow{}},
		ids: map[*graph.Node]string{}, drawn: map[Arrow]bool{},
	}
	if request.Target == "" {
		for node := range m.Graph.Nodes() {
			if err := fault.Cancelled(ctx); err != nil {
				return nil, err
			}
			if node.Parent == nil || node.Kind.IsWork() && !m.Graph.Shadowed(node) {
				d.add(node)
			}
			for _, edge := range m.Graph.From(node) {
				d.connect(edge)
			}
		}
		return &d.Subgraph, nil
	}
	node, err := m.Resolve(request.Target)
	if err != nil {
		return nil, err
	}
	d.add(node)
	d.spread(node, request.Depth, func(n *graph.Node) (next []*graph.Node) {
		for _, edge := range m.Graph.Upstream(n) {
			edge.From = n
			d.connect(edge)
			next = append(next, edge.To)
		}
		return next
	})
	d.spread(node, request.Depth, func(n *graph.Node) (next []*graph.Node) {
		for part := range n.All() {
			for _, edge := range m.Graph.To(part) {
				if edge.To = n; !n.Contains(edge.From) && d.connect(edge) {
					next = append(next, edge.From)
				}
			}
		}
		return next
	})
	return &d.Subgraph, nil
}

type drawing struct {
	model *work.Model
	Subgraph
	ids   map[*graph.Node]string
	drawn map[Arrow]bool
}

func (d *drawing) add(node *graph.Node) string {
	if d.ids[node] == "" {
		summary := d.model.Summary(node)
		d.ids[node], d.Nodes = summary.ID, append(d.Nodes, summary)
	}
	return d.ids[node]
}

// connect draws an edge if it is an upstream one, and reports whether it is.
func (d *drawing) connect(edge graph.Edge) bool {
	if !edge.Relation.Upstream() {
		return false
	}
	pair := Arrow{From: d.add(edge.From), To: d.add(edge.To)}
	if !d.drawn[pair] {
		d.drawn[pair], pair.Relation = true, edge.Relation
		d.Edges = append(d.Edges, pair)
	}
	return true
}

func (d *drawing) spread(start *graph.Node, depth int, step func(*graph.Node) []*graph.Node) {
	seen := map[*graph.Node]bool{start: true}
	for level, distance := []*graph.Node{start}, 0; len(level) > 0 && (depth == 0 || distance < depth); distance++ {
		var following []*graph.Node
		for _, node := range level {
			for _, next := range step(node) {
				if !seen[next] {
					seen[next], following = true, append(following, next)
				}
			}
		}
		level = following
	}
}
