package layout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
)

const (
	longestPrefix = 12
	// mostInRange bounds the IDs that one range stands for.
	mostInRange = 500
)

func isAlnum(c byte) bool { return name.IsLetter(c) || name.IsDigit(c) }

func endsWord(text string, i int) bool { return i == len(text) || !isAlnum(text[i]) }

// numberLength measures the number that starts text: 12, 6.10 or 012a.
func numberLength(text string) int {
	end := name.DigitsEnd(text, 0)
	for end > 0 && end+1 < len(text) && text[end] == '.' && name.IsDigit(text[end+1]) {
		end = name.DigitsEnd(text, end+1)
	}
	if end > 0 && end < len(text) && name.IsLetter(text[end]) && (!name.IsUpper(text[end]) || end > 1) {
		end++ // 12a and 02B, but not the 2E of E2E
	}
	if !endsWord(text, end) {
		return 0
	}
	return end
}

// idLength measures the upper-case ID that starts text: BE-01, US0012, T012a, FR-A1, BACK-355.02, AC-AUTH-004.1.
func idLength(text string) int {
	for at, parts := 0, 0; parts < 6; parts++ {
		start := at
		for at < len(text) && name.IsUpper(text[at]) {
			at++
		}
		if parts == 0 && (at == 0 || at > longestPrefix) {
			return 0
		}
		if number := numberLength(text[at:]); number > 0 {
			return at + number
		}
		for at < len(text) && (name.IsUpper(text[at]) || parts > 0 && name.IsDigit(text[at])) {
			at++ // a middle part such as E2E
		}
		if at == start || at == len(text) || text[at] != '-' {
			return 0
		}
		at++
	}
	return 0
}

// slugLength measures a run of words joined by hyphens and dots.
func slugLength(text string) int {
	end := 0
	for end < len(text) && (isAlnum(text[end]) || (text[end] == '-' || text[end] == '.' || text[end] == '_') && !endsWord(text, end+1)) {
		end++
	}
	return end
}

// An identifier is an ID found at the start of some text.
type identifier struct {
	length int    // as written
	prefix string // in upper case; the usual one for a word
	number string // set when it is written as a word and a number
	text   string // in a form that vocab.Keys takes
}

// identifierAt reads the ID that starts text, if one does.
func (r *reader) identifierAt(text string) (identifier, bool) {
	if length := idLength(text); length > 0 {
		prefix := name.Prefix(text)
		if isDated(strings.TrimLeft(text[len(prefix):], "-")) {
			length = slugLength(text)
		}
		id, isStandard := identifier{length: length, prefix: prefix, text: text[:length]}, r.words.IsStandard(prefix)
		// In UC1-TASK-006 or P2-T03 the last part says what it is. With the same prefix it is a range,
		// and US-1-AC2 is a criterion of US-1.
		for rest := text[length:]; strings.HasPrefix(rest, "-") && idLength(rest[1:]) > 0 && name.Prefix(rest[1:]) != id.prefix && name.Prefix(rest[1:]) != "AC"; rest = text[id.length:] {
			id.length += 1 + idLength(rest[1:])
			id.prefix, id.text, isStandard = name.Prefix(rest[1:]), text[:id.length], isStandard && r.words.PrefixKind(name.Prefix(rest[1:])) == ""
		}
		return id, !isStandard
	}
	if id, ok := r.numberedAt(text); ok {
		return id, true
	}
	// Without a number, only a known prefix tells REQ-F-delete-item from READ-only.
	id, ok := slugIDAt(text)
	return id, ok && r.words.PrefixKind(id.prefix) != "" && (len(id.prefix) > 2 || strings.Count(id.text, "-") > 1)
}

// slugIDAt reads what has the shape of an ID without a number: GOAL-browser-ui.
func slugIDAt(text string) (identifier, bool) {
	dash := 0
	for dash < len(text) && dash < longestPrefix && name.IsUpper(text[dash]) {
		dash++
	}
	if dash < 2 || dash+1 >= len(text) || text[dash] != '-' || !name.IsLetter(text[dash+1]) {
		return identifier{}, false
	}
	length := slugLength(text)
	// "AC-to-test mapping" is a compound word.
	return identifier{length: length, prefix: text[:dash], text: text[:length]}, !strings.HasPrefix(text[dash:], "-to-")
}

// longestNumberedWord is the most bytes before the number in "Historia de usuario 3".
const longestNumberedWord = 28

