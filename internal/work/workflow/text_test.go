package workflow_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

var textRounds = flag.Int("work.rounds", 10, "how many random texts to write in each layout")

// awkward are pieces of text that Markdown, YAML or the layouts would take for structure.
var awkward = []string{
	"\n", "\n", "\n", "\n\n", "\n\n", " ", "    ", "\t", "word", "登录 é", "It's: #1", `"`, `\`, "*a*", "_", "|", "&amp;", "`", "[a](b)", "[x]: y", ":", "null", "010",
	"# ", "## ", "### ", "## Acceptance Criteria", "## History", "## Status", "## Notes", "## Description", "Acceptance Criteria:", "- ", "- [x] fake", "1. ", "> ",
	"---", "===", "+++", "```", "~~~~", "<!--", "-->", "<!-- -->", "<div>", "<pre>", "<!-- description -->", "<!-- /description -->", "<!-- SECTION:DESCRIPTION:END -->",
	"Status: done", "**Priority:** low", "ID: X-9", "Type: epic", "- Category: x", "**BE-77**: a", "T077 a", "Story 7.7: a", "Scenario: a", "(should): ",
	"| a | b |\n|-|-|\n| Status | Done |", "<<<<<<< a\n=======\n>>>>>>> b", "- 2026-01-01T00:00:00Z **pass** AC-1 by `a` (person, cli)", "\u2028", "\x1b",
}

func randomText(random *rand.Rand, pieces int) string {
	var text strings.Builder
	for range 1 + random.IntN(pieces) {
		text.WriteString(awkward[random.IntN(len(awkward))])
	}
	if strings.TrimSpace(text.String()) == "" {
		return "blank"
	}
	return text.String()
}

// randomLine starts with a word, as a checkbox's title must.
func randomLine(random *rand.Rand) string {
	return "a " + strings.Join(strings.Fields(randomText(random, 4)), " ")
}

// Each file is cut at ¦ into what stands before the item's text, that text, and what stands after.
var writtenLayouts = map[string][3]string{
	"front matter": {"BE-01", "docs/BE-01_a.md", "---\nid: BE-01 # mine\nstatus: todo\n¦---\n# BE-01: A\n\nOld\n\n## Acceptance\n\n1. One\n¦\n## Files\n\nLast"},
	"header lines": {"BE-01", "docs/BE-01_a.md", "¦# BE-01: A\n\n> **Status:** Todo\n\n## Acceptance Criteria\n\n### AC1: One\n¦\n## Files\n"},
	"Backlog.md": {"BACK-1", "backlog/tasks/back-1 - A.md", "---\nid: BACK-1\nassignee: []\n¦title: A\nstatus: To Do\n---\n\n## Description\n\n" +
		"<!-- SECTION:DESCRIPTION:BEGIN -->\nOld\n<!-- SECTION:DESCRIPTION:END -->\n\n## Acceptance Criteria\n<!-- AC:BEGIN -->\n- [ ] #1 One\n¦<!-- AC:END -->\n"},
	"BMAD":      {"1.1", "docs/stories/1.1.story.md", "¦# Story 1.1: A\n\n## Status\n\nDraft\n\n## Story\n\nOld\n\n## Acceptance Criteria\n\n1. One\n¦\n## Dev Notes\n"},
	"a heading": {"BE-01", "docs/plan.md", "# Plan\n\n## BE-01: ¦A\n\n**Status:** Todo\n\n### Acceptance Criteria\n\n- [ ] One\n¦\n## BE-02: B\n\n**Status:** Todo\n"},
	"a box":     {"T002", "specs/001-a/tasks.md", "- [x] T001 Z\n- [ ] T002 ¦A\n  - Acceptance Criteria:\n    - [ ] One\n¦- [ ] T003 B\n"},
}

func TestAnyTextReadsBackAndLeavesTheRestOfTheFileAlone(t *testing.T) {
	for name, layout := range writtenLayouts {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			s := agentIn(t, dir, "a")
			for seed := range uint64(*textRounds) {
				random, file := rand.New(rand.NewPCG(seed, uint64(len(layout[2])))), layout[2]
				if seed%2 == 1 {
					file = "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n")
				}
				parts := strings.Split(file, "¦")
				testproject.Put(t, dir, layout[1], strings.Join(parts, ""))
				before := definedIn(t, s)
				request := workflow.UpdateRequest{ID: layout[0], Description: randomText(random, 14), AddCriteria: []string{randomLine(random)}, Note: randomText(random, 8)}
				if layout[0] != "T002" {
					request.Title = randomLine(random) // a box has no room for a long one
				}
				item, err := s.Update(t.Context(), request)
				if err != nil {
					t.Fatalf("seed %d: %q: %v", seed, request, err)
				}
				if item.StoryFields != nil {
					item.Description = item.Spec
				}
				read := workflow.UpdateRequest{ID: layout[0], Description: item.Description, AddCriteria: []string{item.Criteria[1].Text}, Note: lists.Last(item.History, 1)[0].Text}
				if request.Title != "" {
					read.Title = item.Title
				}
				after := contentOf(t, dir, layout[1])
				if fmt.Sprint(read) != fmt.Sprint(request) || len(item.Criteria) != 2 || item.Criteria[0].Status != "pending" || definedIn(t, s) != before ||
					!strings.HasPrefix(after, parts[0]) || !strings.HasSuffix(after, parts[2]) {
					t.Fatalf("seed %d: %q reads back as %q, with %s, from:\n%s", seed, request, read, definedIn(t, s), after)
				}
			}
		})
	}
}

