package dbschema

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
)

type tokenKind uint8

const (
	end tokenKind = iota
	word
	quoted  // a name in double quotes or backticks
	literal // a string
	mark
	comment // to the end of its line
)

type token struct {
	kind       tokenKind
	text       string // without quotes
	span       graph.Span
	startsLine bool
}

// is reports whether the token is one of the keywords or marks, in any letter case.
func (t token) is(texts ...string) bool {
	for _, text := range texts {
		if (t.kind == word || t.kind == mark) && len(text) == len(t.text) && strings.EqualFold(t.text, text) {
			return true
		}
	}
	return false
}

func (t token) isName() bool { return t.kind == word || t.kind == quoted }

// A lexer splits SQL, or else Prisma or DBML, into tokens.
type lexer struct {
	text        string
	at          int
	sql         bool
	backslashes bool // a backslash escapes in every string
	dollars     bool // $tag$ opens a string
}

func isWordByte(c byte) bool { return name.IsLetter(c) || name.IsDigit(c) || c == '_' || c >= 0x80 }

func (l *lexer) next() token {
	t := token{startsLine: l.at == 0}
	for l.at < len(l.text) {
		if rest := l.text[l.at:]; strings.HasPrefix(rest, "/*") {
			_, after, _ := strings.Cut(rest[2:], "*/")
			l.at = len(l.text) - len(after)
		} else if rest[0] <= ' ' {
			l.at, t.startsLine = l.at+1, t.startsLine || rest[0] == '\n'
		} else {
			start := l.at
			t.kind, t.text = l.read(rest, t.startsLine)
			t.span = graph.Span{Start: start, End: l.at}
			return t
		}
	}
	return t
}

func (l *lexer) read(rest string, startsLine bool) (tokenKind, string) {
	length := 0
	for length < len(rest) && isWordByte(rest[length]) {
		length++
	}
	switch c := rest[0]; {
	case length > 0:
		l.at += length
		return word, rest[:length]
	case !l.sql && strings.HasPrefix(rest, "//"), l.sql && (strings.HasPrefix(rest, "--") || c == '#' && (startsLine || l.backslashes) || c == '\\' && startsLine):
		line := strings.TrimSuffix(rest[:source.LineEnd(rest, 0)], "\n")
		l.at += len(line)
		return comment, line
	case !l.sql && strings.HasPrefix(rest, "'''"):
		return literal, l.enclosed("'''")
	case c == '\'':
		return literal, l.enclosed("'")
	case c == '"' || c == '`':
		return quoted, l.enclosed(rest[:1])
	case c == '$' && l.dollars:
		for length = 1; length < len(rest) && isWordByte(rest[length]); length++ {
		}
		if strings.HasPrefix(rest[length:], "$") && (l.at == 0 || !isWordByte(l.text[l.at-1])) {
			return literal, l.enclosed(rest[:length+1])
		}
	}
	l.at++
	return mark, rest[:1]
}

// enclosed reads from an opening quote to its closing one. Only an SQL string or a triple quote
// goes on past its line.
func (l *lexer) enclosed(quote string) string {
	// Dialects disagree on whether 'a\' is closed; none follows a closing quote with a letter.
	escapes := quote[0] != '$' && (l.backslashes || l.at > 0 && l.text[l.at-1]|0x20 == 'e')
	multiline := len(quote) > 1 || l.sql && quote == "'"
	l.at += len(quote)
	start := l.at
	for ; l.at < len(l.text) && (multiline || l.text[l.at] != '\n'); l.at++ {
		rest := l.text[l.at:]
		switch {
		case rest[0] == '\\' && len(rest) > 1 && (escapes || len(rest) > 2 && rest[1:2] == quote && name.IsLetter(rest[2])):
			l.at++
		case rest[0] == quote[0] && strings.HasPrefix(rest, quote):
			l.at += len(quote)
			return l.text[start : l.at-len(quote)]
		}
	}
	return l.text[start:l.at]
}

// tokens is what remains of a statement or block.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// take drops the given words if they all come next.
func (ts *tokens) take(words ...string) bool {
	for i, text := range words {
		if !ts.at(i).is(text) {
			return false
		}
	}
	*ts = (*ts)[len(words):]
	return true
}

// skip drops any of the words, in any order.
func (ts *tokens) skip(words ...string) {
	for ts.at(0).is(words...) {
		*ts = (*ts)[1:]
	}
}

// seek drops everything up to and including the word, and reports whether it was there.
func (ts *tokens) seek(text string) bool {
	for len(*ts) > 0 {
		found := (*ts)[0].is(text)
		if *ts = (*ts)[1:]; found {
			return true
		}
	}
	return false
}

// path reads a dotted name such as public."users" or [dbo].[users].
func (ts *tokens) path() (parts []string, at graph.Span) {
	for more := true; more; more = ts.take(".") {
		bracketed := ts.at(2).is("]") && ts.take("[")
		part := ts.at(0)
		if !part.isName() && part.kind != literal || part.text == "" || strings.Contains(part.text, "\n") {
			break
		}
		parts, at, *ts = append(parts, part.text), part.span, (*ts)[1:]
		if bracketed {
			ts.take("]")
		}
	}
	return parts, at
}

// reference reads a table's name. Its schema is kept unless that is the default one.
func (ts *tokens) reference() Reference {
	parts, at := ts.path()
	return Reference{Table: qualified(parts), Span: at}
}

func qualified(parts []string) string {
	if len(parts) > 1 && (token{kind: word, text: parts[0]}).is("public", "dbo", "main") {
		parts = parts[1:]
	}
	return strings.Join(parts, ".")
}
