package service

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/mcptasks"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/work"
)

// importPrefix leads the external ID of each imported item, by which a second import knows it.
const importPrefix = "mcp-tasks:"

// ImportMCPTasks makes a story or task of each line in an mcp-tasks folder, .mcp-tasks by default.
// It imports all of them or none, skips those imported before, and leaves the folder as it is.
func (s *Service) ImportMCPTasks(folder string) (*ImportResult, error) {
	tasks, err := readMCPTasks(cmp.Or(folder, filepath.Join(s.Root(), ".mcp-tasks")))
	if err != nil {
		return nil, err
	}
	var result ImportResult
	written, err := s.write(func(tx *transaction) error {
		created, err := tx.change().importTasks(tasks)
		tx.then(func(after *view) error {
			w := tx.service.newWorkState(after, tx.team)
			result = ImportResult{Imported: []ItemSummary{}, Skipped: len(tasks) - len(created)}
			for _, node := range created {
				if current := sameNode(after.graph, node); current != nil {
					result.Imported = append(result.Imported, w.summarize(current))
				} else {
					tx.warn("%s was written, but the project ignores or excludes that path", node.Document.Path)
				}
			}
			return nil
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	result.Written = written
	return &result, nil
}

func readMCPTasks(folder string) ([]mcptasks.Task, error) {
	var tasks []mcptasks.Task
	found := false
	for _, file := range mcptasks.Files {
		path := filepath.Join(folder, file)
		raw, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, &Error{Kind: Invalid, Err: err}
		}
		read, err := mcptasks.Parse(path, source.Decode(raw))
		if err != nil {
			return nil, &Error{Kind: Invalid, Err: err}
		}
		tasks, found = append(tasks, read...), true
	}
	if !found {
		return nil, fail(Invalid, "%s holds neither %s; name the .mcp-tasks folder", folder, strings.Join(mcptasks.Files, " nor "))
	}
	slices.SortStableFunc(tasks, func(a, b mcptasks.Task) int { return cmp.Compare(a.ID, b.ID) })
	for i := 1; i < len(tasks); i++ {
		if tasks[i].ID == tasks[i-1].ID {
			return nil, fail(Invalid, "two tasks in %s have the :id %d; renumber or remove one", folder, tasks[i].ID)
		}
	}
	return tasks, nil
}

// An imported task is one whose ID is given out, and whose references are still to be written.
type imported struct {
	mcptasks.Task
	draft draft
	place *edit.Placement
	item  *edit.Item
}

func (c *change) importTasks(tasks []mcptasks.Task) ([]*graph.Node, error) {
	ids := map[string]string{}
	for _, item := range c.project.Items() {
		ids[edit.Field(item, "external_id")] = c.graph.Address(item)
	}
	var fresh []imported
	places := map[[2]string]*edit.Placement{}
	for _, task := range tasks {
		externalID := importPrefix + strconv.Itoa(task.ID)
		if ids[externalID] != "" {
			continue
		}
		next := imported{Task: task, draft: draft{kind: graph.KindTask, status: task.Status, title: task.Title, description: task.Description}}
		d := &next.draft
		err := cmp.Or(d.readType(task.Type), cleanLines(&d.title, &next.Category), cleanTexts(&d.description, &next.Design, &next.Rest))
		if err != nil {
			return nil, fail(Invalid, "task %d: %w", task.ID, err)
		}
		d.fields = [][2]string{{"category", next.Category}, {"external_id", externalID}}
		family := [2]string{string(d.kind), d.sort}
		if places[family] == nil {
			places[family] = c.place(*d)
		}
		next.place = places[family]
		if next.item, err = c.begin(next.place, *d); err != nil {
			return nil, err
		}
		ids[externalID], fresh = next.item.Node().ID(), append(fresh, next)
	}
	var created []*graph.Node
	for _, task := range fresh {
		if err := c.fileImported(task, ids); err != nil {
			return nil, refusal(err)
		}
		created = append(created, task.item.Node())
	}
	return created, nil
}

func (c *change) fileImported(task imported, ids map[string]string) error {
	named := func(numbers ...int) (found []string) {
		for _, number := range numbers {
			if id := ids[importPrefix+strconv.Itoa(number)]; id != "" {
				found = append(found, id)
			} else if number != 0 {
				c.tx.warn("task %d refers to %d, which the files do not hold; that is kept in its history alone", task.ID, number)
			}
		}
		return found
	}
	item := task.item
	for _, parent := range named(task.Parent) {
		task.draft.fields = append([][2]string{{"parent", parent}}, task.draft.fields...)
	}
	if err := cmp.Or(item.SetList("depends_on", named(task.BlockedBy...)), item.SetList("related", named(task.Related...)), c.fill(item, task.draft)); err != nil {
		return err
	}
	if task.Design != "" {
		if err := item.AddSection("Design Outline", task.Design); err != nil {
			return err
		}
	}
	return c.file(item, task.place, work.Event{Action: work.Created, To: task.Status, Text: "Imported from mcp-tasks:\n" + task.Rest})
}
