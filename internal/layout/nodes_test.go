package layout

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

func read(path, text string) *facts.File { return Read(path, text, vocab.New(vocab.Additions{})) }

func describe(node *graph.Node) string {
	return strings.TrimSpace(string(node.Kind) + " " + node.Local)
}

func TestWhatAFileIs(t *testing.T) {
	for _, c := range []struct{ about, path, text, want string }{
		{"a field in the body", "login.md", "# Login\n**ID:** BE-7\n", "task BE-7"},
		{"a kind before the ID", "login.md", "# Story US-4: Login\n", "story US-4"},
		{"a slug that the name confirms", "GOAL-offline.md", "# GOAL-offline: Work offline\n", "spec GOAL-offline"},
		{"a slug that it does not", "aims.md", "# GOAL-offline: Work offline\n", "document"},
		{"two numbers", "T-1-2.md", "", "task T-1-2"},
		{"two numbers in lower case", "task-1-2.md", "", "task TASK-1-2"},
		{"a dotted number with a hyphen in the name", "task-1-2-login.md", "# Task 1.2: Login\n", "task TASK-1.2"},
		{"a title that starts with a number", "task-1-2fa.md", "# Task 1: 2FA\n", "task TASK-1"},
		{"a middle part", "BUG-E2E-4.md", "", "task BUG-E2E-4"},
		{"a standard", "UTF-8.md", "", "document"},
		{"a date", "NOTES-2026-01-31.md", "", "document"},
		{"a feature that nobody tracks", "search.md", "---\ntype: feature\n---\n", "document"},
		{"a feature that is tracked", "search.md", "---\ntype: feature\nstatus: todo\n---\n", "task"},
		{"a sort of task against a prefix", "US-1.md", "---\ntype: feature\n---\n", "story US-1"},
		{"the sections of work", "OPS-1.md", "# Rotate keys\n## Status\nTodo\n## Acceptance Criteria\n- Done\n", "task OPS-1"},
		{"a status alone", "OPS-1.md", "# Rotate keys\n## Status\nTodo\n", "spec OPS-1"},
		{"a template", "tasks/_template.md", "# BE-0: Title\n", "document"},
	} {
		if got := describe(read(c.path, c.text).Document.Root()); got != c.want {
			t.Errorf("%s: %s is %q, want %q", c.about, c.path, got, c.want)
		}
	}
}

func TestAFileAboutAnItemRanksBelowIt(t *testing.T) {
	for _, c := range []struct {
		path, text string
		want       int
	}{
		{"tasks/BE-1.md", "# Login\n", facts.RankFile},
		{"code-reviews/BE-1.md", "# Login\n", facts.RankTitle},
		{"tasks/BE-1.plan.md", "# Login\n", facts.RankTitle},
		{"tasks/BE-1_task_review.md", "# Login\n", facts.RankTitle},
		{"tasks/BE-1-weekly-report.md", "# Weekly report\n", facts.RankFile},
		{"tasks/BE-1-second-look.md", "# Review of BE-1\n", facts.RankTitle},
	} {
		if got := read(c.path, c.text).Document.Root().Rank; got != c.want {
			t.Errorf("%s has rank %d, want %d", c.path, got, c.want)
		}
	}
}

