package web

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// wrap breaks text into at most the given number of lines of a box, and marks a cut with an ellipsis.
func wrap(text string, most int, advance func(rune) float64) []string {
	var lines []string
	rest := []rune(strings.Join(strings.Fields(text), " "))
	for {
		fits := runesThatFit(rest, advance)
		if fits == len(rest) {
			return append(lines, string(rest))
		}
		if len(lines) == most-1 {
			return append(lines, strings.TrimSpace(string(rest[:fits-1]))+"…")
		}
		cut := breakBefore(rest, fits)
		lines = append(lines, string(rest[:cut]))
		rest = []rune(strings.TrimSpace(string(rest[cut:])))
	}
}

func runesThatFit(text []rune, advance func(rune) float64) int {
	used := 0.0
	for i, r := range text {
		used += advance(r)
		if used > lineWidth {
			return i
		}
	}
	return len(text)
}

// breakBefore returns the last place between words up to limit, unless that would leave the line mostly empty.
func breakBefore(text []rune, limit int) int {
	for cut := limit; cut > limit/3; cut-- {
		if text[cut] == ' ' || text[cut-1] == '/' || text[cut-1] == '-' {
			return cut
		}
	}
	return limit
}

// titleAdvance estimates a character's width in a title. The font is the reader's, so it errs wide.
func titleAdvance(r rune) float64 {
	switch kind := width.LookupRune(r).Kind(); {
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth || strings.ContainsRune("mwMW@—", r):
		return 12.5
	case strings.ContainsRune(" .,:;'|!()/fijlrtI", r):
		return 4.4
	case unicode.IsUpper(r):
		return 9
	}
	return 7.6
}

// labelAdvance is for a font of fixed width, with room left for the status.
func labelAdvance(r rune) float64 {
	if r < unicode.MaxLatin1 {
		return 7.2
	}
	return max(titleAdvance(r), 7.2)
}
