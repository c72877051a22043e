// Package dbschema finds database tables in SQL, Prisma, DBML and Mermaid text.
//
// The scanners look only for names, extents and keys, and pass over whatever else they meet, so
// every dialect works and a syntax error costs one statement at most.
package dbschema

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// The ranks of a table's definitions. Its name resolves to the lowest: the most detailed, and the
// most likely to be current.
const (
	RankPage      = iota // a Markdown page of its own
	RankDocument         // a heading in a document about the database
	RankModel            // Prisma or DBML
	RankScript           // SQL that creates the schema as it is
	RankMigration        // SQL that creates it step by step
	RankHeading          // a heading in any other document
	RankFence            // a code block under a heading that does not name it
	RankDiagram
)

// maxModelBytes bounds a code block, and a Prisma or DBML file, all of whose tokens are held at once.
const maxModelBytes = 4 << 20

// A Table is one definition of a table, with spans in the text that was scanned.
type Table struct {
	Name       string
	Aliases    []string
	Span       graph.Span
	References []Reference  // the tables that its keys point to
	Amendments []graph.Span // later statements that change it
	types      []string     // of its columns
}

// A Reference is the name of a table, and where it is written.
type Reference struct {
	Table string
	Span  graph.Span
}

// Read returns the facts of a schema file, or nil for any other file. A migration is read alone
// here, and in its series by Replay.
func Read(filePath, text string) *facts.File {
	switch language := strings.ToLower(strings.TrimPrefix(path.Ext(filePath), ".")); language {
	case "sql":
		return readSQL(filePath, text)
	case "prisma", "dbml":
		return readModels(facts.NewContract(filePath, text, language, language), scannerOf(language))
	}
	return nil
}

func readModels(file *facts.File, scan func(text string) (tables, enums []Table)) *facts.File {
	if len(file.Document.Text) > maxModelBytes {
		file.WarnLimit(graph.Span{}, fmt.Sprintf("its tables are not read, since it is larger than %d MiB", maxModelBytes>>20))
		return file
	}
	tables, enums := scan(file.Document.Text)
	if len(tables)+len(enums) == 0 {
		return nil
	}
	// A schema may be spread over the files of a folder, so an enum has a key there too.
	folderKey := func(enum string) string {
		return "@" + path.Dir(file.Document.Path) + "#" + file.Document.Layout + ":" + enum
	}
	root, ownKeys := file.Document.Root(), map[string]string{}
	for _, enum := range enums {
		ownKeys[enum.Name] = exactKey(file.Add(root, &graph.Node{
			Kind: graph.KindSchema, Title: enum.Name, Local: "schema:" + enum.Name, Global: true, Rank: RankModel,
			Keys: []string{name.Symbol(enum.Name), folderKey(enum.Name)}, Span: enum.Span,
		}))
	}
	for _, table := range tables {
		node := Add(file, root, table, RankModel)
		slices.Sort(table.types)
		for _, columnType := range slices.Compact(table.types) {
			key := cmp.Or(ownKeys[columnType], folderKey(columnType))
			file.Refs = append(file.Refs, facts.Ref{From: node, Form: facts.Exact, Relation: graph.Includes, Target: key})
		}
	}
	SortNodes(file.Document)
	return file
}

// scannerOf returns what finds the tables in code of a language, or nil.
func scannerOf(language string) func(code string) (tables, enums []Table) {
	switch language {
	case "", "sql", "ddl", "psql", "pgsql", "plpgsql", "postgres", "postgresql", "mysql", "mariadb", "sqlite", "sqlite3", "tsql":
		return func(code string) (tables, enums []Table) { return tablesIn(code), nil }
	case "prisma":
		return scanPrisma
	case "dbml":
		return scanDBML
	case "mermaid":
		return func(code string) (tables, enums []Table) { return scanMermaid(code), nil }
	}
	return nil
}

// Scan returns the tables in a code block of the given language, which lies at a span of a file.
func Scan(file *facts.File, language string, code graph.Span) []Table {
	scan, text := scannerOf(language), file.Document.Text
	if scan == nil {
		return nil
	}
	if code.End-code.Start > maxModelBytes {
		file.WarnLimit(graph.Span{Start: code.Start, End: code.Start},
			fmt.Sprintf("this code block is not searched for tables, since it is larger than %d MiB", maxModelBytes>>20))
		return nil
	}
	tables, _ := scan(text[code.Start:code.End])
	shift := func(span *graph.Span) { span.Start, span.End = span.Start+code.Start, span.End+code.Start }
	for i := range tables {
		table := &tables[i]
		shift(&table.Span)
		table.Span = wholeLines(text, table.Span)
		for j := range table.References {
			shift(&table.References[j].Span)
		}
		for j := range table.Amendments {
			shift(&table.Amendments[j])
			table.Amendments[j] = wholeLines(text, table.Amendments[j])
		}
	}
	return tables
}