func TestWhatAFileDefines(t *testing.T) {
	for _, c := range []struct{ about, path, text, want string }{
		{"an unknown prefix in a list", "a.md", "- **SEC-1**: Keys rotate\n", "requirement SEC-1"},
		{"an ID of two numbers", "a.md", "- REQ-1-2: Keys rotate\n", "requirement REQ-1-2"},
		{"a list or a compound", "a.md", "- FR-1, FR-2: both\n- FR-3's rule: none\n", ""},
		{"a bold paragraph", "a.md", "**FR-1**: Keys rotate\n\nFR-2 is harder.\n", "requirement FR-1"},
		{"a report", "reports/march.md", "# March\n## BE-1: Login\n", ""},
		{"a record", "a.md", "# A\n## Results\n### BE-1: Login\n", ""},
		{"another story", "US-1.md", "- US-2: Logout\n- BE-1: Endpoint\n", "task BE-1"},
		{"a line inside a task", "tasks.md", "- [ ] 1. Parser\n  - **Property 5: Round trip**\n", "task 1"},
		{"a section with dependencies", "a.md", "# A\n## OPS-1: Keys\nDepends on: OPS-2\n## OPS-2: Vault\n", "task OPS-1, section OPS-2"},
		{
			"in a specification a status needs criteria", "spec.md",
			"# A\n## OPS-1: Keys\nStatus: Todo\n### Acceptance Criteria\n- Rotated\n## OPS-2: Vault\nStatus: Todo\n",
			"task OPS-1, criterion AC-1, section OPS-2",
		},
		{"numbered rows of tasks", "a.md", "| # | Task | Status |\n|-|-|-|\n| 1 | Parser | Todo |\n", "task 1"},
		{"numbered rows of anything else", "a.md", "| # | Risk | Status |\n|-|-|-|\n| 1 | Flood | Open |\n", ""},
		{"a word that starts a row", "a.md", "| Risk | Cure |\n|-|-|\n| FTS5 is absent | Build it |\n", ""},
		{"words that start bold text", "a.md", "**K8s secrets:**\n\n- **K3s nodes** are small\n", ""},
		{"a series that starts rows", "a.md", "| Risk | Cure |\n|-|-|\n| R1 Flood | Dam |\n| R2 Fire | Hose |\n", "requirement R1, requirement R2"},
		{"a row among the criteria", "US-1.md", "## Acceptance Criteria\n| ID | Text |\n|-|-|\n| CHK-1 | Fast |\n", "criterion CHK-1"},
		{"criteria under a label in a list", "US-1.md", "- Acceptance criteria:\n  - [ ] Fast\n", "criterion AC-1"},
		{"a label among the criteria", "US-1.md", "## Acceptance Criteria\n- Fast\n- Notes:\n", "criterion AC-1"},
		{
			"criteria of a requirement", "a.md", "# A\n## Requirement 5\n### Acceptance Criteria\n- 5.3 Fast\n- Small\n",
			"requirement REQ-5, criterion 5.3, criterion AC-2",
		},
	} {
		var got []string
		for _, node := range read(c.path, c.text).Document.Nodes[1:] {
			if node.Local != "" {
				got = append(got, describe(node))
			}
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", c.about, got, c.want)
		}
	}
}

func TestTitlesOfItems(t *testing.T) {
	for text, want := range map[string]string{
		"- [ ] 1. Parser\n  It reads the file.\n":                           "Parser",
		"- [ ] " + strings.Repeat("aé", extract.MaxTitleLen):                strings.Repeat("aé", extract.MaxTitleLen/3) + "a…",
		"| ID | Status | Title |\n|-|-|-|\n| T1 | Todo | Read the file |\n": "Read the file",
	} {
		if got := read("tasks.md", text).Document.Nodes[1].Title; got != want {
			t.Errorf("%q has the title %q, want %q", text, got, want)
		}
	}
}

func TestWhatAnAnchorMarks(t *testing.T) {
	file := read("a.md", "# Top\n## One\nText <a id=\"inside\"></a>\n\n> ### Quoted\n\n<a id=\"above\"></a>\n\n## Two\n"+
		"<a id=\"leading\"></a>\nText.\n\n## Three\n")
	var got []string
	for _, anchor := range file.Anchors {
		got = append(got, fmt.Sprint(anchor.Name, " ", anchor.Node.Title))
	}
	if want := []string{"quoted One", "inside One", "above Two", "leading Two"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheFirstLayoutThatMatchesIsChosen(t *testing.T) {
	defer func(kept []*Layout) { layouts = kept }(layouts)
	const file = ".cards/007-tasks.md"
	if got := Of(read(file, "").Document); got != &taskList {
		t.Errorf("got %s, want task-list", got.Name)
	}
	layouts = append([]*Layout{&cards}, layouts...)
	if got := Of(read(file, "").Document); got != &cards {
		t.Errorf("got %s, want cards", got.Name)
	}
}
