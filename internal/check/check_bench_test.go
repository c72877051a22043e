package check_test

import (
	"os"
	"testing"

	"github.com/docugraph/docugraph/bench/corpus"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/parse"
)

// BenchmarkRun measures the rules beside their floor, resolving every reference. Both leave parsing
// out. BENCH_ROOT names a project to use in place of a generated one.
func BenchmarkRun(b *testing.B) {
	dir := os.Getenv("BENCH_ROOT")
	if dir == "" {
		dir = b.TempDir()
		if err := corpus.Generate(25_000, 1).Write(dir); err != nil {
			b.Fatal(err)
		}
	}
	for _, part := range []string{"links", "links and rules"} {
		b.Run(part, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				g := must(parse.Load(dir))(b)
				b.StartTimer()
				if g.Diagnostics(); part != "links" {
					check.Run(b.Context(), &check.Project{Graph: g, Work: work.New(g, os.DirFS(dir)), Words: vocab.New(vocab.Additions{})}, func(string) bool { return true })
				}
			}
		})
	}
}
