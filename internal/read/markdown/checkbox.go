package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// maxMarkLen fits a word such as "in progress" between a checkbox's brackets.
const maxMarkLen = 12

// readCheckboxes moves the checkboxes of one list's items, given by index, from their Text to their Box.
//
// Tools and people put all sorts of marks in a box, so any symbol makes one. A letter or a word may be a tag
// instead, as in "[P] means parallel", and counts only among other boxes or before a task's number.
func (r *reader) readCheckboxes(items []int) {
	amongBoxes := slices.ContainsFunc(items, func(i int) bool {
		mark, _, ok := cutBrackets(r.slice(r.file.Blocks[i].Text))
		return ok && isSymbolMark(mark)
	})
	for _, i := range items {
		item := &r.file.Blocks[i]
		mark, rest, ok := cutBrackets(r.slice(item.Text))
		if ok && (isSymbolMark(mark) || isWordMark(mark, rest, amongBoxes)) {
			item.Box = graph.Span{Start: item.Text.Start + len("["), End: item.Text.Start + len("[") + len(mark)}
			item.Text.Start = item.Text.End - len(rest)
		}
	}
}

func (r *reader) slice(span graph.Span) string { return r.text[span.Start:span.End] }

// cutBrackets cuts "[mark] rest", with or without the star that marks optional work. It fails for a link.
func cutBrackets(text string) (mark, rest string, ok bool) {
	end := strings.IndexByte(text[:min(len(text), maxMarkLen+len("[]"))], ']')
	if end < 0 || text[0] != '[' || strings.ContainsAny(text[1:end], "[\n") {
		return "", "", false
	}
	mark, after := text[1:end], text[end+1:]
	if strings.HasPrefix(after, "* ") {
		after = after[len("*"):]
	}
	rest = strings.TrimLeftFunc(after, unicode.IsSpace)
	if len(rest) < len(after) || rest == "" {
		return mark, rest, true
	}
	// Only the usual boxes may touch their text: "[]byte" and "[-]sign" are none.
	return mark, rest, (mark == " " || strings.EqualFold(mark, "x")) && !strings.Contains("([:", rest[:1])
}

// isSymbolMark reports whether a mark is blank, an x, or one character that is no letter or digit.
func isSymbolMark(mark string) bool {
	mark = strings.TrimSuffix(strings.TrimSpace(mark), "\uFE0F") // asks for the emoji form
	first, size := utf8.DecodeRuneInString(mark)
	return size == len(mark) && (first == 'x' || first == 'X' || !unicode.IsLetter(first) && !unicode.IsDigit(first))
}

func isWordMark(mark, rest string, amongBoxes bool) bool {
	word, _, _ := strings.Cut(rest, " ")
	leadsNumber := name.HasDigit(word) && !name.HasDigit(mark)
	if utf8.RuneCountInString(strings.TrimSpace(mark)) == 1 {
		return amongBoxes || leadsNumber
	}
	return amongBoxes && leadsNumber
}
