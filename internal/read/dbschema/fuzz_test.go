package dbschema_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/dbschema"
	"github.com/docugraph/docugraph/internal/read/facts"
)

// checkNodes fails unless the nodes are in source order, nested, and apart from their siblings.
func checkNodes(t *testing.T, file *facts.File) {
	t.Helper()
	if !slices.Equal(file.Document.Nodes, slices.Collect(file.Document.Root().All())) {
		t.Fatal("the nodes are out of order")
	}
	for _, node := range file.Document.Nodes {
		for i, child := range node.Children {
			if child.Parent != node || !node.Span.Contains(child.Span) || child.Span.End < child.Span.Start || i > 0 && child.Span.Start < node.Children[i-1].Span.End {
				t.Fatalf("%s: %q at %v overlaps a neighbour, or leaves %v", file.Document.Path, child.Title, child.Span, node.Span)
			}
		}
	}
	for _, ref := range file.Refs {
		file.Document.Slice(ref.Span)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{postgres, prisma, dbml, "CREATE TABLE a(x);RENAME TABLE a TO b,b TO c;DROP TABLE c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		text := source.Decode([]byte(raw))
		var migrations []*facts.File
		for _, path := range []string{"1.sql", "2.sql", "s.prisma", "s.dbml"} {
			if file := dbschema.Read(path, text); file != nil {
				if checkNodes(t, file); dbschema.IsMigration(file) {
					migrations = append(migrations, file)
				}
			}
		}
		for _, file := range dbschema.Replay(migrations) {
			checkNodes(t, file)
		}
	})
}

func FuzzMarkdown(f *testing.F) {
	f.Add(strings.ReplaceAll(headings, "´", "`"))
	f.Add("# a\n**b**\n|Column|Type|\n|-|-|\n|REQ-1|b|\n\n**c** table\n```\nid PK\n```\n- a\n  - **REQ-2**: b\n")
	f.Add("# a\n## Columns\n|Column|Type|\n|-|-|\n|a|b|\n## Relations\n```mermaid\n" + mermaid)
	for language, code := range map[string]string{"sql": postgres, "prisma": prisma, "dbml": dbml} {
		f.Add("# Design\n## Tables\n```" + language + "\n" + code + "```\n")
	}
	words := (&config.Config{}).Vocabulary()
	f.Fuzz(func(t *testing.T, raw string) {
		checkNodes(t, layout.Read("database.md", source.Decode([]byte(raw)), words))
	})
}
