package name

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsUnspaced reports whether c is a letter of Chinese, Japanese, Korean or Thai, which may touch an ID or a path with no space.
func IsUnspaced(c rune) bool {
	const firstThai = 0x0E00
	return c >= firstThai &&
		(c == 'ー' || unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// UnspacedLength measures the run of such letters that starts text.
func UnspacedLength(text string) int { return len(text) - len(strings.TrimLeftFunc(text, IsUnspaced)) }

// StartsUnspaced reports whether text starts with such a letter.
func StartsUnspaced(text string) bool {
	c, _ := utf8.DecodeRuneInString(text)
	return IsUnspaced(c)
}

// BeforeUnspaced returns text up to its first such letter.
func BeforeUnspaced(text string) string {
	if at := strings.IndexFunc(text, IsUnspaced); at >= 0 {
		return text[:at]
	}
	return text
}
