package search

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/docugraph/docugraph/internal/base/name"
)

// A Term is a hash of a word's stem, or of a whole identifier. Hashes keep the index small and free
// of pointers. At 28 bits, two words of a large project rarely share one.
type Term uint32

const (
	termBits = 28
	// identifierBit marks the term of a name of several parts, such as BE-01 or read_metadata.
	identifierBit Term = 1 << (termBits - 1)
	// longestWord keeps hashes and encoded data out of the index.
	longestWord = 40
)

// IsIdentifier reports whether the term stands for a whole name of several parts.
func (t Term) IsIdentifier() bool { return t&identifierBit != 0 }

// A hash is FNV-1a.
type hash uint64

const (
	emptyHash hash = 14695981039346656037
	hashPrime hash = 1099511628211
)

func hashOf[T string | []byte](h hash, text T) hash {
	for i := range len(text) {
		h = (h ^ hash(text[i])) * hashPrime
	}
	return h
}

// term mixes the hash, whose low bits are weak, into a term. That is never zero.
func (h hash) term() Term { return max(1, Term((h^h>>32)*0x9E3779B97F4A7C15>>32)&(identifierBit-1)) }

// A splitter turns text in one language into terms. It is not safe for concurrent use.
type splitter struct {
	language *language
	// stems remembers the latest word that fell in each slot, since stemming costs a hundred times a lookup.
	// A slot is the hash's high bits above the word's term, which is 0 for a stop word.
	stems [1 << 16]hash
}

// Words returns the terms of a short text in order, without whole identifiers, for matching phrases.
func Words(text string) []Term {
	terms := make([]Term, 0, len(text)/6+1)
	english.each(text, func(term Term, _ int) {
		if !term.IsIdentifier() {
			terms = append(terms, term)
		}
	})
	return terms
}

// Shared returns how many of a's words b has too.
func Shared(a, b []Term) (count int) {
	for _, word := range a {
		if slices.Contains(b, word) {
			count++
		}
	}
	return count
}

// IndexPhrase returns where the words of a phrase stand together in a text's, or -1.
func IndexPhrase(words, phrase []Term) int {
	for i := 0; len(phrase) > 0 && i+len(phrase) <= len(words); i++ {
		matched := 0
		for matched < len(phrase) && words[i+matched] == phrase[matched] {
			matched++
		}
		if matched == len(phrase) {
			return i
		}
	}
	return -1
}

// Terms calls yield with each term of an English text, or of source code, and the offset of its word.
func Terms(text string, yield func(term Term, at int)) { english.each(text, yield) }

// splitters are kept between calls for the stems that they remember.
type splitters struct {
	mutex sync.Mutex // guards idle
	idle  []*splitter
}

// each yields the terms of a text, less the stop words. An identifier gives its parts and then its
// whole. A script that is written without spaces gives each pair of characters.
func (l *language) each(text string, yield func(term Term, at int)) {
	s := l.borrow()
	defer l.giveBack(s)
	for i := 0; i < len(text); {
		if c := text[i]; c < utf8.RuneSelf {
			if name.IsLetter(c) || name.IsDigit(c) {
				i = s.identifier(text, i, yield)
			} else {
				i++
			}
			continue
		}
		switch r, size := utf8.DecodeRuneInString(text[i:]); {
		case scriptOf(r) != spaced:
			i = pairs(text, i, yield)
		case unicode.IsLetter(r):
			i = s.identifier(text, i, yield)
		default:
			i += size
		}
	}
}

func (l *language) borrow() *splitter {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if last := len(l.idle) - 1; last >= 0 {
		s := l.idle[last]
		l.idle = l.idle[:last]
		return s
	}
	return &splitter{language: l}
}

func (l *language) giveBack(s *splitter) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.idle = append(l.idle, s)
}

// identifier yields the terms of the word or identifier at start, and returns its end. Case,
// separators and leading zeros do not count in the whole, so US0018 is US-18 and readAll is read_all.
func (s *splitter) identifier(text string, start int, yield func(Term, int)) int {
	whole := emptyHash
	for i := start; ; {
		end, key := readPart(text, i)
		if term := s.stem(text[i:end], key); term != 0 {
			yield(term, i)
		}
		next := nextPart(text, end)
		if next < 0 && i == start {
			return end // a plain word
		}
		whole = (whole ^ key ^ whole>>32) * hashPrime
		if i = next; i < 0 {
			yield(whole.term()|identifierBit, start)
			return end
		}
	}
}

