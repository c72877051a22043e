package workflow_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/docugraph/docugraph/bench/corpus"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// BenchmarkClaim times an uncontended start in a running server, on 1,000 nodes and on 1,000 tasks,
// beside its floor: the lock, and a durable replacement of the ledger and of one task's file.
func BenchmarkClaim(b *testing.B) {
	for _, size := range []struct {
		name  string
		nodes int
	}{{"1000 nodes", 1000}, {"1000 tasks", 12_500}} {
		b.Run(size.name, func(b *testing.B) {
			project, dir := corpus.Generate(size.nodes, 1), b.TempDir()
			if err := project.Write(dir); err != nil {
				b.Fatal(err)
			}
			testproject.Commit(b, dir)
			s, open := agentIn(b, dir, "first"), project.Tasks[len(project.Tasks)*3/4:]
			got(s.Session().Read(b.Context()))
			for i := 0; b.Loop(); i++ {
				id := open[i%len(open)].ID
				got(s.start(id))
				b.StopTimer()
				got(s.Release(b.Context(), workflow.ReleaseRequest{ID: id}))
				got(s.Session().Read(b.Context()))
				b.StartTimer()
			}
		})
	}
	b.Run("floor", func(b *testing.B) {
		dir, content := b.TempDir(), make([]byte, 6000)
		replace := func(name string) error {
			file, folder := got(os.Create(filepath.Join(dir, "new"))), got(os.Open(dir))
			_, err := file.Write(content)
			return errors.Join(err, file.Sync(), file.Close(), os.Rename(file.Name(), filepath.Join(dir, name)), folder.Sync(), folder.Close())
		}
		for b.Loop() {
			unlock := got(store.Lock(b.Context(), dir, filepath.Join(dir, store.LockFile), time.Minute))
			if err := errors.Join(replace("ledger.json"), replace("task.md")); err != nil {
				b.Fatal(err)
			}
			unlock()
		}
	})
}
