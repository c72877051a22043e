package layout

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/extract"
)

// backlog is Backlog.md: a file for each task, in a folder that says whether it is live. Its type field is a category such
// as "bug", so every file is a task.
var backlog = Layout{
	Name: "backlog",
	matches: func(r *extract.Reader) bool {
		return slices.Contains([]string{"tasks", "completed", "drafts"}, r.Folder(0)) && isBacklogFile(r)
	},
	identify: func(r *extract.Reader) { r.Root.Kind, r.Root.Global = graph.KindTask, r.Root.Local != "" },
	scope:    backlogFolder,

	isAuxiliary:   isBacklogConfig,
	readAuxiliary: readBacklogConfig,

	status: func(item *graph.Node, find Finder) graph.Status {
		switch {
		case item.Parent != nil:
			return item.Status
		case isBacklogCompleted(item.Document):
			return graph.StatusDone
		}
		return cmp.Or(backlogConfigOf(item.Document.Scope, find).meaning(fieldValue(item, "status")), item.Status)
	},
	statuses: func(item *graph.Node, find Finder) []graph.Status {
		if item.Parent != nil || isBacklogDraft(item.Document) {
			return nil
		}
		return backlogConfigOf(item.Document.Scope, find).statuses()
	},
	priorities: func(item *graph.Node, find Finder) []string {
		return backlogConfigOf(item.Document.Scope, find).priorities()
	},
	isDraft: isBacklogDraft,

	OwnsFolder: true,
	Keys:       map[string]string{"parent": "parent_task_id", "depends_on": "dependencies", "related": "references"},
	KeptKeys: []string{
		"id", "title", "status", "priority", "type", "parent_task_id", "dependencies", "references", "documentation",
	},
	InputsKey:   "documentation",
	Description: backlogDescription,
	Criteria:    Section{"Acceptance Criteria", Markers{"<!-- AC:BEGIN -->", "<!-- AC:END -->"}},
	Comments: Section{
		"Final Summary", Markers{"<!-- SECTION:FINAL_SUMMARY:BEGIN -->", "<!-- SECTION:FINAL_SUMMARY:END -->"},
	},
	FirstCriterion: "#1",
	move: func(m Move) (steps MoveSteps) {
		document := m.Item.Document
		if m.Item.Parent != nil || isBacklogDraft(document) {
			return steps
		}
		steps.Word = backlogConfigOf(document.Scope, m.Find).word(m.To)
		if isBacklogCompleted(document) && m.To != graph.StatusDone {
			steps.Moves = map[string]string{document.Path: path.Join(document.Scope, "tasks", path.Base(document.Path))}
		}
		return steps
	},
	nextSeries: func(sibling, parent *graph.Node, find Finder) (Series, bool) {
		if isBacklogDraft(sibling.Document) {
			return Series{}, true
		}
		scope := sibling.Document.Scope
		id, _, _ := strings.Cut(sibling.Local, ".") // a subtask is BACK-9.2
		return backlogSeries(scope, id, parent, backlogConfigOf(scope, find)), true
	},
	firstSeries: func(config *graph.Document, kind graph.Kind, parent *graph.Node) (Series, bool) {
		return backlogSeries(config.Scope, "TASK-1", parent, backlogConfig{config}), kind == graph.KindTask
	},
}

// backlogFileName matches the names that the tool gives its files: "task-4.1 - Title", "doc-2 - Title".
var backlogFileName = regexp.MustCompile(`^\pL+-\d+(?:\.\d+)* - `)

// isBacklogFile reports whether a file has two signs of the tool's: its folder, its name and its keys. The
// folder alone cannot tell, since the configuration may give it any name.
func isBacklogFile(r *extract.Reader) bool {
	inFolder, isNamed := r.InFolder("backlog", ".backlog"), backlogFileName.MatchString(r.Stem)
	if !inFolder && !isNamed || !r.HasKey("id") {
		return false
	}
	return inFolder && (isNamed || r.HasKey("assignee")) || r.HasKey("created_date", "date")
}

// backlogFolder returns the backlog that a task, document, decision or milestone belongs to, or "".
func backlogFolder(r *extract.Reader) string {
	parts := []string{"tasks", "completed", "drafts", "docs", "decisions", "milestones"}
	for up := range r.Folders {
		if !slices.Contains(parts, r.Folder(up)) || up > 0 && r.Folder(up) != "docs" || !isBacklogFile(r) {
			continue
		}
		if r.Folder(up+1) == "archive" {
			up++
		}
		return folderAbove(r.Document.Path, up+1)
	}
	return ""
}

// backlogSeries returns the series of a new task. Like is another top-level task's ID, whose prefix counts
// unless the configuration gives another.
func backlogSeries(scope, like string, parent *graph.Node, config backlogConfig) Series {
	prefix, digits := config.idFormat()
	id := like
	if prefix = cmp.Or(prefix, name.Prefix(like)); digits > 0 || prefix != name.Prefix(like) {
		id = fmt.Sprintf("%s-%0*d", prefix, digits, 1)
	}
	if parent != nil && parent.Kind == graph.KindTask && parent.Document.Scope == scope && name.Prefix(parent.Local) == prefix {
		const subtaskDigits = 2 // whatever the padding of top-level IDs
		id = fmt.Sprintf("%s.%0*d", parent.Local, min(digits, 1)*subtaskDigits, 1)
	}
	series := Series{Style: &backlogStyle, Folder: path.Join(scope, "tasks"), ID: id, Scope: scope, StatusWord: config.firstWord}
	if checks := config.values("definition_of_done"); len(checks) > 0 {
		series.Ending = lines("", "## Definition of Done", "<!-- DOD:BEGIN -->")
		for i, check := range checks {
			series.Ending += fmt.Sprintf("- [ ] #%d %s\n", i+1, strings.Join(strings.Fields(check), " "))
		}
		series.Ending += lines("<!-- DOD:END -->")
	}
	return series
}

var backlogDescription = Section{
	"Description", Markers{"<!-- SECTION:DESCRIPTION:BEGIN -->", "<!-- SECTION:DESCRIPTION:END -->"},
}

var backlogStyle = Style{
	FileName: func(f NewFile) string { return strings.ToLower(f.ID) + " - " + f.Words + ".md" },
	Text: func(f NewFile) string {
		return lines("---", "id: "+f.ID, "title: "+f.Title, "status: "+f.YAMLStatus, "assignee: []",
			"created_date: '"+f.Date.Format("2006-01-02 15:04")+"'", "labels: []", "dependencies: []", "---",
			"", "## "+backlogDescription.Title, "", backlogDescription.Open, backlogDescription.Close)
	},
}

func isBacklogDraft(d *graph.Document) bool { return path.Base(path.Dir(d.Path)) == "drafts" }

// isBacklogCompleted reports whether a task's folder makes it done, whatever its status says.
func isBacklogCompleted(d *graph.Document) bool { return path.Base(path.Dir(d.Path)) == "completed" }
