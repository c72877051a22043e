package vocab

import (
	"math"
	"strings"
)

const (
	// Past these lengths a heading is a sentence, whatever words it holds.
	maxLabelWords    = 6
	maxUnspacedBytes = 30
	// firstUnspacedByte is the lowest first byte, in UTF-8, of Chinese, Japanese and Korean, which may have no spaces.
	firstUnspacedByte = 0xE3
)

// A partialLabel is a label that also matches inside a longer one.
type partialLabel struct {
	words string
	sense Sense
	order int // of several in one label, the first that is listed counts
}

func (v *Vocabulary) indexLabels() {
	v.labels, v.partial = map[string]Sense{}, new([256][]partialLabel)
	order := 0
	for _, entry := range labelWords {
		for _, word := range split(entry.words) {
			label, partial := strings.CutPrefix(word, "*")
			v.labels[label] = entry.sense
			if partial {
				v.partial[label[0]] = append(v.partial[label[0]], partialLabel{label, entry.sense, order})
				order++
			}
		}
	}
}

// Sense returns the meaning of a normalized label or heading.
func (v *Vocabulary) Sense(label string) Sense {
	if sense, ok := v.labels[label]; ok {
		return sense
	}
	if !isShortPhrase(label) {
		return None
	}
	best := partialLabel{order: math.MaxInt}
	for at := range len(label) {
		isUnspaced := label[at] >= firstUnspacedByte
		if !isUnspaced && at > 0 && label[at-1] != ' ' {
			continue
		}
		for _, partial := range v.partial[label[at]] {
			rest, found := strings.CutPrefix(label[at:], partial.words)
			if found && partial.order < best.order && (isUnspaced || rest == "" || rest[0] == ' ') {
				best = partial
			}
		}
	}
	return best.sense
}

// isShortPhrase reports whether a label has several words, but too few to be a sentence.
func isShortPhrase(label string) bool {
	if spaces := strings.Count(label, " "); spaces > 0 {
		return spaces < maxLabelWords
	}
	return label != "" && label[0] >= firstUnspacedByte && len(label) <= maxUnspacedBytes
}

// ExactSense is Sense for a label that must be known as a whole.
func (v *Vocabulary) ExactSense(label string) Sense { return v.labels[label] }