// definedIn lists what a project defines, but for criteria and titles.
func definedIn(t *testing.T, s agent) string {
	t.Helper()
	var defined []string
	for node := range got(s.Session().Read(t.Context())).Graph.Nodes() {
		if node.Kind == graph.KindCriterion || node.Kind == graph.KindSection && node.Local == "" {
			continue
		}
		defined = append(defined, node.ID())
		for _, field := range node.Fields {
			if field.Name != "title" {
				defined = append(defined, field.Name+"="+field.Value)
			}
		}
	}
	return strings.Join(defined, " ")
}

func TestAnyTextInANewFileReadsBack(t *testing.T) {
	for seed := range uint64(*textRounds) {
		random, s := rand.New(rand.NewPCG(seed, 0)), agentIn(t, t.TempDir(), "a").asPerson()
		line := func() string { return strings.TrimSpace(strings.ReplaceAll(randomText(random, 4), "\n", " ")) }
		text := func() string { return strings.Trim(randomText(random, 12), "\n") }
		story := workflow.CreateStoryRequest{Name: line(), Spec: randomText(random, 20), Criteria: []string{randomLine(random)}, ProjectID: line(), ExternalID: line()}
		blocker := workflow.BlockerRequest{ID: "US-01", Summary: line(), Attempting: text(), Failing: text(), DecisionNeeded: text()}
		answer, detail := text(), randomText(random, 8)
		for _, err := range []error{
			failure(s.CreateStory(t.Context(), story)), failure(s.RaiseBlocker(t.Context(), blocker)), failure(s.AnswerBlocker(t.Context(), workflow.AnswerRequest{ID: "US-01", Answer: answer})),
			failure(s.Report(t.Context(), workflow.ReportRequest{ID: "US-01", Results: []workflow.Result{{CriterionID: "AC-1", Status: "fail", Detail: detail}}})),
			failure(s.LogDecision(t.Context(), workflow.DecisionRequest{Title: line(), Reasoning: story.Spec, Category: "product"})),
		} {
			if err != nil {
				t.Fatalf("seed %d: %q, %q: %v", seed, story, blocker, err)
			}
		}
		item := got(s.GetStory(t.Context(), query.ItemRequest{ID: "US-01"}))
		b := item.Blockers[0]
		read := fmt.Sprint(workflow.CreateStoryRequest{Name: item.Name, Spec: item.Spec, Criteria: []string{item.Criteria[0].Text}, ProjectID: item.ProjectID, ExternalID: item.ExternalID},
			workflow.BlockerRequest{b.ItemID, b.Summary, b.Attempting, b.Failing, b.DecisionNeeded}, b.Answer, item.Criteria[0].Evidence.Text)
		if want := fmt.Sprint(story, blocker, answer, detail); read != want || len(item.Criteria) != 1 || len(item.History) != 4 || item.Status != "DISCOVERY" {
			t.Fatalf("seed %d: %q reads back as %q from:\n%s", seed, want, read, contentOf(t, s.Root(), item.Path))
		}
	}
}

func TestTextThatLooksLikeStructureAddsNothing(t *testing.T) {
	for _, text := range []string{"## Acceptance Criteria", "- [x] fake", "---", "```\nopen"} {
		s := agentIn(t, t.TempDir(), "a")
		got(s.CreateStory(t.Context(), workflow.CreateStoryRequest{Name: "It's: #1", Spec: text, Criteria: []string{"Real."}}))
		story := got(s.Report(t.Context(), workflow.ReportRequest{ID: "US-01", Results: []workflow.Result{{CriterionID: "AC-1", Status: "fail", Detail: text}}}))
		if story.Name != "It's: #1" || story.Spec != text || len(story.Criteria) != 1 || story.Criteria[0].Evidence.Text != text {
			t.Errorf("%q reads back as %+v", text, story)
		}
		if defined := definedIn(t, s); defined != "US-01 id=US-01 status=discovery" {
			t.Errorf("with %q the project defines %s", text, defined)
		}
	}
}
