// Package display prepares text for a person's terminal. Much of that text comes from documents,
// which other people wrote, so it must not be able to act on whatever shows it.
package display

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Printable replaces the characters that a terminal would act on, except tabs and newlines.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// PrintableJSON escapes the control characters that JSON allows in a string, so the values stay exact.
func PrintableJSON(encoded string) string {
	var out strings.Builder
	for {
		at := strings.IndexFunc(encoded, func(r rune) bool { return r > ' ' && unicode.IsControl(r) })
		if at < 0 {
			return out.String() + encoded
		}
		r, size := utf8.DecodeRuneInString(encoded[at:])
		fmt.Fprintf(&out, `%s\u%04x`, encoded[:at], r)
		encoded = encoded[at+size:]
	}
}

// Inert returns text as one line that neither a terminal nor a CI runner acts on. Each character is
// replaced by one, so columns hold.
func Inert(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
	// Runners obey "::command" at the start of a line, and "##[command]" or "##vso[command]" anywhere.
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, ":", "\uFFFD", 1)
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "##[", "#\uFFFD["), "##vso[", "#\uFFFDvso[")
}

// Width returns how many columns a terminal gives to a line.
func Width(line string) int {
	total := 0
	for _, r := range line {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf): // accents and joiners take no room
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}

// Shorten cuts text to at most so many characters, of which the last is then "…".
func Shorten(text string, longest int) string {
	if runes := []rune(text); len(runes) > longest {
		return strings.TrimSpace(string(runes[:longest-1])) + "…"
	}
	return text
}

// Clip keeps the whole characters in the first n bytes of text, and adds "…" if there were more.
func Clip(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return strings.ToValidUTF8(text[:n], "") + "…"
}

// Count puts a number before a noun whose plural takes an s.
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

// Fence returns the shortest run of at least n backticks that a text does not contain.
func Fence(text string, n int) string {
	fence := strings.Repeat("`", n)
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}

// Backquote returns text unchanged as inline code in Markdown, whatever backticks it holds.
func Backquote(text string) string {
	if fence := Fence(text, 1); len(fence) > 1 {
		return fence + " " + text + " " + fence
	}
	return "`" + text + "`"
}

// CodeSpan returns text as inline code in Markdown, on one line that is safe to show.
func CodeSpan(text string) string { return Backquote(Inert(text)) }

// ShellWord quotes text where a shell needs it, so that pasting a suggested command runs nothing else.
func ShellWord(text string) string {
	needsQuotes := strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./#:", r)
	})
	if text != "" && text[0] != '#' && !needsQuotes {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
