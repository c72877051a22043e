package testproject

import (
	"fmt"
	"slices"
	"strings"
)

// A TaskList is a list of checkboxes that a test edits as people do, while it knows which task is which.
type TaskList struct {
	Path  string
	Tasks []*Task
	// Choose returns a number below n, from a seed or from a fuzzer's input.
	Choose func(n int) int

	numbered bool
	made     int // titles so far
	moves    int
}

// A Task is one line of a TaskList.
type Task struct {
	Title string
	Line  int // as of the last Text
	// Rewritten counts the edits of its title: one for a typo, and more for anything else.
	Rewritten int

	number  int
	heading int
}

var (
	verbs   = []string{"Build", "Remove", "Document", "Measure", "Translate", "Review", "Export"}
	nouns   = strings.Fields("ledger invoices search profile gateway reports calendar uploads billing sessions themes")
	details = strings.Fields("quickly offline nightly upstream locally twice safely first abroad anew today alone again")
)

// NewTaskList returns a list of several tasks under two headings, with IDs or without.
func NewTaskList(choose func(n int) int) *TaskList {
	l := &TaskList{Path: "plans/shop/tasks.md", Choose: choose, numbered: choose(2) == 0}
	for range 4 + choose(8) {
		l.Insert()
	}
	l.Renumber()
	return l
}

// newTitle returns one that the list has never had. Titles share words, as real ones do.
func (l *TaskList) newTitle() string {
	l.made++
	return verbs[l.made%len(verbs)] + " " + nouns[l.made%len(nouns)] + " " + details[l.made%len(details)]
}

// Any returns one of the tasks.
func (l *TaskList) Any() *Task { return l.Tasks[l.Choose(len(l.Tasks))] }

func (l *TaskList) place(task *Task) {
	task.heading = l.Choose(2)
	l.Tasks = slices.Insert(l.Tasks, l.Choose(len(l.Tasks)+1), task)
	slices.SortStableFunc(l.Tasks, func(a, b *Task) int { return a.heading - b.heading })
}

func (l *TaskList) take() *Task {
	task := l.Any()
	l.Tasks = slices.DeleteFunc(l.Tasks, func(other *Task) bool { return other == task })
	return task
}

// Insert adds a task anywhere, with a new number.
func (l *TaskList) Insert() { l.place(&Task{Title: l.newTitle(), number: 100 + l.made}) }

// Renumber numbers the tasks in their order.
func (l *TaskList) Renumber() {
	for i, task := range l.Tasks {
		task.number = i + 1
	}
}

// Move puts a task anywhere else.
func (l *TaskList) Move() { l.place(l.take()) }

// MoveFile gives the list's folder another name.
func (l *TaskList) MoveFile() {
	l.moves++
	l.Path = fmt.Sprintf("plans/shop-%d/tasks.md", l.moves)
}

// Mistype swaps two letters of a title, or drops one. Mending a typo is the same edit backwards.
func (l *TaskList) Mistype() {
	task := l.Any()
	words := strings.Fields(task.Title)
	i := l.Choose(len(words))
	if word := words[i]; len(word) > 4 && l.Choose(2) == 0 {
		words[i] = word[:2] + word[3:]
	} else {
		words[i] = word[:1] + word[2:3] + word[1:2] + word[3:]
	}
	task.Title = strings.Join(words, " ")
	task.Rewritten++
}

// Reword adds words to a title, or replaces it.
func (l *TaskList) Reword() {
	task := l.Any()
	if task.Rewritten += 2; l.Choose(2) == 0 {
		task.Title += " before launch"
	} else {
		task.Title = l.newTitle()
	}
}

// Delete removes a task, unless few are left.
func (l *TaskList) Delete() {
	if len(l.Tasks) > 3 {
		l.take()
	}
}

// Text returns the file.
func (l *TaskList) Text() string {
	lines := []string{"# Tasks"}
	for i, task := range l.Tasks {
		if i == 0 || task.heading != l.Tasks[i-1].heading {
			lines = append(lines, "", "## "+[]string{"Server", "Client"}[task.heading], "")
		}
		id := ""
		if l.numbered {
			id = fmt.Sprintf("T%03d ", task.number)
		}
		lines = append(lines, "- [ ] "+id+task.Title)
		task.Line = len(lines)
	}
	return strings.Join(lines, "\n") + "\n"
}
