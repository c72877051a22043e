// Package search ranks text against a query. It keeps no index: its callers rank either a few
// hundred sections, or a project once.
package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/internal/base/name"
)

// A Term is the hash of a word's stem. Hashes spare the allocation of a string for each word.
type Term uint64

func hash(word string) Term {
	h := Term(14695981039346656037)
	for i := range len(word) {
		h = (h ^ Term(word[i])) * 1099511628211
	}
	return h
}

// Words returns the terms of a text in order, with nothing added, for matching phrases.
func Words(text string) []Term {
	terms := make([]Term, 0, len(text)/6+1)
	eachTerm(text, false, func(term Term) { terms = append(terms, term) })
	return terms
}

// eachTerm yields the words of a text, less the commonest. An identifier such as readMetadata or
// rpz_feeds gives its parts and, with compounds set, its whole too. Scripts written without spaces
// give each pair of characters.
func eachTerm(text string, compounds bool, yield func(Term)) {
	for i := 0; i < len(text); {
		if c := text[i]; c < utf8.RuneSelf && !name.IsLetter(c) && !name.IsDigit(c) {
			i++
			continue
		}
		if end := plainWordEnd(text, i); end > i {
			if word := text[i:end]; !isCommon(word) {
				yield(hash(stem(word)))
			}
			i = end + 1
			continue
		}
		if r, size := utf8.DecodeRuneInString(text[i:]); isUnspaced(r) {
			next, nextSize := utf8.DecodeRuneInString(text[i+size:])
			if !isUnspaced(next) {
				nextSize = 0
			}
			yield(hash(text[i : i+size+nextSize]))
			i += size
			continue
		}
		i = eachPart(text, i, compounds, yield)
	}
}

// eachPart yields the parts of the word or identifier at i, and returns its end.
func eachPart(text string, i int, compounds bool, yield func(Term)) int {
	var buffer [64]byte
	whole, parts := Term(0), 0
	for {
		lowered, end := nextPart(text, i, buffer[:0])
		word := string(lowered)
		i = end
		if word == "" {
			break
		}
		term := hash(stem(word))
		whole = whole*31 + term
		parts++
		if !isCommon(word) {
			yield(term)
		}
		if i == len(text) || text[i] != '_' && !name.IsUpper(text[i]) {
			break
		}
		if text[i] == '_' {
			i++
		}
	}
	if compounds && parts > 1 {
		yield(whole)
	}
	return i
}

// plainWordEnd returns the end of a whole word of lower-case ASCII letters at i, which most are, or else i.
func plainWordEnd(text string, i int) int {
	end := i
	for end < len(text) && text[end]-'a' <= 'z'-'a' {
		end++
	}
	if end < len(text) && text[end] >= '0' {
		return i
	}
	return end
}

func isUnspaced(r rune) bool { return r >= 0x3040 && r <= 0x9FFF && r != 0x30FB }

// isCapitalized reports a capital that starts a word after an acronym, as in HTTPServer but not URLs.
func isCapitalized(text string) bool {
	return len(text) > 2 && text[1] >= 'a' && text[1] <= 'z' && name.IsLetter(text[2])
}

// nextPart lowers the word at i, up to a capital that starts another. It always moves on.
func nextPart(text string, i int, word []byte) ([]byte, int) {
	for start := i; i < len(text); {
		c, size := text[i], 1
		switch {
		case c >= 'a' && c <= 'z' || name.IsDigit(c):
			word = append(word, c)
		case name.IsUpper(c):
			if i > start && (text[i-1] >= 'a' || i > start+1 && isCapitalized(text[i:])) {
				return word, i
			}
			word = append(word, c|0x20)
		default:
			var r rune
			if r, size = utf8.DecodeRuneInString(text[i:]); r < utf8.RuneSelf || isUnspaced(r) || !unicode.IsLetter(r) {
				if i == start && !isUnspaced(r) {
					i += size
				}
				return word, i
			}
			word = utf8.AppendRune(word, unicode.ToLower(r))
		}
		i += size
	}
	return word, i
}

// stem cuts the English endings that most often keep two forms of a word apart.
func stem(word string) string {
	cut := func(ending string, keep int) bool {
		if len(word)-len(ending) < keep || !strings.HasSuffix(word, ending) {
			return false
		}
		word = word[:len(word)-len(ending)]
		return true
	}
	if len(word) < 4 {
		return word
	}
	if word[len(word)-1] == 's' && !cut("ies", 3) && word[len(word)-2] != 's' && word[len(word)-2] != 'u' {
		cut("s", 3)
	}
	switch word[len(word)-1] {
	case 'n':
		_ = cut("ation", 4) || cut("ion", 5)
	case 'g':
		_ = cut("ating", 4) || cut("ing", 3)
	case 'd':
		_ = cut("ated", 4) || cut("ied", 3) || cut("ed", 3)
	case 'e':
		_ = cut("ate", 4) || cut("e", 3)
	case 'y':
		cut("y", 3)
	}
	if last := len(word) - 1; last > 2 && word[last] == word[last-1] && name.IsLetter(word[last]) {
		word = word[:last]
	}
	return word
}

func isCommon(word string) bool {
	switch word {
	case "a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "in", "into", "is", "it", "its", "of", "on", "or", "so",
		"that", "the", "their", "then", "this", "to", "with", "when", "shall", "must", "should", "will", "has", "have", "was":
		return true
	}
	return false
}
