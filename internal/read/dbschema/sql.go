package dbschema

import (
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
)

const (
	// maxStatements bounds what is read of one script.
	maxStatements = 100_000
	// maxTokens bounds how much of one statement is searched for keys.
	maxTokens = 100_000
)

// A divider is a comment with which a migration tool divides a file.
type divider uint8

const (
	noDivider divider = iota
	up
	down
	otherDivider
)

func dividerOf(line string) divider {
	const maxDividerLen = 60
	if len(line) > maxDividerLen {
		return noDivider
	}
	text := strings.Join(strings.Fields(strings.ToLower(strings.TrimLeft(line, "-#"))), " ")
	unknown := noDivider
	for _, tool := range []string{"+goose ", "+migrate ", "migrate:"} {
		if command, ok := strings.CutPrefix(text, tool); ok && !strings.HasPrefix(command, " ") {
			text, _, _ = strings.Cut(command, " ") // options may follow
			unknown = otherDivider
		}
	}
	switch onlyLetters(text) {
	case "down", "downs", "downmigration", "migratedown", "undo", "createabovedropbelow":
		return down
	case "up", "ups", "upmigration", "migrateup":
		return up
	case "statementbreakpoint":
		return otherDivider
	}
	return unknown
}

func onlyLetters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text)
}

// A splitter cuts SQL into statements, and keeps the tokens of those that may concern a table.
type splitter struct {
	lexer
	found     []statement
	delimiter string
	undoing   bool // inside the down part of a migration
	kept      tokens
	first     token
	last      int // where the statement's latest token ends
}

func newSQLLexer(text string) lexer {
	isMySQL := strings.Contains(text, "ENGINE=") || strings.Contains(text, " TABLE `") || strings.Contains(text, " EXISTS `")
	return lexer{text: text, sql: true, backslashes: isMySQL, dollars: true}
}

func scanSQL(text string) []statement {
	s := &splitter{lexer: newSQLLexer(text), delimiter: ";"}
	for t := s.next(); t.kind != end && len(s.found) <= maxStatements; t = s.next() {
		switch {
		case t.kind == comment:
			if direction := dividerOf(t.text); t.startsLine && (direction == up || direction == down) {
				s.finish()
				s.undoing = direction == down
			}
		case t.kind == mark && strings.HasPrefix(text[t.span.Start:], s.delimiter):
			s.at = t.span.Start + len(s.delimiter)
			s.last = s.at
			s.finish()
		case t.startsLine && s.first.kind == end && t.is("DELIMITER"):
			s.readDelimiter()
		default:
			s.add(t)
		}
	}
	s.finish()
	return s.found
}

// readDelimiter reads the rest of MySQL's "DELIMITER $$", and stops before the line's end.
func (s *splitter) readDelimiter() {
	line := strings.TrimSuffix(s.text[s.at:source.LineEnd(s.text, s.at)], "\n")
	s.at += len(line)
	if words := strings.Fields(line); len(words) > 0 && !isWordByte(words[0][0]) {
		s.delimiter = words[0]
		s.dollars = s.delimiter == ";"
	}
}

func (s *splitter) add(t token) {
	// A missing semicolon, or the GO of SQL Server, must not hide the next table.
	if t.startsLine && s.delimiter == ";" && t.is("CREATE", "ALTER", "DROP", "RENAME") {
		if ahead := s.lexer; ahead.next().is("TABLE") || t.is("CREATE") {
			s.finish()
		}
	}
	if s.first.kind == end {
		s.first = t
	}
	s.last = t.span.End
	if len(s.kept) < maxTokens && s.first.is("CREATE", "ALTER", "DROP", "RENAME", "COMMENT", "DO", "COPY") {
		s.kept = append(s.kept, t)
	}
}

func (s *splitter) finish() {
	if s.first.is("COPY") && s.kept.at(len(s.kept)-1).is("stdin") {
		_, after, _ := strings.Cut(s.text[s.at:], "\n\\.")
		s.at = len(s.text) - len(after)
	} else if !s.undoing {
		for _, found := range readStatement(s.kept) {
			found.span = withComments(s.text, graph.Span{Start: s.first.span.Start, End: s.last}, "--")
			s.found = append(s.found, found)
		}
	}
	s.kept, s.first = s.kept[:0], token{}
}
