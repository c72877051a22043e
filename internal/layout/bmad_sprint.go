package layout

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file reads and writes sprint-status.yaml, by which BMAD tells the status of every epic and story.

// sprintKeyPattern matches "epic-2" and "2-3-print-a-card", and not "epic-2-retrospective".
var sprintKeyPattern = regexp.MustCompile(`^(?:epic-(\d+)$|(\d+)[-.](\d+[a-z]?)(?:-|$))`)

// notStarted is the status of an epic that has not begun, and of a story that is not ready for development.
const notStarted = "backlog"

func isSprintStatus(file string) bool {
	return path.Base(file) == "sprint-status.yaml" || path.Base(file) == "sprint-status.yml"
}

// readSprintStatus adds a node for each epic and story, with its key and its status as fields. The Scope
// is the folder that holds the epics too.
func readSprintStatus(file *facts.File, entries []markdown.Entry, words *vocab.Vocabulary) bool {
	document := file.Document
	for _, entry := range entries {
		key := sprintKeyPattern.FindStringSubmatch(entry.Key)
		if entry.Outer != "development_status" || key == nil || len(entry.Values) != 1 {
			continue
		}
		value := entry.Values[0]
		node := &graph.Node{
			Kind: graph.KindStory, Local: name.ID(key[2] + "." + key[3]), Status: words.Status(value.Text),
			Span:   graph.Span{Start: source.LineStart(document.Text, entry.At.Start), End: source.LineEnd(document.Text, value.Span.End)},
			Fields: []graph.Field{{Name: "key", Value: entry.Key, Span: entry.At}, {Name: "status", Value: value.Text, Span: value.Span}},
		}
		if key[1] != "" {
			node.Kind, node.Local = graph.KindEpic, name.ID(key[1])
		}
		if value.Text == "contexted" { // an earlier version's word
			node.Status = graph.StatusInProgress
		}
		file.Add(document.Root(), node)
	}
	if document.Scope = path.Dir(document.Path); document.Scope != "." {
		document.Scope = path.Dir(document.Scope)
	}
	if base := path.Base(document.Scope); strings.HasSuffix(base, "bmad-output") || base == "docs" {
		document.Scope = path.Dir(document.Scope)
	}
	return len(document.Nodes) > 1 && !document.Archived
}

// sprintOf returns the sprint status that covers a file, the nearest of several, or nil.
func sprintOf(file *graph.Document, find Finder) (nearest *graph.Document) {
	shared := func(sprint *graph.Document) int {
		folder := path.Dir(sprint.Path)
		for !isWithin(file.Path, folder) {
			folder = path.Dir(folder)
		}
		return len(folder)
	}
	for _, sprint := range find.Auxiliary() {
		if isSprintStatus(sprint.Path) && isWithin(file.Path, sprint.Scope) && (nearest == nil || shared(sprint) > shared(nearest)) {
			nearest = sprint
		}
	}
	return nearest
}

// sprintEntry returns the entry of an epic or a story, or nil.
func sprintEntry(item *graph.Node, find Finder) *graph.Node {
	if item.Kind == graph.KindTask || !item.Global || item.Document.Archived {
		return nil
	}
	return entryFor(sprintOf(item.Document, find), item.Kind, item.Local[max(name.IndexDigit(item.Local), 0):], find)
}

func entryFor(sprint *graph.Document, kind graph.Kind, number string, find Finder) *graph.Node {
	if sprint == nil {
		return nil
	}
	for _, entry := range find.AtFragment(sprint, name.ID(number)) {
		if entry.Kind == kind {
			return entry
		}
	}
	return nil
}

// sprintStatus is the entry's status, except where the item's own text says what an entry cannot.
func sprintStatus(item *graph.Node, find Finder) graph.Status {
	entry := sprintEntry(item, find)
	switch {
	case entry == nil:
		return item.Status
	case entry.Status == graph.StatusDone:
		return graph.StatusDone
	case item.Status == graph.StatusBlocked, item.Status == graph.StatusCancelled:
		return item.Status
	case entry.Status != graph.StatusTodo:
		return entry.Status
	case item.Status == graph.StatusDiscovery && fieldValue(entry, "status") != storyWords[graph.StatusTodo]:
		return item.Status
	}
	return unconfirmed(item.Status, graph.StatusTodo)
}

func sprintStatusFile(item *graph.Node, find Finder) string {
	if entry := sprintEntry(item, find); entry != nil {
		return entry.Document.Path
	}
	return ""
}

// sprintWords are the statuses that an entry may have. BMAD resets any other.
func sprintWords(item *graph.Node) map[graph.Status]string {
	words := map[graph.Status]string{graph.StatusTodo: notStarted, graph.StatusInProgress: "in-progress", graph.StatusDone: "done"}
	if item.Kind == graph.KindStory {
		words[graph.StatusReviewReady] = "review"
	}
	if item.Kind == graph.KindStory && item.Parent == nil {
		words[graph.StatusTodo], words[graph.StatusDiscovery] = storyWords[graph.StatusTodo], notStarted
	}
	return words
}

