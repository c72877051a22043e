package layout

import (
	"path"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/extract"
)

// backlog is Backlog.md: a file for each task, in a folder that says whether it is live. Its type field is a category such
// as "bug", so every file is a task.
var backlog = Layout{
	Name: "backlog",
	matches: func(r *extract.Reader) bool {
		own := r.Folder(0)
		return r.InFolder("backlog", ".backlog") && r.HasKey("id") && r.HasKey("created_date", "assignee") &&
			(own == "tasks" || own == "completed" || own == "drafts")
	},
	identify: func(r *extract.Reader) { r.Root.Kind = graph.KindTask },
	isDraft:  isBacklogDraft,

	OwnsFolder:         true,
	Keys:               map[string]string{"parent": "parent_task_id", "depends_on": "dependencies"},
	DescriptionMarkers: backlogDescription,
	CriteriaMarkers:    Markers{"<!-- AC:BEGIN -->", "<!-- AC:END -->"},
	FirstCriterion:     "#1",
	nextSeries: func(sibling, _ *graph.Node) (Series, bool) {
		if isBacklogDraft(sibling.Document) {
			return Series{}, true
		}
		id, _, _ := strings.Cut(sibling.Local, ".") // a subtask is BACK-9.2
		return Series{Style: &backlogStyle, Folder: path.Join(sibling.Document.Path, "../../tasks"), ID: id}, true
	},
}

var backlogDescription = Markers{"<!-- SECTION:DESCRIPTION:BEGIN -->", "<!-- SECTION:DESCRIPTION:END -->"}

var backlogStyle = Style{
	Text: func(f NewFile) string {
		return lines("---", "id: "+f.ID, "title: "+f.Title, "status: "+f.YAMLStatus, "assignee: []",
			"created_date: '"+f.Date.Format("2006-01-02 15:04")+"'", "labels: []", "dependencies: []", "---",
			"", "## Description", "", backlogDescription.Open, backlogDescription.Close)
	},
}

func isBacklogDraft(d *graph.Document) bool { return path.Base(path.Dir(d.Path)) == "drafts" }
