package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// The victim is a server with a queue of writes, so that nearly every moment lies inside one. The
// clock only chooses where it dies: what is checked holds wherever that is.
func TestAgentsKilledWhileWritingLoseNothing(t *testing.T) {
	const tasks, queued = 4, 40
	body := strings.Repeat("A line that every version of the file holds.\n", 400)
	dir := testproject.Repository(t, strings.ReplaceAll(numberedTasks(tasks, nil), "\n-- ", "\n"+body+"-- ")+body)
	random, location := rand.New(rand.NewPCG(5, 9)), ledger.Locate(dir, git.Find(dir), "")
	var acknowledged []string
	interrupted := 0
	kills := agentsSize(20, 200)
	for kill := range kills {
		mark := func(call int) string { return fmt.Sprintf("Mark %d of life %d.", call, kill) }
		answered := writeUntilKilled(t, dir, queued, random.Float64(), func(call int) (string, map[string]any) {
			if call%4 == 0 {
				return "create_task", map[string]any{"title": "Made", "description": mark(call) + "\n\n" + lastWords}
			}
			return "update_task", map[string]any{"task_id": numberedTask(1 + call%tasks), "note": mark(call)}
		})
		for _, call := range answered {
			acknowledged = append(acknowledged, mark(call))
		}
		if len(answered) < queued {
			interrupted++
		}
		unlock, err := location.Lock(t.Context(), time.Minute)
		if err != nil {
			t.Fatalf("after kill %d: %v", kill, err)
		}
		unlock()
		if _, err := location.Read(); err != nil {
			t.Fatalf("after kill %d: %v", kill, err)
		}
		// Each write builds on the last, so a loss shows at the end; a torn file might be fixed.
		wholeTasks(t, dir, body)
	}
	mustHold(t, wholeTasks(t, dir, body), acknowledged...)
	if result := testproject.Run(t, dir, "validate"); result.Code != 0 || strings.Contains(result.Stdout, ".tmp") {
		t.Errorf("%+v", result)
	}
	t.Logf("%d of %d kills cut a queue short; %d writes were acknowledged", interrupted, kills, len(acknowledged))
}

const lastWords = "The end of the description."

// wholeTasks returns the text of all the tasks and histories, having checked that none is cut short.
func wholeTasks(t *testing.T, dir, body string) string {
	tasks, _ := filepath.Glob(filepath.Join(dir, "docs", "tasks", "*.md"))
	histories, _ := filepath.Glob(filepath.Join(dir, ".docugraph", "history", "*.md"))
	var all strings.Builder
	for i, file := range append(tasks, histories...) {
		raw, err := os.ReadFile(file)
		text := string(raw)
		if err != nil || !strings.HasSuffix(text, "\n") || i < len(tasks) && !strings.Contains(text, body) && !strings.Contains(text, lastWords) {
			t.Fatalf("%s is not whole (%v): %.300q", file, err, text)
		}
		all.WriteString(strings.ReplaceAll(text, body, ""))
	}
	return all.String()
}

// writeUntilKilled sends a server so many calls, and kills it once it has answered two: after the
// given share of the time that three more would take. It returns the calls that were answered.
func writeUntilKilled(t *testing.T, dir string, calls int, share float64, call func(int) (tool string, arguments map[string]any)) []int {
	var input strings.Builder
	input.WriteString(`{"jsonrpc":"2.0","id":-1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"writer","version":"1"}}}` + "\n" +
		`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n")
	for id := range calls {
		tool, arguments := call(id)
		line, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": map[string]any{"name": tool, "arguments": arguments}})
		input.WriteString(string(line) + "\n")
	}
	server := mcpCommand(t, dir)
	server.Stdin = strings.NewReader(input.String())
	stdout, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Wait() }()
	var answered []int
	var first time.Time
	for replies := bufio.NewReader(stdout); ; {
		line, err := replies.ReadBytes('\n')
		if err == io.EOF && len(answered) >= 2 {
			return answered
		}
		var reply struct {
			ID     int
			Result *struct{ IsError bool }
		}
		if err != nil || json.Unmarshal(line, &reply) != nil || reply.Result == nil || reply.Result.IsError {
			_ = server.Process.Kill()
			t.Fatalf("the server said %q, %v", line, err)
		}
		if reply.ID < 0 {
			continue
		}
		if answered = append(answered, reply.ID); len(answered) == 1 {
			first = time.Now()
		} else if len(answered) == 2 {
			time.AfterFunc(time.Duration(3*share*float64(time.Since(first))), func() { _ = server.Process.Kill() })
		}
	}
}

// A limit on the size of files makes a write fail part of the way through, as a full disk does.
func TestAgentsWriteToAFullDiskChangesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs ulimit")
	}
	long := strings.Repeat("A line of a long brief.\n", 4000)
	for _, c := range []struct {
		name, blocks, said string
		command            []string
	}{
		{"an edit", "16", "cannot write docs/tasks/BE-001.md", []string{"start", "BE-001"}},
		{"a new file", "16", "cannot write docs/tasks/BE-002", []string{"task", "create", "Long", "--description", long}},
		{"a move", "16", "cannot write docs/tasks/BE-007.md", []string{"rename", "BE-001", "BE-007"}},
		{"the ledger", "0", "cannot write the ledger", []string{"release", "BE-001", "--note", "Only in the ledger."}},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := testproject.Repository(t, numberedTasks(1, nil)+long)
			next := agentsOver(t, 1, dir)[0]
			limited := exec.Command("sh", append([]string{"-c", `ulimit -f "$0" && exec "$@" --no-cache`, c.blocks, next.binary}, c.command...)...)
			limited.Dir = dir
			output, err := limited.CombinedOutput()
			if status := testproject.Git(t, dir, "status", "--porcelain"); err == nil || status != "" {
				t.Fatalf("it ended with %v, and left %q", err, status)
			}
			mustHold(t, string(output), c.said)
			if started, created := next.run("start", "BE-001"), next.run("task", "create", "Short"); started.Code != 0 || created.ID != "BE-002" {
				t.Errorf("the failed write kept a claim or a number: %+v, %+v", started, created)
			}
		})
	}
}
