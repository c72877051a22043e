package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/docugraph/docugraph/internal/base/source"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var raw []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		raw = order.AppendUint16(raw, unit)
	}
	return string(raw)
}

func TestEditKeepsTheFilesOwnForm(t *testing.T) {
	for name, c := range map[string]struct{ raw, old, new, want string }{
		"plain":               {"a: todo\nb\n", "todo", "done", "a: done\nb\n"},
		"BOM and CRLF":        {"\uFEFFa: todo\r\nb\r\n", "todo", "x\ny", "\uFEFFa: x\r\ny\r\nb\r\n"},
		"before a BOM's text": {"\uFEFFa\n", "a", "x\na", "\uFEFFx\na\n"},
		"mixed endings":       {"a\r\nb\nc\rd", "b", "x\ny", "a\r\nx\ny\nc\rd"},
		"no final newline":    {"a\r\nb", "b", "b\nc", "a\r\nb\r\nc"},
		"CRLF in new text":    {"a\n", "a", "x\r\ny", "x\ny\n"},
		"Windows-1252":        {"caf\xe9 todo\n", "todo", "done", "caf\xe9 done\n"},
		"one stray byte":      {"é\xe9 todo", "todo", "é", "é\xe9 é"},
		"Shift-JIS":           {"\x83\x8d\x83O\xe6\x97\x95\\ todo \x93\xfa\r\n", "todo", "done", "\x83\x8d\x83O\xe6\x97\x95\\ done \x93\xfa\r\n"},
		"a character cut off": {"\uFEFF\xf0\x9f\x98 \xe6\x97 todo", "todo", "done", "\uFEFF\xf0\x9f\x98 \xe6\x97 done"},
		"CR meets LF":         {"a\rb\nc", "b", "\n", "a\r\r\n\nc"},
		"UTF-16 LE":           {inUTF16(binary.LittleEndian, "\uFEFF😀 todo\r\n"), "todo", "é\n😀", inUTF16(binary.LittleEndian, "\uFEFF😀 é\r\n😀\r\n")},
		"UTF-16 BE":           {inUTF16(binary.BigEndian, "\uFEFFa todo\n"), "todo", "done", inUTF16(binary.BigEndian, "\uFEFFa done\n")},
		"the same text":       {"a\r\n\xe9\n", "a\n\uFFFD\n", "a\n\uFFFD\n", "a\r\n\xe9\n"},
	} {
		start := strings.Index(source.Decode([]byte(c.raw)), c.old)
		got, err := applySplices([]byte(c.raw), []Splice{{start, start + len(c.old), c.new}})
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestAnEditNeverWritesTextThatWasNotDecoded(t *testing.T) {
	raw := []byte("a\ntodo caf\xe9 todo\n")
	text := source.Decode(raw)
	got, err := applySplices(raw, []Splice{{0, len(text), strings.ReplaceAll(text, "todo", "done")}})
	if err == nil || !strings.Contains(err.Error(), "line 2 is not UTF-8") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestEditRefusesImpossibleSplices(t *testing.T) {
	for _, splices := range [][]Splice{{{0, 3, "x"}, {2, 4, "y"}}, {{-1, 0, "x"}}, {{3, 2, "x"}}, {{0, 99, "x"}}, {{5, 5, "x"}}} {
		if got, err := applySplices([]byte("abcdé"), splices); err == nil {
			t.Errorf("%v gave %q", splices, got)
		}
	}
}

// A file is built from characters whose bytes are known one by one, so the test knows which bytes
// lie outside an edit without asking the code under test.
func TestEditChangesNoByteOutsideItsSpan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	spellings := []func(string) string{
		func(s string) string { return s },
		func(s string) string { return inUTF16(binary.LittleEndian, s) },
		func(s string) string { return inUTF16(binary.BigEndian, s) },
		strings.NewReplacer("é", "\xe9", "日", "\xe6\x97").Replace, // not UTF-8
	}
	characters := []string{"a", " ", "#", "é", "日", "😀", "\n", "\r\n", "\ra"}
	for range 5000 {
		form := random.IntN(len(spellings))
		spell, raws, texts := spellings[form], []string{""}, []string{""}
		if form == 1 || form == 2 || random.IntN(2) == 0 {
			raws[0] = spell("\uFEFF")
		}
		inserted := ""
		for range random.IntN(12) {
			character := characters[random.IntN(len(characters))]
			raws, texts = append(raws, spell(character)), append(texts, source.Decode([]byte(raws[0]+spell(character))))
			inserted += []string{"", "x", "\n", "é", "😀"}[random.IntN(5)]
		}
		from := 1 + random.IntN(len(raws))
		to := from + random.IntN(len(raws)-from+1)
		join := func(parts []string) string { return strings.Join(parts, "") }
		edited, err := applySplices([]byte(join(raws)), []Splice{{len(join(texts[:from])), len(join(texts[:to])), inserted}})
		if err != nil || source.Decode(edited) != join(texts[:from])+inserted+join(texts[to:]) ||
			!bytes.HasPrefix(edited, []byte(join(raws[:from]))) || !bytes.HasSuffix(edited, []byte(join(raws[to:]))) {
			t.Fatalf("putting %q for characters %d to %d of %q gave %q, %v", inserted, from, to, raws, edited, err)
		}
	}
}

func TestDifferenceLeavesSharedLinesAlone(t *testing.T) {
	raw := []byte("status: todo\r\nkept\ncaf\xe9\r\nend\n")
	edited, err := applySplices(raw, Difference(source.Decode(raw), "status: done\nkept\ncaf\uFFFD\nend\nmore\n"))
	if want := "status: done\r\nkept\ncaf\xe9\r\nend\nmore\n"; err != nil || string(edited) != want {
		t.Errorf("got %q, %v; want %q", edited, err, want)
	}
}

func FuzzEdit(f *testing.F) {
	f.Add([]byte("\xef\xbb\xbfa\r\nb\xe9\rc"), "a\nx\nc\n")
	f.Add([]byte("\xff\xfea\x00\x00\xd8\r\x00\n\x00b"), "a\n😀")
	f.Fuzz(func(t *testing.T, raw []byte, wanted string) {
		edited, err := applySplices(raw, Difference(source.Decode(raw), wanted))
		if err == nil && source.Decode(edited) != source.Normalize(wanted) {
			t.Errorf("%q reads back as %q, not %q", edited, source.Decode(edited), wanted)
		}
		plain := func(text string) bool { return !strings.ContainsAny(text, "\r\uFEFF\uFFFD") }
		if err != nil && plain(string(raw)) && plain(wanted) {
			t.Errorf("a plain file was refused: %v", err)
		}
	})
}

func TestCopyKeepsLineEndingsAndBytesThatAreNotUnicode(t *testing.T) {
	for raw, want := range map[string]string{"a\ncafé\n": "a\r\ncafé\r\n", "a\ncaf\xe9\n": "a\ncaf\xe9\n"} {
		file := filepath.Join(t.TempDir(), "a.md")
		batch, err := NewBatch(filepath.Dir(file))
		if err != nil {
			t.Fatal(err)
		}
		err = errors.Join(os.WriteFile(file, []byte("a\r\nb\r\n"), 0o644), batch.Copy("a.md", []byte(raw)), batch.Commit(), batch.Close())
		if got, _ := os.ReadFile(file); err != nil || string(got) != want {
			t.Errorf("copying %q gave %q, %v", raw, got, err)
		}
	}
}
