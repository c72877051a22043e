// Package dbschema finds database tables in SQL, Prisma, DBML and Mermaid text.
//
// The scanners look only for names, extents and keys, and pass over whatever else they meet, so
// every dialect works and a slip costs one statement at most.
package dbschema

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/source"
)

// The ranks of a table's forms. The best is what its name means: the one that says most, and is
// most likely current.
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

// mostModelBytes bounds a code block, and a Prisma or DBML file, all of whose tokens are held at once.
const mostModelBytes = 4 << 20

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
	var tables, enums []Table
	language := strings.ToLower(strings.TrimPrefix(path.Ext(filePath), "."))
	if len(text) > mostModelBytes && (language == "prisma" || language == "dbml") {
		file := newFacts(filePath, text, language)
		exceed(file, fmt.Sprintf("its tables are not read, since it is larger than %d MiB", mostModelBytes>>20))
		return file
	}
	switch language {
	case "sql":
		return readSQL(filePath, text)
	case "prisma":
		tables, enums = scanPrisma(text)
	case "dbml":
		tables, enums = scanDBML(text)
	}
	if len(tables)+len(enums) == 0 {
		return nil
	}
	file := newFacts(filePath, text, language)
	root := file.Document.Root()
	enumKeys := map[string]string{}
	for _, enum := range enums {
		enumKeys[enum.Name] = exactKey(file.Add(root, &graph.Node{
			Kind: graph.KindSchema, Title: enum.Name, Local: "schema:" + enum.Name, Global: true, Rank: RankModel,
			Keys: []string{name.Symbol(enum.Name)}, Span: enum.Span,
		}))
	}
	for _, table := range tables {
		node := Add(file, root, table, RankModel)
		slices.Sort(table.types)
		for _, columnType := range slices.Compact(table.types) {
			if key := enumKeys[columnType]; key != "" {
				file.Refs = append(file.Refs, facts.Ref{From: node, Form: facts.Exact, Relation: graph.Includes, Target: key})
			}
		}
	}
	Sort(file.Document)
	return file
}

// Scan returns the tables in a code block of the given language, which lies at a span of text.
func Scan(language, text string, code graph.Span) []Table {
	if code.End-code.Start > mostModelBytes {
		return nil
	}
	var tables []Table
	switch body := text[code.Start:code.End]; language {
	case "", "sql", "ddl", "psql", "pgsql", "plpgsql", "postgres", "postgresql", "mysql", "mariadb", "sqlite", "sqlite3", "tsql":
		tables = tablesIn(body)
	case "prisma":
		tables, _ = scanPrisma(body)
	case "dbml":
		tables, _ = scanDBML(body)
	case "mermaid":
		tables = scanMermaid(body)
	}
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

func newFacts(filePath, text, language string) *facts.File {
	file := facts.NewFile(filePath, text, language)
	file.Document.Layout, file.Document.Root().Title = language, path.Base(filePath)
	return file
}

func exceed(file *facts.File, message string) {
	file.Diagnostics = append(file.Diagnostics,
		file.Document.Diagnose(graph.Span{}, graph.SeverityWarning, "limit-exceeded", message, "split the file, or exclude it in .docugraph.yaml"))
}

// Define makes a node the definition of a table.
func Define(file *facts.File, node *graph.Node, table Table, rank int) {
	node.Kind, node.Local, node.Global, node.Rank = graph.KindTable, "table:"+table.Name, true, rank
	if node.Title == "" {
		node.Title = table.Name
	}
	Name(node, table)
	pointed := map[string]bool{name.Table(table.Name): true}
	for _, reference := range table.References {
		if key := name.Table(reference.Table); !pointed[key] {
			pointed[key] = true
			file.Refs = append(file.Refs, facts.Ref{From: node, Form: facts.Key, Relation: graph.ForeignKey, Target: key, Span: reference.Span})
		}
	}
}

// Name lets a node answer to a table's names.
func Name(node *graph.Node, table Table) {
	for _, alias := range append([]string{table.Name}, table.Aliases...) {
		if key := name.Table(alias); !slices.Contains(node.Keys, key) {
			node.Keys = append(node.Keys, key)
		}
	}
}

// Add adds nodes for a table and its amendments. The document needs Sort afterwards.
func Add(file *facts.File, parent *graph.Node, table Table, rank int) *graph.Node {
	node := file.Add(parent, &graph.Node{Role: parent.Role, Span: table.Span})
	Define(file, node, table, rank)
	for i, span := range table.Amendments {
		amend(file, parent, span, table.Name, node).Rank = i + 1
	}
	return node
}

// amend adds the node of a statement that changes a table. Without a definition to tie it to, the
// table is looked up by name. The node's Rank is to be its place among the table's statements.
func amend(file *facts.File, parent *graph.Node, span graph.Span, table string, definition *graph.Node) *graph.Node {
	node := file.Add(parent, &graph.Node{Kind: graph.KindSection, Role: parent.Role, Title: "change to " + table, Span: span})
	ref := facts.Ref{From: node, Form: facts.Key, Relation: graph.AmendedBy, Target: name.Table(table), Span: span}
	if definition != nil {
		ref.Form, ref.Target = facts.Exact, exactKey(definition)
	}
	file.Refs = append(file.Refs, ref)
	return node
}

// exactKey returns a key that the node alone has.
func exactKey(node *graph.Node) string {
	key := fmt.Sprintf("@%s:%d", node.Document.Path, node.Span.Start)
	if !slices.Contains(node.Keys, key) {
		node.Keys = append(node.Keys, key)
	}
	return key
}

// Sort puts a document's nodes back in source order.
func Sort(document *graph.Document) {
	for _, node := range document.Nodes {
		slices.SortStableFunc(node.Children, func(a, b *graph.Node) int { return a.Span.Start - b.Span.Start })
	}
	document.Nodes = slices.Collect(document.Root().All())
}

// wholeLines widens a span to its lines, unless it shares them with more than a comment.
func wholeLines(text string, span graph.Span) graph.Span {
	if before := strings.TrimRight(text[:span.Start], " \t"); before == "" || before[len(before)-1] == '\n' {
		span.Start = len(before)
	}
	after := strings.TrimLeft(text[span.End:], " \t")
	if !strings.HasSuffix(text[:span.End], "\n") && (after == "" || after[0] == '\n' || strings.HasPrefix(after, "--") || strings.HasPrefix(after, "//")) {
		span.End = source.LineEnd(text, span.End)
	}
	return span
}

// withComments returns a span's lines, with the comment lines that stand directly above it.
func withComments(text string, span graph.Span, marker string) graph.Span {
	span = wholeLines(text, span)
	for strings.HasSuffix(text[:span.Start], "\n") {
		above := source.LineStart(text, span.Start-1)
		line := strings.TrimLeft(text[above:span.Start], " \t")
		if !strings.HasPrefix(line, marker) || directionOf(line) != 0 {
			break
		}
		span.Start = above
	}
	return span
}
