package edit

import (
	"slices"

	"github.com/docugraph/docugraph/graph"
)

// AddValue adds a value to a list in the front matter, unless the list has it.
func (it *Item) AddValue(name, value string) error {
	values := it.Listed(name)
	key, inFrontMatter := it.frontMatter().entry(name)
	switch {
	case indexOfValue(values, value) >= 0:
		return nil
	case len(values) == 0 || !inFrontMatter:
		return it.AddList(name, []string{value})
	}
	want := intent{what: "another value of " + name, field: name, check: func(after parsed) bool {
		return indexOfValue(fieldsNamed(after.node, name), value) >= 0
	}}
	return it.try(want, it.valueAdditions(key, values, value)...)
}

// DropValue takes a value out of a list in the front matter, if the list has it.
func (it *Item) DropValue(name, value string) error {
	values := it.Listed(name)
	key, inFrontMatter := it.frontMatter().entry(name)
	i := indexOfValue(values, value)
	switch {
	case i < 0 || !inFrontMatter:
		return nil
	case len(values) == 1:
		return it.Clear(name)
	}
	want := intent{what: "a shorter list " + name, field: name, check: func(after parsed) bool {
		return len(fieldsNamed(after.node, name)) < len(fieldsNamed(it.Node(), name))
	}}
	removal, _ := it.valueRemoval(key, values[i].Span, len(values))
	return it.try(want, removal)
}

func indexOfValue(fields []graph.Field, value string) int {
	return slices.IndexFunc(fields, func(field graph.Field) bool { return field.Value == value })
}
