// Package source turns a file's bytes, however an editor saved them, into the one form that every
// reader works on: valid UTF-8 with LF line endings and no byte order mark. Lines and columns are
// the same in both forms.
package source

import (
	"bytes"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var (
	utf8Mark    = []byte{0xEF, 0xBB, 0xBF}
	utf16LEMark = []byte{0xFF, 0xFE}
	utf16BEMark = []byte{0xFE, 0xFF}
)

// Decode returns the text of a file. Bytes that are not UTF-8 are read as Windows-1252, one by
// one, so that a single pasted accent does not garble the rest.
func Decode(raw []byte) string { return Adopt(bytes.Clone(raw)) }

// Adopt is Decode for bytes that will never change, which the text then shares.
func Adopt(raw []byte) string {
	if bytes.HasPrefix(raw, utf16LEMark) || bytes.HasPrefix(raw, utf16BEMark) {
		// The decoder replaces what it cannot read, and fails only without a mark.
		raw, _ = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(raw)
	}
	raw = bytes.TrimPrefix(raw, utf8Mark)
	text := unsafe.String(unsafe.SliceData(raw), len(raw))
	if !utf8.Valid(raw) {
		text = mendWindows1252(raw)
	}
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return text
}

func mendWindows1252(raw []byte) string {
	var text strings.Builder
	text.Grow(len(raw) + len(raw)/8)
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(raw[0])
		}
		text.WriteRune(r)
		raw = raw[size:]
	}
	return text.String()
}

// IsBinary tells a decoded file that is no text from one with a stray NUL in it.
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
