package dbschema

import (
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/source"
)

const (
	// mostStatements bounds what is read of one script.
	mostStatements = 100_000
	// mostTokens bounds how much of one statement is searched for keys.
	mostTokens = 100_000
)

type action uint8

const (
	creates action = iota
	alters
	renames
	drops
)

// A statement is what one SQL statement does to one table.
type statement struct {
	action     action
	table      string // empty where only an index is named
	newName    string
	index      string
	references []Reference
	span       graph.Span
}

const (
	up = 1 + iota
	down
	other
)

// directionOf reads the comments with which migration tools divide a file; 0 for any other.
func directionOf(line string) int {
	if len(line) > 60 {
		return 0
	}
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, line)
	switch {
	case strings.HasPrefix(letters, "goosedown"), strings.HasPrefix(letters, "migratedown"):
		return down
	case strings.HasPrefix(letters, "gooseup"), strings.HasPrefix(letters, "migrateup"):
		return up
	case strings.HasPrefix(letters, "goose"), strings.HasPrefix(letters, "migratestatement"), letters == "statementbreakpoint":
		return other
	}
	switch letters {
	case "down", "downs", "downmigration", "undo", "createabovedropbelow":
		return down
	case "up", "ups", "upmigration":
		return up
	}
	return 0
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

func scanSQL(text string) []statement {
	isMySQL := strings.Contains(text, "ENGINE=") || strings.Contains(text, " TABLE `") || strings.Contains(text, " EXISTS `")
	s := &splitter{lexer: lexer{text: text, sql: true, backslashes: isMySQL, dollars: true}, delimiter: ";"}
	for t := s.next(); t.kind != end && len(s.found) <= mostStatements; t = s.next() {
		switch {
		case t.kind == comment:
			if direction := directionOf(t.text); t.startsLine && (direction == up || direction == down) {
				s.finish()
				s.undoing = direction == down
			}
		case t.kind == mark && strings.HasPrefix(text[t.span.Start:], s.delimiter):
			s.at = t.span.Start + len(s.delimiter)
			s.last = s.at
			s.finish()
		case t.startsLine && s.first.kind == end && t.is("DELIMITER"):
			s.at = source.LineEnd(text, s.at)
			if written := strings.TrimSpace(text[t.span.End:s.at]); written != "" && !isWordByte(written[0]) {
				s.delimiter, s.dollars = written, written == ";"
			}
			s.at = len(strings.TrimSuffix(text[:s.at], "\n"))
		default:
			s.add(t)
		}
	}
	s.finish()
	return s.found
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
	if s.last = t.span.End; len(s.kept) < mostTokens && s.first.is("CREATE", "ALTER", "DROP", "RENAME", "COMMENT", "DO", "COPY") {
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

func readStatement(ts tokens) []statement {
	switch {
	case ts.take("CREATE"):
		return readCreate(ts)
	case ts.take("ALTER", "TABLE"):
		return readAlter(ts)
	case ts.take("ALTER", "INDEX"), ts.take("DROP", "INDEX"):
		ts.skip("CONCURRENTLY", "IF", "EXISTS")
		found := statement{action: alters, index: ts.reference().Table}
		if ts.take("ON") {
			found.table = ts.reference().Table
		}
		return []statement{found}
	case ts.take("DROP", "TABLE"):
		ts.take("IF", "EXISTS")
		var found []statement
		for more := true; more; more = ts.take(",") {
			found = append(found, statement{action: drops, table: ts.reference().Table})
		}
		return found
	case ts.take("RENAME", "TABLE"):
		var found []statement
		for more := true; more; more = ts.take(",") {
			if from := ts.reference(); ts.take("TO") {
				found = append(found, statement{action: renames, table: from.Table, newName: ts.reference().Table})
			}
		}
		return found
	case ts.take("COMMENT", "ON", "TABLE"):
		return []statement{{action: alters, table: ts.reference().Table}}
	case ts.take("COMMENT", "ON", "COLUMN"):
		if parts, _ := ts.path(); len(parts) > 1 {
			return []statement{{action: alters, table: qualified(parts[:len(parts)-1])}}
		}
	case ts.take("DO") && ts.at(0).kind == literal:
		return readGuarded(ts[0].text)
	}
	return nil
}

func readCreate(ts tokens) []statement {
	ts.skip("OR", "REPLACE", "UNLOGGED", "VIRTUAL", "FOREIGN", "EXTERNAL", "UNIQUE", "FULLTEXT", "SPATIAL", "CLUSTERED", "NONCLUSTERED")
	switch {
	case ts.take("TABLE"):
		ts.take("IF", "NOT", "EXISTS")
		table := ts.reference().Table
		if table != "" && (ts.at(0).is("(", "AS", "LIKE", "USING", "PARTITION", "OF", "ON", "SELECT")) {
			return []statement{{action: creates, table: table, references: referencesIn(ts)}}
		}
	case ts.take("INDEX"):
		ts.skip("CONCURRENTLY", "IF", "NOT", "EXISTS")
		found := statement{action: alters}
		if !ts.at(0).is("ON") {
			found.index = ts.reference().Table
		}
		if ts.seek("ON") {
			ts.take("ONLY")
			found.table = ts.reference().Table
			return []statement{found}
		}
	case ts.take("POLICY") && ts.seek("ON"):
		return []statement{{action: alters, table: ts.reference().Table}}
	}
	return nil
}

func readAlter(ts tokens) []statement {
	ts.skip("IF", "EXISTS", "ONLY")
	found := statement{action: alters, table: ts.reference().Table, references: referencesIn(ts)}
	if ts.take("RENAME") && (ts.take("TO") || ts.take("AS") || len(ts) == 1) {
		found.action, found.newName = renames, ts.reference().Table
	}
	return []statement{found}
}

// readGuarded reads the ALTER TABLE that a DO block wraps so that it may run twice.
func readGuarded(body string) []statement {
	var ts tokens
	l := lexer{text: body, sql: true}
	for t := l.next(); t.kind != end; t = l.next() {
		t.span = graph.Span{}
		ts = append(ts, t)
	}
	for ts.seek("ALTER") {
		if ts.take("TABLE") {
			return readAlter(ts)
		}
	}
	return nil
}

func referencesIn(ts tokens) []Reference {
	var found []Reference
	for ts.seek("REFERENCES") {
		if reference := ts.reference(); reference.Table != "" {
			found = append(found, reference)
		}
	}
	return found
}
