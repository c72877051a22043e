package dbschema

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/base/source"
)

// rowsNotice stands where data was. It is a comment to SQL.
const rowsNotice = "/* rows left out */"

// withoutRows returns a script without the data of its INSERT, UPDATE and COPY statements, which in a dump
// is people's records. A document holds this text alone, so no command, route or cache can pass the rows
// on. Every line keeps its number.
func withoutRows(text string) string {
	var kept strings.Builder
	l, copied, startsStatement, bordersClause := newSQLLexer(text), 0, true, false
	for t := l.next(); t.kind != end; t = l.next() {
		var rows graph.Span
		switch mayStart := startsStatement || t.startsLine; {
		case t.kind == comment && isClientCopy(strings.ToLower(t.text)):
			rows = inlineRows(text, source.LineEnd(text, l.at))
			l.at = rows.End
		case t.kind == comment:
			continue
		case mayStart && t.is("COPY"):
			rows = l.copiedRows()
		case mayStart && t.is("INSERT", "REPLACE", "UPSERT", "MERGE"),
			// UPDATE also starts lines within a table's definition, and INSERT may be in or after a WITH clause.
			startsStatement && t.is("UPDATE", "WITH"), bordersClause && t.is("INSERT"):
			rows = l.insertedRows()
		case t.is("lowrite"): // how pg_dump writes a large object
			for next := l.next(); !endsStatement(next) && rows.End == 0; next = l.next() {
				if next.kind == literal {
					rows = next.span
				}
			}
		}
		startsStatement, bordersClause = t.is(";", "GO"), t.is("(", ")")
		if rows.End > rows.Start {
			kept.WriteString(text[copied:rows.Start] + rowsNotice + strings.Repeat("\n", strings.Count(text[rows.Start:rows.End], "\n")))
			copied = rows.End
		}
	}
	if copied == 0 {
		return text
	}
	return kept.String() + text[copied:]
}

// isClientCopy reports whether a line is psql's command to copy the lines that follow it.
func isClientCopy(line string) bool {
	return strings.HasPrefix(line, `\copy`) && strings.Contains(line, "stdin")
}

// endsStatement reports whether a token is a semicolon, or starts the next statement in a dialect that needs none.
func endsStatement(t token) bool {
	return t.kind == end || t.is(";") || t.startsLine && t.is("GO", "CREATE", "ALTER", "DROP", "INSERT", "COPY")
}

// insertedRows reads the rest of an INSERT or UPDATE, short of what ends it. It returns what follows VALUES,
// SELECT or SET, unless that holds only names, as in a trigger.
func (l *lexer) insertedRows() (rows graph.Span) {
	hasData := false
	for before, first := l.at, true; ; before, first = l.at, false {
		t := l.next()
		// The function REPLACE( and a trigger's INSERT ON start no statement.
		if endsStatement(t) || first && t.is("(", ",", "ON") {
			l.at = before
			break
		}
		switch {
		case t.kind == comment:
		case rows.End > 0:
			if rows.Start == 0 {
				rows.Start = t.span.Start
			}
			rows.End = t.span.End
			hasData = hasData || t.kind == literal || t.kind == quoted || t.kind == word && name.IsDigit(t.text[0])
		case t.is("VALUES", "VALUE", "SELECT", "SET"):
			rows.End = t.span.End
		}
	}
	if !hasData {
		return graph.Span{}
	}
	return rows
}

// copiedRows reads the rest of a COPY, and returns the lines that follow it if it reads them.
func (l *lexer) copiedRows() graph.Span {
	for before := l.at; ; before = l.at {
		switch t := l.next(); {
		case endsStatement(t):
			l.at = before
			return graph.Span{}
		case t.is("stdin"):
			// Options may follow, on this line or up to a semicolon.
			lineEnd := source.LineEnd(l.text, l.at)
			if next := l.next(); next.is("WITH", "(") {
				for !endsStatement(next) {
					next = l.next()
				}
				lineEnd = source.LineEnd(l.text, l.at)
			}
			rows := inlineRows(l.text, lineEnd)
			l.at = rows.End
			return rows
		}
	}
}

// inlineRows returns the lines from an offset up to the one that is "\.", without the last newline.
func inlineRows(text string, start int) graph.Span {
	length := strings.Index(text[start-1:], "\n\\.")
	if length < 0 {
		return graph.Span{Start: start, End: len(text)}
	}
	return graph.Span{Start: start, End: max(start, start-1+length)}
}
