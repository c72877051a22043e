package check_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
)

func conflict(line string) string {
	return "<<<<<<< HEAD\n" + line + "\n=======\n" + line + "\n>>>>>>> topic\n"
}

func TestRules(t *testing.T) {
	const story = "-- US-01.md --\n# US-01: S\n\n## Acceptance Criteria\n\n- [ ] It works.\n"
	const rows = "| ID | Task | Status |\n|---|---|---|\n| BE-1 | One | Done |\n| BE-2 | Two | Todo |\n"
	for name, c := range map[string]struct {
		archive string
		want    []string
	}{
		"a broken parent is one finding": {story + "-- BE-01.md --\n---\nparent: US-09\n---\n", []string{"error BE-01.md:2 unknown-reference"}},
		"a task without a story":         {story + "-- BE-01.md --\n# BE-01: T\n", []string{"warning BE-01.md:1 task-without-story"}},
		"a first story beside many tasks": {
			story + "-- BE-01.md --\n# BE-01: T\n-- BE-02.md --\n# BE-02: T\n-- BE-03.md --\n# BE-03: T\n-- BE-04.md --\n# BE-04: T\n",
			[]string{
				"info BE-01.md:1 task-without-story", "info BE-02.md:1 task-without-story", "info BE-03.md:1 task-without-story",
				"info BE-04.md:1 task-without-story",
			},
		},
		"a project without stories":          {"-- BE-01.md --\n# BE-01: T\n", []string{"info BE-01.md:1 task-without-story"}},
		"a bug, and finished work":           {story + "-- BE-01.md --\n---\ntype: bug\n---\n-- BE-02.md --\n---\nstatus: done\n---\n", nil},
		"a story in discovery":               {"-- US-01.md --\n---\nstatus: draft\n---\n", nil},
		"an empty criteria heading":          {"-- US-01.md --\n# US-01: S\n\n## Acceptance Criteria\n", []string{"warning US-01.md:1 story-without-criteria"}},
		"an unproven should":                 {"-- BE-01.md --\n---\nstatus: done\n---\n## Acceptance Criteria\n- [ ] (should): Nice.\n", nil},
		"criteria that have no boxes":        {"-- BE-01.md --\n---\nstatus: done\n---\n## Acceptance Criteria\n1. Works.\n", nil},
		"a cancelled dependency":             {"-- BE-01.md --\n---\nstatus: done\ndepends_on: BE-02\n---\n-- BE-02.md --\n---\nstatus: cancelled\n---\n", nil},
		"archived work":                      {"-- archive/BE-01.md --\n---\nstatus: simmering\n---\n", nil},
		"an unticked box under a ticked one": {"-- tasks.md --\n- [x] T001 All\n  - [ ] T002 One\n  - [ ] T003 Two\n", []string{"info tasks.md:1 unfinished-part"}},
		"a list that is done, with an open box": {
			"-- tasks.md --\n---\nstatus: done\n---\n- [x] T001 One\n- [ ] T002 Two\n", []string{"warning tasks.md:2 unfinished-part"},
		},
		"a document that is done, with an open row": {
			"-- move.md --\n# Move\n\n**Status:** Complete\n\n" + rows, []string{"warning move.md:3 unfinished-part"},
		},
		"a story that is done, with an open row": {
			"-- US-01.md --\n---\nstatus: done\n---\n# US-01: S\n\n## Tasks\n\n" + rows, []string{"warning US-01.md:2 unfinished-part"},
		},
		"a list that nobody ticks": {"-- tasks.md --\n---\nstatus: done\n---\n- [ ] T001 One\n", []string{"info tasks.md:2 unfinished-part"}},
		"a finished list, with one finding for an open subtask": {
			"-- tasks.md --\n---\nstatus: done\n---\n- [x] T001 All\n  - [ ] T002 One\n", []string{"info tasks.md:4 unfinished-part"},
		},
		"a finished list that puts work off": {
			"-- tasks.md --\n---\nstatus: done\n---\n- [x] T001 One\n- [ ] ~~T002 Two~~\n\n## Future work\n\n- [ ] T003 Three\n", nil,
		},
		"a plan that is only agreed": {"-- plan.md --\n# Plan\n\nStatus: Accepted\n\n- [x] T001 One\n- [ ] T002 Two\n", nil},
		"epics that are fully written": {
			"-- epics.md --\n---\nstatus: complete\n---\n# Epics\n\n## Epic 1: A\n\nStatus: todo\n", nil,
		},
		"parts that nobody waits for": {
			"-- US-01.md --\nStatus: done\n-- BUG-1.md --\nParent: US-01\n-- BUG-2.md --\n---\nstatus: cancelled\nparent: US-01\n---\n", nil,
		},
		"references to a duplicate": {
			story + "-- US-01_again.md --\n---\nstatus: done\n---\n-- BE-01.md --\n---\nparent: US-01\n---\n",
			[]string{"error US-01_again.md:1 duplicate-id"},
		},
		"a reference in another tracker": {"-- notes.md --\n# Notes\n\n## Dependencies\n\n- JIRA-12 first\n\n### JIRA-11: Old\n", nil},
		"one requirement of a traced series": {
			"-- spec.md --\n# Spec\n\n- **FR-1**: A.\n- **FR-2**: B.\n- **RISK-1**: C.\n-- BE-01.md --\n---\nstatus: todo\nimplements: FR-1\n---\n",
			[]string{"warning spec.md:4 uncovered-requirement"},
		},
		"a traced series whose work is over": {
			"-- spec.md --\n# Spec\n\n- **FR-1**: A.\n- **FR-2**: B.\n-- BE-01.md --\n---\nstatus: done\nimplements: FR-1\n---\n",
			[]string{"info spec.md:4 uncovered-requirement"},
		},
		"requirements that are kept elsewhere": {
			"-- BUG-1.md --\n# BUG-1: T\n\n**Business Requirement:** BR-02\n**Depends on:** IX-01\n",
			[]string{"warning BUG-1.md:3 unknown-reference", "error BUG-1.md:4 unknown-reference"},
		},
		"an epic known only by its stories": {
			"-- 9-1-a.md --\n# Story 9.1: A\n\nStatus: done\n-- epics.md --\n# Epics\n\n## Epic 13: B\n\n**Depends on:** Epic 9\n**Depends on:** Epic 8\n",
			[]string{"warning epics.md:5 unknown-reference", "error epics.md:6 unknown-reference"},
		},
		"a conflict in each sort of file is one finding": {
			"-- BUG-1.md --\n---\n" + conflict("status: todo") + "---\n-- a.md --\n# A\n\n" + conflict("Text") +
				"-- api.yaml --\nopenapi: 3.0.3\ninfo: {title: T, version: '1'}\npaths:\n" + conflict("  /a: {}") +
				"-- example.md --\n```\n" + conflict("Text") + "```\n-- schema.sql --\nCREATE TABLE a (\n" + conflict("x int") + ");\n",
			[]string{"error BUG-1.md:2 merge-conflict", "error a.md:3 merge-conflict", "error api.yaml:4 merge-conflict", "error schema.sql:2 merge-conflict"},
		},
		"a valid contract that is too large to judge": {
			"-- api.json --\n" + `{"openapi": "3.0.3", "info": {"title": "T", "version": "1"}, "paths": {}, "x-data": [` + strings.Repeat("1,\n", 200_000) + "1]}\n",
			[]string{"info api.json:1 limit-exceeded"},
		},
		"comments in other languages": {
			"-- a.mdx --\n{/* docugraph-ignore broken-link -- it is generated */}\n[a](x.md)\n" +
				"-- b.md --\n> <!-- docugraph-ignore: it is generated -->\n> [a](x.md)\n\n> ```\n> <!-- docugraph-ignore -->\n> ```\n" +
				"-- s.sql --\nCREATE TABLE a (x int); -- docugraph-ignore\n",
			[]string{"info s.sql:1 bad-suppression"},
		},
		"a series that nobody traces": {
			story + "-- spec.md --\n# Spec\n\n- **FR-1**: A.\n- **FR-2**: A.\n- **FR-3**: A.\n- **FR-4**: A.\n- **FR-5**: A.\n- **FR-6**: A.\n",
			[]string{"info spec.md:3 uncovered-requirement"},
		},
		"a decision cited with its successor": {
			"-- ADR-1.md --\n# ADR-1: A\n\nStatus: superseded by ADR-2\n-- ADR-2.md --\n# ADR-2: B\n-- BUG-1.md --\n# BUG-1: T\n\nMove from ADR-1 to ADR-2.\n", nil,
		},
		"configured severities": {
			"-- .docugraph.yaml --\nrules:\n  broken-link: warn\n  broken_anchor: off\n  task-without-story: error\n-- BE-01.md --\n[a](a.md) [b](#b)\n",
			[]string{"error BE-01.md:1 task-without-story", "warning BE-01.md:1 broken-link"},
		},
		"comments": {
			"-- a.md --\n<!-- docugraph-ignore broken-link: generated -->\n\n[a](x.md)\n[a](x.md)\n[a](x.md) <!--docugraph-ignore-->\n" +
				"[a](x.md) <!-- docugraph-ignore broken-anchor -->\n[a](x.md) `<!-- docugraph-ignore -->`\n" +
				"```\n<!-- docugraph-ignore-file -->\n```\n" +
				"-- b.md --\n[a](x.md) [b](#z)\n\n<!-- docugraph-ignore-file: broken-link, broken-anchor -->\n" +
				"-- BUG-1.md --\n---\ndepends_on: BUG-9 # docugraph-ignore unknown-reference\n---\n",
			[]string{"error a.md:4 broken-link", "error a.md:6 broken-link", "info a.md:6 bad-suppression", "error a.md:7 broken-link"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			findings := validate(t, open(t, testproject.Write(t, c.archive))).Diagnostics
			got := located(findings)
			for i, f := range findings {
				got[i] = string(f.Severity) + " " + got[i]
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAnUnknownRuleInTheConfigurationIsRefused(t *testing.T) {
	_, err := open(t, testproject.Write(t, "-- .docugraph.yaml --\nrules:\n  borken-link: off\n-- a.md --\nA.\n")).Validate(t.Context(), maintain.ValidateRequest{})
	if want := `.docugraph.yaml:2: unknown rule "borken-link"; did you mean broken-link?`; err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestALimitKeepsTheGravestAndCountsAll(t *testing.T) {
	s := open(t, testproject.Write(t, "-- a.md --\n[a](B.md)\n[a](B.md)\n-- b.md --\n[a](x.md)\n"))
	report := must(s.Validate(t.Context(), maintain.ValidateRequest{Limit: 2}))(t)
	if got := located(report.Diagnostics); !slices.Equal(got, []string{"a.md:1 stale-link", "b.md:1 broken-link"}) || report.Warnings != 2 || report.Omitted != 1 {
		t.Errorf("got %q in %+v", got, report)
	}
}

func TestTheGravestComeFirstOnRequest(t *testing.T) {
	s := open(t, testproject.Write(t, "-- a.md --\n[a](B.md)\n-- b.md --\n[a](x.md)\n"))
	report := must(s.Validate(t.Context(), maintain.ValidateRequest{BySeverity: true}))(t)
	if got := located(report.Diagnostics); !slices.Equal(got, []string{"b.md:1 broken-link", "a.md:1 stale-link"}) {
		t.Errorf("got %q", got)
	}
}

func TestAnyFileThatCanHaveAFindingCanBeNamed(t *testing.T) {
	dir := testproject.Write(t, "-- .docugraph.yaml --\nalways: [US-01]\n-- a.md --\n[a](x.md)\n")
	testproject.Put(t, dir, "binary.md", strings.Repeat("a\x00", 100))
	s := open(t, dir)
	for file, want := range map[string]string{
		".docugraph.yaml":          ".docugraph.yaml:1 unknown-reference",
		"binary.md":                "binary.md:1 unreadable-file",
		filepath.Join(dir, "a.md"): "a.md:1 broken-link",
	} {
		report := must(s.Validate(t.Context(), maintain.ValidateRequest{Path: file}))(t)
		if got := located(report.Diagnostics); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q", file, got)
		}
	}
	if _, fault, _ := validate(t, s).Diagnostics[0].Quote(); fault != "US-01" {
		t.Errorf("the finding in the settings quotes %q", fault)
	}
}

func TestTheManualListsEveryRule(t *testing.T) {
	var table strings.Builder
	for _, rule := range check.Rules {
		fmt.Fprintf(&table, "| `%s` | %s | %s |\n", rule.Code, rule.Severity, rule.Summary)
	}
	const header = "| Code | Severity | Fault |\n|---|---|---|\n"
	above, rest, _ := strings.Cut(testproject.Read(t, testproject.Module(), "docs/validate.md"), header)
	_, below, _ := strings.Cut(rest, "\n\n")
	testproject.Snapshot(t, "docs/validate.md", above+header+table.String()+"\n"+below)
}
