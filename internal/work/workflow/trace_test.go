package workflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

const twoRequirements = "-- spec.md --\n# Spec\n\n## Requirements\n\n- **REQ-01**: It saves.\n- **REQ-02**: It loads.\n"

func localID(address string) string { return address[strings.IndexByte(address, '#')+1:] }

func wantTrace(t *testing.T, s agent, want string) *query.Trace {
	t.Helper()
	trace := got(s.Trace(t.Context(), query.TraceRequest{}))
	rows := lists.Map(trace.Rows, func(row query.TraceRow) string {
		var cells []string
		for _, step := range []*work.Summary{row.Requirement, row.Task} {
			if step != nil {
				cells = append(cells, localID(step.ID))
			}
		}
		return strings.Join(append(cells, row.State), " ")
	})
	if have := strings.Join(rows, ", "); have != want {
		t.Errorf("got  %s\nwant %s", have, want)
	}
	return trace
}

func TestATaskStandsUnderTheRequirementsThatItPicks(t *testing.T) {
	files := taskFile("BE-01", "parent: US-01\ndepends_on: [REQ-01]\n", "One.") + taskFile("BE-02", "parent: US-01\ndepends_on: [REQ-02]\n", "Two.") +
		taskFile("BE-03", "parent: US-01\n", "Both.")
	for name, archive := range map[string]string{
		"by their IDs":     "-- US-01.md --\n# US-01: Story\n\nImplements REQ-01 and REQ-02.\n" + files,
		"by their section": "-- US-01.md --\n# US-01: Story\n\nImplements [these](spec.md#requirements).\n" + files,
		"at a list's head": "-- tasks.md --\n# Tasks\n\nImplements: REQ-01, REQ-02\n\n- [ ] BE-01 One\n  - Implements: REQ-01\n" +
			"- [ ] BE-02 Two\n  - Implements: REQ-02\n- [ ] BE-03 Both\n",
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Write(t, twoRequirements+archive)
			s := agentIn(t, dir, "a")
			for _, id := range []string{"BE-01", "BE-02", "BE-03"} {
				got(s.finish(id))
			}
			testproject.Put(t, dir, "spec.md", strings.Replace(contentOf(t, dir, "spec.md"), "loads", "syncs", 1))
			var rows []string
			for _, row := range got(s.Trace(t.Context(), query.TraceRequest{})).Rows {
				rows = append(rows, localID(row.Requirement.ID)+" "+localID(row.Task.ID))
			}
			slices.Sort(rows)
			drifted := lists.Map(got(s.Status(t.Context(), struct{}{})).Drift, func(d work.Drift) string { return localID(d.ID) })
			impact := fmt.Sprint(got(s.Impact(t.Context(), query.ImpactRequest{Target: "REQ-02"})))
			if have := fmt.Sprint(rows, drifted); have != "[REQ-01 BE-01 REQ-01 BE-03 REQ-02 BE-02 REQ-02 BE-03] [BE-02 BE-03]" || strings.Contains(impact, "BE-01") {
				t.Errorf("got %s, and the impact %s", have, impact)
			}
			wantSaid(t, impact, "BE-02", "BE-03")
		})
	}
}

func TestARequirementWhoseTasksAreStoppedIsUncovered(t *testing.T) {
	s := agentIn(t, testproject.Write(t, twoRequirements+"-- US-01.md --\n---\nstatus: todo\n---\n# US-01: Story\n\nImplements REQ-01 and REQ-02.\n"+
		taskFile("BE-01", "parent: US-01\ndepends_on: [REQ-01]\n", "One.")+taskFile("BE-02", "parent: US-01\ndepends_on: [REQ-02]\n", "Two.")), "a")
	wantTrace(t, s, "REQ-01 BE-01 pending, REQ-02 BE-02 pending")
	got(s.Cancel(t.Context(), workflow.ReviewRequest{ID: "BE-02"}))
	if coverage := wantTrace(t, s, "REQ-01 BE-01 pending, REQ-02 uncovered").Coverage; coverage.Requirements != (query.Share{Count: 1, Total: 2}) {
		t.Errorf("got %+v", coverage)
	}
	got(s.Cancel(t.Context(), workflow.ReviewRequest{ID: "BE-01"}))
	if coverage := wantTrace(t, s, "REQ-01 uncovered, REQ-02 uncovered, pending").Coverage; coverage.Stories != (query.Share{Total: 1}) {
		t.Errorf("got %+v", coverage)
	}
	got(s.asPerson().Resume(t.Context(), workflow.ReviewRequest{ID: "BE-01"}))
	got(s.Cancel(t.Context(), workflow.ReviewRequest{ID: "US-01"}))
	wantTrace(t, s, "REQ-01 uncovered, REQ-02 uncovered")
}

func TestPickingARequirementLaterIsNoDrift(t *testing.T) {
	dir := testproject.Write(t, twoRequirements+"-- US-01.md --\n# US-01: Story\n\nImplements REQ-01 and REQ-02.\n"+
		taskFile("BE-01", "parent: US-01\n", "One."))
	s := agentIn(t, dir, "a")
	got(s.finish("BE-01"))
	const file = "docs/tasks/BE-01.md"
	testproject.Put(t, dir, file, strings.Replace(contentOf(t, dir, file), "parent:", "depends_on: [REQ-01]\nparent:", 1))
	testproject.Put(t, dir, "spec.md", strings.Replace(contentOf(t, dir, "spec.md"), "loads", "syncs", 1))
	wantTrace(t, s, "REQ-01 BE-01 done, REQ-02 uncovered")
}

// The time for each task should be the same at both sizes.
func BenchmarkTrace(b *testing.B) {
	for _, tasks := range []int{500, 4000} {
		b.Run(fmt.Sprint(tasks), func(b *testing.B) {
			var archive strings.Builder
			archive.WriteString(twoRequirements + "-- US-01.md --\n# US-01: Story\n\nImplements REQ-01 and REQ-02.\n")
			for i := range tasks {
				archive.WriteString(taskFile(fmt.Sprintf("BE-%d", i+1), "parent: US-01\ndepends_on: [REQ-01]\n", "## Acceptance Criteria\n\n- [ ] It works."))
			}
			s := agentIn(b, testproject.Write(b, archive.String()), "a")
			got(s.Trace(b.Context(), query.TraceRequest{}))
			for b.Loop() {
				got(s.Trace(b.Context(), query.TraceRequest{}))
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*tasks), "µs/task")
		})
	}
}
