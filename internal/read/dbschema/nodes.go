package dbschema

import (
	"fmt"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// Define makes a node the definition of a table.
func Define(file *facts.File, node *graph.Node, table Table, rank int) {
	node.Kind, node.Rank = graph.KindTable, rank
	node.Local, node.Global = "table:"+table.Name, true
	if node.Title == "" {
		node.Title = table.Name
	}
	AddNames(node, table)
	pointed := map[string]bool{name.Table(table.Name): true}
	for _, reference := range table.References {
		if key := name.Table(reference.Table); !pointed[key] {
			pointed[key] = true
			file.Refs = append(file.Refs, facts.Ref{
				From: node, Form: facts.Key, Relation: graph.ForeignKey, Target: key, Span: reference.Span,
			})
		}
	}
}

// AddNames makes a node findable by a table's name and aliases.
func AddNames(node *graph.Node, table Table) {
	for _, alias := range append([]string{table.Name}, table.Aliases...) {
		facts.AddKeys(node, name.Table(alias))
	}
}

// Add adds nodes for a table and its amendments. The document needs SortNodes afterwards.
func Add(file *facts.File, parent *graph.Node, table Table, rank int) *graph.Node {
	node := file.Add(parent, &graph.Node{Role: parent.Role, Span: table.Span})
	Define(file, node, table, rank)
	for i, span := range table.Amendments {
		amend(file, parent, span, table.Name, node).Rank = i + 1
	}
	return node
}

// amend adds a node for a statement that changes a table. If definition is nil, the table is looked up by name. The caller
// sets the node's Rank to its position among the table's statements.
func amend(file *facts.File, parent *graph.Node, span graph.Span, table string, definition *graph.Node) *graph.Node {
	node := file.Add(parent, &graph.Node{Kind: graph.KindSection, Role: parent.Role, Title: "change to " + table, Span: span})
	ref := facts.Ref{From: node, Form: facts.Key, Relation: graph.AmendedBy, Target: name.Table(table), Span: span}
	if definition != nil {
		ref.Form, ref.Target = facts.Exact, exactKey(definition)
	}
	file.Refs = append(file.Refs, ref)
	return node
}

// exactKey returns a key that the node alone has.
func exactKey(node *graph.Node) string {
	key := fmt.Sprintf("@%s:%d", node.Document.Path, node.Span.Start)
	facts.AddKeys(node, key)
	return key
}

// SortNodes puts a document's nodes back in source order.
func SortNodes(document *graph.Document) {
	for _, node := range document.Nodes {
		slices.SortStableFunc(node.Children, func(a, b *graph.Node) int { return a.Span.Start - b.Span.Start })
	}
	document.Nodes = slices.Collect(document.Root().All())
}
