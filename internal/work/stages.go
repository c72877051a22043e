package work

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// maxStageWaits is how many of an earlier stage's tasks are named as holding an item up.
const maxStageWaits = 5

// A hold is the first stage that a task waits for, with the first of its unfinished tasks.
type hold struct {
	stage string
	tasks []*graph.Node
}

// stageHold returns what the order stated for an item's group has it wait for. Its tasks are empty if nothing.
func (m *Model) stageHold(item *graph.Node) hold {
	return m.holds.Get(item.Document, func() map[*graph.Node]hold { return m.findHolds(item.Document) })[item]
}

func (m *Model) findHolds(document *graph.Document) map[*graph.Node]hold {
	holds := map[*graph.Node]hold{}
	stages := layout.Stages(document, m.Graph)
	passedOn := make([]hold, len(stages)) // by stage: what those after it wait for
	for i, stage := range stages {
		if at := slices.IndexFunc(stage.After, func(before int) bool { return len(passedOn[before].tasks) > 0 }); at >= 0 {
			passedOn[i] = passedOn[stage.After[at]]
			for _, task := range stage.Tasks {
				holds[task] = passedOn[i]
			}
			continue
		}
		passedOn[i].stage = stage.Name
		for _, task := range stage.Required {
			if len(passedOn[i].tasks) < maxStageWaits && m.holdsStage(task) {
				passedOn[i].tasks = append(passedOn[i].tasks, task)
			}
		}
	}
	return holds
}

// holdsStage reports whether a task keeps its stage open. One that the list itself cancels or defers does not; one that was
// stopped does, since the list still asks for it.
func (m *Model) holdsStage(task *graph.Node) bool {
	status := m.Status(task)
	isSetAside := task.Status == graph.StatusCancelled || edit.SetAsideBy(task) != ""
	return status != "" && status != graph.StatusDone && !isSetAside
}
