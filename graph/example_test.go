package graph_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/parse"
)

func ExampleGraph_Upstream() {
	g, err := parse.Load("../fixtures/product")
	if err != nil {
		panic(err)
	}
	flow, err := g.Resolve("IX-01")
	if err != nil {
		panic(err)
	}
	for _, edge := range g.Upstream(flow)[:2] {
		fmt.Println(edge.Relation, g.Address(edge.To))
	}
	// Output:
	// part_of US-01
	// depends_on ADR-01
}

func ExampleGraph_Resolve() {
	g, err := parse.Load("../fixtures/product")
	if err != nil {
		panic(err)
	}
	for _, target := range []string{"be-1", "POST /auth/login", "US-01#AC-1"} {
		node, err := g.Resolve(target)
		if err != nil {
			panic(err)
		}
		fmt.Println(node.Kind, g.Address(node))
	}
	var unknown *graph.UnknownError
	if _, err := g.Resolve("BE-O1"); errors.As(err, &unknown) {
		fmt.Println("nearest:", unknown.Valid[0])
	}
	// Output:
	// task BE-01
	// operation operationId:loginUser
	// criterion docs/stories/US-01_sign-in.md#AC-1
	// nearest: BE-01
}

func ExampleGraph_To() {
	g, err := parse.Load("../fixtures/product")
	if err != nil {
		panic(err)
	}
	flow, err := g.Resolve("IX-01")
	if err != nil {
		panic(err)
	}
	dependents := map[string]bool{}
	for _, edge := range g.To(flow) {
		if edge.Relation == graph.DependsOn {
			dependents[g.Address(edge.From)] = true
		}
	}
	fmt.Println(slices.Sorted(maps.Keys(dependents)))
	// Output: [BE-01 FE-01]
}

// An editor finds what stands under the cursor among a document's references.
func ExampleGraph_References() {
	g, err := parse.Load("../fixtures/product")
	if err != nil {
		panic(err)
	}
	flow, err := g.Resolve("IX-01")
	if err != nil {
		panic(err)
	}
	cursor := strings.Index(flow.Document.Text, "US-01")
	for _, reference := range g.References(flow.Document) {
		if reference.Span.Contains(graph.Span{Start: cursor, End: cursor}) {
			fmt.Println(reference.Form, flow.Document.Slice(reference.Span), reference.To[0].Document.Path)
		}
	}
	// Output: id US-01 docs/stories/US-01_sign-in.md
}

// A program with documents of its own can build a graph, and then bundle and order it as any other.
func ExampleNew() {
	ticket := func(path, text string) *graph.Document {
		document := &graph.Document{Path: path, Text: text, Syntax: "markdown"}
		document.Nodes = []*graph.Node{{Kind: graph.KindTask, Span: graph.Span{End: len(text)}, Document: document}}
		return document
	}
	link := func(g *graph.Graph, document *graph.Document) (links graph.Links) {
		if needed := g.Document(strings.TrimPrefix(document.Text, "after ")); needed != nil {
			links.Edges = []graph.Edge{{From: document.Root(), To: needed.Root(), Relation: graph.DependsOn, Document: document}}
		}
		return links
	}
	g := graph.New([]*graph.Document{ticket("egg", "after hen"), ticket("hen", "after egg")}, graph.Linker{Document: link})
	for _, diagnostic := range g.Diagnostics() {
		fmt.Println(diagnostic.Code, diagnostic.Message)
	}
	// Output: dependency-cycle these depend on each other: egg → hen → egg
}
