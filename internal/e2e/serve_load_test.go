package e2e

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/docugraph/docugraph/bench/corpus"
)

const (
	loadClients  = 64
	loadNodes    = 1000
	editInterval = 50 * time.Millisecond
)

// BenchmarkServe has 64 clients ask the binary for bundles over loopback while a file is rewritten
// 20 times a second. With no pause each asks as soon as its last was answered, which keeps every core
// busy. The floor asks for /healthz instead. Any wrong answer fails it. Run it with a count, such as
// -benchtime 6000x.
func BenchmarkServe(b *testing.B) {
	for _, pause := range []time.Duration{0, 250 * time.Millisecond} {
		for _, load := range []struct{ name, method, path, body, opening string }{
			{"floor", http.MethodGet, "/healthz", "", `"ok"`},
			{"rest", http.MethodPost, "/api/v1/mcp/task-context", `{"taskId":"$id"}`, "# Context for $id"},
			{
				"mcp", http.MethodPost, "/mcp",
				`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_task_context","arguments":{"taskId":"$id"}}}`, "# Context for $id",
			},
		} {
			b.Run(fmt.Sprintf("pause=%v/%s", pause, load.name), func(b *testing.B) {
				project, dir := corpus.Generate(loadNodes, 1), b.TempDir()
				if err := project.Write(dir); err != nil {
					b.Fatal(err)
				}
				server := serve(b, dir)
				keepEditing(b, project, dir)
				measureLoad(b, server, pause, func(i int) error {
					id := project.Tasks[i%len(project.Tasks)].ID
					r, _ := http.NewRequest(load.method, server.url+load.path, strings.NewReader(strings.ReplaceAll(load.body, "$id", id)))
					r.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"text/markdown, application/json, text/event-stream"}}
					return server.expectOpening(r, strings.ReplaceAll(load.opening, "$id", id))
				})
			})
		}
	}
}

func (s served) expectOpening(r *http.Request, want string) error {
	response, err := s.client.Do(r)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if opening, _ := io.ReadAll(io.LimitReader(response.Body, 512)); !strings.Contains(string(opening), want) {
		return fmt.Errorf("status %d: %s", response.StatusCode, opening)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

// keepEditing saves one task after another as an editor does, by renaming: a file that is written in
// place is, for a moment, truly empty.
func keepEditing(b *testing.B, project *corpus.Project, dir string) {
	ctx, stop := context.WithCancel(b.Context())
	var editing sync.WaitGroup
	b.Cleanup(func() { stop(); editing.Wait() })
	editing.Go(func() {
		for edit := 0; ctx.Err() == nil; edit++ {
			task := project.Tasks[edit%len(project.Tasks)]
			file := filepath.Join(dir, task.Path)
			if os.WriteFile(file+"~", fmt.Appendf(nil, "%s\nEdit %d.\n", task.Text, edit), 0o644) != nil || os.Rename(file+"~", file) != nil {
				b.Error("cannot edit", task.Path)
			}
			time.Sleep(editInterval)
		}
	})
}

// A timing is how long one call took, in time and in the calls that were answered meanwhile. The
// second shows how fair the server is, whatever else the machine does.
type timing struct {
	latency time.Duration
	ahead   int64
}

// measureLoad makes b.N calls after a warm-up, and reports their latency and the server's memory along the way.
func measureLoad(b *testing.B, server served, pause time.Duration, call func(i int) error) {
	warmUp := b.N / 10
	runClients(b, make([]timing, warmUp), pause, call)
	timings := make([]timing, b.N)
	b.ResetTimer()
	for third := range 3 {
		runClients(b, timings[third*b.N/3:(third+1)*b.N/3], pause, call)
		b.ReportMetric(server.residentMiB(), fmt.Sprintf("rss%d-MiB", third+1))
	}
	b.StopTimer()
	slices.SortFunc(timings, func(x, y timing) int { return cmp.Compare(x.latency, y.latency) })
	b.ReportMetric(timings[b.N/2].latency.Seconds()*1000, "p50-ms")
	b.ReportMetric(timings[b.N*99/100].latency.Seconds()*1000, "p99-ms")
	slices.SortFunc(timings, func(x, y timing) int { return cmp.Compare(x.ahead, y.ahead) })
	b.ReportMetric(float64(timings[b.N*99/100].ahead), "p99-ahead")
	server.stop()
	used := server.command.ProcessState.UserTime() + server.command.ProcessState.SystemTime()
	b.ReportMetric(used.Seconds()*1000/float64(b.N+warmUp), "cpu-ms/op")
}

// runClients makes a call for each timing.
func runClients(b *testing.B, timings []timing, pause time.Duration, call func(i int) error) {
	var next, answered atomic.Int64
	var running sync.WaitGroup
	for client := range min(loadClients, len(timings)) {
		running.Go(func() {
			time.Sleep(pause * time.Duration(client) / loadClients)
			for i := int(next.Add(1)) - 1; i < len(timings); i = int(next.Add(1)) - 1 {
				start, before := time.Now(), answered.Load()
				if err := call(i); err != nil {
					b.Error(err)
					return
				}
				timings[i] = timing{time.Since(start), answered.Add(1) - before - 1}
				time.Sleep(pause)
			}
		})
	}
	running.Wait()
}

// residentMiB is zero where there is no ps.
func (s served) residentMiB() float64 {
	printed, _ := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(s.command.Process.Pid)).Output()
	kib, _ := strconv.Atoi(strings.TrimSpace(string(printed)))
	return float64(kib) / 1024
}
