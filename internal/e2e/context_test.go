package e2e

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

const exportChange = `
-- AGENTS.md --
# Rules
## Exports
Every CSV export quotes its cells.
## Colours
Buttons are green.
-- openspec/changes/add-export/proposal.md --
# Export
## Why
Accountants want their invoices as CSV files.
-- openspec/changes/add-export/tasks.md --
## 1. Server
- [ ] 1.1 Write the CSV export of invoices, with quoted cells
- [ ] 1.2 Add the download route
## 2. Page
- [x] 2.1 Draw the button
-- openspec/changes/archive/2026-01-02-add-export/tasks.md --
- [x] 1.1 The first attempt
-- openspec/changes/archive/2026-01-03-dark-mode/tasks.md --
- [x] 1.1 Invert the palette
-- docs/retention.md --
# Retention
Old ledgers are purged by purgeExpiredLedgers every night.

過去の請求書は毎晩削除されます。
`

func TestABundleStartsFromAnyPoint(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, exportChange)
	const list = "openspec/changes/add-export/tasks.md"
	for _, start := range []string{"add-export", "openspec/changes/add-export/", list + "#1.1 " + list + "#1.2", list + "#1-server"} {
		text := exitsSaying(t, dir, "bundle "+start, 0, "Write the CSV export", "Add the download route")
		if strings.Count(text, "Accountants want") != 1 {
			t.Errorf("%s: the proposal is not there once:\n%s", start, text)
		}
		mustLack(t, strings.Split(text, "## [Map]")[0], "The first attempt")
	}
	exitsSaying(t, dir, "bundle dark-mode", 0, "Invert the palette")
	exitsSaying(t, dir, "bundle NO-99", 2, "find_context")
	mustHold(t, testproject.Run(t, dir, "bundle", "--query", "when do we purge an old ledger").Stdout, "purgeExpiredLedgers")
}

func TestShowOpensManyAddressesAtOnce(t *testing.T) {
	t.Parallel()
	text := exitsSaying(t, testproject.Write(t, exportChange), "show AGENTS.md:3,5 docs/retention.md:2", 0,
		"quotes its cells", "are green", "Old ledgers")
	mustLack(t, text, "## Colours")
	exitsSaying(t, testproject.Copy(t, "product"), "show POST /auth/login table:users", 0, "loginUser", "users")
}

func TestShowGivesAllOfAContract(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, "-- db.sql --\nCREATE EXTENSION citext;\nCREATE TABLE a (id int);\nGRANT ALL ON a TO app;\nCREATE TABLE b (id int);\n")
	exitsSaying(t, dir, "show db.sql", 0, "CREATE EXTENSION", "TABLE a", "GRANT ALL", "TABLE b")
}

func TestSearchFindsStemsPartsAndPrefixesAndShowsTheMatch(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, exportChange)
	for _, words := range []string{"purging", "expired", "purgeExp", "nigh"} {
		exitsSaying(t, dir, "search "+words, 0, "docs/retention.md", "purgeExpiredLedgers every night")
	}
	exitsSaying(t, dir, "search 請求書", 0, "docs/retention.md", "過去の請求書")
}

func TestWhyNamesTheFeaturesThatDecided(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, exportChange)
	const task = "openspec/changes/add-export/tasks.md#1.1 "
	exitsSaying(t, dir, "why "+task+"AGENTS.md#exports", 0, "in the text, score", "for: ", "against: ")
	if result := testproject.Run(t, dir, strings.Fields("why "+task+"docs/retention.md")...); strings.Contains(result.Stdout, "in the text") {
		t.Errorf("an unrelated file is held:\n%s", result.Stdout)
	}
}

func TestAStandingRuleReachesUnfinishedWorkTheLikeliestFirst(t *testing.T) {
	t.Parallel()
	text := exitsSaying(t, testproject.Write(t, exportChange), "impact AGENTS.md#exports", 0, "#1.1", "#1.2")
	mustLack(t, text, "#2.1")
	if strings.Index(text, "#1.1") > strings.Index(text, "#1.2") {
		t.Errorf("the export's task is not first:\n%s", text)
	}
}

func TestWhatDocugraphWritesIsNoContext(t *testing.T) {
	t.Parallel()
	const work = `
-- US-1.md --
---
status: todo
---
# US-1: Pick up work
An agent picks up a task, and reports its criteria.

## History

- 2026-12-25T09:00:12Z **created** NONE → TODO by ` + "`builder`" + ` (agent, mcp)
-- BE-1.md --
---
status: todo
parent: US-1
---
# BE-1: Call a tool to pick up a task and report criteria
`
	for _, rules := range []string{"", "-- AGENTS.md --\n# Rules\n## Colours\nButtons are blue.\n"} {
		dir := testproject.Write(t, work+rules)
		exitsSaying(t, dir, "init", 0, "AGENTS.md")
		mustLack(t, exitsSaying(t, dir, "bundle BE-1 --full", 0, "An agent picks up"), "Specs and tasks", "get_task_context", "History")
		mustLack(t, exitsSaying(t, dir, "impact AGENTS.md#specs-and-tasks", 0), "BE-1")
	}
}
