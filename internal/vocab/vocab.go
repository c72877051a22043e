// Package vocab holds the words that documents use for structure: labels, statuses, kinds and ID
// prefixes. They are data, which a project's configuration extends, so that the readers need no
// rule for any one language or team.
package vocab

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
)

// Sense is what a label or heading means.
type Sense uint8

// The senses. Those up to Family declare a relation.
const (
	None Sense = iota
	DependsOn
	Parent
	Implements
	Validates // implements, and in a design is also reached from the requirement
	Downstream
	Affects // a decision names what it binds
	SupersededBy
	Supersedes
	Family // names a kind; the kinds of the two ends give the direction
	Inputs
	Related
	OutOfScope
	Record
	Criteria
	Summary
	Steps
	Identity
	Title
	Type
	Status
	Priority
)

// Declares reports whether references under this sense state a relation.
func (s Sense) Declares() bool { return s != None && s <= Family }

// Governs reports whether the sense says anything about the references under it.
func (s Sense) Governs() bool { return s != None && s <= OutOfScope }

// Role returns the role of the text under a heading of this sense.
func (s Sense) Role() graph.Role {
	switch s {
	case DependsOn, Parent, Inputs:
		return graph.RoleInputs
	case Downstream, OutOfScope:
		return graph.RoleExcluded
	case Related:
		return graph.RoleRelated
	case Record:
		return graph.RoleRecord
	case Criteria:
		return graph.RoleCriteria
	case Summary, Status:
		return graph.RoleSummary
	case Steps:
		return graph.RoleSteps
	default:
		return ""
	}
}

// Additions are a project's own words. They win over the built-in ones.
type Additions struct {
	Labels   map[Sense][]string
	Statuses map[graph.Status][]string
	Prefixes map[string]graph.Kind
}

// A Vocabulary is the built-in words with a project's additions. It is safe for concurrent use.
type Vocabulary struct {
	labels     map[string]Sense
	partial    []partialLabel
	phrases    map[string][]phrase // by first word
	openers    *[1 << 13]bool      // by openerOf
	statuses   map[string]graph.Status
	kinds      map[string]graph.Kind
	prefixes   map[string]graph.Kind
	numbered   map[string]string
	isStandard map[string]bool
}

type partialLabel struct {
	words   string // with a space on each side, in scripts that have spaces
	sense   Sense
	letters uint32 // as lettersOf gives them, to rule most labels out at once
}

// lettersOf returns a set that has a bit for each ASCII letter of a text.
func lettersOf(text string) (set uint32) {
	for i := range len(text) {
		set |= 1 << (text[i] % 32)
	}
	return set &^ 1 // not the space
}

type phrase struct {
	words string
	sense Sense
}

func split(list string) []string {
	words := strings.Split(list, ",")
	for i := range words {
		words[i] = strings.TrimSpace(words[i])
	}
	return words
}

func invert[V comparable](lists map[V]string) map[string]V {
	inverted := map[string]V{}
	for value, list := range lists {
		for _, word := range split(list) {
			inverted[word] = value
		}
	}
	return inverted
}

var builtIn = sync.OnceValue(func() Vocabulary {
	v := Vocabulary{
		labels: map[string]Sense{}, phrases: map[string][]phrase{}, openers: new([1 << 13]bool),
		statuses: invert(statusWords), kinds: invert(kindWords), prefixes: invert(prefixWords),
		numbered: invert(numberedWords), isStandard: invert(map[bool]string{true: standards}),
	}
	for _, entry := range labelWords {
		for _, word := range split(entry.words) {
			label, partial := strings.CutPrefix(word, "*")
			if v.labels[label] = entry.sense; partial {
				if label[0] < firstUnspacedByte {
					label = " " + label + " "
				}
				v.partial = append(v.partial, partialLabel{label, entry.sense, lettersOf(label)})
			}
		}
	}
	for words, sense := range invert(phraseWords) {
		first, _, _ := strings.Cut(words, " ")
		v.phrases[first] = append(v.phrases[first], phrase{words, sense})
	}
	for _, words := range slices.Concat(slices.Collect(maps.Keys(v.phrases)), inversions, split(openingWords)) {
		first, _, _ := strings.Cut(words, " ")
		v.openers[openerOf(first)] = true
	}
	return v
})

// New returns the built-in vocabulary with the additions.
func New(additions Additions) *Vocabulary {
	v := builtIn()
	v.labels, v.statuses, v.prefixes = maps.Clone(v.labels), maps.Clone(v.statuses), maps.Clone(v.prefixes)
	for sense, labels := range additions.Labels {
		for _, label := range labels {
			v.labels[Normalize(label)] = sense
		}
	}
	for status, words := range additions.Statuses {
		for _, word := range words {
			v.statuses[Normalize(word)] = status
		}
	}
	for prefix, kind := range additions.Prefixes {
		v.prefixes[name.Prefix(prefix)] = kind
	}
	return &v
}

// Normalize reduces a label to lower-case words: "Depends-On", "dependsOn" and "3. Depends on
// (hard)" all give "depends on".
func Normalize(label string) string {
	if words, ok := normalizeASCII(label); ok {
		return words
	}
	if open := strings.IndexAny(label, "(（"); open > 0 {
		label = label[:open]
	}
	words := make([]byte, 0, len(label))
	previous := ' '
	for _, r := range name.Composed(label) {
		if unicode.IsLetter(r) {
			if len(words) > 0 && (!unicode.IsLetter(previous) || unicode.IsUpper(r) && unicode.IsLower(previous)) {
				words = append(words, ' ')
			}
			words = utf8.AppendRune(words, unicode.ToLower(r))
		}
		previous = r
	}
	return string(words)
}

