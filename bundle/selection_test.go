package bundle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/graph"
)

func TestACitedPeerGivesItsCoreAndLeadsNowhere(t *testing.T) {
	p := load(t, task("BE-3", "", "[Source: BE-2.md]")+task("BE-2", "BE-1", "## Acceptance Criteria\n- the core")+task("BE-1", "", "the far one"))
	p.expect(p.bundle("BE-3", bundle.Options{}), "the core", "!the far one")
}

func TestWhatALongDependencyImplementsMustBeRelevant(t *testing.T) {
	p := load(t, task("BE-2", "BE-1", "Retry a webhook.")+task("BE-1", "", "**Implements:** FR-1, FR-2\n## Notes\n"+filler(5000))+
		"-- docs/prd.md --\n### FR-1: Delivery\nA webhook gets a retry.\n### FR-2: Logo\nIt is green.\n")
	built := p.bundle("BE-2", bundle.Options{})
	if p.expect(built, "!is green"); !strings.Contains(built.Text+p.mapped(built), "gets a retry") {
		t.Errorf("the relevant requirement is not reached:\n%s", built.Text)
	}
	p.expect(p.bundle("BE-1", bundle.Options{}), "gets a retry", "is green")
}

func TestAVeryLongEpicIsTrimmed(t *testing.T) {
	p := load(t, "-- US-1.md --\n---\nparent: EP-1\n---\n# US-1: Retry a webhook\n-- EP-1.md --\n# EP-1: All\n## Goal\nTo ship it all, and soon.\n"+
		"## Themes\nColours.\n"+filler(22_000)+"## Delivery\nA webhook gets a retry.\n")
	p.expect(p.bundle("US-1", bundle.Options{MaxTokens: 50_000}), "To ship it all", "gets a retry", "!Colours.")
}

func TestAMentionedDecisionComesWhole(t *testing.T) {
	p := load(t, "-- plan.md --\n# Plan\nAs ADR-1 says.\n-- adr/0001-store.md --\n# Store\n## Context\n"+filler(4000)+"## Decision\nOne file.\n")
	p.expect(p.bundle("plan.md", bundle.Options{}), "One file.")
}

func TestALargeChangeGivesEachTaskItsOwnDeltas(t *testing.T) {
	change := func(padding int) project {
		const folder = "-- openspec/changes/c/"
		archive := folder + "tasks.md --\n- [ ] 1.1 Retry a webhook\n" +
			folder + "specs/hooks/spec.md --\n# Hooks\n### Requirement: Delivery\nA webhook gets a retry.\n" +
			"-- openspec/specs/theme0/spec.md --\n# Themes\n### Requirement: Colours\nThey were grey.\n"
		for i := range 4 {
			archive += fmt.Sprintf("%sspecs/theme%d/spec.md --\n# Themes\n### Requirement: Colours\nThey are green.\n%s", folder, i, filler(padding))
		}
		return load(t, archive)
	}
	const target = "openspec/changes/c/tasks.md#1.1"
	small, large := change(100), change(1000)
	small.expect(small.bundle(target, bundle.Options{}), "gets a retry", "are green")
	large.expect(large.bundle(target, bundle.Options{}), "gets a retry", "!are green", "!were grey")
}

func TestARequirementThatADeltaRepeatsIsGivenOnce(t *testing.T) {
	const requirement = "### Requirement: Delivery\nA webhook gets a retry.\n"
	p := load(t, "-- openspec/changes/c/tasks.md --\n- [ ] 1.1 Retry\n-- openspec/changes/c/specs/hooks/spec.md --\n# Hooks\n"+requirement+
		"-- openspec/specs/hooks/spec.md --\n# Hooks\n"+requirement)
	if text := p.bundle("openspec/changes/c/tasks.md#1.1", bundle.Options{}).Text; strings.Count(text, "gets a retry") != 1 {
		t.Error(text)
	}
}

func TestPartOfATaskListDependsOnWhatTheListDoes(t *testing.T) {
	p := load(t, "-- a/tasks.md --\n# Tasks\n## Hooks\n- [ ] Retry a webhook\n- [ ] Log it\n\n---\n\n## Rest\n-- a/spec.md --\nA webhook gets a retry.\n")
	for _, target := range []string{"a/tasks.md#hooks", "a/tasks.md:3-4"} {
		p.expect(p.bundle(target, bundle.Options{}), "gets a retry")
	}
	if p.node("a/tasks.md:2-4") != p.node("a/tasks.md#hooks") {
		t.Error("the lines of a section, less the rule after it, are not that section")
	}
}

func TestLinesDependOnWhatTheyCiteAndOnTheTaskAroundThem(t *testing.T) {
	const text = "See spec.md#one.\n\nSee spec.md#two."
	p := load(t, task("BE-1", "", text)+"-- notes.md --\n"+text+"\n-- spec.md --\n# Spec\n## One\nFirst.\n## Two\nSecond.\n")
	p.expect(p.bundle("notes.md:3", bundle.Options{}), "Second.", "!First.")
	if got, want := depths(p.bundle("BE-1.md:8", bundle.Options{})), "BE-1.md:8-8:0 BE-1:1 spec.md:1 spec.md#two:1 spec.md#one:2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAHeaderShowsTheStatusThatTheCallerKnows(t *testing.T) {
	p := load(t, "-- tasks.md --\n- [ ] T001 Retry\n")
	p.expect(p.bundle("T001", bundle.Options{}), "(task, TODO)")
	blocked := func(*graph.Node) graph.Status { return graph.StatusBlocked }
	p.expect(p.bundle("T001", bundle.Options{Status: blocked}), "(task, BLOCKED)")
}

