package layout

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/vocab"
)

// tokenEnds marks the bytes that end a word, a path or a URL in running text.
var tokenEnds = func() (ends [256]bool) {
	for _, c := range []byte(" \t\n`*\"'()[]<>|,;") {
		ends[c] = true
	}
	return ends
}()

func tokenLength(text string) int {
	for i := range len(text) {
		// E2 and E3 lead dashes, quotes, arrows and CJK punctuation; EF leads the full-width forms.
		if c := text[i]; tokenEnds[c] || i > 0 && (c == 0xE2 || c == 0xEF || c == 0xE3 && i+1 < len(text) && text[i+1] == 0x80) {
			return i
		}
	}
	return len(text)
}

// word reads the word at a position as whatever it is, and returns where the next thing starts. A
// word that has a meaning of its own here must be among the vocabulary's openingWords.
func (s *scanner) word(at, limit int) int {
	token, letters := s.text[at:limit], 0
	for letters < len(token) && name.IsLetter(token[letters]) {
		letters++
	}
	if letters < len(token) && tokenEnds[token[letters]] {
		token = token[:letters]
	} else {
		token = token[:tokenLength(token)]
	}
	if letters < len(token) {
		switch {
		case strings.Contains(token, "://"):
			return at + len(token)
		case isDocumentPath(token):
			return s.path(graph.Span{Start: at, End: at + len(token)}, s.fragmentLimit(at+len(token), limit))
		}
	}
	rest := s.text[at:s.entry.End]
	if s.brief && letters == len(token) && strings.HasPrefix(rest[letters:], " §") {
		// "PRD §6" names its file by a word.
		s.add(facts.Path, token+".md", graph.Span{Start: at, End: at + letters}).Optional = true
	}
	if s.brief && letters >= len("GET") && name.IsUpper(token[0]) {
		if next := s.named(at, token, letters); next > at {
			return next
		}
	}
	opens := letters > 0 && s.words.MayOpen(token[:letters])
	if opens {
		if next := s.contractWord(strings.ToLower(token[:letters]), at, at+letters); next > at {
			return next
		}
	}
	if mayBeID(rest, letters) {
		if id, ok := s.identifierAt(rest); ok {
			return s.identifiers(id, at)
		}
		if id, ok := slugIDAt(rest); ok && strings.Count(id.text, "-") > 1 {
			s.add(facts.ID, id.text, graph.Span{Start: at, End: at + id.length}).Optional = true
			return at + id.length
		}
	}
	if opens {
		if length := s.phrase(at, letters); length > 0 {
			return at + length
		}
	}
	if letters == len(token) {
		return at + max(1, letters)
	}
	if slash := strings.IndexByte(token, '/'); slash > 0 && idLength(token[slash+1:]) > 0 && strings.Count(token, "/") == 1 {
		return at + slash + 1
	}
	return at + max(1, len(strings.TrimRight(token, ".:")))
}

// mayBeID is the cheap test that spares most words a closer look.
func mayBeID(text string, letters int) bool {
	if letters == 0 {
		return text[0] >= 0x80
	}
	rest := text[letters:]
	return len(rest) > 0 && (name.IsDigit(rest[0]) || rest[0] >= 0x80) ||
		len(rest) > 1 && (name.IsDigit(rest[1]) || rest[1] == '#' || rest[0] == '-' && name.IsUpper(text[0])) ||
		isWord(text[:letters], "user") || isWord(text[:letters], "historia")
}

func isWord(written, lower string) bool {
	return len(written) == len(lower) && written[0]|0x20 == lower[0] && strings.EqualFold(written, lower)
}

// code reads a code span, which may be one path with spaces, a slug, or any other reference.
func (s *scanner) code(span graph.Span) {
	text := s.Document.Slice(span)
	if len(text) > 2 && text[0] == '[' && text[1] != '[' && text[len(text)-1] == ']' {
		text, span = text[1:len(text)-1], graph.Span{Start: span.Start + 1, End: span.End - 1}
	}
	length := pathLength(text)
	if first, _, spaced := strings.Cut(text[:length], " "); length > 0 && isDocumentPath(text) && pathLength(text[length:]) == 0 &&
		(!spaced || strings.Contains(first, "/")) {
		s.path(span, span.End)
		return
	}
	if (s.stance.sense.Declares() || s.stance.sense == vocab.Inputs) && slugLength(text) == len(text) && strings.Contains(text, "-") {
		if _, isID := s.identifierAt(text); !isID {
			s.add(facts.Value, text, span).Optional = true
			return
		}
	}
	if s.brief && len(text) > 4 && slugLength(text) == len(text) && !name.IsUpper(text[0]) && strings.ToLower(text) != text && !strings.Contains(text, ".") {
		s.guess(name.Operation(text), span)
	}
	if s.brief && len(text) > 2 && slugLength(text) == len(text) && !strings.ContainsAny(text, ".-") && s.isAboutTables() {
		s.guess(name.Table(text), span)
	}
	for at := span.Start; at < span.End; {
		if c := s.text[at]; isAlnum(c) || (c == '.' || c == '/' || c == '_') && startsPath(s.text[at:span.End]) {
			at = s.word(at, span.End)
		} else {
			at++
		}
	}
}
