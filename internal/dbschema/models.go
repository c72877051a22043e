package dbschema

import (
	"strings"

	"github.com/docugraph/docugraph/graph"
)

// A block is an outermost declaration of Prisma or DBML: a head, and any lines in braces.
type block struct {
	head  tokens
	lines []tokens
	span  graph.Span
}

func blocksIn(text string) []block {
	var blocks []block
	l := lexer{text: text, backslashes: true}
	depth := 0
	for t := l.next(); t.kind != end; t = l.next() {
		if t.kind == comment {
			continue
		}
		if t.startsLine && depth > 0 && opensBlock(t, l) {
			depth = 0 // the last block was never closed
		}
		if last := len(blocks) - 1; last < 0 || depth == 0 && (t.startsLine && !t.is("{", "[", "]") || blocks[last].lines != nil) {
			blocks = append(blocks, block{span: t.span})
		}
		b := &blocks[len(blocks)-1]
		b.span.End = t.span.End
		switch {
		case t.is("{"):
			depth++
			b.lines = append(b.lines, nil)
		case t.is("}"):
			depth = max(0, depth-1)
		case depth == 0:
			b.head = append(b.head, t)
		case t.startsLine:
			b.lines = append(b.lines, tokens{t})
		default:
			b.lines[len(b.lines)-1] = append(b.lines[len(b.lines)-1], t)
		}
	}
	for i := range blocks {
		if blocks[i].span = withComments(text, blocks[i].span, "//"); i > 0 {
			blocks[i].span.Start = max(blocks[i].span.Start, blocks[i-1].span.End)
		}
	}
	return blocks
}

func opensBlock(t token, ahead lexer) bool {
	return t.is("model", "table", "enum") && ahead.next().isName() && ahead.next().is("{", "as")
}

func scanPrisma(text string) (tables, enums []Table) {
	mapped := map[string]string{}
	for _, b := range blocksIn(text) {
		if len(b.head) != 2 || !b.head[1].isName() || b.lines == nil {
			continue
		}
		table := Table{Name: b.head[1].text, Span: b.span}
		if b.head[0].is("enum", "type") {
			enums = append(enums, table)
		} else if b.head[0].is("model", "view") {
			readModel(&table, b.lines)
			tables, mapped[b.head[1].text] = append(tables, table), table.Name
		}
	}
	for _, table := range tables {
		for i, reference := range table.References {
			if own := mapped[reference.Table]; own != "" {
				table.References[i].Table = own
			}
		}
	}
	return tables, enums
}

func readModel(table *Table, lines []tokens) {
	var fieldType token
	for _, line := range lines {
		if line.take("@", "@", "map", "(") {
			if line.take("name", ":"); line.at(0).kind == quoted && line[0].text != "" {
				table.Name, table.Aliases = line[0].text, []string{table.Name}
			}
			continue
		}
		if line.at(0).isName() && line.at(1).isName() {
			fieldType, table.types = line[1], append(table.types, line[1].text)
		}
		// Of a relation's two sides, the one that lists its fields holds the key.
		if line.seek("fields") && line.take(":", "[") && line.at(0).isName() && fieldType.text != "" {
			table.References = append(table.References, Reference{fieldType.text, fieldType.span})
		}
	}
}

func scanDBML(text string) (tables, enums []Table) {
	type link struct{ from, to Reference }
	var links []link
	// relate records a relationship, whose sign points from the many side to the one.
	relate := func(left Reference, rest tokens, inline bool) {
		switch {
		case rest.take("<", ">"):
		case rest.take(">"), inline && rest.take("-"):
			links = append(links, link{left, rest.endpoint()})
		case rest.take("<"), rest.take("-"):
			links = append(links, link{rest.endpoint(), left})
		}
	}
	for _, b := range blocksIn(text) {
		switch {
		case b.head.take("Enum"):
			if enum := b.head.reference(); enum.Table != "" {
				enums = append(enums, Table{Name: enum.Table, Span: b.span})
			}
		case b.head.take("Ref"):
			b.head.seek(":")
			for _, line := range append(b.lines, b.head) {
				left := line.endpoint()
				relate(left, line, false)
			}
		case b.head.take("Table") && b.lines != nil:
			own := b.head.reference()
			if own.Table == "" {
				continue
			}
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
					if line.take(":") {
						relate(own, line, true)
					}
				}
			}
			tables = append(tables, table)
		}
	}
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
	return tables, enums
}

// endpoint reads the table of "users.id" or "users.(org, id)".
func (ts *tokens) endpoint() Reference {
	ts.skip("?")
	parts, at := ts.path()
	if ts.at(0).is("(") {
		ts.seek(")")
	} else if len(parts) > 0 {
		parts = parts[:len(parts)-1]
	}
	ts.skip("?")
	return Reference{Table: qualified(parts), Span: at}
}
