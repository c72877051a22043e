package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

const taskListName = "task-list"

// taskList is a file of checkboxes that follows no named convention.
var taskList = Layout{
	name:     taskListName,
	matches:  func(r *reader) bool { return r.isTaskList() },
	identify: identifyFeatureFile,
	connect:  (*reader).connectBeside,
}

var taskListNames = []string{"tasks", "todo", "todos", "backlog", "tareas", "task-list", "tasklist"}

func (r *reader) isTaskList() bool {
	if r.root.Kind.IsWork() {
		return false
	}
	isTrack := r.stem == "plan" && r.inFolder("conductor", "tracks")
	return r.isNamedAsTaskList() || isTrack || r.root.Local == "" && r.isNamedAsPlan() && r.isMostlyBoxes()
}

func (r *reader) isNamedAsTaskList() bool {
	return slices.Contains(taskListNames, r.stem) || strings.HasPrefix(r.stem, "tasks-") || endsInWord(r.stem, "tasks")
}

// planWords name a file or folder in which work is laid out.
var planWords = []string{"plan", "roadmap", "sprint", "sprints", "milestone", "milestones", "phase", "phases"}

// isNamedAsPlan reports 05-roadmap.md or sprints/09.md, but not a plan for testing.
func (r *reader) isNamedAsPlan() bool {
	words := strings.Fields(vocab.Normalize(r.stem + " " + r.folder(0)))
	isAmong := func(list ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	if r.restates || !isAmong(planWords...) || vocab.ReadFileName(r.Document.Path).Requires {
		return false
	}
	return !isAmong("test", "testing", "qa", "checklist", "review", "verification", "validation")
}

// IsTaskList reports a document that was read as a list of tasks, and follows no named convention.
func IsTaskList(document *graph.Document) bool { return document.Layout == taskListName }

// isMostlyBoxes reports a file whose checkboxes are most of its text, and are its tasks: they neither
// lead to other files, nor are the steps of work that has headings.
func (r *reader) isMostlyBoxes() bool {
	bytes := 0
	for i := range r.markdown.Blocks {
		block := &r.markdown.Blocks[i]
		if lead, ok := r.leadingID(block.Title); ok && r.words.PrefixKind(lead.prefix).IsWork() {
			return false
		}
		if block.Within < 0 && isBoxed(block) && !startsWithLink(block) {
			bytes += block.Span.End - block.Span.Start
		}
	}
	return 2*bytes > len(r.text)
}

// connectBeside makes the specifications beside a file the background of the work in it.
func (r *reader) connectBeside() {
	form := facts.Beside
	if r.isFeatureFolder(0) {
		form = facts.InFeature
	}
	r.imply(form, graph.Background, path.Dir(r.Document.Path), "")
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

// connectSubtasks makes 4.2 part of the task 4 above it, where it is not indented under that.
func (r *reader) connectSubtasks() {
	if !r.listsTasks {
		return
	}
	var last *graph.Node // with a whole number
	for _, node := range r.Document.Nodes {
		if node.Kind != graph.KindTask || node.Local == "" || node.Parent.Kind.IsWork() {
			continue
		}
		if whole, _, dotted := strings.Cut(node.Local, "."); !dotted {
			last = node
		} else if last != nil && last.Local == whole && last.Parent == node.Parent && name.IsDigit(whole[0]) {
			r.Refs = append(r.Refs, facts.Ref{From: node, Form: facts.ID, Target: "TASK-" + whole, Relation: graph.PartOf, Optional: true})
		}
	}
}
