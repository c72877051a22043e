package extract

import (
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

var taskListNames = []string{"tasks", "todo", "todos", "backlog", "tareas", "task-list", "tasklist"}

// IsNamedAsTaskList reports whether the file has a name such as tasks.md or TODO.md.
func (r *Reader) IsNamedAsTaskList() bool {
	return slices.Contains(taskListNames, r.Stem) || strings.HasPrefix(r.Stem, "tasks-") || EndsInWord(r.Stem, "tasks")
}

// planWords name a file or folder in which work is laid out.
var planWords = []string{"plan", "roadmap", "sprint", "sprints", "milestone", "milestones", "phase", "phases"}

// IsNamedAsPlan reports whether the path is like 05-roadmap.md or sprints/09.md, and not a test plan's.
func (r *Reader) IsNamedAsPlan() bool {
	words := strings.Fields(vocab.Normalize(r.Stem + " " + r.Folder(0)))
	isAmong := func(list ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	if r.DefinesNothing || !isAmong(planWords...) || vocab.ReadFileName(r.Document.Path).Requires {
		return false
	}
	return !isAmong("test", "testing", "qa", "checklist", "review", "verification", "validation")
}

// HasTaskBoxes reports whether a plan lays work out in checkboxes. How much prose it has does not matter. Boxes that link
// to other files or stand under a heading of checks do not count, and no file does whose headings define work.
func (r *Reader) HasTaskBoxes() bool {
	found, checksLevel := false, 0 // the level of the heading of checks that is open
	for i := range r.markdown.Blocks {
		block := &r.markdown.Blocks[i]
		if lead, ok := r.leadingID(block.Title); ok && r.words.PrefixKind(lead.prefix).IsWork() {
			return false
		}
		if block.Kind == markdown.Heading && (checksLevel == 0 || block.Level <= checksLevel) {
			if checksLevel = 0; block.Level > 1 && r.headsChecks(block.Title) {
				checksLevel = block.Level
			}
		}
		found = found || checksLevel == 0 && block.Within < 0 && hasCheckbox(block) && !startsWithLink(block)
	}
	return found
}

// checkHeadings are the endings of the headings under which a plan's boxes are not work.
var checkHeadings = []string{
	"criteria", "verification", "validation", "check", "checks", "gate", "gates", "questions", "risks", "assumptions",
	"definition of done", "test plan", "progress tracking", "review checklist", "quality checklist", "acceptance checklist",
}

func (r *Reader) headsChecks(heading string) bool {
	heading, _, _ = strings.Cut(heading, "(")
	words := vocab.Normalize(heading)
	if sense := r.words.Sense(words); sense == vocab.Criteria || sense == vocab.OutOfScope {
		return true
	}
	return slices.ContainsFunc(checkHeadings, func(ending string) bool { return strings.HasSuffix(" "+words, " "+ending) })
}

// ConnectBeside makes the specifications beside a file the background of the work in it.
func (r *Reader) ConnectBeside() {
	form := facts.Beside
	if r.IsFeatureFolder(0) {
		form = facts.InFeature
	}
	r.Imply(form, graph.Background, path.Dir(r.Document.Path), "")
}

// EndsInWord reports whether a file's stem ends in a separator and the word.
func EndsInWord(stem, word string) bool {
	before, ok := strings.CutSuffix(stem, word)
	return ok && before != "" && strings.Contains("-_.", before[len(before)-1:])
}
