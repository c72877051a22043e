// Package vocab holds the words that documents use for structure: labels, statuses, kinds and ID
// prefixes. They are data, which a project's configuration extends, so that the readers need no
// rule for any one language or team.
package vocab

import (
	"maps"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
)

// Additions are a project's own words. They win over the built-in ones.
type Additions struct {
	Labels   map[Sense][]string
	Statuses map[graph.Status][]string
	Prefixes map[string]graph.Kind
}

// A Vocabulary is the built-in words with a project's additions. It is safe for concurrent use.
type Vocabulary struct {
	labels     map[string]Sense
	partial    *[256][]partialLabel // by first byte
	statuses   map[string]graph.Status
	kinds      map[string]graph.Kind
	prefixes   map[string]graph.Kind
	numbered   map[string]string
	isStandard map[string]bool
	openings   map[string]opening   // by first word
	mayOpen    *[openingHashes]bool // by hashOf the first word
}

func split(list string) []string { return lists.Map(strings.Split(list, ","), strings.TrimSpace) }

func invert[V comparable](byValue map[V]string) map[string]V {
	inverted := map[string]V{}
	for value, list := range byValue {
		for _, word := range split(list) {
			inverted[word] = value
		}
	}
	return inverted
}

var builtIn = sync.OnceValue(func() Vocabulary {
	v := Vocabulary{
		statuses:   invert(statusWords),
		kinds:      invert(kindWords),
		prefixes:   invert(prefixWords),
		numbered:   invert(numberedWords),
		isStandard: invert(map[bool]string{true: standards}),
	}
	v.indexLabels()
	v.indexOpenings()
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

// Kind returns the kind that a type field or a folder's name stands for, or "".
func (v *Vocabulary) Kind(word string) graph.Kind { return v.kinds[Normalize(word)] }

// PrefixKind returns the kind of the IDs with this upper-case prefix, or "".
func (v *Vocabulary) PrefixKind(prefix string) graph.Kind { return v.prefixes[prefix] }

// IsStandard reports whether a prefix, or a whole word, in upper case is a standard's or a product's, as in UTF-8, and no ID's.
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
