// Package mcptasks reads the task files of mcp-tasks: one EDN map on each line.
package mcptasks

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"olympos.io/encoding/edn"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
)

// files are the names of the open and the finished tasks, within the tool's folder.
var files = []string{"tasks.ednl", "complete.ednl"}

// A Task is one line.
type Task struct {
	ID, Parent                                 int // Parent is zero for none
	Title, Description, Design, Category, Type string
	Status                                     graph.Status
	BlockedBy, Related                         []int
	// NoLongerBlockedBy are the blockers that are :done or :deleted. There they hold nothing up; as dependencies they would.
	NoLongerBlockedBy []int
	// Rest is an EDN map of every key that is not carried over word for word, as it was written.
	Rest string
}

// In mcp-tasks, done work still awaits merging; closed is final.
var statuses = map[string]graph.Status{
	"": graph.StatusTodo, "open": graph.StatusTodo, "in-progress": graph.StatusInProgress, "blocked": graph.StatusBlocked,
	"done": graph.StatusReviewReady, "closed": graph.StatusDone, "deleted": graph.StatusCancelled,
}

// Read returns the tasks in the tool's folder, in the order of their IDs.
func Read(folder string) ([]Task, error) {
	var tasks []Task
	found := false
	for _, file := range files {
		path := filepath.Join(folder, file)
		raw, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		found = true
		read, err := parse(path, source.Decode(raw))
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, read...)
	}
	if !found {
		return nil, fmt.Errorf("%s holds neither %s; name the .mcp-tasks folder", folder, strings.Join(files, " nor "))
	}
	slices.SortStableFunc(tasks, func(a, b Task) int { return cmp.Compare(a.ID, b.ID) })
	for i := 1; i < len(tasks); i++ {
		if tasks[i].ID == tasks[i-1].ID {
			return nil, fmt.Errorf("two tasks in %s have the :id %d; renumber or remove one", folder, tasks[i].ID)
		}
	}
	separateLapsedBlockers(tasks)
	return tasks, nil
}

func separateLapsedBlockers(tasks []Task) {
	lapsed := map[int]bool{}
	for _, task := range tasks {
		lapsed[task.ID] = task.Status == statuses["done"] || task.Status == statuses["deleted"]
	}
	hasLapsed := func(id int) bool { return lapsed[id] }
	for i := range tasks {
		tasks[i].NoLongerBlockedBy = lists.Filter(tasks[i].BlockedBy, hasLapsed)
		tasks[i].BlockedBy = slices.DeleteFunc(tasks[i].BlockedBy, hasLapsed)
	}
}

// parse reads a file. Its error names the first line that is not a task.
func parse(path, text string) ([]Task, error) {
	var tasks []Task
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == ';' {
			continue
		}
		task, err := parseLine(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: not a task (%w); fix or remove the line", path, i+1, err)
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
	var fields fieldMap
	decoder := edn.NewDecoder(strings.NewReader(line))
	if err := decoder.Decode(&fields); err != nil {
		return task, err
	}
	if err := decoder.Decode(new(any)); !errors.Is(err, io.EOF) {
		return task, errors.New("something follows its map")
	}
	return fields.task()
}

type fieldMap map[edn.Keyword]edn.RawMessage

func (fields fieldMap) task() (task Task, err error) {
	var taskType, status edn.Keyword
	var relations []struct {
		To   int         `edn:"relates-to"`
		Type edn.Keyword `edn:"as-type"`
	}
	for _, field := range []struct {
		key  edn.Keyword
		into any
	}{
		{"id", &task.ID}, {"parent-id", &task.Parent}, {"title", &task.Title}, {"description", &task.Description},
		{"design", &task.Design}, {"category", &task.Category}, {"type", &taskType}, {"status", &status}, {"relations", &relations},
	} {
		if raw := strings.TrimSpace(string(fields[field.key])); raw != "" && raw != "nil" {
			if err := edn.UnmarshalString(raw, field.into); err != nil {
				return task, fmt.Errorf("its :%s: %w", string(field.key), err)
			}
		}
	}
	task.Type = string(taskType)
	task.Status = statuses[string(status)]
	task.Rest = fields.rest()
	if task.ID == 0 || strings.TrimSpace(task.Title) == "" {
		return task, errors.New("it needs an :id and a :title")
	}
	if task.Status == "" {
		return task, fmt.Errorf("its :status is :%s, which mcp-tasks does not have", string(status))
	}
	for _, relation := range relations {
		if relation.Type == "blocked-by" {
			task.BlockedBy = append(task.BlockedBy, relation.To)
		} else {
			task.Related = append(task.Related, relation.To)
		}
	}
	return task, nil
}

func (fields fieldMap) rest() string {
	var rest []string
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		if !slices.Contains([]edn.Keyword{"title", "description", "design", "category"}, key) {
			rest = append(rest, ":"+string(key)+" "+strings.TrimSpace(string(fields[key])))
		}
	}
	return "{" + strings.Join(rest, " ") + "}"
}
