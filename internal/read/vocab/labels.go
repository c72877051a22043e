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
	words string // with a space on each side, in scripts that have spaces
	sense Sense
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
			v.partial = append(v.partial, partialLabel{label, entry.sense})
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
	for _, partial := range v.partial {
		if strings.Contains(padded, partial.words) {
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