func TestASpecificationTitledAsAStoryIsStillBackground(t *testing.T) {
	p := load(t, "-- specs/004-hooks/tasks.md --\n- [ ] T001 Retry a webhook\n"+
		"-- specs/004-hooks/spec.md --\n# US4: Hooks\n## Delivery\nA webhook gets a retry.\n## Themes\nColours.\n"+filler(4000))
	p.expect(p.bundle("T001", bundle.Options{}), "gets a retry", "!Colours.")
}

func TestATableOfTheDefaultSchemaIsToldFromItsNamesake(t *testing.T) {
	p := load(t, "-- schema.sql --\nCREATE TABLE auth.users (token text);\nCREATE TABLE public.users (email text);\n")
	for target, column := range map[string]string{"table:public.users": "email", "table:users": "email", "table:auth.users": "token"} {
		p.expect(p.bundle(target, bundle.Options{}), column)
	}
	if node, err := p.Resolve("table:billing.users"); err == nil {
		t.Errorf("a table of an unknown schema is %s", node.ID())
	}
}

func TestASectionComesWithWhatIsRelevantInItsFile(t *testing.T) {
	p := load(t, "-- notes.md --\n# Notes\nThe aim.\n## Spring\nThe season.\n### Milestone 2.3: Tabs\nThe work.\n### Milestone 2.4: Menus\nThe next work, on tabs.\n"+
		"## Notes on design\nTabs work by keys.\n## Funds\nA grant.\n"+filler(2000))
	p.expect(p.bundle("notes.md#2.3", bundle.Options{}), "The work.", "The season.", "by keys", "!!The next", "!A grant.")
}

func TestASectionOfFieldsIsNotWhatAnItemIs(t *testing.T) {
	p := load(t, task("BE-2", "BE-1", "")+task("BE-1", "", "## Overview\n**Phase**: the third one\n**Size**: about a day\n"+
		"## Objective\nTo draw all the forms.\n## Notation\n"+filler(4000)))
	for _, entry := range p.bundle("BE-2", bundle.Options{MaxTokens: 200}).Omitted {
		if strings.Contains(entry.Address, "objective") {
			t.Errorf("the objective is left out: %v", entry)
		}
	}
}

func TestARowThatRestatesAStoryBringsTheStory(t *testing.T) {
	p := load(t, "-- sprint.md --\n| ID | Status |\n|---|---|\n| US-1 | Todo |\n-- US-1.md --\n# US-1: Add\nThe whole story.\n")
	p.expect(p.bundle("sprint.md#US-1", bundle.Options{}), "The whole story.")
}

func TestTheRulesOfADeepFolderApplyOnlyToWorkInIt(t *testing.T) {
	rules := func(folder, says string) string {
		return "-- apps/" + folder + "/AGENTS.md --\n# Rules\n## Webhook retries\nA webhook retry must " + says + ".\n"
	}
	p := load(t, task("BE-1", "", "Retry a webhook in `apps/server/hooks.go`.")+rules("server", "wait first")+rules("desktop", "show a toast"))
	p.expect(p.bundle("BE-1", bundle.Options{}), "wait first", "!show a toast")
}

func TestACopyThatCannotBeTextDoesNotDisplaceTheTasksOwn(t *testing.T) {
	const section = "## Errors in a webhook retry\nA failed `webhook` must get a retry with a jittered backoff.\n"
	p := load(t, "-- work/a/b/c/hooks/tasks.md --\n- [ ] T1 Retry a failed webhook with a jittered backoff\n"+
		"-- work/a/b/c/hooks/progress.md --\n# Notes\nSome.\n"+section+"-- hooks-webhook-retry-design.md --\n# Webhook retry\nMore.\n"+section)
	p.expect(p.bundle("work/a/b/c/hooks/tasks.md:1-1", bundle.Options{}), "must get a retry")
}

func TestASentenceFindsItsWordsInASmallProject(t *testing.T) {
	p := load(t, "-- docs/a.md --\n# Billing\n\nCustomers can cancel an order and get a refund.\n-- docs/b.md --\n# Login\n\nMembers sign in.\n")
	for _, query := range []string{"cancel order", "refund", "add a button so that customers can cancel an order from the app"} {
		built, err := bundle.Build(p.Graph, nil, bundle.Options{Query: query})
		if err != nil {
			t.Fatal(err)
		}
		p.expect(built, "get a refund", "!Members")
	}
}

func TestASourceThatDoesNotFitIsNamedAndLeavesNoScraps(t *testing.T) {
	p := load(t, task("BE-2", "US-1", "Retry.")+"-- US-1.md --\n# US-1: Hooks\n"+strings.Repeat("A long opening. ", 80)+"\n\n## Notes\nA scrap.\n")
	if built := p.bundle("BE-2", bundle.Options{MaxTokens: 200}); strings.Contains(built.Text, "\nA scrap.") || len(built.Map) == 0 {
		t.Error(built.Text)
	}
}

func TestTheFenceOfACodeBlockIsNoEntryOfTheMap(t *testing.T) {
	p := load(t, task("BE-1", "", "Reads `table: Order`.")+
		"-- docs/db.md --\n# DB\n\n```prisma\nmodel User {\n  id Int @id\n}\n\nmodel Order {\n  id Int @id\n}\n```\n")
	if built := p.bundle("BE-1", bundle.Options{}); len(built.Map) > 0 {
		t.Error(built.Text)
	}
}
