package vocab

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

const (
	// maxNothingLen fits any of the nothingWords, with punctuation before it.
	maxNothingLen = 24
	// maxStatusWords is the length of the longest status.
	maxStatusWords = 4
)

// IsNothing reports whether a value says that the list is empty: "None", "n/a", "none — first task".
func IsNothing(value string) bool {
	value = strings.ToLower(strings.TrimLeft(value[:min(len(value), maxNothingLen)], "*_`( "))
	for _, word := range nothingWords {
		if rest, ok := strings.CutPrefix(value, word); ok && (rest == "" || !name.IsLetter(rest[0])) {
			return true
		}
	}
	return strings.HasPrefix(value, "no dep") // however it goes on
}

// Status reads the status that starts a value such as "✅ Done (2026-01-02)". An unknown word is
// returned as written.
func (v *Vocabulary) Status(value string) graph.Status {
	if hasPrefixFold(value, "[x]") {
		return graph.StatusDone
	}
	words := strings.Fields(Normalize(value))
	for n := min(len(words), maxStatusWords); n > 0; n-- {
		if status, ok := v.statuses[strings.Join(words[:n], " ")]; ok {
			return status
		}
	}
	value = strings.TrimSpace(value)
	switch {
	case strings.HasPrefix(value, "✅"):
		return graph.StatusDone
	case value == "⬜", value == "[ ]":
		return graph.StatusTodo
	case value == "-", IsNothing(value):
		return ""
	}
	return graph.Status(value)
}

// StartsWithTableWord reports whether text starts with the word for a table, in a language that writes it after the name.
func StartsWithTableWord(text string) bool {
	text = strings.TrimLeft(text, "` ")
	return slices.ContainsFunc([]string{"表", "テーブル", "테이블"}, func(word string) bool { return strings.HasPrefix(text, word) })
}
