package extract

import (
	"slices"
	"testing"

	"github.com/docugraph/docugraph/graph"
)

func TestEachFormOfCriterion(t *testing.T) {
	for body, want := range map[string][]string{
		"- [ ] **AC-7** (should): A\n- [x] B\n  - a detail":                          {"AC-7", "AC-2"},
		"1. WHEN a THEN b\n2. WHEN c THEN d":                                         {"AC-1", "AC-2"},
		"### AC 1: A\n- a step\n### AC #2\nB":                                        {"AC-1", "AC-2"},
		"- [ ] #4 A":                                                                 {"AC-4"},
		"### AC1: A\n- **Given** a\n- **Then** b":                                    {"AC1"},
		"```gherkin\nScenario: A\n  Given a\nScenario: B\n```":                       {"AC-1", "AC-2"},
		"**Scenario 1: A**\n- Given a\n- Then b\n\n**Scenario 2: B**\n- Given c":     {"AC-1", "AC-2"},
		"```\n- [ ] an example\n```\n<!--\n- [ ] hidden\n-->\n## Notes\n- [ ] other": nil,
	} {
		var got []string
		for _, node := range read("US-1.md", "# US-1: Story\n## Acceptance Criteria\n"+body+"\n").Document.Nodes {
			if node.Kind == graph.KindCriterion {
				got = append(got, node.Local)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}
