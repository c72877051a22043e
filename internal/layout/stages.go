package layout

import "github.com/docugraph/docugraph/graph"

// A Stage is a group of tasks that waits for other groups, as a phase or a wave does. Stages are not edges of the graph:
// every task would have one to every earlier task, and bundles would be full of them.
type Stage struct {
	Name  string
	Tasks []*graph.Node
	// Required are the tasks that later stages wait for.
	Required []*graph.Node
	// After are the stages that come directly before, by index. Each is lower than the stage's own.
	After []int
}

// Stages returns the order that is stated for whole groups of tasks, as far as it concerns those of a task list or a task's file.
func Stages(document *graph.Document, find Finder) []Stage {
	if l, kind := Of(document), document.Root().Kind; l.stages != nil && (kind == graph.KindPlan || kind == graph.KindTask) {
		return l.stages(document, find)
	}
	return nil
}

// tasksIn returns the tasks inside a node, at any depth.
func tasksIn(node *graph.Node) (tasks []*graph.Node) {
	for inner := range node.All() {
		if inner.Kind == graph.KindTask {
			tasks = append(tasks, inner)
		}
	}
	return tasks
}
