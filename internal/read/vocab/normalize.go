package vocab

import (
	"unicode"
	"unicode/utf8"

	"github.com/docugraph/docugraph/internal/base/name"
)

// usualLabelBytes is room that needs no allocation.
const usualLabelBytes = 128

// Normalize reduces a label to lower-case words: "Depends-On", "dependsOn" and "3. Depends on
// (hard)" all give "depends on".
func Normalize(label string) string {
	words := make([]byte, 0, usualLabelBytes)
	previous, startsInBrackets := ' ', false
	for i, r := range name.Composed(label) {
		if r == '(' || r == '（' {
			if i > 0 && !startsInBrackets {
				break
			}
			startsInBrackets = true
		}
		if unicode.IsLetter(r) {
			startsWord := !unicode.IsLetter(previous) || unicode.IsUpper(r) && unicode.IsLower(previous)
			if startsWord && len(words) > 0 {
				words = append(words, ' ')
			}
			words = utf8.AppendRune(words, unicode.ToLower(r))
		}
		previous = r
	}
	return string(words)
}

// lower returns an ASCII letter in lower case.
func lower(letter byte) byte { return letter | ('a' - 'A') }

// letterIndex returns 1 to 26 for an ASCII letter of either case, 0 for a space, and less than 32 for any byte.
func letterIndex(c byte) int { return int(c % 32) }
