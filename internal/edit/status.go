package edit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/vocab"
)

// Holds reports whether an item's own text has a way to state a status. A box is only ticked or
// not, and a part of a file that states no status is not given one.
func Holds(node *graph.Node, status graph.Status) bool {
	_, boxed := node.Field("checkbox")
	_, worded := node.Field("status")
	if !boxed {
		return worded || node.Parent == nil
	}
	return status == graph.StatusTodo || status == graph.StatusDone || status == graph.StatusInProgress && node.Document.Layout == "kiro"
}

// SetStatus writes a status as far as the item Holds it, with word as its spelling.
func (it *Item) SetStatus(status graph.Status, word string) error {
	node := it.Node()
	if _, boxed := node.Field("checkbox"); boxed {
		mark := " "
		if status == graph.StatusDone {
			mark = "x"
		} else if status == graph.StatusInProgress && Holds(node, status) {
			mark = "-"
		}
		if node.Status == status {
			return nil
		}
		if err := it.mark(node, mark); err != nil {
			return err
		}
	} else if !Holds(node, status) || node.Status == status {
		return nil
	}
	return it.setStatusWord(status, word)
}

func (it *Item) setStatusWord(status graph.Status, word string) error {
	fields := fieldsNamed(it.Node(), "status")
	if len(fields) == 0 && it.Node().Parent != nil {
		return nil
	}
	meant := intent{what: "the status " + word, field: "status", holds: func(after *graph.Node) bool {
		return it.words.Status(Field(after, "status")) == status
	}}
	// A file that states its status twice keeps the two in step.
	var words attempt
	for _, field := range fields {
		if it.words.Status(field.Value) == it.words.Status(fields[0].Value) {
			written := it.Node().Document.Slice(field.Span)
			words = append(words, Splice{graph.Span{Start: field.Span.Start, End: field.Span.Start + len(statusWord(written))}, word})
		}
	}
	slices.SortFunc(words, func(a, b Splice) int { return a.Start - b.Start })
	return it.try(meant, append([]attempt{slices.Compact(words)}, it.setAttempts("status", word)...)...)
}

// statusWord cuts off the remark in "Done (2026-01-02)" or "Blocked - waiting for keys".
func statusWord(value string) string {
	end := len(value)
	for _, separator := range []string{"(", "（", " - ", "—", "–", ",", ";", ":", ". ", "*", "`", "[", "<"} {
		if at := strings.Index(value[:end], separator); at > 0 {
			end = at
		}
	}
	if at := strings.IndexAny(value[:end], "0123456789"); at > 0 {
		end = at
	}
	return strings.TrimRight(value[:end], " .")
}

// Tick sets the box of a criterion within the item, if it has one.
func (it *Item) Tick(criterion *graph.Node, ticked bool) error {
	if _, boxed := criterion.Field("checkbox"); !boxed || ticked == (criterion.Status == graph.StatusDone) {
		return nil
	}
	if ticked {
		return it.mark(criterion, "x")
	}
	return it.mark(criterion, " ")
}

func (it *Item) mark(node *graph.Node, mark string) error {
	box, _ := node.Field("checkbox")
	if box.Value == mark {
		return nil
	}
	return it.try(intent{what: "a ticked box", field: "checkbox", holds: func(*graph.Node) bool { return true }}, attempt{{box.Span, mark}})
}

// Spelling returns the word for a status that the items most like the given one use most. Where none
// has that status, it is the configured word, or else the usual one in their style.
func Spelling(status graph.Status, like *graph.Node, items []*graph.Node, words *vocab.Vocabulary, configured []string) string {
	used := commonest(like, items, "status", func(value string) string {
		if word := statusWord(value); words.Status(word) == status {
			return word
		}
		return ""
	})
	sample := statusWord(Field(like, "status"))
	switch isBMAD := like.Document.Layout == "bmad" && status == graph.StatusTodo; {
	case used != "":
		return used
	case len(configured) > 0:
		return configured[0]
	case isBMAD && sample == strings.ToLower(sample):
		return "ready-for-dev"
	case isBMAD:
		return "Approved"
	}
	twoWords := commonest(like, items, "status", func(value string) string {
		if word := statusWord(value); words.Status(word).Known() && strings.ContainsAny(strings.TrimLeftFunc(word, isNoLetter), " -_") {
			return word
		}
		return ""
	})
	return inStyle(status, strings.TrimLeftFunc(sample, isNoLetter), strings.TrimLeftFunc(twoWords, isNoLetter))
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

var titledStatuses = map[graph.Status]string{
	graph.StatusDiscovery: "Draft", graph.StatusTodo: "To Do", graph.StatusInProgress: "In Progress", graph.StatusBlocked: "Blocked",
	graph.StatusReviewReady: "Ready for Review", graph.StatusDone: "Done", graph.StatusCancelled: "Cancelled",
}

// inStyle spells a status in the letter case of one word, and with the separator of another.
func inStyle(status graph.Status, sample, twoWords string) string {
	word := strings.ToLower(string(status))
	switch {
	case sample == strings.ToLower(sample):
	case sample == strings.ToUpper(sample):
		word = string(status)
	default:
		return titledStatuses[status]
	}
	if at := strings.IndexAny(twoWords, " -_"); at > 0 {
		word = strings.ReplaceAll(word, "_", twoWords[at:at+1])
	}
	return word
}

// Word returns the commonest value of a field, among the items like the given one, that means what
// is wanted; or "".
func Word(like *graph.Node, items []*graph.Node, field string, wanted func(value string) bool) string {
	return commonest(like, items, field, func(value string) string {
		if wanted(value) && !strings.Contains(value, " ") {
			return value
		}
		return ""
	})
}

// commonest returns the most frequent word that a field gives in the item's layout. A use under the
// same label outweighs any number of others, and then one by an item of the same kind.
func commonest(like *graph.Node, items []*graph.Node, field string, wordOf func(value string) string) string {
	counts, cache, best := map[string]int{}, map[string]string{}, ""
	lead := leadOf(like, field)
	for _, item := range items {
		found, ok := item.Field(field)
		if !ok || item.Document.Layout != like.Document.Layout {
			continue
		}
		word, known := cache[found.Value]
		if !known {
			word = wordOf(found.Value)
			cache[found.Value] = word
		}
		if word == "" {
			continue
		}
		if counts[word]++; item.Kind == like.Kind {
			counts[word] += len(items)
		}
		if leadOf(item, field) == lead {
			counts[word] += len(items) * len(items)
		}
		if counts[word] > counts[best] {
			best = word
		}
	}
	return best
}

// leadOf returns what stands before a field's value on its line, such as "> **Status:**".
func leadOf(node *graph.Node, name string) string {
	field, _ := node.Field(name)
	text := node.Document.Text
	return strings.TrimRight(text[source.LineStart(text, field.Span.Start):field.Span.Start], ` "'`)
}
