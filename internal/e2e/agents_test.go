package e2e

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

var agentsFull = flag.Bool("agents.full", false, "run the tests of many agents at their full size")

func agentsSize(quick, full int) int {
	if *agentsFull {
		return full
	}
	return quick
}

// An agentProcess runs the binary under an agent's name in its own checkout.
type agentProcess struct{ binary, name, dir string }

// agentsOver returns so many agents, spread over the checkouts.
func agentsOver(t *testing.T, count int, checkouts ...string) []agentProcess {
	agents := make([]agentProcess, count)
	for i := range agents {
		agents[i] = agentProcess{testproject.Binary(t), fmt.Sprintf("agent-%d", i), checkouts[i%len(checkouts)]}
	}
	return agents
}

// An agentResult is how a command ended, with the ID that it printed if it succeeded.
type agentResult struct {
	testproject.Result
	ID string `json:"id"`
}

func (a agentProcess) run(arguments ...string) agentResult {
	var stdout, stderr bytes.Buffer
	command := exec.Command(a.binary, append(arguments, "--format", "json")...)
	command.Dir, command.Env, command.Stdout, command.Stderr = a.dir, append(os.Environ(), "DOCUGRAPH_AGENT="+a.name), &stdout, &stderr
	_ = command.Run() // the exit code says it, and is -1 if there was no process
	result := agentResult{Result: testproject.Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: command.ProcessState.ExitCode()}}
	_ = json.Unmarshal(stdout.Bytes(), &result) // a failure prints none
	return result
}

// allAtOnce runs one command for each agent, concurrently.
func allAtOnce(agents []agentProcess, arguments ...string) []agentResult {
	results := make([]agentResult, len(agents))
	var running sync.WaitGroup
	for i, agent := range agents {
		running.Go(func() { results[i] = agent.run(arguments...) })
	}
	running.Wait()
	return results
}

func numberedTask(number int) string { return fmt.Sprintf("BE-%03d", number) }

// numberedTasks returns a txtar archive of tasks, each with the dependencies that are given for it.
func numberedTasks(count int, dependencies map[string][]string) string {
	var archive strings.Builder
	for i := range count {
		id := numberedTask(i + 1)
		fmt.Fprintf(&archive, "-- docs/tasks/%s.md --\n---\nid: %[1]s\ntitle: Step %d\nstatus: todo\ndepends_on: [%s]\n---\n# %[1]s: Step %[2]d\n",
			id, i+1, strings.Join(dependencies[id], ", "))
	}
	return archive.String()
}

// inThreeCheckouts runs a test with eight agents over three worktrees, and again over three clones.
func inThreeCheckouts(t *testing.T, archive string, test func(t *testing.T, agents []agentProcess)) {
	t.Run("worktrees", func(t *testing.T) {
		main := testproject.Repository(t, archive)
		test(t, agentsOver(t, 8, main, testproject.Worktree(t, main, "b"), testproject.Worktree(t, main, "c")))
	})
	t.Run("clones", func(t *testing.T) {
		_, clones := testproject.Clones(t, testproject.Repository(t, archive+"-- .docugraph.yaml --\ncoordination_remote: origin\n"), 3)
		test(t, agentsOver(t, 8, clones...))
	})
}

func TestAgentsRacingForATaskHaveOneWinner(t *testing.T) {
	rounds := agentsSize(3, 50)
	inThreeCheckouts(t, numberedTasks(rounds, nil), func(t *testing.T, agents []agentProcess) {
		for round := range rounds {
			id := numberedTask(round + 1)
			results := allAtOnce(agents, "start", id)
			var winners []agentProcess
			for i, result := range results {
				if result.Code == 0 {
					winners = append(winners, agents[i])
				}
			}
			if len(winners) != 1 {
				t.Fatalf("%s had %d winners: %+v", id, len(winners), results)
			}
			for _, result := range results {
				if result.Code != 0 && (result.Code != 1 || !strings.Contains(result.Stderr, "claimed by "+winners[0].name)) {
					t.Fatalf("a loser was not told that %s holds %s: %+v", winners[0].name, id, result)
				}
			}
			if retry := winners[0].run("start", id); retry.Code != 0 {
				t.Fatalf("the holder's retry failed: %+v", retry)
			}
		}
	})
}

