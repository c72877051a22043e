package markdown

import (
	"strings"

	"github.com/docugraph/docugraph/internal/base/name"
)

// Most front matter is a few keys with a word, a title or a list each. The YAML library spends a tenth of a
// first compile on those, so they are read line by line. A fuzz test checks that the result equals the library's.

// maxPlainBytes keeps plain front matter within the library's limit on keys, and ours on values.
const maxPlainBytes = 1000

// isPlainYAML reports whether every line is "key: value", "key: [a, b]", "key:", or "- value" under such a key.
func isPlainYAML(text string) bool {
	if len(text) > maxPlainBytes {
		return false
	}
	itemStart, takesItems := "", false // the items of one list are indented alike
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if value, isItem := strings.CutPrefix(strings.TrimLeft(line, " "), "- "); isItem {
			start := line[:len(line)-len(value)]
			if !takesItems || itemStart != "" && start != itemStart || !isPlainValue(value, ",") {
				return false
			}
			itemStart = start
			continue
		}
		key, rest, found := strings.Cut(line, ":")
		if !found || !isPlainText(key, "_-") {
			return false
		}
		itemStart, takesItems = "", rest == ""
		value, isSpaced := strings.CutPrefix(rest, " ")
		if rest != "" && (!isSpaced || !isPlainValue(value, ",") && !isPlainList(value)) {
			return false
		}
	}
	return true
}

func isPlainList(text string) bool {
	if len(text) < len("[]") || text[0] != '[' || text[len(text)-1] != ']' {
		return false
	}
	for value := range strings.SplitSeq(text[1:len(text)-1], ", ") {
		if !isPlainValue(value, "") {
			return text == "[]"
		}
	}
	return true
}

// isPlainValue reports whether a text is a scalar that means what it says, with only the usual marks and some more.
func isPlainValue(text, more string) bool {
	const usual = " _-./()+"
	if last := len(text) - 1; last > 0 && text[0] == '"' && text[last] == '"' {
		return isPlainText(text[1:last], usual+",[]:'")
	}
	return isPlainText(strings.TrimLeft(text, "./"), usual+more) && !strings.EqualFold(text, "null")
}

// isPlainText reports whether a text starts with a letter or digit, ends in no space, and has only those and some marks.
func isPlainText(text, marks string) bool {
	for i := range len(text) {
		if c := text[i]; !name.IsLetter(c) && !name.IsDigit(c) && (i == 0 || strings.IndexByte(marks, c) < 0) {
			return false
		}
	}
	return text != "" && text[len(text)-1] != ' '
}
