package link

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
)

// duplicates reports each definition of an ID after the first in its scope. A restatement of lower
// rank, an archived copy, and one schema in several forms are not duplicates.
func duplicates(g *graph.Graph) []graph.Diagnostic {
	type identity struct {
		scope, id string
		rank      int
	}
	first := map[identity]*graph.Node{}
	var found []graph.Diagnostic
	for node := range g.Nodes() {
		if node.Local == "" || len(node.Keys) == 0 || node.Document.Archived || node.Kind.IsContract() {
			continue
		}
		key := identity{id: strings.ToUpper(node.Local), rank: node.Rank}
		if name.Prefix(node.Local) != "" {
			key.id = name.ID(node.Local)
		}
		severity := graph.SeverityError
		switch {
		case node.Parent == nil && node.Rank == facts.RankFile:
			if !node.Global || !node.Kind.IsWork() && !name.HasDigit(node.Local) {
				key.scope = folderOf(node.Document)
			}
		case node.Global && node.Rank == facts.RankHeading && node.Kind == graph.KindRequirement:
		case node.Kind == graph.KindTask && node.Rank == facts.RankItem && node.Status != "" && !g.Shadowed(node):
			key.scope, severity = node.Document.Path, graph.SeverityWarning
		default:
			continue
		}
		original := first[key]
		if original == nil {
			first[key] = node
			continue
		}
		line, _ := original.Document.Position(definition(original).Start)
		found = append(found, node.Document.Diagnose(definition(node), severity, "duplicate-id",
			fmt.Sprintf("%s is also the ID of %s:%d", node.Local, original.Document.Path, line),
			"give one of them another ID"))
	}
	return found
}

// definition returns where a node's ID is written, or else its first line.
func definition(node *graph.Node) graph.Span {
	if field, ok := node.Field("id"); ok {
		return field.Span
	}
	line := graph.Span{Start: node.Span.Start, End: source.LineEnd(node.Document.Text, node.Span.Start)}
	if at := strings.Index(node.Document.Slice(line), node.Local); at >= 0 {
		return graph.Span{Start: line.Start + at, End: line.Start + at + len(node.Local)}
	}
	return graph.Span{Start: line.Start, End: line.Start}
}
