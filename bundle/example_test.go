package bundle_test

import (
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/parse"
)

func ExampleBuild() {
	g, err := parse.Load("../fixtures/product")
	if err != nil {
		panic(err)
	}
	target, err := g.Resolve("BE-01")
	if err != nil {
		panic(err)
	}
	built, err := bundle.Build(g, target, bundle.Options{Depth: 1})
	if err != nil {
		panic(err)
	}
	for _, entry := range built.Nodes[:2] {
		fmt.Printf("%s: %s\n", entry.ID, entry.Reason)
	}
	// Output:
	// BE-01: the target
	// IX-01: BE-01 depends on it
}

func ExampleShow() {
	g, err := parse.Load("../fixtures/product")
	if err != nil {
		panic(err)
	}
	table, err := g.Resolve("table:users")
	if err != nil {
		panic(err)
	}
	shown, err := bundle.Show(g, table, bundle.Options{})
	if err != nil {
		panic(err)
	}
	header, _, _ := strings.Cut(shown.Text, "\n")
	fmt.Println(header)
	// Output: ## [1] table:users (table) `docs/01_DATABASE_SCHEMA.md:7-19`
}

func ExampleWhy() {
	g, err := parse.Load("../fixtures/product")
	if err != nil {
		panic(err)
	}
	task, _ := g.Resolve("BE-01")
	decision, _ := g.Resolve("ADR-01")
	steps, _ := bundle.Why(g, task, decision, bundle.Options{})
	for _, step := range steps {
		fmt.Println(step.From, step.Relation, step.To)
	}
	// Output:
	// BE-01 depends_on IX-01
	// IX-01 depends_on ADR-01
}
