package extract

import (
	"strings"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// This file reads Chinese, Japanese, Korean and Thai, where no space sets a reference off from the words around it.

// scriptRunLength measures the text up to where it changes to or from an unspaced script.
func scriptRunLength(text string) int {
	if length := name.UnspacedLength(text); length > 0 {
		return length
	}
	return len(name.BeforeUnspaced(text))
}

// maxPathLen bounds the search for a path in a sentence with no spaces.
const maxPathLen = 512

// pathStart returns 0 if a token is read as a path, -1 if it holds none, and else the length of words that come first:
// those before the folder in 参见docs/a.md, or up to an ID in 实现FR-1见a.md. Other words cannot be told from a file's name here,
// so the linker drops them.
func pathStart(token string) int {
	length := pathLength(token)
	if length == 0 {
		return -1
	}
	first, _, hasFolder := strings.Cut(token[:length], "/")
	words := first[:len(strings.TrimRightFunc(first, func(c rune) bool { return !name.IsUnspaced(c) }))]
	rest := first[len(words):]
	isFolder := hasFolder && rest != "" && (isLower(rest[0]) || mayStartPath(rest[0]))
	id := words[name.UnspacedLength(words):]
	afterID := id[idLength(id):]
	// An ID may also lead a folder's name, so the words after it must be a list's or those of a citation.
	goesOn := name.StartsUnspaced(afterID) && (rangeSeparator(afterID)+listSeparator(afterID) > 0 || startsCitation(afterID))
	isAfterID := afterID != id && (rest != "" && name.IsLetter(rest[0]) || goesOn)
	if isFolder || isAfterID || length > maxPathLen {
		return len(words)
	}
	return 0
}

// startsCitation reports whether a text starts with a word such as 见 or 参见.
func startsCitation(text string) bool {
	for end := range text[:min(len(text), maxNumberedWordLen)] {
		if sense, subject := vocab.PhraseEnding(text[:end]); sense == vocab.Inputs && subject == "" {
			return true
		}
	}
	return false
}

// Bounds, in letters, of the prefix of an ID such as 功能-001. Most words have the least.
const (
	minUnspacedPrefix = 2
	maxUnspacedPrefix = 4
)

// unspaced reads a run of such letters. Only its ends matter: they may say what the reference beside them means, or
// start one, as in 参见任务2.
func (s *scanner) unspaced(run graph.Span) int {
	s.phraseAfter(run)
	if s.brief && vocab.StartsWithTableWord(s.slice(run)) {
		s.tableBefore(run.Start)
	}
	after := s.text[run.End:s.entry.End]
	if name.DigitsEnd(strings.TrimLeft(after, " #-_"), 0) > 0 {
		if end := s.unspacedID(run); end > run.End {
			return end
		}
	}
	s.phraseBefore(run)
	return run.End
}

// unspacedID reads the ID whose prefix ends a run, and returns its end, or 0.
func (s *scanner) unspacedID(run graph.Span) int {
	from := max(run.Start, run.End-maxNumberedWordLen)
	for at := from; at < run.End; at++ {
		if id, ok := s.numberedAt(s.text[at:s.entry.End]); ok {
			s.phraseBefore(graph.Span{Start: run.Start, End: at})
			return s.identifiers(id, at)
		}
	}
	// An unknown prefix may be any ending of the run, so each counts only if something defines it.
	end, letters := 0, 0
	for at := run.End; at > from && letters < maxUnspacedPrefix; {
		_, size := utf8.DecodeLastRuneInString(s.text[:at])
		at, letters = at-size, letters+1
		if length := idLength(s.text[at:s.entry.End]); length > 0 {
			end = at + length
			s.add(facts.ID, s.text[at:end], graph.Span{Start: at, End: end}).Optional = at > run.Start
		}
	}
	return end
}

// phraseBefore reads words such as 本任务依赖, which end a run and set the sense of what follows.
func (s *scanner) phraseBefore(run graph.Span) {
	sense, subject := vocab.PhraseEnding(s.slice(run))
	phrase := labelContext{sense: sense, label: s.text[run.Start+len(subject) : run.End], binding: facts.Leading}
	switch {
	case sense == vocab.None:
		return
	case sense == vocab.Inputs:
		s.cite(phrase.label, run.End)
		return
	case sense.Declares() && (!s.mayDeclare(phrase) || !vocab.IsOwnSubject(subject) || !s.isOwnSubject(run.Start)):
		return
	}
	s.current, s.scope = phrase, s.depth
}

// phraseAfter reads words such as に依存, which start a run and say what the sentence's references so far mean.
func (s *scanner) phraseAfter(run graph.Span) {
	if len(s.Refs) == s.firstRef || s.current.sense.Governs() || !s.brief {
		return
	}
	sense, words := vocab.PhraseStarting(s.text[run.Start:s.entry.End])
	if sense == vocab.None {
		return
	}
	// They must be a plain list, with nothing but the item itself before it: not "BE-2はBE-1に依存".
	refs, end := s.Refs[s.firstRef:], run.Start
	first := len(refs)
	for ; first > 0 && refs[first-1].Span.End <= end; first-- {
		between := strings.Trim(s.text[refs[first-1].Span.End:end], " `*)]\"")
		if between != "" && listSeparator(between) != len(between) {
			break
		}
		end = refs[first-1].Span.Start
	}
	subject := s.text[min(s.sentence, end):end]
	if sense.Declares() && (first > 0 || !vocab.IsOwnSubject(strings.Trim(subject, " \n`*[(、"))) {
		return
	}
	for i := first; i < len(refs); i++ {
		if refs[i].Sense == vocab.None && (sense != vocab.Inputs || refs[i].Form.IsFile()) {
			refs[i].Sense, refs[i].Label, refs[i].Binding = sense, words, facts.Leading
		}
	}
}
