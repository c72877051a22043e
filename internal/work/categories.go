package work

import (
	"maps"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/read/config"
)

// Category is a sort of task, with the instructions for carrying one out.
type Category struct {
	Name         string `json:"name"`
	Instructions string `json:"instructions"`
}

var builtInCategories = []Category{
	{"simple", "Make the change directly, and keep it small. Add or adjust a test that shows it, and run the tests nearby."},
	{"medium", "Read the code that the task touches, and write a short plan. " +
		"Carry it out in steps with a test for each, then run the project's checks."},
	{"large", "Study the bundle and the code, and weigh at least two designs. " +
		"Agree on one with the user, and record it with log_decision. " +
		"Build in steps that each leave the tests passing, leaving a note with update_task after each. " +
		"Review the whole diff before finishing."},
	{"clarify-task", "Write no code. Find what the task leaves open or contradicts, and ask the user. " +
		"Save the answers in the description and criteria with update_task, once the user approves."},
}

// CategoriesOf returns the built-in categories, with those that the configuration adds or overrides.
func CategoriesOf(settings *config.Config) []Category {
	all := slices.Clone(builtInCategories)
	for _, own := range slices.Sorted(maps.Keys(settings.Categories)) {
		if i := slices.IndexFunc(all, func(c Category) bool { return strings.EqualFold(c.Name, own) }); i >= 0 {
			all[i].Instructions = settings.Categories[own]
		} else {
			all = append(all, Category{own, settings.Categories[own]})
		}
	}
	return all
}