// numberedAt reads "Story 2.1", "User Story 4", "task-03" or "要件1".
func (r *reader) numberedAt(text string) (identifier, bool) {
	digit := name.IndexDigit(text[:min(len(text), longestNumberedWord)])
	if digit < 1 {
		return identifier{}, false
	}
	prefix := r.words.Numbered(strings.ToLower(strings.TrimRight(text[:digit], " \n#-_")))
	length := numberLength(text[digit:])
	if isDated(text[digit:]) {
		length = slugLength(text[digit:])
	}
	number := text[digit : digit+length]
	return identifier{length: digit + length, prefix: prefix, number: number, text: prefix + "-" + number}, prefix != "" && length > 0
}

// local returns how an ID is written in a canonical ID.
func (id identifier) local() string {
	switch {
	case id.number == "":
		return id.text
	case id.prefix == "US" && strings.Contains(id.number, "."), id.prefix == "TASK":
		return id.number
	case id.prefix == "US":
		return "US" + id.number
	}
	return id.text
}

// leadingID reads the ID with which a heading or item defines itself, and returns the title after it.
func (r *reader) leadingID(text string) (id identifier, title string, separated, ok bool) {
	text = strings.TrimLeftFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '[' })
	text, bracketed := strings.CutPrefix(text, "[")
	if id, ok = r.identifierAt(text); !ok {
		return id, "", false, false
	}
	// The ID may go on: REQ-1-2. It may also be the start of a range or a compound, which defines nothing.
	for rest := text[id.length:]; len(rest) > 1 && rest[0] == '-' && id.number == "" && numberLength(rest[1:]) > 0; rest = text[id.length:] {
		id.length += 1 + numberLength(rest[1:])
		id.text = text[:id.length]
	}
	rest := text[id.length:]
	if len(rest) > 1 && strings.Contains("-_/'", rest[:1]) && isAlnum(rest[1]) || strings.HasPrefix(rest, ",") {
		return id, "", false, false
	}
	title = strings.TrimLeft(rest, " \t*_]:：.)-–—|·")
	separated = bracketed || title == "" || title[0] == '(' || strings.TrimSpace(rest[:len(rest)-len(title)]) != ""
	return id, title, separated, true
}

func (r *reader) addKeys(node *graph.Node, ids ...string) {
	for _, id := range ids {
		for _, key := range r.words.Keys(id) {
			node.Keys = appendNew(node.Keys, key)
		}
	}
}

func appendNew(keys []string, key string) []string {
	if slices.Contains(keys, key) {
		return keys
	}
	return append(keys, key)
}

// rangeSeparator measures what joins the two ends of a range.
func rangeSeparator(text string) int {
	for _, separator := range []string{"-", "–", "—", "...", "..", "…", "~", "〜", " – ", " to ", " through ", " .. "} {
		if strings.HasPrefix(text, separator) {
			return len(separator)
		}
	}
	return 0
}

// listSeparator measures what joins two members of a list.
func listSeparator(text string) int {
	for _, separator := range []string{", and ", ", & ", ", ", ",\n", ",", " and ", " & ", " + ", " / ", "/", "、", "，", " y ", "; "} {
		if strings.HasPrefix(text, separator) {
			return len(separator)
		}
	}
	return 0
}

// splitLastNumber cuts "REQ-004" into "REQ-" and 4.
func splitLastNumber(id string) (stem string, number int, ok bool) {
	stem = strings.TrimRight(id, "0123456789")
	number, err := strconv.Atoi(id[len(stem):])
	return stem, number, err == nil
}

// between returns the IDs strictly between the two ends of a range. Ends that differ in more than
// their last number have none.
func (r *reader) between(first, last string, at graph.Span) []string {
	stem, from, firstOK := splitLastNumber(first)
	lastStem, to, lastOK := splitLastNumber(last)
	if !firstOK || !lastOK || r.full || name.ID(stem) != name.ID(lastStem) {
		return nil
	}
	if to-from > mostInRange {
		if name.Prefix(stem) != "" && r.words.PrefixKind(name.Prefix(stem)) == "" && !strings.Contains(stem, "-") {
			return nil // lines or ports, more likely than IDs
		}
		if slices.ContainsFunc(r.Diagnostics, func(d graph.Diagnostic) bool { return d.Code == "limit-exceeded" }) {
			return nil
		}
		r.Diagnostics = append(r.Diagnostics, r.Document.Diagnose(at, graph.SeverityWarning, "limit-exceeded",
			fmt.Sprintf("the range %s covers more than %d IDs, so only its ends are read", r.Document.Slice(at), mostInRange),
			"name a narrower range, or the document that holds them"))
		return nil
	}
	var ids []string
	for number := from + 1; number < to; number++ {
		ids = append(ids, stem+strconv.Itoa(number))
	}
	return ids
}
