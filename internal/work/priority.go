package work

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/layout"
)

// Priorities are the priorities, highest first.
var Priorities = []string{"critical", "high", "normal", "low"}

var prioritySpellings = map[string]string{
	"p0": "critical", "urgent": "critical", "highest": "critical", "p1": "high", "p2": "normal", "medium": "normal",
	"p3": "low", "p4": "low", "lowest": "low",
}

// ParsePriority returns the one of Priorities that starts a value such as "P1 (MVP)", or "".
func ParsePriority(value string) string {
	word := strings.ToLower(strings.TrimLeftFunc(value, func(r rune) bool { return !unicode.IsLetter(r) }))
	if end := strings.IndexFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }); end >= 0 {
		word = word[:end]
	}
	if slices.Contains(Priorities, word) {
		return word
	}
	return prioritySpellings[word]
}

// Priority returns an item's priority; one that states none is normal.
func (m *Model) Priority(item *graph.Node) string {
	field, stated := item.Field("priority")
	priority := ParsePriority(field.Value)
	if stated && priority == "" {
		scale := layout.Priorities(item, m.Graph)
		if i := slices.Index(scale, strings.ToLower(field.Value)); i >= 0 {
			priority = priorityAt(scale, i)
		}
	}
	return cmp.Or(priority, "normal")
}

// priorityAt returns what a word of a tool's scale means. One that is not known goes by its place: a
// scale of three is high, normal and low.
func priorityAt(scale []string, i int) string {
	spread := Priorities
	if len(scale) < len(spread) {
		spread = spread[1:]
	}
	return cmp.Or(ParsePriority(scale[i]), spread[(2*i+1)*len(spread)/(2*len(scale))])
}

// NearestPriority returns the word of a tool's scale that is nearest to a priority, and what it means.
func NearestPriority(scale []string, priority string) (word, means string) {
	distance := func(other string) int {
		steps := slices.Index(Priorities, other) - slices.Index(Priorities, priority)
		return max(steps, -steps)
	}
	for i := range scale {
		if own := priorityAt(scale, i); word == "" || distance(own) < distance(means) {
			word, means = scale[i], own
		}
	}
	return word, means
}
