package code

import "strings"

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
		switch kind {
		case codePart:
			s.readCode(start, end)
		case commentPart:
			citationsIn(text[start:end], start, s.cite)
		default:
			s.readString(start, end)
		}
		return true
	})
	return s.Outline
}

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
	s.Citations = append(s.Citations, c)
}

func (s *scanner) citeInTestName(c Citation) {
	c.InTestName = true
	s.cite(c)
}

// readString reads a string that is a test's title.
func (s *scanner) readString(start, end int) {
	if titler := titlerBefore(s.text[:start]); titler != "" {
		citationsIn(s.text[start:end], start, func(c Citation) {
			c.IsPlan = titler == "skip" || titler == "todo"
			s.citeInTestName(c)
		})
	}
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
