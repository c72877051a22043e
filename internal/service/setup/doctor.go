package setup

import (
	"context"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
)

// A DoctorReport says how well a project is understood, and what would fix the largest gaps.
type DoctorReport struct {
	Root       string `json:"root"`
	Configured bool   `json:"configured"`
	Survey
	References int `json:"references"`
	Resolved   int `json:"resolved"`
	// Isolated are the tasks and stories whose bundles would hold nothing but themselves.
	Isolated    []work.Summary    `json:"no_upstream"`
	Suggestions []Suggestion      `json:"remedies"` // the widest first
	MergeDriver *MergeDriverOffer `json:"merge_driver,omitempty"`
}

// Doctor examines the project.
func (s Setup) Doctor(ctx context.Context, _ struct{}) (*DoctorReport, error) {
	m, err := s.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	report := &DoctorReport{
		Root: s.session.Root, Configured: m.ConfigText != "", Survey: survey(m.Graph), Isolated: []work.Summary{},
	}
	for _, document := range m.Graph.Documents() {
		report.countReferences(m.Graph.Links(document))
	}
	for node := range m.Graph.Nodes() {
		if isIsolated(m.Graph, node) {
			report.Isolated = append(report.Isolated, m.Summary(node))
		}
	}
	report.Suggestions, report.MergeDriver = suggestions(m, report), offerMergeDriver(ctx, m)
	return report, nil
}

// countReferences counts each reference once, however many edges it gives.
func (c *DoctorReport) countReferences(links graph.Links) {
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

// A Survey counts what a project holds.
type Survey struct {
	Documents int                `json:"documents"`
	Layouts   map[string]int     `json:"layouts"` // documents by the layout that they follow
	Kinds     map[graph.Kind]int `json:"kinds"`   // nodes
}

func survey(g *graph.Graph) Survey {
	found := Survey{Documents: len(g.Documents()), Layouts: map[string]int{}, Kinds: map[graph.Kind]int{}}
	for _, document := range g.Documents() {
		found.Layouts[document.Layout]++
	}
	for node := range g.Nodes() {
		if !g.Shadowed(node) {
			found.Kinds[node.Kind]++
		}
	}
	return found
}