// sprintStatuses limits an item whose status is in its entry alone. A story's own file holds the others.
func sprintStatuses(item *graph.Node, find Finder) []graph.Status {
	if sprintEntry(item, find) == nil || item.Parent == nil && item.Kind == graph.KindStory {
		return nil
	}
	return slices.Sorted(maps.Keys(sprintWords(item)))
}

// moveInSprint updates an item's entry and, as BMAD does, starts the epic with its first story.
func moveInSprint(m Move) (steps Steps) {
	entry, words := sprintEntry(m.Item, m.Find), sprintWords(m.Item)
	if entry == nil {
		return steps
	}
	word := words[m.To]
	if word == "" && entry.Status == graph.StatusDone {
		word = words[graph.StatusTodo]
	}
	if word == "" || word == fieldValue(entry, "status") {
		return steps
	}
	steps.Edits = append(stamp(entry.Document, m.Now), setField(entry, "status", word))
	number, _, isStory := strings.Cut(entry.Local, ".")
	epic := entryFor(entry.Document, graph.KindEpic, number, m.Find)
	if isStory && m.To == graph.StatusInProgress && epic != nil && epic.Status == graph.StatusTodo {
		steps.Edits = append(steps.Edits, setField(epic, "status", word))
	}
	return steps
}

// stamp returns the edit of last_updated, if the file has that, by which BMAD tells a stale file.
func stamp(sprint *graph.Document, now time.Time) []Edit {
	old, format := fieldValue(sprint.Root(), "last_updated"), "01-02-2006 15:04"
	if old == "" {
		return nil
	}
	if name.DigitsEnd(old, 0) == len("2006") {
		format = "2006-01-02 15:04"
	}
	return []Edit{setField(sprint.Root(), "last_updated", now.Format(format))}
}

var notWord = regexp.MustCompile(`[^\pL\pN_]+`)

// sprintKey returns the key that BMAD derives from a story's heading. It also names the story's file.
func sprintKey(id, title string) string {
	const maxSlugLen = 60
	slug := []rune(strings.Trim(notWord.ReplaceAllString(strings.ToLower(title), "-"), "-"))
	return strings.ReplaceAll(id, ".", "-") + "-" + cmp.Or(strings.Trim(string(slug[:min(len(slug), maxSlugLen)]), "-"), "untitled")
}

// addToSprint gives a new story an entry after the others of its epic, and a heading in the epic: BMAD drops
// an entry that has no heading when it next refreshes the file.
func addToSprint(c Creation) (steps Steps) {
	sprint := sprintOf(c.Item.Document, c.Find)
	if sprint == nil || c.Parent == nil || sprintEntry(c.Item, c.Find) != nil {
		return steps
	}
	epic, _, _ := strings.Cut(name.ID(c.Item.Local), ".")
	entries := sprint.Root().Children
	last := entries[len(entries)-1]
	for _, entry := range entries {
		if entry.Local == epic || strings.HasPrefix(entry.Local, epic+".") {
			last = entry
		}
	}
	written := sprint.Slice(last.Span)
	indent := written[:len(written)-len(strings.TrimLeft(written, " "))]
	if indent == "" || strings.ContainsAny(written, "{}") {
		steps.ToCheck = []string{sprint.Path + " is not written one entry to a line; add " + c.Item.Local + " to it by hand"}
		return steps
	}
	word := cmp.Or(sprintWords(c.Item)[c.Item.Status], notStarted)
	entry := indent + sprintKey(c.Item.Local, c.Item.Title) + ": " + word + "\n"
	steps.Edits = append(stamp(sprint, c.Now), insertAfter(last, entry))
	if last := lastStoryHeading(c.Parent.Document, epic); last != nil {
		level, _, _ := strings.Cut(last.Text(), " ")
		steps.Edits = append(steps.Edits, insertAfter(last, "\n"+level+" Story "+c.Item.Local+": "+c.Item.Title+"\n"))
	}
	return steps
}

func lastStoryHeading(epics *graph.Document, epic string) *graph.Node {
	for _, node := range slices.Backward(epics.Nodes) {
		if node.Kind == graph.KindStory && strings.HasPrefix(node.Local, epic+".") && strings.HasPrefix(node.Text(), "#") {
			return node
		}
	}
	return nil
}

// renameInSprint renumbers a story's entry with the story.
func renameInSprint(r Renaming) (steps Steps) {
	entry := sprintEntry(r.Document.Root(), r.Find)
	if entry == nil || r.NewID == "" || entry.Kind != graph.KindStory {
		return steps
	}
	key := fieldValue(entry, "key")
	slug := key[len(strings.TrimSuffix(sprintKeyPattern.FindString(key), "-")):]
	steps.Edits = []Edit{setField(entry, "key", strings.ReplaceAll(r.NewID, ".", "-")+slug)}
	return steps
}
