package service

import (
	"context"

	"github.com/docugraph/docugraph/graph"
)

// A Checkup says how well a project is understood, and what would mend the largest gaps.
type Checkup struct {
	Root       string `json:"root"`
	Configured bool   `json:"configured"`
	Survey
	References int `json:"references"`
	Resolved   int `json:"resolved"`
	// Isolated are the tasks and stories whose bundles would hold nothing but themselves.
	Isolated []Summary `json:"no_upstream"`
	Remedies []Remedy  `json:"remedies"` // the widest first
}

// Doctor examines the project.
func (s *Service) Doctor(ctx context.Context, _ Empty) (*Checkup, error) {
	v, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	checkup := &Checkup{Root: s.Root(), Configured: v.snapshot.Configuration != "", Survey: survey(v.graph), Isolated: []Summary{}}
	for _, document := range v.graph.Documents() {
		checkup.countReferences(v.graph.Links(document))
	}
	for node := range v.graph.Nodes() {
		if isIsolated(v.graph, node) {
			checkup.Isolated = append(checkup.Isolated, v.summarize(node))
		}
	}
	checkup.Remedies = remedies(v, checkup)
	return checkup, nil
}

// countReferences counts each reference once, however many edges it gives.
func (c *Checkup) countReferences(links graph.Links) {
	resolves := map[graph.Span]bool{}
	for _, edge := range links.Edges {
		resolves[edge.Span] = true
	}
	for _, reference := range links.Unresolved {
		resolves[reference.Span] = false
	}
	delete(resolves, graph.Span{}) // what a layout implies is not a reference that could fail
	for _, resolved := range resolves {
		c.References++
		if resolved {
			c.Resolved++
		}
	}
}

func isIsolated(g *graph.Graph, node *graph.Node) bool {
	if node.Kind != graph.KindTask && node.Kind != graph.KindStory || g.Shadowed(node) {
		return false
	}
	return len(g.Upstream(node)) == 0 && (node.Parent == nil || !node.Parent.Kind.IsWork())
}
