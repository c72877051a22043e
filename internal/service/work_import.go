package service

import (
	"cmp"
	"context"
	"path/filepath"
	"strconv"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/mcptasks"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// ImportResult is what an import did.
type ImportResult struct {
	Imported []ItemSummary `json:"imported"`
	Skipped  int           `json:"skipped"` // those that an earlier import brought in
	Written
}

// ImportRequest names a folder on the operator's machine, so no remote caller can set it.
type ImportRequest struct {
	Folder string
}

// ImportMCPTasks makes a story or task of each line in an mcp-tasks folder, .mcp-tasks by default.
// It imports all of them or none, skips those imported before, and leaves the folder as it is.
func (s *Service) ImportMCPTasks(ctx context.Context, request ImportRequest) (*ImportResult, error) {
	tasks, err := mcptasks.Read(cmp.Or(request.Folder, filepath.Join(s.Root(), ".mcp-tasks")))
	if err != nil {
		return nil, &Error{Kind: Invalid, Err: err}
	}
	return writeWork(ctx, s, func(c *change) (func(*workState) *ImportResult, error) {
		created, err := c.importTasks(tasks)
		return func(after *workState) *ImportResult {
			result := &ImportResult{Imported: []ItemSummary{}, Skipped: len(tasks) - len(created)}
			for _, node := range created {
				if current := c.findWritten(after, node); current != nil {
					result.Imported = append(result.Imported, after.summarize(current))
				}
			}
			return result
		}, err
	})
}

// importedID returns the external ID by which a second import knows a task.
func importedID(number int) string { return "mcp-tasks:" + strconv.Itoa(number) }

// An imported task is one whose ID is given out, and whose references are still to be written.
type imported struct {
	mcptasks.Task
	draft draft
	place *edit.Placement
	item  *edit.Item
}

// importTasks gives out all the IDs first, since a task may refer to a later one.
func (c *change) importTasks(tasks []mcptasks.Task) ([]*graph.Node, error) {
	ids := map[string]string{} // by external ID
	for _, item := range c.project.Items() {
		ids[edit.Field(item, "external_id")] = c.graph.Address(item)
	}
	var fresh []imported
	places := map[string]*edit.Placement{} // by type
	for _, task := range tasks {
		if ids[importedID(task.ID)] != "" {
			continue
		}
		if err := c.tx.refuseIfCreatedElsewhere(importedID(task.ID)); err != nil {
			return nil, err
		}
		next, err := draftImported(task)
		if err != nil {
			return nil, fail(Invalid, "task %d: %w", task.ID, err)
		}
		if places[task.Type] == nil {
			places[task.Type] = c.place(next.draft)
		}
		next.place = places[task.Type]
		if next.item, err = c.newWorkItem(next.place, next.draft); err != nil {
			return nil, err
		}
		ids[importedID(task.ID)] = next.item.Node().ID()
		fresh = append(fresh, next)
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

func draftImported(task mcptasks.Task) (imported, error) {
	if err := cmp.Or(cleanLines(&task.Title, &task.Category), cleanTexts(&task.Description, &task.Design, &task.Rest)); err != nil {
		return imported{}, err
	}
	text := content{description: task.Description, category: task.Category, externalID: importedID(task.ID)}
	next := imported{Task: task, draft: draft{content: text, status: task.Status, title: task.Title}}
	err := next.draft.setType(task.Type)
	return next, err
}

func (c *change) fileImported(task imported, ids map[string]string) error {
	named := func(numbers ...int) (found []string) {
		for _, number := range numbers {
			if id := ids[importedID(number)]; id != "" {
				found = append(found, id)
			} else if number != 0 {
				c.tx.warn("task %d refers to %d, which the files do not hold; that is kept in its history alone", task.ID, number)
			}
		}
		return found
	}
	item := task.item
	for _, parent := range named(task.Parent) {
		if err := item.Set("parent", parent); err != nil {
			return err
		}
	}
	if err := cmp.Or(
		item.AddList("depends_on", named(task.BlockedBy...)),
		item.AddList("related", named(task.Related...)),
		c.fill(item, task.draft.content),
		item.AddSection("Design Outline", task.Design),
	); err != nil {
		return err
	}
	created := work.Event{Action: work.Created, To: task.Status, Text: "Imported from mcp-tasks:\n" + task.Rest}
	return c.fileNewItem(item, task.place, created)
}
