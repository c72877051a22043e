package service

import "github.com/docugraph/docugraph/graph"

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
