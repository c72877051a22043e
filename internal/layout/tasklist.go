package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
)

// taskList is a file of checkboxes that follows no named convention.
var taskList = layout{
	name:     "task-list",
	matches:  func(r *reader) bool { return r.isTaskList() },
	identify: identifyFeatureFile,
	connect:  func(r *reader) { r.accompany(graph.Background, featureDocuments...) },
}

// featureDocuments are the usual names of what a feature's folder says about its work.
var featureDocuments = []string{"spec.md", "requirements.md", "prd.md", "proposal.md", "design.md", "plan.md", "data-model.md"}

var taskListNames = []string{"tasks", "todo", "todos", "backlog", "tareas", "task-list", "tasklist"}

func (r *reader) isTaskList() bool {
	named := slices.Contains(taskListNames, r.stem) || strings.HasPrefix(r.stem, "tasks-") || endsInWord(r.stem, "tasks")
	return named && !r.root.Kind.IsWork()
}

// endsInWord reports a file's name whose last word, after at least a separator, is the given one.
func endsInWord(stem, word string) bool {
	before, ok := strings.CutSuffix(stem, word)
	return ok && before != "" && strings.Contains("-_.", before[len(before)-1:])
}

// identifyFeatureFile serves the layouts that keep a feature's tasks and specifications in one folder.
func identifyFeatureFile(r *reader) {
	r.scopesIDs = true
	if r.isTaskList() {
		r.listsTasks = true
		r.root.Kind = graph.KindPlan
	}
}

// accompany makes files and folders beside a task list upstream of all its tasks.
func (r *reader) accompany(relation graph.Relation, names ...string) {
	if !r.listsTasks {
		return
	}
	for _, companion := range names {
		r.imply(facts.Companion, relation, path.Join(path.Dir(r.Document.Path), companion), "")
	}
}
