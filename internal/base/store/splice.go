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

	"github.com/docugraph/docugraph/internal/base/source"
)

// A Splice replaces the bytes Start to End of a file's text, as source.Decode gives it.
type Splice struct {
	Start, End int
	Text       string
}

// applySplices returns a file's raw bytes with the splices applied. Every byte outside them stays as it
// was, and new text is UTF-16 in a UTF-16 file and else UTF-8, with the line ending of the line that it joins.
// Splices may come in any order but must not overlap; insertions at one offset keep their order.
func applySplices(raw []byte, splices []Splice) ([]byte, error) {
	text := source.Decode(raw)
	undecoded := source.FirstUndecoded(raw, text)
	splices = slices.SortedStableFunc(slices.Values(splices), func(a, b Splice) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var wanted strings.Builder
	at := 0
	for i, splice := range splices {
		inOrder := at <= splice.Start && splice.Start <= splice.End && splice.End <= len(text)
		if !inOrder || !isBoundary(text, splice.Start) || !isBoundary(text, splice.End) {
			return nil, fmt.Errorf("the edit of bytes %d to %d overlaps another, splits a character, or lies outside the text",
				splice.Start, splice.End)
		}
		splice.Text = source.Normalize(splice.Text)
		wanted.WriteString(text[at:splice.Start] + splice.Text)
		at = splice.End
		splices[i] = trimCommon(text, splice)
		if undecoded >= 0 && strings.ContainsRune(splices[i].Text, utf8.RuneError) {
			// The edit copies text in which U+FFFD stands for bytes that only the file still has.
			return nil, fmt.Errorf("line %d is not UTF-8, and this edit would lose such text; save the file as UTF-8 and try again",
				strings.Count(text[:undecoded], "\n")+1)
		}
	}
	wanted.WriteString(text[at:])
	if wanted.String() == text {
		return raw, nil
	}
	// A new line ending can fuse with its neighbour, as LF does after CR. CRLF never does.
	own := encodingOf(raw)
	for _, tried := range []encoding{own, {order: own.order, newline: "\r\n"}} {
		if edited := tried.apply(raw, splices); source.Decode(edited) == wanted.String() {
			return edited, nil
		}
	}
	return nil, errors.New("its encoding cannot hold this edit; save it as UTF-8 and try again")
}

func isBoundary(text string, offset int) bool {
	return offset == len(text) || utf8.RuneStart(text[offset])
}

// trimCommon drops what a splice would rewrite unchanged at either end, so that it keeps its bytes.
func trimCommon(text string, s Splice) Splice {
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

// An encoding is how a file stores its text.
type encoding struct {
	order   byteOrder // of UTF-16; nil for UTF-8
	newline string    // empty for that of the neighbouring line
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

func encodingOf(raw []byte) encoding {
	switch {
	case bytes.HasPrefix(raw, []byte{0xFF, 0xFE}):
		return encoding{order: binary.LittleEndian}
	case bytes.HasPrefix(raw, []byte{0xFE, 0xFF}):
		return encoding{order: binary.BigEndian}
	}
	return encoding{}
}

// unit reads one character as the file spells it.
func (e encoding) unit(raw []byte) (r rune, size int) {
	switch {
	case len(raw) == 0:
		return -1, 0
	case e.order == nil:
		r, size = utf8.DecodeRune(raw)
		// As in source.Decode, the start of a character that breaks off is one U+FFFD, whatever its length.
		for r == utf8.RuneError && size < len(raw) && !utf8.FullRune(raw[:size+1]) {
			size++
		}
		return r, size
	case len(raw) == 1:
		return utf8.RuneError, 1
	}
	if r = rune(e.order.Uint16(raw)); !utf16.IsSurrogate(r) {
		return r, 2
	}
	if len(raw) >= 4 {
		if pair := utf16.DecodeRune(r, rune(e.order.Uint16(raw[2:]))); pair != utf8.RuneError {
			return pair, 4
		}
	}
	return utf8.RuneError, 2
}

// next reads one character of the text, for which a line ending is a single newline.
func (e encoding) next(raw []byte) (r rune, size int, ending string) {
	switch r, size = e.unit(raw); r {
	case '\n':
		return r, size, "\n"
	case '\r':
		if after, more := e.unit(raw[size:]); after == '\n' {
			return '\n', size + more, "\r\n"
		}
		return '\n', size, "\r"
	}
	return r, size, ""
}

// start returns the offset past the byte order mark that source.Decode drops.
func (e encoding) start(raw []byte) int {
	if r, size := e.unit(raw); r == '\uFEFF' {
		return size
	}
	return 0
}

func (e encoding) apply(raw []byte, splices []Splice) []byte {
	var edited []byte
	copied, rawAt, textAt, lastEnding := 0, e.start(raw), 0, "\n"
	advance := func(to int) {
		for textAt < to && rawAt < len(raw) {
			r, size, ending := e.next(raw[rawAt:])
			rawAt += size
			textAt += utf8.RuneLen(r)
			lastEnding = cmp.Or(ending, lastEnding)
		}
	}
	for _, splice := range splices {
		advance(splice.Start)
		newline := cmp.Or(e.newline, e.firstEnding(raw[rawAt:]), lastEnding)
		edited = e.encode(append(edited, raw[copied:rawAt]...), strings.ReplaceAll(splice.Text, "\n", newline))
		advance(splice.End)
		copied = rawAt
	}
	return append(edited, raw[copied:]...)
}

func (e encoding) firstEnding(raw []byte) string {
	for len(raw) > 0 {
		_, size, ending := e.next(raw)
		if ending != "" {
			return ending
		}
		raw = raw[size:]
	}
	return ""
}

func (e encoding) encode(raw []byte, text string) []byte {
	for _, r := range text {
		if e.order != nil {
			for _, unit := range utf16.AppendRune(nil, r) {
				raw = e.order.AppendUint16(raw, unit)
			}
		} else {
			raw = utf8.AppendRune(raw, r)
		}
	}
	return raw
}
