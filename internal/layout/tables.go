package layout

import (
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/dbschema"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/name"
)

// A schemaText is what a section holds that may define tables.
type schemaText struct {
	columns []int // the header rows of its tables of columns, and code blocks that list them
	fences  []fence
}

type fence struct {
	block  int
	tables []dbschema.Table
}

// defineTables finds the database tables of a document: a heading over a table of columns or over
// DDL, and failing that each definition in a code block. What a work item shows is only an example.
func (r *reader) defineTables() {
	if r.root.Kind.IsWork() || r.listsTasks || r.root.Kind == graph.KindPlan && r.root.Local != "" {
		return
	}
	held := r.schemaTexts()
	if len(held) == 0 {
		return
	}
	holdsTable := map[*graph.Node]bool{}
	// Inner sections come first, since a heading over several tables is none itself.
	for _, section := range slices.Backward(slices.Clone(r.Document.Nodes)) {
		if text := held[section]; text != nil && (!holdsTable[section] && r.defineSection(section, text) || r.defineFenced(text.fences)) {
			for outer := section; outer != nil; outer = outer.Parent {
				holdsTable[outer] = true
			}
		}
	}
	dbschema.Sort(r.Document)
}

func (r *reader) schemaTexts() map[*graph.Node]*schemaText {
	held := map[*graph.Node]*schemaText{}
	for i := range r.markdown.Blocks {
		block := &r.markdown.Blocks[i]
		var tables []dbschema.Table
		if block.Kind == markdown.Code {
			tables = dbschema.Scan(block.Language, r.text, block.Text)
		}
		// "Architecture" and "Decision" are inputs to those who cite them, and may well hold tables.
		section := r.holders[i]
		if len(tables) == 0 && !r.headsColumns(i) && !r.listsColumns(block) || block.Quoted || isAside(section.Role) && section.Role != graph.RoleInputs || r.owner(section).Kind.IsWork() {
			continue
		}
		for section.Parent != nil && (section.Anchor == "" || isPartOfTable(section.Title)) {
			section = section.Parent
		}
		if held[section] == nil {
			held[section] = &schemaText{}
		}
		if text := held[section]; len(tables) > 0 {
			text.fences = append(text.fences, fence{i, tables})
		} else {
			text.columns = append(text.columns, i)
		}
	}
	return held
}

func (r *reader) isDiagram(f fence) bool { return r.markdown.Blocks[f.block].Language == "mermaid" }

// defineSection makes a section the table that its heading names, and reports whether it did.
func (r *reader) defineSection(section *graph.Node, text *schemaText) bool {
	heading := readTableHeading(section.Title)
	var coded []dbschema.Table
	for _, f := range text.fences {
		if !r.isDiagram(f) {
			coded = append(coded, f.tables...)
		}
	}
	table := heading.table()
	switch {
	case section.Local != "" || section == r.root && r.title < 0:
		return false
	case len(coded) > 0:
		if slices.ContainsFunc(coded, func(t dbschema.Table) bool { return name.Table(t.Name) != name.Table(coded[0].Name) }) {
			return false
		}
		if !heading.names(coded[0]) && (!heading.saysTable || section == r.root) {
			return false
		}
		if table = coded[0]; heading.names(table) {
			table.Aliases = append(table.Aliases, heading.table().Name)
		}
	case table.Name == "" || len(text.columns) == 0:
		return false
	case !r.provesTable(section, heading, text.columns[0]):
		if heading.isName && section != r.root && r.isUnder(section, modelWords) {
			// An entity may be stored anywhere, or nowhere. It answers to its name and stays a section.
			if dbschema.Name(section, table); section.Rank == 0 {
				section.Rank = dbschema.RankHeading
			}
		}
		return false
	}
	for _, header := range text.columns {
		table.References = append(table.References, r.columnReferences(header)...)
	}
	rank := dbschema.RankHeading
	if section == r.root {
		section, rank = r.withoutNeighbours(text), dbschema.RankPage
	} else if r.isAboutDatabase() && r.root.Kind != graph.KindDecision && r.root.Kind != graph.KindPlan {
		rank = dbschema.RankDocument
	}
	dbschema.Define(r.File, section, table, rank)
	return true
}

// withoutNeighbours returns the node for a page that is one table. A generated page ends with a
// diagram that repeats other tables, and the node stops before that.
func (r *reader) withoutNeighbours(text *schemaText) *graph.Node {
	last := len(r.root.Children) - 1
	if last < 1 || !slices.ContainsFunc(text.fences, func(f fence) bool { return r.isDiagram(f) && r.holders[f.block] == r.root.Children[last] }) {
		return r.root
	}
	sections := r.root.Children
	r.root.Children = slices.Clone(sections[last:])
	table := r.Add(r.root, &graph.Node{Title: r.root.Title, Span: graph.Span{End: sections[last].Span.Start}, Children: sections[:last:last]})
	for _, section := range table.Children {
		section.Parent = table
	}
	return table
}

// defineFenced gives each table in the code blocks a node of its own, and reports whether there was any.
func (r *reader) defineFenced(fences []fence) bool {
	defined := false
	for _, f := range fences {
		rank := dbschema.RankFence
		if r.isDiagram(f) {
			if rank = dbschema.RankDiagram; strings.Contains(r.text, "Generated by [tbls]") {
				continue
			}
		} else if len(f.tables) == 1 {
			f.tables[0].Span, f.tables[0].Amendments = r.markdown.Blocks[f.block].Span, nil
		}
		for _, table := range f.tables {
			dbschema.Add(r.File, r.holders[f.block], table, rank)
		}
		defined = defined || rank != dbschema.RankDiagram
	}
	return defined
}

var (
	databaseWords = []string{"database", "db", "dbschema", "tables", "erd", "ddl", "tablas", "datos"}
	modelWords    = append([]string{"schema", "schemas", "model", "models", "entities", "entity", "storage", "persistence", "esquema"}, databaseWords...)
)

func hasWord(text string, words []string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return c < 'a' || c > 'z' }) {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}

func (r *reader) isAboutDatabase() bool {
	return hasWord(r.stem+" "+r.folder(0), databaseWords) || r.stem == "schema"
}

// isUnder reports whether one of the words is in a heading above the section, or in the file's name.
func (r *reader) isUnder(section *graph.Node, words []string) bool {
	for outer := section.Parent; outer != nil; outer = outer.Parent {
		if hasWord(outer.Title, words) {
			return true
		}
	}
	return hasWord(r.stem+" "+r.folder(0), words)
}
