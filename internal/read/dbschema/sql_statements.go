package dbschema

import "github.com/docugraph/docugraph/graph"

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

// readStatement returns what one statement does to each table that it concerns.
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
		if parts := ts.path(); len(parts) > 1 {
			return []statement{{action: alters, table: tableOf(parts[:len(parts)-1]).Table}}
		}
	case ts.take("DO") && ts.at(0).kind == literal:
		return readGuarded(ts[0].text)
	}
	return nil
}

var (
	// createModifiers may come between CREATE and TABLE or INDEX. Those of temporary tables are left out.
	createModifiers = []string{
		"OR", "REPLACE", "UNLOGGED", "VIRTUAL", "FOREIGN", "EXTERNAL", "TRANSIENT", "HYBRID", "ICEBERG", "SET", "MULTISET",
		"UNIQUE", "FULLTEXT", "SPATIAL", "CLUSTERED", "NONCLUSTERED", "COLUMNSTORE", "BITMAP",
	}
	// afterTableName tells a definition from a sentence that starts with "create table".
	afterTableName = []string{"(", "AS", "LIKE", "CLONE", "USING", "PARTITION", "CLUSTER", "COMMENT", "OF", "ON", "SELECT"}
)

func readCreate(ts tokens) []statement {
	ts.skip(createModifiers...)
	switch {
	case ts.take("TABLE"):
		ts.take("IF", "NOT", "EXISTS")
		table := ts.reference().Table
		if table != "" && ts.at(0).is(afterTableName...) {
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
	for t := l.next(); t.kind != end && len(ts) < maxTokens; t = l.next() {
		t.span = graph.Span{} // which would count from the start of the body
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
