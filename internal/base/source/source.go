// Package source turns a file's bytes, however an editor saved them, into the one form that every
// reader works on: valid UTF-8 with LF line endings and no byte order mark. Lines and columns are
// the same in both forms.
package source

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text of a file in UTF-8, or in UTF-16 with a byte order mark. No other encoding
// can be told from its bytes, so what is not Unicode becomes U+FFFD: see FirstUndecoded.
func Decode(raw []byte) string {
	if utf8.Valid(raw) { // as nearly every file is; the decoders are ten times slower
		return WithLF(strings.TrimPrefix(string(raw), "\uFEFF"))
	}
	// After a UTF-8 mark, BOMOverride passes bytes on unchecked, so the UTF-8 decoder comes second.
	// Neither fails: each replaces what it cannot read.
	decoded, _, _ := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder()), raw)
	return WithLF(string(decoded))
}

// Normalize puts text that is not from a file, such as an editor's or an edit's, in the form that Decode gives.
// A byte order mark stays, since the text need not start a file.
func Normalize(text string) string { return WithLF(strings.ToValidUTF8(text, "\uFFFD")) }

// WithLF returns a text with each CRLF and CR replaced by LF.
func WithLF(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// FirstUndecoded returns the offset in text, which is Decode(raw), of the first U+FFFD, or -1 if
// no bytes were replaced by one.
func FirstUndecoded(raw []byte, text string) int {
	if utf8.Valid(raw) {
		return -1 // any U+FFFD was in the file
	}
	return strings.IndexRune(text, utf8.RuneError)
}

// IsBinary reports whether a decoded file is no text. One stray NUL does not make it so.
func IsBinary(text string) bool {
	const (
		headBytes = 1024
		// Text has fewer than one control character in this many bytes.
		bytesPerControl = 32
	)
	head, controls := text[:min(len(text), headBytes)], 0
	if strings.IndexByte(head, 0) < 0 {
		return false
	}
	for i := range len(head) {
		if c := head[i]; c < ' ' && c != '\t' && c != '\n' {
			controls++
		}
	}
	return controls > max(1, len(head)/bytesPerControl)
}
