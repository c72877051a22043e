package extract

import (
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/dbschema"
)

// A tableHeading is a heading read as the name of a table.
type tableHeading struct {
	words        []string // without "table", numbers and remarks
	others       []string // more tables of the same shape: "hits_1h / hits_1d"
	hasTableWord bool
	isName       bool // it is one identifier
	isExact      bool // and is spelled as a database would: in lower case, or after "Table:"
}

var (
	tableWords  = []string{"table", "tabla", "tabelle", "tabela"}
	entityWords = []string{"entity", "model"}
	// partWords head a part of a table's description.
	partWords = []string{
		"columns", "fields", "attributes", "description", "definition", "table definition", "structure", "ddl", "sql", "schema",
		"relations", "relationships", "indexes", "constraints", "campos",
	}
	// ordinaryWords head tables of names and types that are not a database's.
	ordinaryWords = []string{
		"overview", "summary", "conventions", "types", "enums", "example", "examples", "request", "response", "parameters", "params",
		"options", "props", "properties", "arguments", "input", "output", "configuration", "tables", "entities", "database", "notes",
		"migration", "migrations", "changes", "views", "data", "model", "models", "new", "the", "common", "naming", "of",
	}
)

func isPartOfTable(title string) bool {
	title = strings.ToLower(strings.TrimRight(withoutNumbering(title), ":"))
	return slices.Contains(partWords, title) || slices.Contains(columnWords, strings.TrimSuffix(title, "s"))
}

func isIdentifier(text string) bool {
	return text != "" && !name.IsDigit(text[0]) && !strings.HasSuffix(text, ".") &&
		!strings.ContainsFunc(text, func(c rune) bool { return c != '_' && c != '.' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

// readTableHeading reads "Table: users", "3.1 users (new)", "Login Attempts Table" or "Entity: User".
func readTableHeading(title string) tableHeading {
	var h tableHeading
	title = strings.TrimLeftFunc(withoutNumbering(title), func(c rune) bool { return c != '_' && !unicode.IsLetter(c) })
	if label, rest, ok := strings.Cut(title, ":"); ok && strings.Count(label, " ") < 2 {
		h.hasTableWord = hasWord(label, tableWords)
		h.isExact = h.hasTableWord
		if h.hasTableWord || hasWord(label, entityWords) {
			title = rest
		}
	}
	for _, remark := range []string{" (", " - ", " – ", " — ", ": "} {
		title, _, _ = strings.Cut(title, remark)
	}
	h.words = strings.Fields(nameQuotes.Replace(title))
	if len(h.words) > 2 && strings.EqualFold(h.words[0], "the") {
		h.words = h.words[1:]
	}
	is := func(i int, words ...string) bool {
		return len(h.words) > 1 && slices.Contains(words, strings.ToLower(h.words[i]))
	}
	switch last := len(h.words) - 1; {
	case is(last, tableWords...):
		h.words, h.hasTableWord = h.words[:last], true
	case is(last, entityWords...):
		h.words = h.words[:last]
	case last == 1 && is(0, tableWords...):
		h.words, h.hasTableWord = h.words[1:], true
	}
	if names := listedNames(h.words); len(names) > 1 {
		h.words, h.others = names[:1], names[1:]
	}
	h.isName = len(h.words) == 1 && isIdentifier(h.words[0])
	h.isExact = h.isExact || h.isName && h.words[0] == strings.ToLower(h.words[0])
	return h
}

// listedNames returns the names in "a_b / c_d" or "a_b, c_d and e_f", and none if the words say more.
func listedNames(words []string) []string {
	var names []string
	for _, word := range words {
		if word = strings.TrimSuffix(word, ","); isIdentifier(word) && strings.Contains(word, "_") {
			names = append(names, word)
		} else if !slices.Contains([]string{"/", "&", "and"}, word) {
			return nil
		}
	}
	return names
}

// table returns the table that the heading would name; its name is empty if there is none. An entity gets its table's likely
// names as aliases: order_lines for OrderLine.
func (h tableHeading) table() dbschema.Table {
	isOrdinary := func(word string) bool {
		return !isIdentifier(word) || !h.isExact && (slices.Contains(ordinaryWords, strings.ToLower(word)) || isPartOfTable(word))
	}
	const maxWords = 3
	if len(h.words) == 0 || len(h.words) > maxWords || slices.ContainsFunc(h.words, isOrdinary) {
		return dbschema.Table{}
	}
	snake := snakeCase(strings.Join(h.words, "_"))
	table := dbschema.Table{Name: snake, Aliases: h.others}
	if h.isName {
		table.Name = h.words[0]
	}
	if !h.isExact {
		table.Aliases = []string{snake, plural(snake)}
	}
	return table
}

// names reports whether the heading is the table's name, in the singular or the plural.
func (h tableHeading) names(table dbschema.Table) bool {
	own := h.table().Name
	squeezed := func(text string) string { return plural(strings.ReplaceAll(name.Table(text), "_", "")) }
	isOwn := func(other string) bool { return squeezed(other) == squeezed(own) }
	return own != "" && (isOwn(table.Name) || slices.ContainsFunc(table.Aliases, isOwn))
}

func snakeCase(text string) string {
	var snake strings.Builder
	for i, c := range text {
		if i > 0 && unicode.IsUpper(c) && text[i-1] >= 'a' && text[i-1] <= 'z' {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(c))
	}
	return snake.String()
}

// plural returns the English plural of a noun in lower case; one that may be plural already is kept.
func plural(noun string) string {
	has := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(noun, ending) })
	}
	switch {
	case has("ss", "us", "x", "ch", "sh"):
		return noun + "es"
	case has("s"):
		return noun
	case has("y") && !has("ay", "ey", "oy"):
		return noun[:len(noun)-1] + "ies"
	}
	return noun + "s"
}

var nameQuotes = strings.NewReplacer("`", "", `"`, "")
