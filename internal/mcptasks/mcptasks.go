// Package mcptasks reads the task files of mcp-tasks: one EDN map on each line.
package mcptasks

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"olympos.io/encoding/edn"

	"github.com/docugraph/docugraph/graph"
)

// Files are the names of the open and the finished tasks, within the tool's folder.
var Files = []string{"tasks.ednl", "complete.ednl"}

// A Task is one line.
type Task struct {
	ID, Parent                                 int // Parent is zero for none
	Title, Description, Design, Category, Type string
	Status                                     graph.Status
	BlockedBy, Related                         []int
	// Rest is an EDN map of every key that is not carried over word for word, as it was written.
	Rest string
}

// In mcp-tasks, done work still awaits merging; closed is final.
var statuses = map[string]graph.Status{
	"": graph.StatusTodo, "open": graph.StatusTodo, "in-progress": graph.StatusInProgress, "blocked": graph.StatusBlocked,
	"done": graph.StatusReviewReady, "closed": graph.StatusDone, "deleted": graph.StatusCancelled,
}

// Parse reads a file. Its error names the first line that is not a task.
func Parse(path, text string) ([]Task, error) {
	var tasks []Task
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == ';' {
			continue
		}
		task, err := parseLine(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: not a task (%w); mend or remove the line", path, i+1, err)
		}
		tasks = append(tasks, task)
	}
	return tasks, nil
}

func parseLine(line string) (task Task, err error) {
	defer func() {
		if failure := recover(); failure != nil { // the library panics on some malformed input
			err = fmt.Errorf("%v", failure)
		}
	}()
	var fields map[edn.Keyword]edn.RawMessage
	decoder := edn.NewDecoder(strings.NewReader(line))
	if err := decoder.Decode(&fields); err != nil {
		return task, err
	}
	if more := new(any); decoder.Decode(more) == nil {
		return task, errors.New("something follows its map")
	}
	var sort, status edn.Keyword
	var relations []struct {
		To   int         `edn:"relates-to"`
		Type edn.Keyword `edn:"as-type"`
	}
	for _, field := range []struct {
		key  edn.Keyword
		into any
	}{
		{"id", &task.ID}, {"parent-id", &task.Parent}, {"title", &task.Title}, {"description", &task.Description}, {"design", &task.Design},
		{"category", &task.Category}, {"type", &sort}, {"status", &status}, {"relations", &relations},
	} {
		if raw := strings.TrimSpace(string(fields[field.key])); raw != "" && raw != "nil" {
			if err := edn.UnmarshalString(raw, field.into); err != nil {
				return task, fmt.Errorf("its :%s: %w", string(field.key), err)
			}
		}
	}
	if task.Type, task.Status = string(sort), statuses[string(status)]; task.ID == 0 || strings.TrimSpace(task.Title) == "" {
		return task, errors.New("it needs an :id and a :title")
	} else if task.Status == "" {
		return task, fmt.Errorf("its :status is :%s, which mcp-tasks does not have", string(status))
	}
	for _, relation := range relations {
		if relation.Type == "blocked-by" {
			task.BlockedBy = append(task.BlockedBy, relation.To)
		} else {
			task.Related = append(task.Related, relation.To)
		}
	}
	var rest []string
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains([]edn.Keyword{"title", "description", "design", "category"}, key) {
			rest = append(rest, ":"+string(key)+" "+strings.TrimSpace(string(fields[key])))
		}
	}
	task.Rest = "{" + strings.Join(rest, " ") + "}"
	return task, nil
}
