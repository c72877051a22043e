package dbschema

func scanPrisma(text string) (tables, enums []Table) {
	mapped := map[string]string{} // from a model's name to its table's
	for _, b := range blocksIn(text) {
		if len(b.head) != 2 || !b.head[1].isName() || b.lines == nil {
			continue
		}
		table := Table{Name: b.head[1].text, Span: b.span}
		if b.head[0].is("enum", "type") {
			enums = append(enums, table)
		} else if b.head[0].is("model", "view") {
			readModel(&table, b.lines)
			tables = append(tables, table)
			mapped[b.head[1].text] = table.Name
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
			line.take("name", ":")
			if line.at(0).kind == quoted && line[0].text != "" {
				table.Name, table.Aliases = line[0].text, []string{table.Name}
			}
			continue
		}
		if line.at(0).isName() && line.at(1).isName() {
			fieldType = line[1]
			table.types = append(table.types, fieldType.text)
		}
		// Of a relation's two sides, the one that lists its fields holds the key.
		if line.seek("fields") && line.take(":", "[") && line.at(0).isName() && fieldType.text != "" {
			table.References = append(table.References, Reference{fieldType.text, fieldType.span})
		}
	}
}
