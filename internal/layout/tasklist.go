package layout

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/extract"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// taskList is a file of checkboxes that follows no named convention, or a track of Conductor's.
var taskList = Layout{
	Name:      "task-list",
	matches:   isTaskList,
	identify:  identifyFeatureFile,
	connect:   (*extract.Reader).ConnectBeside,
	OnlyTasks: true,
	stages:    func(list *graph.Document, _ Finder) []Stage { return statedTaskOrder(list, nil) },
	progressMark: func(d *graph.Document) string {
		if strings.Contains("/"+d.Path, "/conductor/") {
			return "~"
		}
		return ""
	},
}

func isTaskList(r *extract.Reader) bool {
	if r.Root.Kind.IsWork() {
		return false
	}
	isTrack := r.Stem == "plan" && r.InFolder("conductor", "tracks")
	return r.IsNamedAsTaskList() || isTrack || r.Root.Local == "" && r.IsNamedAsPlan() && !keepsTasksElsewhere(r) && r.HasTaskBoxes()
}

// keepsTasksElsewhere reports whether a plan is spec-kit's or GSD's, whose boxes are gates or restate the tasks.
func keepsTasksElsewhere(r *extract.Reader) bool {
	return r.InFolder(".planning") || strings.Contains(r.Document.Text, "# Constitution Check")
}

// identifyFeatureFile serves the layouts that keep a feature's tasks and specifications in one folder.
func identifyFeatureFile(r *extract.Reader) {
	r.ScopesIDs = true
	if isTaskList(r) {
		r.ListsTasks = true
		r.Root.Kind = graph.KindPlan
	}
}

// accompany makes files and folders beside a task list upstream of all its tasks.
func accompany(r *extract.Reader, relation graph.Relation, names ...string) {
	if !r.ListsTasks {
		return
	}
	for _, companion := range names {
		r.Imply(facts.Companion, relation, path.Join(path.Dir(r.Document.Path), companion), "")
	}
}
