package code

import "strings"

type partKind int

const (
	codePart partKind = iota
	commentPart
	stringPart
)

// split yields the code, comments and strings of a text in order, until yield returns false. A quote
// that its line does not close is code, so an apostrophe in markup or a Rust lifetime costs nothing.
func (l *language) split(text string, yield func(kind partKind, start, end int) bool) {
	var opens [256]bool
	for _, marks := range [][]string{l.line, l.multiline, {l.open, `"`, "'", `\`}} {
		for _, mark := range marks {
			if mark != "" {
				opens[mark[0]] = true
			}
		}
	}
	start := 0
	for i := 0; i < len(text); i++ {
		if !opens[text[i]] {
			continue
		}
		kind, length := l.partAt(text[i:])
		if kind == codePart {
			i += length - 1
			continue
		}
		if start < i && !yield(codePart, start, i) || !yield(kind, i, i+length) {
			return
		}
		start = i + length
		i = start - 1
	}
	if start < len(text) {
		yield(codePart, start, len(text))
	}
}

// partAt returns the kind and length of what a text starts with.
func (l *language) partAt(text string) (partKind, int) {
	if text[0] == '\\' {
		return codePart, 2 // as in a regular expression's \/*
	}
	if l.open != "" && strings.HasPrefix(text, l.open) {
		return commentPart, through(text, len(l.open), l.close)
	}
	for _, mark := range l.line {
		if strings.HasPrefix(text, mark) {
			return commentPart, through(text, len(mark), "\n")
		}
	}
	for _, quote := range l.multiline {
		if !strings.HasPrefix(text, quote) {
			continue
		}
		if l.docstrings {
			return commentPart, through(text, len(quote), quote)
		}
		return stringPart, through(text, len(quote), quote)
	}
	if quote := text[0]; quote == '"' || quote == '\'' {
		for i := 1; i < len(text) && text[i] != '\n'; i++ {
			switch text[i] {
			case '\\':
				i++
			case quote:
				return stringPart, i + 1
			}
		}
	}
	return codePart, 1
}

// through returns the offset past the first mark at or after from, or the end of the text.
func through(text string, from int, mark string) int {
	if at := strings.Index(text[from:], mark); at >= 0 {
		return from + at + len(mark)
	}
	return len(text)
}
