package extract

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/dbschema"
	"github.com/docugraph/docugraph/internal/read/markdown"
)

var (
	columnWords = []string{"column", "columns", "col", "columna", "spalte", "colonne", "coluna"}
	fieldWords  = append([]string{"field", "fields", "name", "attribute", "campo", "nombre", "feld", "champ"}, columnWords...)
	typeWords   = []string{"type", "datatype", "tipo", "typ"}

	// sqlText matches what describes a column, and would not describe a field of a request or a struct.
	sqlText = regexp.MustCompile(`\b(?:PK|FK|NOT NULL|TEXT|INTEGER)\b|` +
		`(?i:\b(?:primary key|foreign key|n?varchar|bigint|smallint|tinyint|bigserial|timestamptz|jsonb|auto_?increment)\b)`)
	// keyTarget captures the dotted name that a key points to, and any parenthesis after it.
	keyTarget = sync.OnceValue(func() *regexp.Regexp {
		const (
			byWord  = `(?i:\b(?:FK|foreign key|references)\b)[^\w|,;\n]*(?:(?:to|on|a) [^\w|\n]*)?`
			byArrow = "(?:→|->) *`?"
		)
		return regexp.MustCompile(`(?:` + byWord + `|` + byArrow + `)([A-Za-z_][\w.]*)(\s*\()?`)
	})
)

// isColumnsHeader reports whether a block is the header row of a table of column names and types.
func (r *Reader) isColumnsHeader(index int) bool {
	row := &r.markdown.Blocks[index]
	if row.Kind != markdown.Row || row.Header != index || len(row.Cells) < 2 {
		return false
	}
	const typeWithin = 4 // columns; one farther right is no column's type
	hasTypeWord := func(cell graph.Span) bool { return hasWord(r.Document.Slice(cell), typeWords) }
	typed := slices.IndexFunc(row.Cells[:min(len(row.Cells), typeWithin)], hasTypeWord)
	return typed > 0 && hasWord(r.text[row.Cells[0].Start:row.Cells[typed].Start], fieldWords)
}

// listsColumns reports whether a code block sketches a table without DDL: "id  TEXT PRIMARY KEY".
func (r *Reader) listsColumns(block *markdown.Block) bool {
	if block.Kind != markdown.Code || !slices.Contains([]string{"", "text", "txt", "sql"}, block.Language) {
		return false
	}
	text := r.Document.Slice(block.Text)
	hasConstraint := strings.Contains(text, " PK") || strings.Contains(text, "PRIMARY KEY") || strings.Contains(text, "NOT NULL")
	return hasConstraint && !strings.Contains(text, "TABLE ")
}

// rowsUnder returns the rows below a header, or the code block that stands for them.
func (r *Reader) rowsUnder(header int) []markdown.Block {
	blocks, end := r.markdown.Blocks, header+1
	if blocks[header].Kind == markdown.Code {
		return blocks[header:end]
	}
	for end < len(blocks) && blocks[end].Kind == markdown.Row && blocks[end].Header == header {
		end++
	}
	return blocks[header+1 : end]
}

// isDatabaseTable tells a table of columns from one of parameters or properties. The vaguer the heading, the more evidence
// it needs from the rows and the headings above.
func (r *Reader) isDatabaseTable(section *graph.Node, heading tableHeading, header int) bool {
	head := r.Document.Slice(r.markdown.Blocks[header].Span)
	if r.markdown.Blocks[header].Kind == markdown.Code {
		return heading.isExact || heading.hasTableWord || heading.isName && r.isUnder(section, modelWords)
	}
	hasColumnWord := hasWord(head, columnWords) || strings.Contains(head, "Nullable") && strings.Contains(head, "Parents")
	hasSQL := func() bool {
		return slices.ContainsFunc(r.rowsUnder(header), func(row markdown.Block) bool {
			return sqlText.MatchString(r.Document.Slice(row.Span))
		})
	}
	inContext := r.isUnder(section, databaseWords) || r.isAboutDatabase()
	switch {
	case heading.hasTableWord && heading.isName && heading.isExact:
		return true
	case heading.hasTableWord:
		return inContext || hasSQL()
	case heading.isName:
		return inContext || hasColumnWord && (heading.isExact || r.isUnder(section, modelWords)) || hasSQL()
	}
	return (inContext || hasColumnWord && r.isUnder(section, modelWords)) && hasSQL()
}

// columnReferences reads "FK → users.id", "references users(id)" and the links in a Parents column.
func (r *Reader) columnReferences(header int) []dbschema.Reference {
	parents := slices.IndexFunc(r.markdown.Blocks[header].Cells, func(cell graph.Span) bool {
		return hasWord(r.Document.Slice(cell), []string{"parents", "references"})
	})
	var found []dbschema.Reference
	for _, row := range r.rowsUnder(header) {
		if parents >= 0 && parents < len(row.Cells) {
			found = append(found, r.parentsIn(&row, row.Cells[parents])...)
		}
		text := r.Document.Slice(row.Span)
		for _, match := range keyTarget().FindAllStringSubmatchIndex(text, -1) {
			table := strings.TrimRight(text[match[2]:match[3]], ".")
			isArrow := !isAlnum(text[match[0]])
			hasParenthesis := match[4] >= 0
			// In "auth.users(id)" the column is in the parenthesis; in "users.id (cascade)" that is a remark.
			columnFollows := hasParenthesis && (text[match[4]] != ' ' || strings.HasPrefix(text[match[5]:], "id"))
			if dot := strings.LastIndexByte(table, '.'); dot > 0 && !columnFollows {
				table = table[:dot]
			} else if isArrow && !hasParenthesis {
				continue // an arrow to a bare word says too little
			}
			start := row.Span.Start + match[2]
			found = append(found, dbschema.Reference{Table: table, Span: graph.Span{Start: start, End: start + len(table)}})
		}
	}
	return found
}

func (r *Reader) parentsIn(row *markdown.Block, cell graph.Span) []dbschema.Reference {
	var found []dbschema.Reference
	for _, inline := range row.Inlines {
		if inline.Kind == markdown.Link && cell.Contains(inline.Span) {
			found = append(found, dbschema.Reference{Table: r.Document.Slice(inline.Text), Span: inline.Text})
		}
	}
	table, _, _ := strings.Cut(strings.Trim(r.Document.Slice(cell), "` "), "(")
	table, _, _ = strings.Cut(table, ".")
	if len(found) == 0 && isIdentifier(table) {
		found = append(found, dbschema.Reference{Table: table, Span: cell})
	}
	return found
}
