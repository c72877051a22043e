package httpapi

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/docugraph/docugraph/bench/corpus"
)

const (
	clients      = 64
	editInterval = 50 * time.Millisecond
)

// BenchmarkManyClients has 64 clients ask for bundles over loopback, each as soon as its last was
// answered, while a file is rewritten 20 times a second. The floor asks for /healthz instead. The
// clients share the server's process and cores. Run it with -benchtime 20000x.
func BenchmarkManyClients(b *testing.B) {
	for _, nodes := range []int{1_000, 10_000} {
		for _, surface := range []struct{ name, route, body, holds string }{
			{"floor", "GET /healthz", "", `"ok"`},
			{"rest", "POST /api/v1/mcp/task-context", `{"taskId":"BE-01"}`, "# Context for BE-01"},
			{"mcp", "POST /mcp", contextCall, "# Context for BE-01"},
		} {
			b.Run(fmt.Sprintf("nodes=%d/%s", nodes, surface.name), func(b *testing.B) {
				project := corpus.Generate(nodes, 1)
				url := serveWhileEditing(b, project)
				transport := &http.Transport{MaxIdleConnsPerHost: clients}
				defer transport.CloseIdleConnections()
				measure(b, func(i int) error {
					named := strings.NewReplacer("BE-01", project.Tasks[i%len(project.Tasks)].ID)
					method, path, _ := strings.Cut(surface.route, " ")
					r, _ := http.NewRequest(method, url+path, strings.NewReader(named.Replace(surface.body)))
					r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"text/markdown, application/json, text/event-stream"}}
					response, err := transport.RoundTrip(r)
					if err != nil {
						return err
					}
					defer response.Body.Close()
					if text, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(text), named.Replace(surface.holds)) {
						return fmt.Errorf("status %d: %.200s", response.StatusCode, text)
					}
					return nil
				})
			})
		}
	}
}

func serveWhileEditing(b *testing.B, project *corpus.Project) (url string) {
	dir := b.TempDir()
	if err := project.Write(dir); err != nil {
		b.Fatal(err)
	}
	server := newServer(b, dir, Options{})
	listener, err := server.Listen()
	if err != nil {
		b.Fatal(err)
	}
	ctx, stop := context.WithCancel(b.Context())
	var running sync.WaitGroup
	b.Cleanup(func() { stop(); running.Wait() })
	running.Go(func() { _ = server.Serve(ctx, listener) })
	running.Go(func() {
		for edit := 0; ctx.Err() == nil; edit++ {
			// As an editor saves: a file that is written in place is, for a moment, truly empty.
			task, draft := project.Tasks[edit%len(project.Tasks)], filepath.Join(dir, "draft.tmp")
			if os.WriteFile(draft, fmt.Appendf(nil, "%s\nEdit %d.\n", task.Text, edit), 0o644) != nil || os.Rename(draft, filepath.Join(dir, task.Path)) != nil {
				b.Error("cannot edit", task.Path)
			}
			time.Sleep(editInterval)
		}
	})
	return "http://" + listener.Addr().String()
}

// measure makes b.N calls after a warm-up, and reports their latency and the live heap at three points.
func measure(b *testing.B, call func(i int) error) {
	run := func(latencies []time.Duration) (heapMiB float64) {
		var next atomic.Int64
		var running sync.WaitGroup
		for range clients {
			running.Go(func() {
				for i := int(next.Add(1)) - 1; i < len(latencies); i = int(next.Add(1)) - 1 {
					start := time.Now()
					if err := call(i); err != nil {
						b.Error(err)
						return
					}
					latencies[i] = time.Since(start)
				}
			})
		}
		running.Wait()
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only moves pooled buffers aside
		runtime.ReadMemStats(&memory)
		return float64(memory.HeapAlloc) / (1 << 20)
	}
	latencies := make([]time.Duration, b.N)
	warm := run(make([]time.Duration, 4*clients))
	b.ResetTimer()
	half, end := run(latencies[:b.N/2]), run(latencies[b.N/2:])
	b.StopTimer()
	slices.Sort(latencies)
	for unit, value := range map[string]float64{
		"p50-ms": latencies[b.N/2].Seconds() * 1000, "p99-ms": latencies[b.N*99/100].Seconds() * 1000,
		"heap-0-MiB": warm, "heap-half-MiB": half, "heap-whole-MiB": end,
	} {
		b.ReportMetric(value, unit)
	}
}
