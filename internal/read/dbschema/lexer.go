package dbschema

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
)

type tokenKind uint8

const (
	end tokenKind = iota
	word
	quoted  // a name in double quotes, backticks or brackets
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
	same := func(text string) bool { return len(text) == len(t.text) && strings.EqualFold(t.text, text) }
	return (t.kind == word || t.kind == mark) && slices.ContainsFunc(texts, same)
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
			l.at++
			t.startsLine = t.startsLine || rest[0] == '\n'
		} else {
			start := l.at
			t.kind, t.text = l.read(rest, t.startsLine)
			t.span = graph.Span{Start: start, End: l.at}
			return t
		}
	}
	return t
}

// read returns the token that starts the rest of the text.
func (l *lexer) read(rest string, startsLine bool) (tokenKind, string) {
	c := rest[0]
	switch length := l.wordLength(rest); {
	case length > 0:
		l.at += length
		return word, rest[:length]
	case l.opensComment(rest, startsLine):
		line := strings.TrimSuffix(rest[:source.LineEnd(rest, 0)], "\n")
		l.at += len(line)
		return comment, line
	case !l.sql && strings.HasPrefix(rest, "'''"):
		return literal, l.enclosed("'''")
	case c == '\'':
		return literal, l.enclosed("'")
	case c == '"' || c == '`':
		return quoted, l.enclosed(rest[:1])
	case c == '[' && l.sql:
		if inside, ok := shortRun(rest, "[", "]"); ok {
			l.at += len("[]") + len(inside)
			return quoted, inside
		}
	case c == '$' && l.dollars:
		length = 1 + l.wordLength(rest[1:])
		if strings.HasPrefix(rest[length:], "$") && (l.at == 0 || !isWordByte(l.text[l.at-1])) {
			return literal, l.enclosed(rest[:length+1])
		}
	}
	l.at++
	return mark, rest[:1]
}

// wordLength takes the placeholders of migration tools, ${schema} and {{prefix}}, for parts of a word.
func (l *lexer) wordLength(text string) int {
	for length := 0; ; {
		for length < len(text) && isWordByte(text[length]) {
			length++
		}
		if !l.sql {
			return length
		} else if inside, ok := shortRun(text[length:], "${", "}"); ok {
			length += len("${}") + len(inside)
		} else if inside, ok := shortRun(text[length:], "{{", "}}"); ok {
			length += len("{{}}") + len(inside)
		} else {
			return length
		}
	}
}

// shortRun returns the text between two marks at the start of a text, if it can be a name.
func shortRun(text, opening, closing string) (inside string, ok bool) {
	const longestName = 130
	if !strings.HasPrefix(text, opening) {
		return "", false
	}
	inside, _, ok = strings.Cut(text[len(opening):min(len(text), longestName)], closing)
	return inside, ok && inside != "" && !strings.ContainsAny(inside, "'\";[\n")
}

func (l *lexer) opensComment(rest string, startsLine bool) bool {
	if !l.sql {
		return strings.HasPrefix(rest, "//")
	}
	isMySQLComment := rest[0] == '#' && (startsLine || l.backslashes)
	isClientCommand := rest[0] == '\\' && startsLine // psql's \connect
	return strings.HasPrefix(rest, "--") || isMySQLComment || isClientCommand
}

// enclosed reads from an opening quote to its closing one. Only an SQL string or a triple quote
// goes on past its line.
func (l *lexer) enclosed(quote string) string {
	isEString := l.at > 0 && strings.EqualFold(l.text[l.at-1:l.at], "e") // PostgreSQL's E'\n'
	escapes := quote[0] != '$' && (l.backslashes || isEString)
	multiline := len(quote) > 1 || l.sql && quote == "'"
	l.at += len(quote)
	start := l.at
	for ; l.at < len(l.text) && (multiline || l.text[l.at] != '\n'); l.at++ {
		rest := l.text[l.at:]
		switch {
		case rest[0] == '\\' && len(rest) > 1 && (escapes || escapesQuote(rest, quote)):
			l.at++
		case rest[0] == quote[0] && strings.HasPrefix(rest, quote):
			l.at += len(quote)
			return l.text[start : l.at-len(quote)]
		}
	}
	return l.text[start:l.at]
}

// escapesQuote guesses whether a backslash escapes a quote in an unknown dialect. Dialects disagree on whether 'a\' is
// closed, but in none does a letter follow a closing quote.
func escapesQuote(rest, quote string) bool {
	return len(rest) > 2 && rest[1:2] == quote && name.IsLetter(rest[2])
}
