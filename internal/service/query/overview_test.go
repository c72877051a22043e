package query_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/testproject"
)

func TestTheOverviewGroupsEachLayoutsWorkByFeature(t *testing.T) {
	s, err := service.New(service.Options{NoCache: true, Root: testproject.Write(t, `
-- stories/US-01.md --
---
status: in-progress
---
# US-01: Accounts
-- tasks/BE-01.md --
---
status: done
parent: US-01
---
# BE-01: Sign in
-- tasks/BE-02.md --
---
status: cancelled
depends_on: [US-01]
---
# BE-02: Sign up
-- tasks/BE-03.md --
---
status: done
---
# BE-03: Stray
-- specs/001-tags/spec.md --
# Tags
-- specs/001-tags/plan.md --
# Plan
-- specs/001-tags/tasks.md --
# Tasks
- [x] T001 Store them
- [ ] T002 Show them
-- plans/export/plan.md --
# Export
-- plans/export/task-01-render.md --
---
status: todo
plan: plan.md
---
# Render
`)})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	overview, err := s.Overview(t.Context(), struct{}{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, feature := range overview.Features {
		got = append(got, fmt.Sprintf("%s %d/%d", feature.Title, feature.Progress.Done, feature.Progress.Total))
	}
	if want := []string{"Accounts 1/2", "Tags 1/2", "Export 0/1", "tasks 1/1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
