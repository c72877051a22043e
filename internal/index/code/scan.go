package code

import (
	"regexp"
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
	return s.Outline
}

var (
	saysToDo = regexp.MustCompile(`\b(?:TODO|FIXME)\b|(?://|#) ?(?:todo|fixme)\b|\bnot (?:yet )?implemented\b`)
	// skipsTest matches the mark of a skipped test, on its line or as an annotation on the one above.
	skipsTest = regexp.MustCompile(
		`\.(?:skip|todo)\([^\n]*$|@(?:[\w.]*\bskip|Disabled|Ignore|tag :skip)\b|#\[ignore|\bskip: true[^\n]*$`)
)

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
	c.IsPlan = saysToDo.MatchString(before[lineStart:] + " " + after)
	if c.InTestName {
		above := strings.LastIndexByte(before[:max(0, lineStart-1)], '\n') + 1
		c.IsPlan = skipsTest.MatchString(before[above:] + " " + after)
	}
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
