package layout

import (
	"path"

	"github.com/docugraph/docugraph/graph"
)

// backlog is Backlog.md: a file for each task, in a folder that says whether it is live. Its type
// field names a sort of task, never a kind of node.
var backlog = Layout{
	name: "backlog",
	matches: func(r *reader) bool {
		own := r.folder(0)
		return r.inFolder("backlog", ".backlog") && r.hasKey("id") && r.hasKey("created_date", "assignee") &&
			(own == "tasks" || own == "completed" || own == "drafts")
	},
	identify: func(r *reader) { r.root.Kind = graph.KindTask },
	isDraft:  func(d *graph.Document) bool { return path.Base(path.Dir(d.Path)) == "drafts" },
}
