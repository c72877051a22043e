package extract

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

var taskListNames = []string{"tasks", "todo", "todos", "backlog", "tareas", "task-list", "tasklist"}

// IsNamedAsTaskList reports whether the file has a name such as tasks.md or TODO.md.
func (r *Reader) IsNamedAsTaskList() bool {
	return slices.Contains(taskListNames, r.Stem) || strings.HasPrefix(r.Stem, "tasks-") || EndsInWord(r.Stem, "tasks")
}

var copyName = regexp.MustCompile(`^(.+?)[-_. ]+\(?(old|bak|orig|backup|copy|original)[-_. \d)]*$`)

// isCopyOfList reports whether the file is like tasks.old.md or tasks_backup.md. A list that speaks of backups is about them.
func (r *Reader) isCopyOfList() bool {
	if !slices.ContainsFunc(taskListNames, func(list string) bool { return strings.HasPrefix(r.Stem, list) }) {
		return false
	}
	match := copyName.FindStringSubmatch(r.Stem)
	if match == nil || !slices.Contains(taskListNames, match[1]) {
		return false
	}
	return slices.Contains([]string{"old", "bak", "orig"}, match[2]) || !strings.Contains(strings.ToLower(r.text), match[2])
}

// planWords name a file or folder in which work is laid out.
var planWords = []string{"plan", "roadmap", "sprint", "sprints", "milestone", "milestones", "phase", "phases"}

// notPlanWords name what checks work, or instructs an agent, even where it is named after a phase or a plan.
var notPlanWords = []string{
	"test", "testing", "qa", "checklist", "review", "verification", "validation", "audit", "quickstart",
	"workflows", "commands", "prompts", "memories",
}

// IsNamedAsPlan reports whether the path is like 05-roadmap.md or sprints/09.md, and not a test plan's.
func (r *Reader) IsNamedAsPlan() bool {
	words := strings.Fields(vocab.Normalize(r.Stem + " " + r.Folder(0)))
	isAmong := func(list ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	if r.DefinesNothing || !isAmong(planWords...) || vocab.ReadFileName(r.Document.Path).Requires {
		return false
	}
	return !isAmong(notPlanWords...)
}

// HasTaskBoxes reports whether a plan lays work out in checkboxes. How much prose it has does not matter. Boxes that link
// to other files or stand under a heading of checks do not count. Nor does a plan whose headings are its work, with boxes
// for their steps, or one that links to its tasks' files.
func (r *Reader) HasTaskBoxes() bool {
	var found bool
	var checksLevel, workLevel int // of the heading of each sort that is open, or 0
	for i := range r.markdown.Blocks {
		block := &r.markdown.Blocks[i]
		switch {
		case block.Kind == markdown.Heading:
			checksLevel = openLevel(checksLevel, block, block.Level > 1 && r.headsChecks(block.Title))
			lead, hasID := r.leadingID(block.Title)
			workLevel = openLevel(workLevel, block, hasID && r.words.PrefixKind(lead.prefix).IsWork())
		case block.Within >= 0 || !hasCheckbox(block):
		case workLevel > 0 || r.linksToWork(block):
			return false
		case checksLevel == 0 && !startsWithLink(block):
			found = true
		}
	}
	return found
}

// openLevel returns the level of the outermost heading of some sort that is open after a heading, or 0.
func openLevel(before int, heading *markdown.Block, isOfSort bool) int {
	switch {
	case before > 0 && heading.Level > before:
		return before
	case isOfSort:
		return heading.Level
	}
	return 0
}

func (r *Reader) headsChecks(heading string) bool {
	sense := r.words.Sense(vocab.Normalize(heading))
	isStage := name.HasDigit(withoutNumbering(heading)) // "Phase 3: Validation" is work
	return sense == vocab.Criteria || sense == vocab.OutOfScope || vocab.NamesChecks(heading) && !isStage
}

// linksToWork reports whether an entry starts with a link such as [task-01-probe](task-01-probe.md).
func (r *Reader) linksToWork(item *markdown.Block) bool {
	id, ok := r.identifierAt(strings.TrimLeft(r.Document.Slice(item.Text), "*`["))
	return startsWithLink(item) && ok && r.words.PrefixKind(id.prefix).IsWork()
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

// yieldToTaskList ranks a task without a status below a box with its number in the same feature. The feature's tool goes
// by the box, and a summary or test report that is headed "Task 1" would otherwise hide it.
func (r *Reader) yieldToTaskList() {
	if !r.ScopesIDs || r.ListsTasks {
		return
	}
	for _, node := range r.Document.Nodes {
		if node.Kind == graph.KindTask && node.Status == "" {
			node.Rank = max(node.Rank, facts.RankRow)
		}
	}
}
