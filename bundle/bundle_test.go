package bundle_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

type project struct {
	*testing.T
	*graph.Graph
}

func load(t *testing.T, archive string) project {
	t.Helper()
	g, err := parse.Load(testproject.Write(t, archive))
	if err != nil {
		t.Fatal(err)
	}
	return project{t, g}
}

func (p project) node(target string) *graph.Node {
	p.Helper()
	node, err := p.Resolve(target)
	if err != nil {
		p.Fatal(err)
	}
	return node
}

func (p project) bundle(target string, options bundle.Options) *bundle.Bundle {
	p.Helper()
	built, err := bundle.Build(p.Graph, p.node(target), options)
	if err != nil {
		p.Fatal(err)
	}
	return built
}

// textOf returns a bundle less its map, whose titles quote what the text leaves out.
func textOf(built *bundle.Bundle) string {
	text, _, _ := strings.Cut(built.Text, "\n## [Map]\n")
	return text
}

// expect checks for each marker. One that starts with "!" must not be in the text, and with "!!" nor in the map.
func (p project) expect(built *bundle.Bundle, markers ...string) {
	p.Helper()
	for _, marker := range markers {
		word, within := strings.TrimLeft(marker, "!"), built.Text
		if len(marker)-len(word) == 1 {
			within = textOf(built)
		} else if len(marker)-len(word) == 2 {
			within += p.mapped(built)
		}
		if strings.Contains(within, word) != (word == marker) {
			p.Errorf("want %q in:\n%s", marker, strings.ReplaceAll(built.Text, filler(47), ""))
		}
	}
}

// mapped returns the text that the entries of a bundle's map open.
func (p project) mapped(built *bundle.Bundle) (text string) {
	p.Helper()
	for _, entry := range built.Map {
		text += p.node(entry.Address).Text()
	}
	return text
}

// expectMapped checks that each marker is left to the map.
func (p project) expectMapped(built *bundle.Bundle, markers ...string) {
	p.Helper()
	for _, marker := range markers {
		if strings.Contains(textOf(built), marker) || !strings.Contains(p.mapped(built), marker) {
			p.Errorf("want %q in the map alone of:\n%s", marker, strings.ReplaceAll(built.Text, filler(47), ""))
		}
	}
}

func depths(built *bundle.Bundle) string {
	var parts []string
	for _, entry := range built.Nodes {
		parts = append(parts, fmt.Sprint(entry.ID, ":", entry.Depth))
	}
	return strings.Join(parts, " ")
}

func task(id, needs, body string) string {
	return fmt.Sprintf("-- %s.md --\n---\ndepends_on: [%s]\n---\n# %s: Item\n\n%s\n", id, needs, id, body)
}

// filler is text of about the given size that matches no task.
func filler(size int) string {
	return strings.Repeat("Lorem ipsum dolor sit amet, consectetur elit.\n\n", size/47)
}

func TestDepthIsTheShortestDistanceAndOrderIsTopological(t *testing.T) {
	p := load(t, task("BE-1", "BE-2, BE-4", "")+task("BE-2", "BE-3", "")+task("BE-3", "BE-4", "")+task("BE-4", "BE-5", "")+task("BE-5", "", ""))
	if got, want := depths(p.bundle("BE-1", bundle.Options{})), "BE-1:0 BE-2:1 BE-3:2 BE-4:1 BE-5:2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	shallow := p.bundle("BE-1", bundle.Options{Depth: 1})
	if want := []bundle.Omission{{Address: "BE-3", Reason: "depth"}, {Address: "BE-5", Reason: "depth"}}; !slices.Equal(shallow.Omitted, want) {
		t.Errorf("omitted %v, want %v", shallow.Omitted, want)
	}
}

