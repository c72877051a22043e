package workflow_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

var editSeeds = flag.Int("edit-seeds", 24, "how many lists TestStateFollowsItsTaskThroughRandomEdits edits")

// Whatever the edits, work that is stopped, blocked or claimed is never offered, and no state lands on
// another task. While titles change by no more than a typo, all state stays and all other work is offered.
func TestStateFollowsItsTaskThroughRandomEdits(t *testing.T) {
	for seed := range uint64(*editSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			list := testproject.NewTaskList(rand.New(rand.NewPCG(seed, 14)).IntN)
			p := &editedProject{T: t, dir: t.TempDir(), list: list, state: map[*testproject.Task]graph.Status{}}
			p.agent = agentIn(t, p.dir, "a")
			edits := append([]func(){list.Insert, list.Renumber, list.Move}, [][]func(){
				{list.Mistype}, {list.MoveFile}, {list.Mistype, list.Reword, list.Reword, list.Delete},
			}[seed%3]...)
			p.isGentle = seed%3 < 2
			p.save()
			for _, status := range []graph.Status{graph.StatusCancelled, graph.StatusBlocked, graph.StatusInProgress, graph.StatusCancelled} {
				p.give(list.Any(), status)
				for range 1 + list.Choose(4) {
					edits[list.Choose(len(edits))]()
				}
				p.save()
				p.check()
			}
			// Another clone has the histories, and not the ledger.
			if err := os.RemoveAll(filepath.Join(p.dir, ".docugraph", "ledger")); err != nil {
				t.Fatal(err)
			}
			p.isClone = true
			p.check()
		})
	}
}

type editedProject struct {
	*testing.T
	agent             agent
	dir               string
	list              *testproject.TaskList
	state             map[*testproject.Task]graph.Status
	isGentle, isClone bool
}

func (p *editedProject) save() {
	if err := os.RemoveAll(filepath.Join(p.dir, "plans")); err != nil {
		p.Fatal(err)
	}
	testproject.Put(p.T, p.dir, p.list.Path, p.list.Text())
}

func (p *editedProject) read() (*work.Model, []*graph.Node) {
	m := got(p.agent.As(work.Caller{Name: "b", Surface: work.SurfaceMCP}).Session().Read(p.Context()))
	if len(m.Items()) != len(p.list.Tasks) {
		p.Fatalf("%d tasks were read from\n%s", len(m.Items()), p.list.Text())
	}
	return m, m.Items()
}

// give takes a task that is ready to a status, and notes in its history which task it is.
func (p *editedProject) give(task *testproject.Task, status graph.Status) {
	m, items := p.read()
	item := items[slices.Index(p.list.Tasks, task)]
	if !m.IsReady(item) {
		return
	}
	id := m.Graph.Address(item)
	got(p.agent.Update(p.Context(), workflow.UpdateRequest{ID: id, Note: fmt.Sprintf("%p", task)}))
	switch p.state[task], task.Rewritten = status, 0; status {
	case graph.StatusCancelled:
		got(p.agent.asPerson().Cancel(p.Context(), workflow.ReviewRequest{ID: id}))
	case graph.StatusBlocked:
		got(p.agent.RaiseBlocker(p.Context(), workflow.BlockerRequest{ID: id, Summary: "S", DecisionNeeded: "Q"}))
	default:
		got(p.agent.start(id))
	}
}

func (p *editedProject) check() {
	m, items := p.read()
	isCertain := p.isGentle
	for task := range p.state {
		isCertain = isCertain && task.Rewritten <= 1
	}
	for i, task := range p.list.Tasks {
		item, want := items[i], p.state[task]
		var faults []string
		fail := func(happened bool, fault string) {
			if happened {
				faults = append(faults, fault)
			}
		}
		status, isClaim := m.Status(item), want == graph.StatusInProgress
		fail(m.IsReady(item) && want != "" && (!isClaim || !p.isClone && task.Rewritten <= 1), "is offered")
		fail(status != graph.StatusTodo && status != want, "is "+string(status))
		fail(m.ClaimOn(item) != nil && !isClaim, "is claimed")
		fail(m.OpenBlocker(item) != "" && want != graph.StatusBlocked, "has a blocker")
		fail(slices.ContainsFunc(m.History(item), func(e work.Event) bool {
			return e.Action == work.Noted && e.Text != fmt.Sprintf("%p", task)
		}), "has another's history")
		fail(isCertain && want != "" && status != want, "has lost its status")
		fail(isCertain && want == "" && !m.IsReady(item), "is held up")
		fail(status == graph.StatusTodo && !m.IsReady(item) && len(m.DoubtsOn(item)) == 0, "is held up for no reason")
		if len(faults) > 0 {
			p.Fatalf("%q, which should be %q, %s in\n%s", task.Title, want, strings.Join(faults, " and "), p.list.Text())
		}
	}
}
