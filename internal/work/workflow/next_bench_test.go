package workflow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
)

// BenchmarkNext reads a project and lists what is ready. The smaller size is the floor: the time for each task should be the
// same at both.
func BenchmarkNext(b *testing.B) {
	for _, shape := range []struct {
		name, head string
		line       func(i int) string
	}{
		{"table", "-- tasks.md --\n| ID | Task | Status | Depends on |\n|-|-|-|-|\n", func(i int) string {
			return fmt.Sprintf("| BE-%d | Build it | todo | %s |\n", i, strings.Repeat(fmt.Sprint("BE-", i-1), (i+1)%2))
		}},
		{"boxes", "-- tasks.md --\n", func(i int) string { return fmt.Sprintf("- [ ] Build part %d\n", i) }},
		{"phases", "-- specs/001-a/tasks.md --\n", func(i int) string {
			return strings.Repeat("\n## Phase (blocking)\n\n", i%10/9) + fmt.Sprintf("- [ ] T%d Build it\n", i)
		}},
	} {
		for _, size := range []int{2000, 20000} {
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				var archive strings.Builder
				archive.WriteString(shape.head)
				for i := range size {
					archive.WriteString(shape.line(i + 1))
				}
				dir := testproject.Write(b, archive.String())
				for b.Loop() {
					if list := got(agentIn(b, dir, "a").SelectTasks(b.Context(), work.SelectRequest{Ready: true})); len(list.Tasks) == 0 {
						b.Fatal("nothing is ready")
					}
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*size), "µs/task")
			})
		}
	}
}
