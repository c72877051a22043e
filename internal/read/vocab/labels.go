package vocab

import "strings"

const (
	// Past these lengths a heading is a sentence, whatever words it holds.
	mostLabelWords    = 6
	mostUnspacedBytes = 30
	// firstUnspacedByte leads Chinese, Japanese and Korean in UTF-8, where words join without spaces.
	firstUnspacedByte = 0xE3
)

// A partialLabel also counts inside a longer one.
type partialLabel struct {
	words   string // with a space on each side, in scripts that have spaces
	sense   Sense
	letters uint32 // as lettersOf gives them, to rule most labels out at once
}

// lettersOf returns a set that has a bit for each ASCII letter of a text.
func lettersOf(text string) (set uint32) {
	for i := range len(text) {
		set |= 1 << placeInAlphabet(text[i])
	}
	return set &^ (1 << placeInAlphabet(' '))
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
			v.partial = append(v.partial, partialLabel{label, entry.sense, lettersOf(label)})
		}
	}
}

// Sense returns the meaning of a normalized label or heading.
func (v *Vocabulary) Sense(label string) Sense {
	if sense, ok := v.labels[label]; ok {
		return sense
	}
	if !isFewWords(label) {
		return None
	}
	padded := " " + label + " "
	letters := lettersOf(label)
	for _, partial := range v.partial {
		if partial.letters&^letters == 0 && strings.Contains(padded, partial.words) {
			return partial.sense
		}
	}
	return None
}

// isFewWords reports a label of more than one word that is not yet a sentence.
func isFewWords(label string) bool {
	if spaces := strings.Count(label, " "); spaces > 0 {
		return spaces < mostLabelWords
	}
	return label != "" && label[0] >= firstUnspacedByte && len(label) <= mostUnspacedBytes
}

// ExactSense is Sense for a label that must be known as a whole.
func (v *Vocabulary) ExactSense(label string) Sense { return v.labels[label] }
