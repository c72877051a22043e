package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

// A drain is agents working through a backlog, each on a branch that it merges to main now and then.
type drain struct {
	main         string
	dependencies map[string][]string
	merging      sync.Mutex // git allows one merge at a time in a checkout

	mutex  sync.Mutex
	wake   *sync.Cond
	doneBy map[string][]string
	merges int // to main, so that an idle agent can tell whether anything happened while it looked
	awake  int
}

func TestAgentsDrainABacklogAndTheirBranchesMerge(t *testing.T) {
	count, random := agentsSize(16, 200), rand.New(rand.NewPCG(4, 200))
	d := &drain{dependencies: map[string][]string{}, doneBy: map[string][]string{}, awake: 4}
	d.wake = sync.NewCond(&d.mutex)
	// The order of dependence is shuffled against that of the IDs, in which ready work is offered.
	order := random.Perm(count)
	for i := 4; i < count; i++ {
		for _, before := range random.Perm(i)[:random.IntN(4)] {
			d.dependencies[numberedTask(order[i]+1)] = append(d.dependencies[numberedTask(order[i]+1)], numberedTask(order[before]+1))
		}
	}
	d.main = testproject.Repository(t, numberedTasks(count, d.dependencies))
	var working sync.WaitGroup
	for i, agent := range agentsOver(t, d.awake, d.main) {
		agent.dir = testproject.Worktree(t, d.main, agent.name)
		working.Go(func() {
			if err := d.work(agent, i+1); err != nil {
				t.Errorf("%s: %v", agent.name, err)
				d.idle(-1)
			}
		})
	}
	working.Wait()
	for i := range count {
		if id := numberedTask(i + 1); len(d.doneBy[id]) != 1 {
			t.Errorf("%s was done by %v", id, d.doneBy[id])
		}
	}
	if done := testproject.Git(t, d.main, "grep", "-il", "^status: done", "main"); len(strings.Fields(done)) != count {
		t.Errorf("main has %d of %d tasks done", len(strings.Fields(done)), count)
	}
	if result := testproject.Run(t, d.main, "validate"); result.Code != 0 {
		t.Errorf("%+v", result)
	}
}

// work takes tasks until none is left, and merges after so many, or when it finds none.
func (d *drain) work(agent agentProcess, mergeAfter int) error {
	for {
		d.mutex.Lock()
		seen := d.merges
		d.mutex.Unlock()
		if output, err := testproject.TryGit(agent.dir, "merge", "--quiet", "--no-edit", "main"); err != nil {
			return fmt.Errorf("merging main: %w: %s", err, output)
		}
		done := 0
		for ; done < mergeAfter; done++ {
			started := agent.run("next", "--start")
			if started.Code == 1 {
				break
			} else if err := d.do(agent, started); err != nil {
				return err
			}
		}
		if done == 0 && !d.idle(seen) {
			return nil
		} else if done > 0 {
			if err := d.merge(agent); err != nil {
				return err
			}
		}
	}
}

// do carries a task out: it makes a file, which needs those of its dependencies in this worktree.
func (d *drain) do(agent agentProcess, started agentResult) error {
	if started.Code != 0 {
		return fmt.Errorf("starting: %+v", started)
	}
	d.mutex.Lock()
	d.doneBy[started.ID] = append(d.doneBy[started.ID], agent.name)
	d.mutex.Unlock()
	if i := slices.IndexFunc(d.dependencies[started.ID], func(id string) bool {
		_, err := os.Stat(filepath.Join(agent.dir, id+".txt"))
		return err != nil
	}); i >= 0 {
		return fmt.Errorf("%s was offered without %s", started.ID, d.dependencies[started.ID][i])
	}
	if err := os.WriteFile(filepath.Join(agent.dir, started.ID+".txt"), []byte(agent.name), 0o644); err != nil {
		return err
	}
	if finished := agent.run("done", started.ID, "--comment", "Built."); finished.Code != 0 {
		return fmt.Errorf("finishing: %+v", finished)
	}
	return nil
}

func (d *drain) merge(agent agentProcess) error {
	d.merging.Lock()
	defer d.merging.Unlock()
	for _, step := range [][]string{{agent.dir, "add", "--all"}, {agent.dir, "commit", "--quiet", "--message", "Build"}, {d.main, "merge", "--quiet", "--no-edit", agent.name}} {
		if output, err := testproject.TryGit(step[0], step[1:]...); err != nil {
			return fmt.Errorf("git %s: %w: %s", step[1], err, output)
		}
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.merges++
	d.wake.Broadcast()
	return nil
}

// idle waits for a merge after those seen, and reports false if nobody is left to make one. An
// agent that has failed passes -1, and leaves.
func (d *drain) idle(seen int) bool {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for d.awake--; d.merges == seen && d.awake > 0; {
		d.wake.Wait()
	}
	if d.merges == seen || seen < 0 {
		d.wake.Broadcast()
		return false
	}
	d.awake++
	return true
}
