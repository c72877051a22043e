package work

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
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
func Priority(item *graph.Node) string {
	field, _ := item.Field("priority")
	return cmp.Or(ParsePriority(field.Value), "normal")
}
