package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/docugraph/docugraph/internal/base/source"
)

// A Splice replaces the bytes Start to End of a file's text, as source.Decode gives it.
type Splice struct {
	Start, End int
	Text       string
}

// applySplices returns a file's raw bytes with the splices applied. Every byte outside them stays as it
// was, and new text takes the file's encoding and the line ending of the line that it joins.
// Splices may come in any order but must not overlap; insertions at one offset keep their order.
func applySplices(raw []byte, splices []Splice) ([]byte, error) {
	text := source.Decode(raw)
	splices = slices.SortedStableFunc(slices.Values(splices), func(a, b Splice) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var wanted strings.Builder
	at := 0
	for i, splice := range splices {
		inOrder := at <= splice.Start && splice.Start <= splice.End && splice.End <= len(text)
		if !inOrder || !isBoundary(text, splice.Start) || !isBoundary(text, splice.End) {
			return nil, fmt.Errorf("the edit of bytes %d to %d overlaps another, splits a character, or lies outside the text",
				splice.Start, splice.End)
		}
		splice.Text = normalize(splice.Text)
		wanted.WriteString(text[at:splice.Start] + splice.Text)
		at = splice.End
		splices[i] = narrow(text, splice)
	}
	wanted.WriteString(text[at:])
	if wanted.String() == text {
		return raw, nil
	}
	// The file's own habits can fuse with a neighbouring byte: CR before LF, or two Windows-1252
	// letters that spell UTF-8. Each later form gives one habit up.
	own := formOf(raw)
	for _, form := range []form{own, {order: own.order}, {order: own.order, newline: "\r\n"}} {
		if edited := form.apply(raw, splices); source.Decode(edited) == wanted.String() {
			return edited, nil
		}
	}
	return nil, errors.New("its encoding cannot hold this edit; save it as UTF-8 and try again")
}

func normalize(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\r\n", "\n"), "\r", "\n")
}

func isBoundary(text string, offset int) bool {
	return offset == len(text) || utf8.RuneStart(text[offset])
}

// narrow drops what a splice would rewrite unchanged at either end, so that it keeps its bytes.
func narrow(text string, s Splice) Splice {
	for s.Start < s.End && s.Text != "" {
		_, size := utf8.DecodeRuneInString(s.Text)
		if !strings.HasPrefix(text[s.Start:s.End], s.Text[:size]) {
			break
		}
		s.Start, s.Text = s.Start+size, s.Text[size:]
	}
	for s.Start < s.End && s.Text != "" {
		_, size := utf8.DecodeLastRuneInString(s.Text)
		if !strings.HasSuffix(text[s.Start:s.End], s.Text[len(s.Text)-size:]) {
			break
		}
		s.End, s.Text = s.End-size, s.Text[:len(s.Text)-size]
	}
	return s
}

// form is how a file spells its text.
type form struct {
	order       byteOrder // of UTF-16; nil for the byte encodings
	windows1252 bool
	newline     string // empty for that of the neighbouring line
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

func formOf(raw []byte) form {
	switch {
	case bytes.HasPrefix(raw, []byte{0xFF, 0xFE}):
		return form{order: binary.LittleEndian}
	case bytes.HasPrefix(raw, []byte{0xFE, 0xFF}):
		return form{order: binary.BigEndian}
	}
	// One stray byte in a file that is otherwise UTF-8 does not make it Windows-1252.
	hasUTF8 := bytes.ContainsFunc(raw, func(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError })
	return form{windows1252: !hasUTF8 && !utf8.Valid(raw)}
}

// unit reads one character as the file spells it.
func (f form) unit(raw []byte) (r rune, size int) {
	switch {
	case len(raw) == 0:
		return -1, 0
	case f.order == nil:
		if r, size = utf8.DecodeRune(raw); r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(raw[0])
		}
		return r, size
	case len(raw) == 1:
		return utf8.RuneError, 1
	}
	if r = rune(f.order.Uint16(raw)); !utf16.IsSurrogate(r) {
		return r, 2
	}
	if len(raw) >= 4 {
		if pair := utf16.DecodeRune(r, rune(f.order.Uint16(raw[2:]))); pair != utf8.RuneError {
			return pair, 4
		}
	}
	return utf8.RuneError, 2
}

// next reads one character of the text, for which a line ending is a single newline.
func (f form) next(raw []byte) (r rune, size int, ending string) {
	switch r, size = f.unit(raw); r {
	case '\n':
		return r, size, "\n"
	case '\r':
		if after, more := f.unit(raw[size:]); after == '\n' {
			return '\n', size + more, "\r\n"
		}
		return '\n', size, "\r"
	}
	return r, size, ""
}

// start returns the offset past the byte order marks that source.Decode drops.
func (f form) start(raw []byte) int {
	offset := 0
	if f.order != nil {
		offset = 2
	}
	if r, size := f.unit(raw[offset:]); r == '\uFEFF' {
		offset += size
	}
	return offset
}

func (f form) apply(raw []byte, splices []Splice) []byte {
	var edited []byte
	copied, rawAt, textAt, lastEnding := 0, f.start(raw), 0, "\n"
	advance := func(to int) {
		for textAt < to && rawAt < len(raw) {
			r, size, ending := f.next(raw[rawAt:])
			rawAt += size
			textAt += utf8.RuneLen(r)
			lastEnding = cmp.Or(ending, lastEnding)
		}
	}
	for _, splice := range splices {
		advance(splice.Start)
		newline := cmp.Or(f.newline, f.firstEnding(raw[rawAt:]), lastEnding)
		edited = f.encode(append(edited, raw[copied:rawAt]...), strings.ReplaceAll(splice.Text, "\n", newline))
		advance(splice.End)
		copied = rawAt
	}
	return append(edited, raw[copied:]...)
}

func (f form) firstEnding(raw []byte) string {
	for len(raw) > 0 {
		_, size, ending := f.next(raw)
		if ending != "" {
			return ending
		}
		raw = raw[size:]
	}
	return ""
}

func (f form) encode(raw []byte, text string) []byte {
	for _, r := range text {
		if f.order != nil {
			for _, unit := range utf16.AppendRune(nil, r) {
				raw = f.order.AppendUint16(raw, unit)
			}
		} else if b, ok := charmap.Windows1252.EncodeRune(r); ok && f.windows1252 {
			raw = append(raw, b)
		} else {
			raw = utf8.AppendRune(raw, r)
		}
	}
	return raw
}
