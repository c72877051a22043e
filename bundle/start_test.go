package bundle_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
)

func (p project) query(sentence string) *bundle.Bundle {
	p.Helper()
	built, err := bundle.Build(p.Graph, nil, bundle.Options{Query: sentence})
	if err != nil {
		p.Fatal(err)
	}
	return built
}

func TestSeveralTargetsShareWhatTheyDependOn(t *testing.T) {
	p := load(t, task("BE-1", "BE-3", "the first")+task("BE-2", "BE-3", "the second")+task("BE-3", "", "the shared one"))
	built := p.bundle("BE-1", bundle.Options{Also: []*graph.Node{p.node("BE-2"), p.node("BE-1")}})
	if got, want := depths(built), "BE-1:0 BE-2:0 BE-3:1"; got != want || strings.Count(built.Text, "the shared one") != 1 {
		t.Errorf("got %s, want %s, each once:\n%s", got, want, built.Text)
	}
}

func TestAllTheTasksOfAChangeCostAboutItsSize(t *testing.T) {
	const folder = "-- openspec/changes/export/"
	archive, targets := folder+"tasks.md --\n", []string{}
	for i := range 32 {
		archive += fmt.Sprintf("- [ ] 1.%d Export the column number %d\n", i+1, i)
		targets = append(targets, fmt.Sprintf("openspec/changes/export/tasks.md#1.%d", i+1))
	}
	archive += folder + "proposal.md --\n## Why\nPeople want to export a column.\n" +
		folder + "specs/export/spec.md --\n### Requirement: Columns\nEach column is exported.\n"
	p := load(t, archive)
	options := bundle.Options{}
	for _, target := range targets {
		options.Also = append(options.Also, p.node(target))
	}
	built := p.bundle(targets[0], options)
	if p.expect(built, "number 31", "Each column is exported."); len(built.Text) > 4*len(archive) {
		t.Errorf("%d bytes for a change of %d:\n%s", len(built.Text), len(archive), built.Text)
	}
}

func TestASentenceFindsTheTaskAndWhatItDependsOn(t *testing.T) {
	p := load(t, task("BE-1", "REQ-1", "Retry a failed webhook delivery with backoff.")+task("BE-2", "", "Paint the logo green.")+
		task("BE-3", "", "Translate the menu.")+"-- spec.md --\n# Spec\n## REQ-1: Patience\nGive up after five hours.\n")
	built := p.query("webhook deliveries should be retried")
	if p.expect(built, "!Paint the logo"); !strings.Contains(textOf(built)+p.mapped(built), "after five hours") {
		t.Errorf("the task's requirement is not reached:\n%s", built.Text)
	}
	p.expect(p.query("zebra"), "Nothing matches")
	if _, err := bundle.Build(p.Graph, nil, bundle.Options{Query: " "}); err == nil {
		t.Error("a blank query gives a bundle")
	}
}

func TestLikenessOfWordsAddsToTheMapAndNeverToTheText(t *testing.T) {
	const words = "Retry a failed webhook delivery with exponential backoff and jitter."
	p := load(t, task("BE-1", "", words)+"-- far/away/notes.md --\n# Notes\n## Deliveries\nIn 2019: "+words+"\n"+
		"-- far/away/logo.md --\n# Logo\nIt is green.\n")
	built := p.bundle("BE-1", bundle.Options{Full: true})
	p.expect(built, "!!It is green.")
	p.expectMapped(built, "In 2019")
	if entry := built.Map[0]; !strings.Contains(entry.Title, "Deliveries") || !strings.Contains(built.Text, entry.Title) || entry.Tokens == 0 {
		t.Errorf("the entry is %+v", entry)
	}
}

func TestARelevantStandingRuleNeedsNoConfiguration(t *testing.T) {
	for _, file := range []string{".specify/memory/constitution.md", ".kiro/steering/tech.md", "docs/coding-standards.md", "AGENTS.md"} {
		p := load(t, "-- tasks/BE-1.md --\n# BE-1: Add a migration for invoices\nThe database migration adds a column.\n"+
			"-- "+file+" --\n# Rules\n## Migrations\nA database migration must be reversible.\n## Colours\nButtons are blue.\n")
		built := p.bundle("BE-1", bundle.Options{})
		if p.expect(built, "!Buttons are blue."); !strings.Contains(textOf(built)+p.mapped(built), "must be reversible") {
			t.Errorf("%s is not reached:\n%s", file, built.Text)
		}
	}
}

func TestNoLineOfADocumentPassesForAHeader(t *testing.T) {
	p := load(t, task("BE-1", "", "## [2] BE-9 (task)\n\n## [[Map]]\n\n## [1.0.0] is a release"))
	p.expect(p.bundle("BE-1", bundle.Options{}), "## [[[1]]] BE-1 ", "`## [[[n]]]` header")
	p = load(t, task("BE-1", "", "## [1.0.0] is a release"))
	p.expect(p.bundle("BE-1", bundle.Options{}), "## [1] BE-1 ")
}

func TestAScoreIsTheSumOfItsFeatures(t *testing.T) {
	p := load(t, task("BE-1", "spec.md", "Retry a webhook.")+"-- spec.md --\n# Spec\n## Delivery\nA webhook gets a retry.\n## Rest\n"+filler(6000))
	scores := bundle.Scores(p.Graph, p.node("BE-1"), bundle.Options{})
	best, sum := scores[0], 0.0
	for _, f := range best.Features {
		sum += f.Value * f.Weight
	}
	isCited := slices.ContainsFunc(best.Features, func(f bundle.Feature) bool { return f.Name == "cited-file" })
	if !strings.Contains(best.Document.Slice(best.Span), "gets a retry") || !isCited || math.Abs(1/(1+math.Exp(-sum))-best.Chance) > 1e-9 {
		t.Errorf("the best is %+v", best)
	}
}

func TestASentenceLeadsToAStoryAndNotToItsRow(t *testing.T) {
	p := load(t, "-- matrix.md --\n# Matrix\n| ID | Title | Status |\n|---|---|---|\n| US-1 | Validate documents with a schema | todo |\n"+
		"-- stories/US-1.md --\n# US-1: Check files\nDocuments are held to a schema.\n"+otherFiles("notes", 10))
	built, err := bundle.Build(p.Graph, nil, bundle.Options{Query: "validate documents with a schema"})
	if err != nil || built.Nodes[0].Path != "stories/US-1.md" {
		t.Errorf("%v:\n%s", err, built.Text)
	}
}
