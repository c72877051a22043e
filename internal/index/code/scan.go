package code

import (
	"regexp"
	"slices"
	"sort"
	"strings"
)

// An Outline is what a source file defines and cites, each in source order.
type Outline struct {
	Symbols   []Symbol
	Citations []Citation
}

// Scan returns the outline of a text, such as an editor's unsaved one. It is empty unless IsSource(path).
func Scan(path, text string) Outline {
	l := languageOf(path)
	if l == nil {
		return Outline{}
	}
	s := &scanner{text: text, isTest: IsTest(path), line: 1}
	l.split(text, func(kind partKind, start, end int) bool {
		switch {
		case kind == codePart:
			s.readCode(start, end)
		case kind == commentPart:
			citationsIn(text[start:end], start, s.cite)
		case precedesTitle(text[:start]):
			citationsIn(text[start:end], start, s.citeInTestName)
		}
		return true
	})
	s.markUnrun(l)
	return s.Outline
}

// markUnrun marks the citations in tests that never run, and in the comments right above those.
func (s *scanner) markUnrun(l *language) {
	isOfTest := func(c Citation) bool { return s.isTest || c.InTestName || c.Label == "verifies" }
	if !slices.ContainsFunc(s.Citations, isOfTest) {
		return
	}
	unrun := unrunTests(l, s.text)
	for i, c := range s.Citations {
		at := sort.Search(len(unrun), func(j int) bool { return unrun[j].End > c.Span.Start })
		if at < len(unrun) && unrun[at].Start <= c.Span.Start && isOfTest(c) {
			s.Citations[i].IsPlan = true
		}
	}
}

var saysToDo = regexp.MustCompile(`\b(?:TODO|FIXME)\b|(?://|#) ?(?:todo|fixme)\b|\bnot (?:yet )?implemented\b`)

type scanner struct {
	Outline
	text     string
	isTest   bool
	at, line int // an offset and its line
}

func (s *scanner) lineOf(offset int) int {
	if offset < s.at {
		return s.line - strings.Count(s.text[offset:s.at], "\n")
	}
	s.at, s.line = offset, s.line+strings.Count(s.text[s.at:offset], "\n")
	return s.line
}

func (s *scanner) cite(c Citation) {
	c.Line = s.lineOf(c.Span.Start)
	// A line may be as long as the file, and so only what is near counts.
	const reach = 120
	before, after := s.text[max(0, c.Span.Start-reach):c.Span.Start], s.text[c.Span.End:min(len(s.text), c.Span.End+reach)]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	after, _, _ = strings.Cut(after, "\n")
	c.IsPlan = !c.InTestName && saysToDo.MatchString(before[lineStart:]+" "+after)
	s.Citations = append(s.Citations, c)
}

func (s *scanner) citeInTestName(c Citation) {
	c.InTestName = true
	s.cite(c)
}

// readCode reads each line that starts in a stretch of code.
func (s *scanner) readCode(start, end int) {
	if start > 0 && s.text[start-1] != '\n' {
		start = through(s.text[:end], start, "\n")
	}
	for start < end {
		line, next, _ := strings.Cut(s.text[start:], "\n")
		if symbol := definedBy(line, next); symbol != "" {
			s.Symbols = append(s.Symbols, Symbol{Name: symbol, Line: s.lineOf(start)})
			if s.isTest || strings.HasPrefix(symbol, "test") {
				citationsInName(symbol, start+strings.Index(line, symbol), s.citeInTestName)
			}
		} else if s.isTest && strings.HasPrefix(withoutIndent(line), "Scenario") {
			citationsIn(s.text[start:min(end, start+len(line))], start, s.citeInTestName)
		}
		start += len(line) + 1
	}
}
