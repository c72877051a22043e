package workflow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/bench/corpus"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// BenchmarkWrite times whole writes in a warm service, beside one atomic replacement of the file.
func BenchmarkWrite(b *testing.B) {
	for _, nodes := range []int{1_000, 12_500} {
		project, dir := corpus.Generate(nodes, 1), b.TempDir()
		if err := project.Write(dir); err != nil {
			b.Fatal(err)
		}
		s, task := agentIn(b, dir, "a"), project.Tasks[len(project.Tasks)-1]
		for _, write := range []struct {
			name string
			run  func(i int) error
		}{
			{"floor", func(i int) error {
				batch := got(store.NewBatch(dir))
				defer func() { _ = batch.Close() }()
				if err := batch.Put(task.Path, task.Text+strings.Repeat("\n", 1+i%2)); err != nil {
					return err
				}
				return batch.Commit()
			}},
			{"update", func(i int) error {
				return failure(s.Update(b.Context(), workflow.UpdateRequest{ID: task.ID, Priority: []string{"low", "critical"}[i%2]}))
			}},
			{"status", func(i int) error {
				return failure(s.Update(b.Context(), workflow.UpdateRequest{ID: task.ID, Status: []string{"in_progress", "todo"}[i%2]}))
			}},
			{"create", func(int) error {
				return failure(s.CreateTask(b.Context(), workflow.CreateTaskRequest{Title: "New", Description: "Text", DependsOn: []string{task.ID}, Criteria: []string{"It works."}}))
			}},
		} {
			b.Run(fmt.Sprintf("nodes=%d/%s", nodes, write.name), func(b *testing.B) {
				got(s.Status(b.Context(), struct{}{}))
				for i := 0; b.Loop(); i++ {
					if err := write.run(i); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
