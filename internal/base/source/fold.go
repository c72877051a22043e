package source

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/docugraph/docugraph/internal/base/name"
)

// Folded is a text in which the many ways to type a character are reduced to the one in ASCII, so that
// the rules for references need know only that: no-break spaces, look-alike hyphens, full-width
// forms, invisible characters and Markdown's escapes. Its offsets map to those of the original.
type Folded struct {
	Text    string
	changes []change
}

// A change is one replaced character or escape.
type change struct{ original, folded extent }

type extent struct{ start, end int }

// Fold returns the folded form of a text. Most texts need no change, and are not copied.
func Fold(text string) Folded {
	var changes []change
	var folded strings.Builder
	copied := 0
	for at := 0; at < len(text); at++ {
		if !mayFold[text[at]] {
			continue
		}
		replacement, length := foldAt(text, at)
		if length == 0 {
			continue
		}
		folded.WriteString(text[copied:at])
		copied = at + length
		changes = append(changes, change{extent{at, copied}, extent{folded.Len(), folded.Len() + len(replacement)}})
		folded.WriteString(replacement)
		at = copied - 1
	}
	if changes == nil {
		return Folded{Text: text}
	}
	folded.WriteString(text[copied:])
	return Folded{Text: folded.String(), changes: changes}
}

// mayFold marks the first bytes of all that foldAt replaces.
var mayFold = [256]bool{'\\': true, '&': true, 0xC2: true, 0xE2: true, 0xE3: true, 0xEF: true}

// foldAt returns what replaces the text at an offset, and how many bytes it replaces, or 0.
func foldAt(text string, at int) (replacement string, length int) {
	switch rest := text[at:]; rest[0] {
	case '\\':
		if len(rest) > 1 && strings.IndexByte("_-.#/:", rest[1]) >= 0 && !isInWindowsPath(text, at) {
			return rest[1:2], 2
		}
		return "", 0
	case '&':
		if strings.HasPrefix(rest, "&nbsp;") {
			return " ", len("&nbsp;")
		}
		return "", 0
	}
	c, length := utf8.DecodeRuneInString(text[at:])
	switch c {
	case '‐', '‑', '‒', '−', '﹣': // U+2010 to U+2012, the minus sign and the small hyphen
		return "-", length
	case '–', 'ー': // only in BE–01; elsewhere an en dash makes a range, and ー is a letter
		start := len(strings.TrimRight(text[:at], "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
		isAfterPrefix := start < at && (start == 0 || !name.IsDigit(text[start-1]))
		if isAfterPrefix && name.DigitsEnd(text, at+length) > at+length {
			return "-", length
		}
		return "", 0
	case '\u00AD', '\u200B', '\u200E', '\u200F', '\u2060', '\uFEFF':
		return "", length
	}
	if mark, ok := wideMarks[c]; ok {
		return mark, length
	}
	if unicode.Is(unicode.Zs, c) {
		return " ", length
	}
	if narrow := width.LookupRune(c).Folded(); narrow > 0 && narrow < utf8.RuneSelf {
		return string(narrow), length
	}
	return "", 0
}

// wideMarks are those that include the space which their ASCII forms have beside them, or that have no narrow form.
var wideMarks = map[rune]string{
	'：': ": ", '，': ", ", '；': "; ", '。': ". ", '！': "! ", '？': "? ", '（': " (",
	'【': "[", '】': "]", '「': `"`, '」': `"`, '『': `"`, '』': `"`, '《': `"`, '》': `"`,
}

// isInWindowsPath reports whether the backslash at an offset is a separator, as in docs\_drafts\a.md or ..\..\a.md: another in
// its word comes before a letter or digit, where it escapes nothing.
func isInWindowsPath(text string, at int) bool {
	const reach = 128
	before, after := text[max(at-reach, 0):at], text[at:min(at+reach, len(text))]
	if end := strings.IndexAny(after, " \n`"); end >= 0 {
		after = after[:end]
	}
	word := text[at-len(before)+strings.LastIndexAny(before, " \n`")+1 : at+len(after)]
	for i := range len(word) - 1 {
		if next := word[i+1]; word[i] == '\\' && (name.IsLetter(next) || name.IsDigit(next)) {
			return true
		}
	}
	return false
}

// Changed reports whether the text differs from the original.
func (f Folded) Changed() bool { return f.changes != nil }

// Offset returns the offset in Text of one in the original.
func (f Folded) Offset(original int) int {
	i := sort.Search(len(f.changes), func(i int) bool { return f.changes[i].original.start >= original })
	if i == 0 {
		return original
	}
	last := f.changes[i-1]
	return last.folded.end + max(0, original-last.original.end)
}

// Original returns the least range of the original that gives a range of Text.
func (f Folded) Original(start, end int) (int, int) {
	empty := start == end
	if i := sort.Search(len(f.changes), func(i int) bool { return f.changes[i].folded.start > start }); i > 0 {
		if last := f.changes[i-1]; start < last.folded.end {
			start = last.original.start
		} else {
			start += last.original.end - last.folded.end
		}
	}
	if empty {
		return start, start
	}
	if i := sort.Search(len(f.changes), func(i int) bool { return f.changes[i].folded.start >= end }); i > 0 {
		last := f.changes[i-1]
		end = last.original.end + max(0, end-last.folded.end)
	}
	return start, end
}
