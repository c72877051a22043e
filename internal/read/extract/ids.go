package extract

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/read/facts"
)

const (
	maxPrefixLen = 12
	maxIDParts   = 6 // between hyphens
)

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }

func isAlnum(c byte) bool { return name.IsLetter(c) || name.IsDigit(c) }

func endsWord(text string, i int) bool { return i == len(text) || !isAlnum(text[i]) }

// numberLength measures the number that starts text: 12, 6.10, 012a or 4a.1.
func numberLength(text string) int {
	end := name.DigitsEnd(text, 0)
	for end > 0 {
		if end < len(text) && name.IsLetter(text[end]) && (!name.IsUpper(text[end]) || end > 1) {
			end++ // 12a and 02B, but not the 2E of E2E
		}
		if end+1 >= len(text) || text[end] != '.' || !name.IsDigit(text[end+1]) {
			break
		}
		end = name.DigitsEnd(text, end+1)
	}
	if !endsWord(text, end) {
		return 0
	}
	return end
}

// idLength measures the upper-case ID that starts text: BE-01, US0012, T012a, FR-A1, BACK-355.02, AC-AUTH-004.1.
func idLength(text string) int {
	for at, parts := 0, 0; parts < maxIDParts; parts++ {
		start := at
		length, letters := prefixLetters(text[at:])
		if at += length; parts == 0 && (letters == 0 || letters > maxPrefixLen) {
			return 0
		}
		if number := numberLength(text[at:]); number > 0 {
			return at + number
		}
		if code := codeLength(text[start:]); parts == 1 && code > 0 {
			return start + code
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

// codeLength measures the start of a ULID, which some teams have in place of a number: the 01KXCCTV of US-01KXCCTV.
func codeLength(text string) int {
	const shortest, longest = 8, 26
	end := 0
	for end < len(text) && (name.IsUpper(text[end]) || name.IsDigit(text[end])) {
		end++
	}
	if !strings.HasPrefix(text, "01") || end < shortest || end > longest || !endsWord(text, end) {
		return 0
	}
	return end
}

// prefixLetters measures the capitals, of any alphabet, that start text. In a script without capitals it takes a short word
// before a hyphen and a number.
func prefixLetters(text string) (length, letters int) {
	for length < len(text) && name.IsUpper(text[length]) {
		length++
	}
	if length == len(text) || text[length] < utf8.RuneSelf {
		return length, length
	}
	isInPrefix := unicode.IsUpper
	isUnspaced := name.StartsUnspaced(text)
	if isUnspaced {
		isInPrefix = name.IsUnspaced
	}
	head := text[:min(len(text), (maxPrefixLen+1)*utf8.UTFMax)]
	length = len(head) - len(strings.TrimLeftFunc(head, isInPrefix))
	letters = utf8.RuneCountInString(text[:length])
	isWord := letters >= minUnspacedPrefix && letters <= maxUnspacedPrefix
	if isUnspaced && (!isWord || hyphenedNumberLength(text[length:]) == 0 || IsDated(text[length+len("-"):])) {
		return 0, 0
	}
	return length, letters
}

// slugLength measures a run of words joined by hyphens, dots and underscores.
func slugLength(text string) int {
	for i := range len(text) {
		c := text[i]
		if isAlnum(c) {
			continue
		}
		joins := c == '-' || c == '.' || c == '_'
		if !joins || endsWord(text, i+1) {
			return i
		}
	}
	return len(text)
}

// numberedSlugLength measures a name in lower case that ends in a dot or hyphen and a number: hf-papers.15, auth-3.
func numberedSlugLength(text string) int {
	slug := text[:slugLength(text)]
	words := strings.TrimRight(slug, "0123456789.")
	isJoined := strings.HasSuffix(words, "-") || strings.HasPrefix(slug[len(words):], ".")
	if len(words) < len("ui-") || words == slug || !isJoined || !isLower(slug[0]) {
		return 0
	}
	return len(slug)
}

func isSlug(text string) bool { return slugLength(text) == len(text) }

// leadingNumber returns the number that starts text, or "".
func leadingNumber(text string) string { return text[:numberLength(text)] }

// An identifier is an ID found at the start of some text.
type identifier struct {
	length int    // as written
	prefix string // in upper case; the usual one for a word
	number string // set when it is written as a word and a number
	text   string // in a form that vocab.Keys takes
}

// isWordAndNumber reports whether the ID is written like "Story 2.1".
func (id identifier) isWordAndNumber() bool { return id.number != "" }

// isStoryOfEpic reports whether the ID is like "Story 2.1", whose number names its epic.
func (id identifier) isStoryOfEpic() bool {
	return id.prefix == "US" && strings.Contains(id.number, ".")
}

// identifierAt reads the ID that starts text, if one does.
func (r *Reader) identifierAt(text string) (identifier, bool) {
	if length := idLength(text); length > 0 {
		if name.StartsUnspaced(text) && r.words.Numbered(name.Prefix(text)) != "" {
			return r.numberedAt(text)
		}
		return r.upperCaseID(text, length)
	}
	if id, ok := r.numberedAt(text); ok {
		return id, true
	}
	// Without a number, only a known prefix tells REQ-F-delete-item from READ-only. One of two
	// letters also needs more than one word after it.
	id, ok := slugIDAt(text)
	return id, ok && r.words.PrefixKind(id.prefix) != "" && (len(id.prefix) > len("BE") || strings.Count(id.text, "-") > 1)
}

// upperCaseID completes an ID of which idLength has measured the start. It fails for the name of a standard.
func (r *Reader) upperCaseID(text string, length int) (identifier, bool) {
	prefix := name.Prefix(text)
	if IsDated(strings.TrimLeft(text[len(prefix):], "-")) {
		length = slugLength(text)
	}
	isStandard := r.words.IsStandard(prefix) && !isSerial(text) || r.words.IsStandard(strings.ToUpper(text[:length]))
	// In UC1-TASK-006 or P2-T03 the last part says what it is.
	for {
		next, joined := strings.CutPrefix(text[length:], "-")
		if !joined || idLength(next) == 0 {
			break
		}
		nextPrefix := name.Prefix(next)
		if nextPrefix == prefix || nextPrefix == "AC" {
			break // a range, or a criterion as in US-1-AC2
		}
		prefix = nextPrefix
		length += len("-") + idLength(next)
		isStandard = isStandard && r.words.IsStandard(prefix)
	}
	if strings.Contains(text[:length], "-") {
		length += dottedPartLength(text[length:])
	}
	return identifier{length: length, prefix: prefix, text: text[:length]}, !isStandard
}

// dottedPartLength measures the ".F02" of SR-036.F02. A criterion is no part of its item's ID.
func dottedPartLength(text string) int {
	next, dotted := strings.CutPrefix(text, ".")
	length := idLength(next)
	if !dotted || length == 0 || strings.Contains(next[:length], "-") || name.Prefix(next) == "AC" {
		return 0
	}
	return len(".") + length
}

// isSerial reports whether text is like Q-003 or P2-01, and so an ID rather than a quarter or a priority.
func isSerial(text string) bool {
	hyphen := name.DigitsEnd(text, 1)
	if hyphen >= len(text) || text[hyphen] != '-' {
		return false
	}
	number := leadingNumber(text[hyphen+1:])
	return len(number) > 1 && number[0] == '0' || hyphen > 1 && len(number) == len("10")
}

// slugIDAt reads what has the shape of an ID without a number: GOAL-browser-ui.
func slugIDAt(text string) (identifier, bool) {
	dash := 0
	for dash < len(text) && dash < maxPrefixLen && name.IsUpper(text[dash]) {
		dash++
	}
	if dash < 2 || dash+1 >= len(text) || text[dash] != '-' || !name.IsLetter(text[dash+1]) {
		return identifier{}, false
	}
	length := slugLength(text)
	// "AC-to-test mapping" is a compound word.
	return identifier{length: length, prefix: text[:dash], text: text[:length]}, !strings.HasPrefix(text[dash:], "-to-")
}

// maxNumberedWordLen is the most bytes before the number in "ユーザーストーリー 3".
const maxNumberedWordLen = 32

// numberedAt reads "Story 2.1", "User Story 4", "task-03" or "要件1".
func (r *Reader) numberedAt(text string) (identifier, bool) {
	digit := name.IndexDigit(text[:min(len(text), maxNumberedWordLen)])
	if digit < 1 {
		return identifier{}, false
	}
	word := strings.ToLower(strings.TrimRight(text[:digit], " \n#-_"))
	prefix, number := r.words.Numbered(word), leadingNumber(text[digit:])
	if IsDated(text[digit:]) {
		number = text[digit : digit+slugLength(text[digit:])]
	} else if pair := NumberPair(text[digit:]); pair != "" && isOneNumber(word, pair) {
		number = strings.Replace(pair, "-", ".", 1)
	}
	id := identifier{length: digit + len(number), prefix: prefix, number: number, text: prefix + "-" + number}
	return id, prefix != "" && number != ""
}

// isOneNumber reports whether two numbers after a word are 2.3 as a file's name has it, and no range: "Story 2-3", "Task 4-1".
func isOneNumber(word, pair string) bool {
	first, second, _ := strings.Cut(pair, "-")
	return !strings.Contains(pair, ".") && (word == "story" || name.LastNumber(second) <= name.LastNumber(first))
}

// local returns how an ID is written in a canonical ID.
func (id identifier) local() string {
	switch {
	case !id.isWordAndNumber():
		return id.text
	case id.isStoryOfEpic(), id.prefix == "TASK":
		return id.number
	case id.prefix == "US":
		return "US" + id.number
	}
	return id.text
}

// An idAndTitle is the ID that starts a heading or list item, and the title after it.
type idAndTitle struct {
	identifier
	title     string
	separated bool // a mark sets the ID off, so that it is not just the subject of a sentence
}

// leadingID reads the ID and title that start a text. On failure the result may still hold what looked like an ID.
func (r *Reader) leadingID(text string) (idAndTitle, bool) {
	if !r.folded.Changed() {
		return r.leadingFoldedID(text)
	}
	folded := source.Fold(text)
	lead, ok := r.leadingFoldedID(folded.Text)
	start, _ := folded.Original(len(folded.Text)-len(lead.title), len(folded.Text))
	lead.title = text[start:]
	return lead, ok
}

func (r *Reader) leadingFoldedID(text string) (idAndTitle, bool) {
	text = strings.TrimLeftFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '[' })
	text, bracketed := strings.CutPrefix(text, "[")
	id, ok := r.identifierAt(text)
	if !ok {
		return idAndTitle{identifier: id}, false
	}
	for !id.isWordAndNumber() && hyphenedNumberLength(text[id.length:]) > 0 {
		id.length += hyphenedNumberLength(text[id.length:]) // REQ-1-2
		id.text = text[:id.length]
	}
	if !id.isWordAndNumber() && letteredPart.MatchString(text[id.length:]) {
		id.length += len("-B")
		id.text = text[:id.length]
	}
	rest := text[id.length:]
	isCompound := len(rest) > 1 && strings.Contains("-_/'", rest[:1]) && isAlnum(rest[1])
	if isCompound || strings.HasPrefix(rest, ",") || id.startsRange(rest) {
		return idAndTitle{identifier: id}, false // a range, a list or "BE-01's" defines nothing
	}
	title := strings.TrimLeft(rest, " \t*_]:.)-–—|·")
	marks := strings.TrimSpace(rest[:len(rest)-len(title)])
	isRemark := strings.HasPrefix(title, "(") || strings.HasPrefix(title, "[") && !strings.Contains(title, "](")
	return idAndTitle{identifier: id, title: title, separated: bracketed || marks != "" || title == "" || isRemark}, true
}

// letteredPart matches the "-B" of "T09-B: Totals", a task that was split off from T09.
var letteredPart = regexp.MustCompile(`^-[A-Z](?:$|[:*\]]| [-–—])`)

// startsRange reports whether the text after an ID makes it the first of a range.
func (id identifier) startsRange(rest string) bool {
	if id.isWordAndNumber() {
		return false
	}
	separator := rangeSeparator(rest)
	isRepeated := separator > 0 && idLength(rest[separator:]) > 0 && name.Prefix(rest[separator:]) == name.Prefix(id.text)
	return isRepeated && rest[0] == ' ' && name.IsLetter(rest[1]) || rangeEnd(rest, stemOf(id.text), facts.ID) != ""
}

// hyphenedNumberLength measures the "-2" that starts text.
func hyphenedNumberLength(text string) int {
	if number, ok := strings.CutPrefix(text, "-"); ok && numberLength(number) > 0 {
		return len("-") + numberLength(number)
	}
	return 0
}

// IsDated reports whether text starts with a date such as 2026-01 or 20260131.
func IsDated(text string) bool {
	if !strings.HasPrefix(text, "19") && !strings.HasPrefix(text, "20") {
		return false
	}
	digits := name.DigitsEnd(text, 0)
	hasMonth := digits == len("2026") && strings.HasPrefix(text[digits:], "-") && name.DigitsEnd(text, digits+1) == len("2026-01")
	return hasMonth || digits == len("20260131")
}

// NumberPair returns the "02-01" or "02.1-01" that starts text, or "".
func NumberPair(text string) string {
	phase := numberLength(text)
	if phase == 0 || IsDated(text) || hyphenedNumberLength(text[phase:]) == 0 {
		return ""
	}
	return text[:phase+hyphenedNumberLength(text[phase:])]
}