func TestACycleFailsNoBundle(t *testing.T) {
	p := load(t, task("BE-1", "BE-2", "")+task("BE-2", "BE-3", "")+task("BE-3", "BE-1, BE-2", ""))
	if got, want := depths(p.bundle("BE-2", bundle.Options{})), "BE-2:0 BE-3:1 BE-1:2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheFreeTierSaysWhenItLowersTheDepth(t *testing.T) {
	const notice = "> Traversal truncated at depth 2. Upgrade to DocuGraph Pro for unlimited context depth.\n"
	p := load(t, task("BE-1", "BE-2", "")+task("BE-2", "BE-3", "")+task("BE-3", "BE-4", "near")+task("BE-4", "", "faraway"))
	free := p.bundle("BE-1", bundle.Options{Tier: bundle.TierFree})
	if p.expect(free, "near", "!faraway"); !strings.HasSuffix(free.Text, notice) {
		t.Errorf("no notice ends:\n%s", free.Text)
	}
	p.expect(p.bundle("BE-1", bundle.Options{Tier: bundle.TierFree, Depth: 2}), "!"+notice)
}

func TestTheWalkPassesThroughWhatIsExcluded(t *testing.T) {
	p := load(t, task("BE-1", "BE-2", "")+task("BE-2", "BE-3", "already had")+task("BE-3", "", "beyond it"))
	p.expect(p.bundle("BE-1", bundle.Options{Exclude: []*graph.Node{p.node("BE-2")}}), "!!already had", "beyond it", "Excluded: 1 source")
}

func TestUnresolvedReferencesAreListed(t *testing.T) {
	p := load(t, task("BE-1", "BE-9", ""))
	p.expect(p.bundle("BE-1", bundle.Options{}), "- `BE-1.md:2`: BE-9 names nothing")
}

func TestMentionsGoOneStepAndNeverSidewaysOrDown(t *testing.T) {
	p := load(t, `
-- US-1.md --
# US-1: Story
-- BE-1.md --
# BE-1: Target
Parent: US-1

It extends what BE-2 made, as BE-4 and BE-5 also do.
## Out of scope
- BE-6
## Results
Found while doing BE-7.
-- BE-4.md --
Parent: US-1

the sibling
`+task("BE-2", "BE-3", "the origin")+task("BE-3", "", "two steps")+task("BE-5", "BE-1", "the dependent")+
		task("BE-6", "", "left for later")+task("BE-7", "", "from a record"))
	p.expect(p.bundle("BE-1", bundle.Options{}), "the origin", "!two steps", "!the sibling", "!!the dependent", "!left for later", "!from a record")
}

func TestAParentDoesNotLeadToItsOtherChildren(t *testing.T) {
	p := load(t, `
-- EP-1.md --
# EP-1: Epic
The epic's goal.
### US-1: Export
Our own section.
### US-2: Import
The other story.
-- US-1.md --
# US-1: Export
Epic: EP-1
`)
	p.expect(p.bundle("US-1", bundle.Options{}), "The epic's goal.", "Our own section.", "!!The other story.")
}

func TestWorkInsideAPlanGetsThePlansPurposeAndWhatMatches(t *testing.T) {
	p := load(t, "-- plan.md --\n# Plan\n## Goal\nFewer calls to support.\n## Caching\nThe cache keeps a price for an hour.\n## Fonts\nSerifs.\n"+
		"## Work\n### Task 1: Cache each price\nOurs.\n### Task 2: Cache each price twice\nTheirs.\n")
	p.expect(p.bundle("plan.md#1", bundle.Options{}), "Ours.", "Fewer calls", "for an hour", "!Serifs.", "!!Theirs.")
}

func TestALinkToASchemaFileBesideOneOfItsTablesBringsOnlyThatTable(t *testing.T) {
	table := "\n| Column | Type |\n|---|---|\n| id | uuid |\n"
	p := load(t, "-- BE-1.md --\n## Upstream\n- [Schema](schema.md) (`table: users`)\n-- schema.md --\n# Schema\n### Table: users"+table+
		"### Table: projects"+table+"## Relations\nUsers own projects.\n")
	p.expect(p.bundle("BE-1", bundle.Options{}), "### Table: users", "!!Table: projects", "!Users own")
}