func wantDistinctIDs(t *testing.T, seen map[string]bool, results []agentResult) {
	t.Helper()
	for _, result := range results {
		if result.Code != 0 || result.ID == "" || seen[result.ID] {
			t.Fatalf("want an ID that nobody has, got %+v", result)
		}
		seen[result.ID] = true
	}
}

func TestAgentsCreatingOrPickingAtOnceGetDistinctTasks(t *testing.T) {
	rounds := agentsSize(1, 3)
	inThreeCheckouts(t, numberedTasks(8*rounds, nil), func(t *testing.T, agents []agentProcess) {
		seen := map[string]bool{}
		for range rounds {
			wantDistinctIDs(t, seen, allAtOnce(agents, "next", "--start"))
		}
		for range rounds {
			wantDistinctIDs(t, seen, allAtOnce(agents, "task", "create", "Another step"))
		}
	})
}

func TestAgentsNextCallIsRefusedAfterAStopInTheMainCheckout(t *testing.T) {
	main := testproject.Repository(t, numberedTasks(1, nil))
	worktree := testproject.Worktree(t, main, "agent")
	client := startMCP(t, worktree)
	client.call("mark_in_progress", `{"story_id": "BE-001"}`)
	child := struct{ ID string }{}
	if err := json.Unmarshal([]byte(client.call("create_task", `{"title": "Part", "parent_id": "BE-001"}`)), &child); err != nil {
		t.Fatal(err)
	}
	if stop := testproject.Run(t, main, "stop", "BE-001"); stop.Code != 0 {
		t.Fatalf("%+v", stop)
	}
	for _, id := range []string{"BE-001", child.ID} {
		for tool, arguments := range map[string]map[string]any{
			"get_task_context": {"taskId": id}, "mark_done": {"story_id": id}, "mark_in_progress": {"story_id": id}, "update_task": {"task_id": id, "note": "More."},
		} {
			if got := client.try(tool, arguments); !got.failed || !strings.HasPrefix(got.text, "🛑 Development of Step 1 was cancelled.") {
				t.Errorf("%s on %s: %+v", tool, id, got)
			}
		}
	}
	testproject.Run(t, main, "resume", "BE-001")
	client.call("mark_done", map[string]any{"story_id": child.ID})
}

func TestAgentsTicksAndNewTasksInOneListMergeWithTheDriver(t *testing.T) {
	const list = "specs/001-a/tasks.md"
	main := testproject.Repository(t, "-- .gitattributes --\ntasks.md merge=docugraph\n-- "+list+" --\n# Tasks\n\n- [ ] T001 [P] One\n- [ ] T002 [P] Two\n")
	for i, agent := range agentsOver(t, 2, main, testproject.Worktree(t, main, "other")) {
		for _, step := range [][]string{{"done", fmt.Sprint("T00", i+1)}, {"task", "create", "By " + agent.name, "--depends-on", "T001"}} {
			if result := agent.run(step...); result.Code != 0 {
				t.Fatalf("%+v", result)
			}
		}
		testproject.Commit(t, agent.dir)
	}
	if _, err := testproject.TryGit(main, "merge", "other"); err == nil {
		t.Fatal("git needs no driver for this")
	}
	testproject.Git(t, main, "merge", "--abort")
	testproject.Git(t, main, "config", "merge.docugraph.driver", "'"+testproject.Binary(t)+"' merge-driver %O %A %B")
	testproject.Git(t, main, "merge", "--no-edit", "other")
	mustHold(t, strings.ToLower(testproject.Git(t, main, "show", "HEAD:"+list)), "[x] t001", "[x] t002", "t003 by agent-0", "t004 by agent-1")
}
