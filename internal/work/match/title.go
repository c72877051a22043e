package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/internal/base/name"
)

// A title is a text without its letter case and punctuation.
type title struct {
	words []string
	text  string // the words, joined by spaces
}

// maxWords bounds the comparison of two titles, which is quadratic.
const maxWords = 40

func newTitle(written string) title {
	words := strings.FieldsFunc(strings.ToLower(name.Composed(written)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) && r != '+' && r != '#' // C, C++ and C# differ
	})
	if len(words) == 0 {
		words = strings.Fields(written)
	}
	return title{words: words[:min(len(words), maxWords)], text: strings.Join(words, " ")}
}

// isTypoOf reports whether two titles differ only by a typo in one or two words, or by a space.
func (t title) isTypoOf(other title) bool {
	const maxTypos = 2
	if gap := len(t.text) - len(other.text); max(gap, -gap) > 2*maxTypos {
		return false
	}
	if len(t.words) != len(other.words) {
		return !name.HasDigit(t.text) && strings.Join(t.words, "") == strings.Join(other.words, "")
	}
	typos := 0
	for i, word := range t.words {
		if word == other.words[i] {
			continue
		}
		if typos++; typos > maxTypos || !isOneEditApart(word, other.words[i]) {
			return false
		}
	}
	return typos > 0
}

// isOneEditApart reports whether one letter was added, dropped, changed or swapped. In a number or a short word
// that gives another meaning: "v1" and "v2", "get" and "set".
func isOneEditApart(a, b string) bool {
	const shortestChanged, shortest = 5, 3
	x, y := []rune(a), []rune(b)
	if len(x) > len(y) {
		x, y = y, x
	}
	if len(y)-len(x) > 1 || len(x) < shortest || name.HasDigit(a) || name.HasDigit(b) {
		return false
	}
	mayChange := len(x) >= shortestChanged
	for len(x) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	switch {
	case len(x) < len(y):
		return slices.Equal(x, y[1:])
	case len(x) > 1 && x[0] == y[1] && x[1] == y[0]:
		return slices.Equal(x[2:], y[2:])
	}
	return mayChange && len(x) > 0 && slices.Equal(x[1:], y[1:])
}

// holds reports whether a title is another with words added. One word alone says too little.
func (t title) holds(other title) bool {
	rest := other.words
	for _, word := range t.words {
		if len(rest) > 0 && rest[0] == word {
			rest = rest[1:]
		}
	}
	return len(other.words) > 1 && len(rest) == 0
}

// isAlike reports whether two titles share at least half of their words.
func (t title) isAlike(other title) bool {
	shared := 0
	for _, word := range t.words {
		if slices.Contains(other.words, word) {
			shared++
		}
	}
	return shared > 0 && 4*shared >= len(t.words)+len(other.words) || t.holds(other) || other.holds(t) || t.isTypoOf(other)
}
