package dbschema

import (
	"strings"

	"github.com/docugraph/docugraph/internal/base/lists"
)

// scanDBML returns the tables, and the enums and partials that they share.
func scanDBML(text string) (tables, enums []Table) {
	var links dbmlLinks
	blocks, partials := blocksIn(text), map[string][]tokens{}
	for _, b := range blocks {
		if b.head.take("TablePartial") {
			partials[b.head.reference().Table] = b.lines
		}
	}
	for _, b := range blocks {
		switch {
		case b.head.take("Enum"), b.head.take("TablePartial"):
			if enum := b.head.reference(); enum.Table != "" {
				enums = append(enums, Table{Name: enum.Table, Span: b.span})
			}
		case b.head.take("Ref"):
			b.head.seek(":")
			for _, line := range append(b.lines, b.head) {
				links.readRef(line)
			}
		case b.head.take("Table") && b.lines != nil:
			if table := readDBMLTable(withPartials(b, partials), &links); table.Name != "" {
				tables = append(tables, table)
			}
		}
	}
	links.addTo(tables)
	return tables, enums
}

// maxPartialLines bounds the lines that one table takes from partials, which any number of tables may share.
const maxPartialLines = 500

// withPartials adds to a table the columns of each partial that a line such as "~stamps" names, since they may hold keys.
// That line then reads as a column whose type is the partial.
func withPartials(table block, partials map[string][]tokens) block {
	own := len(table.lines)
	for _, line := range table.lines {
		if line.take("~") {
			columns := partials[line.reference().Table]
			table.lines = append(table.lines, lists.First(columns, own+maxPartialLines-len(table.lines))...)
		}
	}
	return table
}

func readDBMLTable(b block, links *dbmlLinks) Table {
	own := b.head.reference()
	table := Table{Name: own.Table, Span: b.span}
	if b.head.take("as") && b.head.at(0).isName() {
		table.Aliases = []string{b.head[0].text}
	}
	for _, line := range b.lines {
		if len(line) > 1 {
			columnType := line[1:]
			table.types = append(table.types, columnType.reference().Table)
		}
		for line.seek("ref") {
			if line.take(":", "-") { // one to one: the column that says so holds the key
				*links = append(*links, dbmlLink{own, line.endpoint()})
			} else if line.take(":") {
				links.relate(own, line)
			}
		}
	}
	return table
}

// A dbmlLink is a foreign key, which may be declared far from either table.
type dbmlLink struct{ from, to Reference }

type dbmlLinks []dbmlLink

func (links *dbmlLinks) readRef(line tokens) {
	left := line.endpoint()
	links.relate(left, line)
}

// relate reads the rest of a relationship, whose sign points from the many side to the one.
func (links *dbmlLinks) relate(left Reference, rest tokens) {
	switch {
	case rest.take("<", ">"): // many to many: neither table holds a key
	case rest.take(">"):
		*links = append(*links, dbmlLink{left, rest.endpoint()})
	case rest.take("<"), rest.take("-"):
		*links = append(*links, dbmlLink{rest.endpoint(), left})
	}
}

// addTo gives each table its keys. Either end may be named by its alias.
func (links dbmlLinks) addTo(tables []Table) {
	byName := map[string]*Table{}
	for i := range tables {
		for _, alias := range append([]string{tables[i].Name}, tables[i].Aliases...) {
			byName[strings.ToLower(alias)] = &tables[i]
		}
	}
	for _, l := range links {
		if to := byName[strings.ToLower(l.to.Table)]; to != nil {
			l.to.Table = to.Name
		}
		if from := byName[strings.ToLower(l.from.Table)]; from != nil && l.to.Table != "" {
			from.References = append(from.References, l.to)
		}
	}
}

// endpoint reads the table of "users.id" or "users.(org, id)".
func (ts *tokens) endpoint() Reference {
	ts.skip("?")
	parts := ts.path()
	if ts.at(0).is("(") {
		ts.seek(")")
	} else if len(parts) > 0 {
		parts = parts[:len(parts)-1]
	}
	ts.skip("?")
	return tableOf(parts)
}