// normalizeASCII is Normalize for the labels that need no Unicode tables, which are most.
func normalizeASCII(label string) (normal string, ok bool) {
	var buffer [64]byte
	words, previous := buffer[:0], byte(' ')
	for i := 0; i < len(label) && (label[i] != '(' || label[0] == '('); i++ {
		c := label[i]
		if c >= utf8.RuneSelf {
			return "", false
		}
		if name.IsLetter(c) {
			if len(words) > 0 && (!name.IsLetter(previous) || name.IsUpper(c) && !name.IsUpper(previous)) {
				words = append(words, ' ')
			}
			words = append(words, c|0x20)
		}
		previous = c
	}
	if string(words) == label {
		return label, true
	}
	return string(words), true
}

const (
	// Past these lengths a heading is a sentence, whatever words it holds.
	mostLabelWords    = 6
	mostUnspacedBytes = 30
	// firstUnspacedByte leads Chinese, Japanese and Korean in UTF-8, where words join without spaces.
	firstUnspacedByte = 0xE3
)

// Sense returns the meaning of a normalized label or heading.
func (v *Vocabulary) Sense(label string) Sense {
	if sense, ok := v.labels[label]; ok {
		return sense
	}
	unspaced := label != "" && label[0] >= firstUnspacedByte && len(label) <= mostUnspacedBytes
	if spaces := strings.Count(label, " "); spaces == 0 && !unspaced || spaces >= mostLabelWords {
		return None
	}
	padded, letters := " "+label+" ", lettersOf(label)
	for _, partial := range v.partial {
		if partial.letters&^letters == 0 && strings.Contains(padded, partial.words) {
			return partial.sense
		}
	}
	return None
}

// ExactSense is Sense for a label that must be known as a whole.
func (v *Vocabulary) ExactSense(label string) Sense { return v.labels[label] }

// openerOf is a cheap hash of a word, in any letter case.
func openerOf(word string) int {
	return int(word[0]%32)<<8 | int(word[len(word)-1]%32)<<3 | len(word)%8
}

// MayOpen is a cheap test that holds for the first word of each phrase and inversion, and for the
// openingWords. The word must not be empty.
func (v *Vocabulary) MayOpen(word string) bool { return v.openers[openerOf(word)] }

// Phrase returns the sense and length of the phrase that starts text, whose first word has so many ASCII letters.
func (v *Vocabulary) Phrase(text string, letters int) (Sense, int) {
	for _, p := range v.phrases[strings.ToLower(text[:letters])] {
		if n := len(p.words); len(text) >= n && strings.EqualFold(text[:n], p.words) && (len(text) == n || !name.IsLetter(text[n])) {
			return p.sense, n
		}
	}
	return None, 0
}

// Inverts reports whether text starts with words that make the sentence's subject rest on this item.
func Inverts(text string) bool {
	for _, words := range inversions {
		if len(text) >= len(words) && text[0]|0x20 == words[0]|0x20 && strings.EqualFold(text[:len(words)], words) {
			return true
		}
	}
	return false
}

// IsNothing reports whether a value says that the list is empty: "None", "n/a", "none — first task".
func IsNothing(value string) bool {
	value = strings.ToLower(strings.TrimLeft(value[:min(len(value), 24)], "*_`( "))
	for _, word := range []string{"none", "n/a", "nothing", "null", "tbd", "no dep", "ninguna", "ninguno", "aucune", "keine", "なし", "无"} {
		if rest, ok := strings.CutPrefix(value, word); ok && (word == "no dep" || rest == "" || !name.IsLetter(rest[0])) {
			return true
		}
	}
	return false
}

// Status reads the status that starts a value such as "✅ Done (2026-01-02)". An unknown word is
// returned as written.
func (v *Vocabulary) Status(value string) graph.Status {
	if box := strings.ToLower(value[:min(len(value), len("[x]"))]); box == "[x]" {
		return graph.StatusDone
	}
	words := strings.Fields(Normalize(value))
	for n := min(len(words), 4); n > 0; n-- {
		if status, ok := v.statuses[strings.Join(words[:n], " ")]; ok {
			return status
		}
	}
	switch value = strings.TrimSpace(value); {
	case strings.HasPrefix(value, "✅"):
		return graph.StatusDone
	case value == "⬜", value == "[ ]":
		return graph.StatusTodo
	case value == "-", IsNothing(value):
		return ""
	}
	return graph.Status(value)
}

// Kind returns the kind that a type field or a folder's name stands for, or "".
func (v *Vocabulary) Kind(word string) graph.Kind { return v.kinds[Normalize(word)] }

// PrefixKind returns the kind of the IDs with this upper-case prefix, or "".
func (v *Vocabulary) PrefixKind(prefix string) graph.Kind { return v.prefixes[prefix] }

// IsStandard reports whether a prefix belongs to the name of a standard, as in UTF-8, and not to an ID.
func (v *Vocabulary) IsStandard(prefix string) bool {
	return v.isStandard[prefix] && v.prefixes[prefix] == ""
}

// Numbered returns the prefix that a lower-case word stands for before a number, or "".
func (v *Vocabulary) Numbered(word string) string { return v.numbered[word] }

// Keys returns the lookup keys of an ID: its own, and that of its usual spelling where the prefix
// has several ("STORY-4", "US4").
func (v *Vocabulary) Keys(id string) []string {
	key, prefix := name.ID(id), name.Prefix(id)
	if usual := v.numbered[strings.ToLower(prefix)]; usual != "" && usual != prefix {
		return []string{key, usual + key[len(prefix):]}
	}
	return []string{key}
}
