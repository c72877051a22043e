package workflow

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/read/mcptasks"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// ImportResult is what an import did.
type ImportResult struct {
	Imported []work.ItemSummary `json:"imported"`
	Skipped  int                `json:"skipped"` // those that an earlier import brought in
	Written
}

// ImportRequest names a folder on the operator's machine, so no remote caller can set it.
type ImportRequest struct {
	Folder string
}

// ImportMCPTasks makes a story or task of each line in an mcp-tasks folder, .mcp-tasks by default.
// It imports all of them or none, skips those imported before, and leaves the folder as it is.
func (w Workflow) ImportMCPTasks(ctx context.Context, request ImportRequest) (*ImportResult, error) {
	tasks, err := mcptasks.Read(cmp.Or(request.Folder, filepath.Join(w.session.Root, ".mcp-tasks")))
	if err != nil {
		return nil, fault.Wrap(fault.Invalid, err)
	}
	return writeWork(ctx, w.session, func(tx *Transaction) (func(*work.Model) *ImportResult, error) {
		created, err := tx.importTasks(tasks)
		return func(after *work.Model) *ImportResult {
			result := &ImportResult{Imported: []work.ItemSummary{}, Skipped: len(tasks) - len(created)}
			for _, node := range created {
				if current := tx.findWritten(after, node); current != nil {
					result.Imported = append(result.Imported, after.ItemSummary(current))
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
func (tx *Transaction) importTasks(tasks []mcptasks.Task) ([]*graph.Node, error) {
	ids := map[string]string{} // by external ID
	for _, item := range tx.Items() {
		ids[edit.Field(item, "external_id")] = tx.Graph.Address(item)
	}
	var fresh []imported
	places := map[string]*edit.Placement{} // by type
	for _, task := range tasks {
		if ids[importedID(task.ID)] != "" {
			continue
		}
		if err := tx.refuseIfCreatedElsewhere(importedID(task.ID)); err != nil {
			return nil, err
		}
		next, err := draftImported(task)
		if err != nil {
			return nil, fault.Errorf(fault.Invalid, "task %d: %w", task.ID, err)
		}
		if places[task.Type] == nil {
			places[task.Type] = tx.placementOf(next.draft)
		}
		next.place = places[task.Type]
		if next.item, err = tx.newWorkItem(next.place, next.draft); err != nil {
			return nil, err
		}
		ids[importedID(task.ID)] = next.item.Node().ID()
		fresh = append(fresh, next)
	}
	var created []*graph.Node
	for _, task := range fresh {
		if err := tx.stageImported(task, ids); err != nil {
			return nil, fault.Wrap(fault.Refused, err)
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

func (tx *Transaction) stageImported(task imported, ids map[string]string) error {
	named := func(numbers ...int) (found []string) {
		for _, number := range numbers {
			if id := ids[importedID(number)]; id != "" {
				found = append(found, id)
			} else if number != 0 {
				tx.warn("task %d refers to %d, which the files do not hold; that is kept in its history alone", task.ID, number)
			}
		}
		return found
	}
	item := task.item
	if len(task.NoLongerBlockedBy) > 0 && !work.EndsWork(task.Status) {
		tx.warn("task %d is blocked by work that is done or deleted, which blocks nothing in mcp-tasks; it is listed as related: %s",
			task.ID, strings.Join(named(task.NoLongerBlockedBy...), ", "))
	}
	for _, parent := range named(task.Parent) {
		if err := item.Set("parent", parent); err != nil {
			return err
		}
	}
	if err := cmp.Or(
		item.AddList("depends_on", named(task.BlockedBy...)),
		item.AddList("related", named(slices.Concat(task.Related, task.NoLongerBlockedBy)...)),
		tx.fill(item, task.draft.content),
		item.AddSection("Design Outline", task.Design),
	); err != nil {
		return err
	}
	created := work.Event{Action: work.Created, To: task.Status, Text: "Imported from mcp-tasks:\n" + task.Rest}
	return tx.stageNewItem(item, task.place, created)
}
