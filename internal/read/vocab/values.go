package vocab

import (
	"regexp"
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
			return !exception.MatchString(rest)
		}
	}
	return strings.HasPrefix(value, "no dep") || strings.HasPrefix(value, "no block")
}

// exception matches what follows "none" in "none except BE-01".
var exception = regexp.MustCompile(`^[ ,(]*(?:except|other than|besides|apart from)\b`)

// SaysWaiting reports whether a normalized label says that work waits for its value, whatever that is.
func SaysWaiting(label string) bool { return slices.Contains(waitingLabels, label) }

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

// ApprovesText reports whether a document's status, though it counts as done, says only that its text is agreed.
func ApprovesText(status string) bool {
	first, _, _ := strings.Cut(Normalize(status), " ")
	return first == "accepted" || first == "approved" || first == "verified"
}

// StartsWithTableWord reports whether text starts with the word for a table, in a language that writes it after the name.
func StartsWithTableWord(text string) bool {
	text = strings.TrimLeft(text, "` ")
	return slices.ContainsFunc([]string{"表", "テーブル", "테이블"}, func(word string) bool { return strings.HasPrefix(text, word) })
}

var placeholders, examples, documentLabels = split(placeholderWords), split(exampleWords), split(documentWords)

// IsPlaceholder reports whether a name only shows where one goes: XXX, table_name.
func IsPlaceholder(word string) bool {
	return strings.Trim(word, "xX_") == "" || !name.HasDigit(word) && slices.Contains(placeholders, Normalize(word))
}

// IntroducesExample reports whether text ends in words such as "e.g." or "for example", and then only marks.
func IntroducesExample(text string) bool {
	text = strings.ToLower(strings.ReplaceAll(strings.TrimRight(text, " \n,:*_`\"["), ".", ""))
	return slices.ContainsFunc(examples, func(words string) bool {
		before, found := strings.CutSuffix(text, words)
		if strings.HasPrefix(words, "example") {
			before = strings.TrimRight(before, " *") // "(example: …)", but not "follow the example …"
		}
		return found && (before == "" || !name.IsLetter(before[len(before)-1]))
	})
}

// NamesSpecification reports whether a normalized label is like "layout specification" or "ux design". A test spec is made
// from the item, so it is none.
func NamesSpecification(label string) bool {
	words := strings.Fields(label)
	return len(words) > 0 && len(words) <= maxLabelWords/2 && slices.Contains(documentLabels, words[len(words)-1]) &&
		!slices.Contains(words, "test")
}
