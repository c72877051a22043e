package edit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// narrowWords mean a status and more, so they are not copied to another item: a blocked task need not be deferred.
var narrowWords = []string{
	"deferred", "partial", "superseded", "superceded", "deprecated", "duplicate", "archived", "obsolete", "deleted",
}

// Spelling returns the word for a status that the items most like the given one use most. If none has that status, it
// returns the first configured word, else the layout's own, else the usual word in their style.
func Spelling(status graph.Status, like *graph.Node, items []*graph.Node, words *vocab.Vocabulary, configured []string) string {
	used := commonest(like, items, "status", func(value string) string {
		word := statusWord(value)
		if words.Status(word) != status || strings.HasPrefix(word, "[") || slices.Contains(narrowWords, vocab.Normalize(word)) {
			return ""
		}
		return word
	})
	sample := fromFirstLetter(statusWord(Field(like, "status")))
	switch own := layout.StatusWord(like.Document, status, sample); {
	case used != "":
		return used
	case len(configured) > 0:
		return configured[0]
	case own != "":
		return own
	}
	twoWords := commonest(like, items, "status", func(value string) string {
		if word := statusWord(value); words.Status(word).Known() && strings.ContainsAny(fromFirstLetter(word), " -_") {
			return word
		}
		return ""
	})
	return inStyle(status, sample, fromFirstLetter(twoWords))
}

// fromFirstLetter drops the emoji before a word.
func fromFirstLetter(word string) string {
	return strings.TrimLeftFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
}

var titledStatuses = map[graph.Status]string{
	graph.StatusDiscovery:   "Draft",
	graph.StatusTodo:        "To Do",
	graph.StatusInProgress:  "In Progress",
	graph.StatusBlocked:     "Blocked",
	graph.StatusReviewReady: "Ready for Review",
	graph.StatusDone:        "Done",
	graph.StatusCancelled:   "Cancelled",
}

// inStyle spells a status in the letter case of one word, and with the separator of another.
func inStyle(status graph.Status, sample, twoWords string) string {
	word := string(status)
	if sample == strings.ToLower(sample) {
		word = strings.ToLower(word)
	} else if sample != strings.ToUpper(sample) {
		return titledStatuses[status]
	}
	if at := strings.IndexAny(twoWords, " -_"); at > 0 {
		word = strings.ReplaceAll(word, "_", twoWords[at:at+1])
	}
	return word
}

// CommonestValue returns the commonest value of one word that a field has among the items like the
// given one, and that means what is wanted; or "".
func CommonestValue(like *graph.Node, items []*graph.Node, field string, wanted func(value string) bool) string {
	return commonest(like, items, field, func(value string) string {
		if wanted(value) && !strings.Contains(value, " ") {
			return value
		}
		return ""
	})
}

// uses counts the items that use a word, by how like another item they are.
type uses struct{ inSameFile, underSameLabel, ofSameKind, all int }

// outweighs lets one use by a closer item outweigh any number by the others.
func (u uses) outweighs(other uses) bool {
	return cmp.Or(u.inSameFile-other.inSameFile, u.underSameLabel-other.underSameLabel,
		u.ofSameKind-other.ofSameKind, u.all-other.all) > 0
}

func (u uses) with(item, like *graph.Node, field string) uses {
	u.all++
	if item.Kind == like.Kind {
		u.ofSameKind++
	}
	if fieldPrefix(item, field) == fieldPrefix(like, field) {
		u.underSameLabel++
	}
	if item.Document == like.Document && item.Parent != nil && like.Parent != nil {
		u.inSameFile++
	}
	return u
}

// commonest returns the word that a field gives most often in the item's layout. WordOf returns "" for
// a value that does not count.
func commonest(like *graph.Node, items []*graph.Node, field string, wordOf func(value string) string) (best string) {
	counts := map[string]uses{}
	wordByValue := map[string]string{} // reading a value is slow, and few differ
	for _, item := range items {
		found, ok := item.Field(field)
		if !ok || item.Document.Layout != like.Document.Layout {
			continue
		}
		word, known := wordByValue[found.Value]
		if !known {
			word = wordOf(found.Value)
			wordByValue[found.Value] = word
		}
		if word == "" {
			continue
		}
		counts[word] = counts[word].with(item, like, field)
		if counts[word].outweighs(counts[best]) {
			best = word
		}
	}
	return best
}

// fieldPrefix returns the text before a field's value on its line, such as "> **Status:**".
func fieldPrefix(node *graph.Node, name string) string {
	field, _ := node.Field(name)
	text := node.Document.Text
	return strings.TrimRight(text[source.LineStart(text, field.Span.Start):field.Span.Start], ` "'`)
}
