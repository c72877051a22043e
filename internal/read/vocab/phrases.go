package vocab

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
)

// An opening lists the phrases and labels that start with one word.
type opening struct {
	phrases      []phrase
	contract     string // the whole label, as in "operation id"
	contractKind graph.Kind
	numbered     bool // a name of several words before a number, as in "user story 4"
}

type phrase struct {
	words string
	sense Sense
}

// indexOpenings takes the first words from every list that is looked for in running text.
func (v *Vocabulary) indexOpenings() {
	v.openings = map[string]opening{}
	v.mayOpen = new([openingHashes]bool)
	note := func(words string, update func(*opening)) {
		first, _, _ := strings.Cut(words, " ")
		o := v.openings[first]
		update(&o)
		v.openings[first] = o
		v.mayOpen[hashOf(first)] = true
	}
	for _, p := range longestFirst(phraseWords) {
		note(p.words, func(o *opening) { o.phrases = append(o.phrases, p) })
	}
	for words, kind := range invert(contractWords) {
		note(words, func(o *opening) { o.contract, o.contractKind = words, kind })
	}
	for words := range v.numbered {
		if strings.Contains(words, " ") {
			note(words, func(o *opening) { o.numbered = true })
		}
	}
	for _, words := range slices.Concat(inversions, usingWords) {
		note(words, func(*opening) {})
	}
}

const openingHashes = 32 * 32 * 8

// hashOf is a cheap hash of a word in any letter case: its first letter, its last and its length.
func hashOf(word string) int {
	return (letterIndex(word[0])*32+letterIndex(word[len(word)-1]))*8 + len(word)%8
}

// MayOpen is a cheap filter that holds for every word with which Phrase, ContractLabel, LeadsNumbered or Inverts finds
// something. The word must not be empty.
func (v *Vocabulary) MayOpen(word string) bool { return v.mayOpen[hashOf(word)] }

// Phrase returns the sense and length of the phrase that starts text. First is its first word, in lower case.
// Of several, the longest counts: "see also" rather than "see".
func (v *Vocabulary) Phrase(first, text string) (Sense, int) {
	for _, p := range v.openings[first].phrases {
		if n := len(p.words); hasPrefixFold(text, p.words) && (len(text) == n || !name.IsLetter(text[n])) {
			return p.sense, n
		}
	}
	return None, 0
}

// ContractLabel returns the kind and length of a label such as "table" that starts text, or "". First
// is its first word, in lower case.
func (v *Vocabulary) ContractLabel(first, text string) (graph.Kind, int) {
	if o := v.openings[first]; hasPrefixFold(text, o.contract) {
		return o.contractKind, len(o.contract)
	}
	return "", 0
}

// LeadsNumbered reports whether a lower-case word starts a longer name for a prefix, as "user" does in "user story 4".
func (v *Vocabulary) LeadsNumbered(word string) bool { return v.openings[word].numbered }

// Inverts reports whether text starts with words such as "depends on this" or "uses the API built here", which reverse the
// sentence's references.
func Inverts(text string) bool {
	starts := func(words string) bool { return lower(text[0]) == words[0] && hasPrefixFold(text, words) }
	return text != "" &&
		(slices.ContainsFunc(inversions, starts) || slices.ContainsFunc(usingWords, starts) && madeHere().MatchString(text))
}

var madeHere = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[^.,;]{1,120}\s(?:built|made|created|added|defined|established|introduced|implemented|produced|` +
		`provided)\s(?:here|in this|by this)\b`)
})

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

var (
	phrasesBefore = sync.OnceValue(func() []phrase { return longestFirst(wordsBefore) })
	phrasesAfter  = sync.OnceValue(func() []phrase { return longestFirst(wordsAfter) })
	subjects      = split(ownSubjects)
)

func longestFirst(lists map[Sense]string) []phrase {
	var phrases []phrase
	for words, sense := range invert(lists) {
		phrases = append(phrases, phrase{words, sense})
	}
	slices.SortFunc(phrases, func(a, b phrase) int { return len(b.words) - len(a.words) })
	return phrases
}

// PhraseEnding returns the sense of the words, such as 依赖, that end a text without spaces, and the text before them.
func PhraseEnding(text string) (sense Sense, before string) {
	for _, p := range phrasesBefore() {
		if before, ok := strings.CutSuffix(text, p.words); ok {
			return p.sense, before
		}
	}
	return None, text
}

// PhraseStarting returns the words, such as に依存, that start a text and are about the reference before it, with their sense.
func PhraseStarting(text string) (sense Sense, words string) {
	for _, p := range phrasesAfter() {
		if strings.HasPrefix(text, p.words) {
			return p.sense, p.words
		}
	}
	return None, ""
}

// IsOwnSubject reports whether the start of a sentence in such a script is empty, or is like "this task".
func IsOwnSubject(words string) bool { return words == "" || slices.Contains(subjects, words) }