// nextPart returns where an identifier goes on after a part that ends at end, or -1. A dot joins
// numbers alone, so that config.Load matches Load.
func nextPart(text string, end int) int {
	switch {
	case end == len(text):
		return -1
	case name.IsLetter(text[end]) || name.IsDigit(text[end]):
		return end
	case end+1 == len(text):
		return -1
	}
	separator, next := text[end], text[end+1]
	joinsWords := (separator == '_' || separator == '-') && (name.IsLetter(next) || name.IsDigit(next))
	if joinsWords || separator == '.' && name.IsDigit(next) && name.IsDigit(text[end-1]) {
		return end + 1
	}
	return -1
}

// readPart returns the end of the number or word at start, and its hash without leading zeros or in lower case.
func readPart(text string, start int) (int, hash) {
	if end := name.DigitsEnd(text, start); end > start {
		for start < end-1 && text[start] == '0' {
			start++
		}
		return end, hashOf(emptyHash, text[start:end])
	}
	i, key := start, emptyHash
	for i < len(text) {
		switch c := text[i]; {
		case c >= 'a' && c <= 'z':
			i, key = i+1, (key^hash(c))*hashPrime
		case name.IsUpper(c):
			if i > start && startsWord(text, start, i) {
				return i, key
			}
			i, key = i+1, (key^hash(c|0x20))*hashPrime
		case c < utf8.RuneSelf:
			return i, key
		default:
			r, size := utf8.DecodeRuneInString(text[i:])
			if scriptOf(r) != spaced || !unicode.IsLetter(r) && !unicode.IsMark(r) {
				return i, key
			}
			i, key = i+size, (key^hash(unicode.ToLower(r)))*hashPrime
		}
	}
	return i, key
}

// startsWord reports whether the capital at i starts a word, as in readAll and HTTPServer but not URLs.
func startsWord(text string, start, i int) bool {
	isLower := func(at int) bool { return at < len(text) && text[at] >= 'a' && text[at] <= 'z' }
	return isLower(i-1) || i > start+1 && isLower(i+1) && isLower(i+2)
}

// stem returns the term of a word that has a hash, or 0 if it has none.
func (s *splitter) stem(word string, key hash) Term {
	const termMask = 1<<termBits - 1
	switch {
	case len(word) > longestWord:
		return 0
	case name.IsDigit(word[0]):
		return key.term()
	}
	key *= 0x9E3779B97F4A7C15 // or the high bits of short words would hardly differ
	slot := &s.stems[uint16(key>>(termBits-16))]
	if *slot&^termMask != key&^termMask {
		*slot = key &^ termMask
		if stem := s.language.stem(strings.ToLower(word)); stem != "" {
			*slot |= hash(hashOf(emptyHash, stem).term())
		}
	}
	return Term(*slot & termMask)
}

type script int

// The scripts in which spaces do not part words. Korean has spaces, but joins particles to its nouns.
const (
	spaced script = iota
	han
	hiragana
	katakana
	hangul
	thai
)

func scriptOf(r rune) script {
	switch {
	case r < 0x0E01:
		return spaced
	case r <= 0x0E4E:
		return thai
	case r >= 0x3041 && r <= 0x309F:
		return hiragana
	case r >= 0x30A1 && r <= 0x30FF && r != '・', r >= 0xFF66 && r <= 0xFF9F:
		return katakana
	case r >= 0x3400 && r <= 0x9FFF:
		return han
	case r >= 0xAC00 && r <= 0xD7A3, r >= 0x1100 && r <= 0x11FF:
		return hangul
	}
	return spaced
}

// isVoicing reports whether r is a mark that voices the kana before it, as in a file name from macOS.
func isVoicing(r rune) bool { return r == 0x3099 || r == 0x309A }

// pairs yields each pair of characters in the run of one script at start, and returns the run's end. A lone character
// stands for itself, unless it is a Japanese particle. Half-width and decomposed characters count as the usual ones.
func pairs(text string, start int, yield func(Term, int)) int {
	first, _ := utf8.DecodeRuneInString(text[start:])
	written, of := text[start:], scriptOf(first)
	if length := strings.IndexFunc(written, func(r rune) bool { return scriptOf(r) != of && !isVoicing(r) }); length >= 0 {
		written = written[:length]
	}
	run := norm.NFKC.String(written)
	previous, at := 0, start
	for i, r := range run {
		if i == 0 {
			continue
		}
		yield(hashOf(emptyHash, run[previous:i+utf8.RuneLen(r)]).term(), at)
		if previous = i; len(run) == len(written) { // else the run's start must do for all
			at = start + i
		}
	}
	if utf8.RuneCountInString(run) == 1 && of != hiragana {
		yield(hashOf(emptyHash, run).term(), start)
	}
	return start + len(written)
}
