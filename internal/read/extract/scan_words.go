package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// tokenEnds marks the bytes that end a word, a path or a URL in running text.
var tokenEnds = func() (ends [256]bool) {
	for _, c := range []byte(" \t\n`*\"'()[]<>|,;") {
		ends[c] = true
	}
	return ends
}()

// The first bytes of some characters in UTF-8, by which text is cut without decoding it.
const (
	firstLetterByte      = 0xC3       // À; the lower ones lead signs such as § and ·
	punctuationByte      = 0xE2       // dashes, quotes and arrows
	fullWidthByte        = 0xEF       // half-width kana and marks
	cjkPunctuationPrefix = "\xE3\x80" // 、 and 〜
)

func mayStartLetter(c byte) bool { return c >= firstLetterByte && c != punctuationByte }

func mayStartPath(c byte) bool { return c == '.' || c == '/' || c == '_' }

func startsWithWideMark(text string) bool {
	return text[0] == punctuationByte || text[0] == fullWidthByte || strings.HasPrefix(text, cjkPunctuationPrefix)
}

func tokenLength(text string) int {
	for i := range len(text) {
		if c := text[i]; tokenEnds[c] || c >= utf8.RuneSelf && i > 0 && startsWithWideMark(text[i:]) {
			return i
		}
	}
	return len(text)
}

// tokenAt returns the word, path or URL at a position, and how many ASCII letters lead it.
func (s *scanner) tokenAt(at, limit int) (token string, letters int) {
	text := s.text[at:limit]
	if at < s.noPathTo {
		text = text[:scriptRunLength(text[:min(len(text), s.noPathTo-at)])] // or a long text with no spaces takes quadratic time
	}
	for letters < len(text) && name.IsLetter(text[letters]) {
		letters++
	}
	if letters < len(text) && tokenEnds[text[letters]] {
		return text[:letters], letters
	}
	return text[:tokenLength(text)], letters
}

// word reads the word at a position as whatever it is, and returns where the next thing starts.
func (s *scanner) word(at, limit int) int {
	token, letters := s.tokenAt(at, limit)
	end := at + len(token)
	isPlain := letters == len(token)
	if !isPlain {
		if strings.Contains(token, "://") {
			return end
		}
		if start := pathStart(token); start == 0 {
			return s.path(graph.Span{Start: at, End: end}, s.fragmentLimit(end, limit))
		} else if start < 0 {
			s.noPathTo = max(s.noPathTo, end)
		}
		if length := name.UnspacedLength(token); length > 0 {
			return s.unspaced(graph.Span{Start: at, End: at + length})
		}
		token = name.BeforeUnspaced(token)
		end = at + len(token)
	}
	if next := s.reference(at, token, letters); next > at {
		return next
	}
	if isPlain {
		return max(end, at+1)
	}
	if s.brief && isLower(s.text[at]) && !strings.Contains(token, "/") {
		if length := numberedSlugLength(token); length > 0 {
			return s.numberedSlugs(graph.Span{Start: at, End: at + length})
		}
	}
	if before, after, ok := strings.Cut(token, "/"); ok && before != "" && idLength(after) > 0 && !strings.Contains(after, "/") {
		return end - len(after) // the ID in "stories/US-01"
	}
	return at + max(1, len(strings.TrimRight(token, ".:")))
}

// reference reads the name, ID or phrase that a token starts, and returns its end, or at if there is none.
func (s *scanner) reference(at int, token string, letters int) int {
	rest := s.text[at:s.entry.End]
	if s.brief && letters >= len("GET") && name.IsUpper(token[0]) {
		if next := s.named(at, token, letters); next > at {
			return next
		}
	}
	word := token[:letters]
	if letters < len(token) && token[letters] >= utf8.RuneSelf {
		word = strings.ToLower(token[:len(token)-len(strings.TrimLeftFunc(token, unicode.IsLetter))])
	}
	if word == "" || !s.words.MayOpen(word) {
		if mayBeID(rest, letters) {
			return s.id(at)
		}
		return at
	}
	word = strings.ToLower(word)
	if next := s.contractWord(at, word); next > at {
		return next
	}
	if mayBeID(rest, letters) || s.words.LeadsNumbered(word) {
		if next := s.id(at); next > at {
			return next
		}
	}
	return at + s.phrase(at, word)
}

// mayBeID is a cheap filter. It holds for "T1", "Story 2", "task #3", "REQ-login" and words that are not ASCII.
func mayBeID(text string, letters int) bool {
	rest := text[letters:]
	switch {
	case rest == "":
		return false
	case rest[0] >= utf8.RuneSelf:
		return true
	case letters == 0:
		return false
	case name.IsDigit(rest[0]):
		return true
	}
	return len(rest) > 1 && (name.IsDigit(rest[1]) || rest[1] == '#' || rest[0] == '-' && name.IsUpper(text[0]))
}

// code reads a code span, which may be one path with spaces, a slug, or any other reference.
func (s *scanner) code(span graph.Span) {
	if isBracketed(s.slice(span)) {
		span = graph.Span{Start: span.Start + 1, End: span.End - 1}
	}
	text := s.slice(span)
	if isPathInCode(text) {
		s.path(span, span.End)
		return
	}
	if s.isListedSlug(text) {
		s.add(facts.Value, text, span).Optional = true
		return
	}
	if s.brief && isSlug(text) {
		s.guessContract(text, span)
	}
	for at := span.Start; at < span.End; {
		if c := s.text[at]; isAlnum(c) || mayStartPath(c) && startsPath(s.text[at:span.End]) {
			at = s.word(at, span.End)
		} else {
			at++
		}
	}
}

// isBracketed reports whether text is in single brackets, unlike a wikilink.
func isBracketed(text string) bool {
	return len(text) > len("[]") && text[0] == '[' && text[1] != '[' && text[len(text)-1] == ']'
}

// isPathInCode tells `docs/my notes.md` from a command such as `cat notes.md`, and from several paths.
func isPathInCode(text string) bool {
	length := pathLength(text)
	if length == 0 || strings.Contains(text, "://") || pathLength(text[length:]) > 0 {
		return false
	}
	first, _, spaced := strings.Cut(text[:length], " ")
	return !spaced || strings.Contains(first, "/")
}

// isListedSlug reports whether text is a name such as `session-store` in a list of references, where it may be a file's.
func (s *scanner) isListedSlug(text string) bool {
	listed := s.current.sense.Declares() || s.current.sense == vocab.Inputs
	if !listed || !isSlug(text) || !strings.Contains(text, "-") {
		return false
	}
	_, isID := s.identifierAt(text)
	return !isID
}
