package main

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

func init() { register(contextGroup, (*app).graphCommand) }

func (a *app) graphCommand() *cobra.Command {
	return reads(a, &cobra.Command{
		Use:   "graph [TARGET]",
		Short: "Draw the graph, or one node's part of it",
		Long: `Draw the graph, or what is upstream and downstream of TARGET, as mermaid (the default), dot or json.
An arrow points from a node to what it depends on.`,
		Example: "  docugraph graph BE-01\n  docugraph graph --format dot | dot -Tsvg > graph.svg",
		Args:    takes(0, 1),
	}, &query.SubgraphRequest{}, (*service.Service).Subgraph, func(drawn *query.Subgraph) error {
		mermaid := func(out *bytes.Buffer) { writeMermaid(out, drawn) }
		dot := func(out *bytes.Buffer) { writeDot(out, drawn) }
		return a.print(drawn, formats{"text": mermaid, "mermaid": mermaid, "dot": dot})
	})
}

func caption(node work.Summary, escape *strings.Replacer, newline string) string {
	const maxTitleLength = 48
	return escape.Replace(node.ID) + newline + escape.Replace(withAssignment(display.Shorten(node.Title, maxTitleLength), node))
}

func writeMermaid(out *bytes.Buffer, drawn *query.Subgraph) {
	escape := strings.NewReplacer(
		`"`, "#quot;", "#", "#35;", "<", "#lt;", ">", "#gt;", "&", "#amp;", "`", "#96;", "%", "#37;", "\n", " ",
	)
	numbers := map[string]int{}
	out.WriteString("flowchart BT\n")
	for i, node := range drawn.Nodes {
		numbers[node.ID] = i
		fmt.Fprintf(out, "  n%d[\"%s\"]\n", i, caption(node, escape, "<br>"))
	}
	for _, edge := range drawn.Edges {
		fmt.Fprintf(out, "  n%d -->|%s| n%d\n", numbers[edge.From], edge.Relation, numbers[edge.To])
	}
}

func writeDot(out *bytes.Buffer, drawn *query.Subgraph) {
	escape := strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", " ")
	out.WriteString("digraph docugraph {\n  rankdir=BT;\n  node [shape=box];\n")
	for _, node := range drawn.Nodes {
		fmt.Fprintf(out, "  \"%s\" [label=\"%s\"];\n", escape.Replace(node.ID), caption(node, escape, `\n`))
	}
	for _, edge := range drawn.Edges {
		fmt.Fprintf(out, "  \"%s\" -> \"%s\" [label=\"%s\"];\n", escape.Replace(edge.From), escape.Replace(edge.To), edge.Relation)
	}
	out.WriteString("}\n")
}
