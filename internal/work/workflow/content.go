package workflow

import (
	"cmp"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

func (tx *Transaction) warnOfCategory(category string) {
	if category == "" {
		return
	}
	var known []string
	for _, other := range work.CategoriesOf(tx.Config) {
		if strings.EqualFold(other.Name, category) {
			return
		}
		known = append(known, other.Name)
	}
	tx.warn("the category %s has no instructions; use one of %s, or describe it under categories in the configuration",
		category, strings.Join(known, ", "))
}

// content is what creating and updating write into an item. What is empty is left alone.
type content struct {
	description string
	criteria    []work.Wording

	taskType string // bug, feature or chore

	priority, category, workspaceMode, epicLabel, projectID, externalID string
}

func parseContent(description, priority string, criteria []string) (parsed content, err error) {
	if parsed.priority, err = parsePriority(priority); err != nil {
		return parsed, err
	}
	if parsed.criteria, err = parseCriteria(criteria); err != nil {
		return parsed, err
	}
	parsed.description = description
	err = cleanTexts(&parsed.description)
	return parsed, err
}

// fill writes content into an item.
func (tx *Transaction) fill(item *edit.Item, text content) error {
	for _, field := range []struct{ name, value string }{
		{"type", text.taskType},
		{"priority", tx.priorityWord(item.Node(), text.priority)},
		{"category", text.category},
		{"workspace_mode", text.workspaceMode},
		{work.EpicLabelField, text.epicLabel},
		{"project_id", text.projectID},
		{"external_id", text.externalID},
	} {
		if field.value == "" {
			continue
		}
		if err := item.Set(field.name, field.value); err != nil {
			return err
		}
	}
	if text.description != "" {
		if err := item.SetDescription(text.description); err != nil {
			return err
		}
	}
	for _, wording := range text.criteria {
		if wording.Method == work.Executable && !wording.Runnable() {
			tx.warn("%q is executable and has no command for docugraph check to run; start it as in (executable: `make test`)",
				wording.Text)
		}
		readsBack := func(n *graph.Node) bool { return work.WordingOf(n) == wording }
		if err := item.AddCriterion(wording.Bare(), wording.Full(), readsBack); err != nil {
			return err
		}
	}
	return nil
}

// priorityWord returns the project's word for a priority, or "" if there is nothing to change.
func (tx *Transaction) priorityWord(node *graph.Node, priority string) string {
	means := func(value string) bool { return work.ParsePriority(value) == priority }
	if priority == "" || means(edit.Field(node, "priority")) {
		return ""
	}
	if scale := layout.Priorities(node, tx.Graph); scale != nil {
		word, nearest := work.NearestPriority(scale, priority)
		if nearest != priority {
			tx.warn("the priorities here are %s, so %s was written for %s", strings.Join(scale, ", "), word, priority)
		}
		return word
	}
	return cmp.Or(edit.CommonestValue(node, tx.Items(), "priority", means), priority)
}
