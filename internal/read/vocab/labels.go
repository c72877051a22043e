package vocab

import "strings"

const (
	// Past these lengths a heading is a sentence, whatever words it holds.
	maxLabelWords    = 6
	maxUnspacedBytes = 30
	// firstUnspacedByte is the lowest first byte, in UTF-8, of Chinese, Japanese and Korean, which may have no spaces.
	firstUnspacedByte = 0xE3
)

// A partialLabel is a label that also matches inside a longer one.
type partialLabel struct {
	words   string // with a space on each side, in scripts that have spaces
	sense   Sense
	letters uint32 // as letterSet gives them, to rule most labels out at once
}

// letterSet returns a bit set of the ASCII letters in a text.
func letterSet(text string) (set uint32) {
	for i := range len(text) {
		set |= 1 << letterIndex(text[i])
	}
	return set &^ (1 << letterIndex(' '))
}

func (v *Vocabulary) indexLabels() {
	v.labels = map[string]Sense{}
	for _, entry := range labelWords {
		for _, word := range split(entry.words) {
			label, partial := strings.CutPrefix(word, "*")
			v.labels[label] = entry.sense
			if !partial {
				continue
			}
			if label[0] < firstUnspacedByte {
				label = " " + label + " "
			}
			v.partial = append(v.partial, partialLabel{label, entry.sense, letterSet(label)})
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
	padded := " " + label + " "
	letters := letterSet(label)
	for _, partial := range v.partial {
		if partial.letters&^letters == 0 && strings.Contains(padded, partial.words) {
			return partial.sense
		}
	}
	return None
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