func TestALongSpecIsTrimmedToWhatIsRelevant(t *testing.T) {
	p := load(t, task("BE-1", "spec.md", "Retry a webhook with backoff.")+"-- spec.md --\n# Spec\n## Themes\nColours.\n"+filler(6000)+
		"## Fonts\nSerifs.\n"+filler(6000)+"## Delivery\nA webhook gets a retry, with backoff.\n")
	built := p.bundle("BE-1", bundle.Options{})
	if p.expect(built, "gets a retry", "!Colours.", "!Serifs."); built.Tokens > 500 {
		t.Errorf("the budget was filled: %d tokens", built.Tokens)
	}
}

func TestWhatGoesFirstUnderPressure(t *testing.T) {
	dependency := func(id string) string {
		return task(id, "", "## Design\ntail of "+id+"\n"+filler(100)+"## Details\nmore of "+id+"\n"+strings.Repeat("A detail of "+id+" alone.\n\n", 100)+"## Acceptance Criteria\n- core of "+id)
	}
	p := load(t, task("BE-1", "BE-2, BE-3", "the brief\n## Results\nthe record\n"+filler(2400))+dependency("BE-2")+dependency("BE-3"))
	roomy := p.bundle("BE-1", bundle.Options{})
	p.expect(roomy, "the record", "core of BE-2", "core of BE-3", "in part")
	p.expectMapped(roomy, "more of BE-2", "more of BE-3")
	p.expect(p.bundle("BE-1", bundle.Options{Full: true}), "the record", "more of BE-2", "more of BE-3", "!in part")
	tight := p.bundle("BE-1", bundle.Options{MaxTokens: 450})
	p.expect(tight, "the brief", "core of BE-2", "core of BE-3")
	if !slices.ContainsFunc(tight.Omitted, func(o bundle.Omission) bool { return o.Reason == "budget" }) {
		t.Errorf("the record is not said to be cut: %v", tight.Omitted)
	}
	p.expect(p.bundle("BE-1", bundle.Options{MaxTokens: 90}), "the brief", "!core of")
}

func TestABudgetTooSmallForAHeaderSaysWhatWouldDo(t *testing.T) {
	p := load(t, task("BE-1", "", "text"))
	var small *bundle.BudgetError
	if _, err := bundle.Build(p.Graph, p.node("BE-1"), bundle.Options{MaxTokens: 5}); !errors.As(err, &small) {
		t.Fatalf("got %v", err)
	}
	p.bundle("BE-1", bundle.Options{MaxTokens: small.Least})
}

func TestARowComesWithTheHeadOfItsTable(t *testing.T) {
	p := load(t, "-- tasks.md --\n| ID | Task | Depends on |\n|---|---|---|\n| T1 | First | |\n| T2 | Second | |\n| T3 | Third | T1 |\n")
	built := p.bundle("T3", bundle.Options{})
	if p.expect(built, "| T1 | First |", "!Second"); strings.Count(built.Text, "| ID | Task |") != 1 {
		t.Errorf("want the head once:\n%s", built.Text)
	}
}

func TestWhyGivesTheChainWithWhereEachLinkIsWritten(t *testing.T) {
	p := load(t, task("BE-1", "BE-2", "")+task("BE-2", "BE-3", "")+task("BE-3", "", "## Part")+task("BE-4", "", ""))
	steps, reached := bundle.Why(p.Graph, p.node("BE-1"), p.node("BE-3#part"), bundle.Options{})
	if !reached || len(steps) != 2 || steps[1].To != "BE-3" || steps[1].Written != "BE-2.md:2" {
		t.Errorf("got %+v", steps)
	}
	if steps, reached := bundle.Why(p.Graph, p.node("BE-1"), p.node("BE-4"), bundle.Options{}); reached {
		t.Errorf("reached by %+v", steps)
	}
}
