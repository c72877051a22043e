package work

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/internal/base/name"
)

// TitleMatcher matches a regular expression, or a substring whatever its case and separators. The
// empty pattern matches every title.
func TitleMatcher(pattern string) func(title string) bool {
	if pattern == "" {
		return func(string) bool { return true }
	}
	expression, err := regexp.Compile("(?i)" + pattern)
	folded := fold(pattern)
	// Folding would drop the anchors of "^auth", and leave nothing of "C++" but a letter.
	mayFold := folded != "" && !strings.ContainsAny(pattern, `^$*+?[]{}|\`)
	return func(title string) bool {
		if err == nil && expression.MatchString(title) {
			return true
		}
		return mayFold && strings.Contains(fold(title), folded) || strings.Contains(strings.ToLower(title), strings.ToLower(pattern))
	}
}

// SameWords reports whether two texts differ at most in their case and separators.
func SameWords(a, b string) bool { return fold(a) == fold(b) }

func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name.Composed(text))
}
