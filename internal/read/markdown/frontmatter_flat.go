package markdown

import (
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// longestFlatKey stays well short of the length at which YAML no longer takes a word for a key.
const longestFlatKey = 100

// flatEntries reads a block, at an offset, in which each key has one simple value or a list of them,
// far quicker than the YAML parser. It reports false for anything else, every fault included, and a
// fuzz test holds the two to the same result.
func flatEntries(block string, offset int) (entries []Entry, ok bool) {
	const none, unknown = -1, -2 // for listIndent: no list may follow; one may, at any indent
	entries = make([]Entry, 0, strings.Count(block, ":"))
	listIndent := none
	for line := range strings.Lines(block) {
		start := offset
		offset += len(line)
		line = strings.TrimRight(line, " \n")
		content := unindented(line)
		value, isItem := strings.CutPrefix(content, "- ")
		switch indent := len(line) - len(content); {
		case strings.IndexByte(line, '\t') >= 0:
			return nil, false
		case content == "":
			continue
		case isItem && (listIndent == unknown || listIndent == indent):
			listIndent = indent
		default:
			var key string
			if key, value, ok = strings.Cut(line, ":"); !ok || !isFlatKey(key) || value != "" && value[0] != ' ' {
				return nil, false
			}
			entries = append(entries, Entry{Key: key, At: graph.Span{Start: start, End: start + len(key)}})
			if value == "" {
				listIndent = unknown
				continue
			}
			listIndent = none
		}
		value = unindented(value)
		if !entries[len(entries)-1].addFlat(value, start+len(line)-len(value)) {
			return nil, false
		}
	}
	return entries, true
}

func isFlatKey(key string) bool {
	for i := range len(key) {
		if c := key[i]; !name.IsLetter(c) && (i == 0 || !name.IsDigit(c) && c != '_' && c != '-') {
			return false
		}
	}
	return key != "" && len(key) <= longestFlatKey
}

// addFlat adds a simple value, or a list of them in brackets.
func (e *Entry) addFlat(written string, start int) bool {
	if !strings.HasPrefix(written, "[") || !strings.HasSuffix(written, "]") {
		return e.addScalar(written, start, "#:")
	}
	if written == "[]" {
		return true
	}
	start++
	for item := range strings.SplitSeq(written[1:len(written)-1], ",") {
		if !e.addScalar(strings.Trim(item, " "), start+len(item)-len(strings.TrimLeft(item, " ")), "#:?[]{}") {
			return false
		}
		start += len(item) + len(",")
	}
	return true
}

// addScalar adds a value that is in quotes and has no escape, or that has none of the marks.
func (e *Entry) addScalar(written string, start int, marks string) bool {
	switch last := len(written) - 1; {
	case last > 1 && (written[0] == '"' || written[0] == '\'') && written[last] == written[0]:
		marks, written, start = `\"'`, written[1:last], start+1
	case last < 0 || !isWordByte(written[0]) && written[0] != '.' && written[0] != '/' || strings.EqualFold(written, "null"):
		return false
	}
	for _, r := range written {
		if r < ' ' || r > '~' && !unicode.IsPrint(r) {
			return false
		}
	}
	e.Values = append(e.Values, Value{Text: written, Span: graph.Span{Start: start, End: start + len(written)}})
	return !strings.ContainsAny(written, marks)
}
