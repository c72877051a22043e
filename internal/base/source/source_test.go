package source_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/docugraph/docugraph/internal/base/source"
)

func asUTF16(text string, order binary.AppendByteOrder) string {
	var raw []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		raw = order.AppendUint16(raw, unit)
	}
	return string(raw)
}

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct{ raw, want string }{
		"nothing":                      {"", ""},
		"a mark alone":                 {"\uFEFF", ""},
		"a mark inside is text":        {"\uFEFFa\uFEFFb", "a\uFEFFb"},
		"every line ending":            {"a\r\nb\rc\nd\r\r\n", "a\nb\nc\nd\n\n"},
		"Windows-1252":                 {"\x93caf\xe9 \x80", "\uFFFDcaf\uFFFD \uFFFD"},
		"one pasted accent in UTF-8":   {"né, n\xe9, 登录", "né, n\uFFFD, 登录"},
		"a stray byte after a mark":    {"\uFEFFn\xe9", "n\uFFFD"},
		"UTF-16 beyond the first 64 K": {asUTF16("🚀\r\n", binary.LittleEndian), "🚀\n"},
		"UTF-16 cut in the middle":     {asUTF16("ab", binary.BigEndian)[:5], "a\uFFFD"},
	} {
		if got := source.Decode([]byte(c.raw)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestFirstUndecoded(t *testing.T) {
	for raw, want := range map[string]int{
		"é": -1, "a real \uFFFD": -1, asUTF16("é", binary.LittleEndian): -1, "a\r\ncaf\xe9": 5, "\uFEFF\x93\xfa": 0,
	} {
		if got := source.FirstUndecoded([]byte(raw), source.Decode([]byte(raw))); got != want {
			t.Errorf("%q gives %d, want %d", raw, got, want)
		}
	}
}

func TestIsBinary(t *testing.T) {
	for text, want := range map[string]bool{
		"": false, "A stray \x00 in text.\n": false, "\x1b[1m\x1b[31m\x1b[0m": false,
		"\x89PNG\n\x1a\n\x00\x00\x00": true, "#\x00 \x00A\x00": true,
	} {
		if got := source.IsBinary(text); got != want {
			t.Errorf("IsBinary(%q) = %v", text, got)
		}
	}
}

func TestLines(t *testing.T) {
	const text = "ab\n\ncd"
	for offset, want := range []string{"ab\n", "ab\n", "ab\n", "\n", "cd", "cd", "cd"} {
		if got := text[source.LineStart(text, offset):source.LineEnd(text, offset)]; got != want {
			t.Errorf("the line at %d is %q, want %q", offset, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb\r", "\uFEFFcaf\xe9 é", "\xff\xfea\x00\x00\xd8", "\xfe\xff\x00", "\x81\xef\xbb"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		text := source.Decode(raw)
		if !utf8.ValidString(text) || strings.Contains(text, "\r") {
			t.Fatalf("%q gives %q", raw, text)
		}
		if strings.HasPrefix(text, "\uFEFF") {
			return // a second mark, which the next decoding would take for the first
		}
		crlf := strings.ReplaceAll(text, "\n", "\r\n")
		for _, saved := range []string{text, "\uFEFF" + crlf, asUTF16(text, binary.BigEndian), asUTF16(crlf, binary.LittleEndian)} {
			if again := source.Decode([]byte(saved)); again != text {
				t.Errorf("%q saved as %q reads back as %q", text, saved, again)
			}
		}
	})
}
