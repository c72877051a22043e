package dbschema_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

// load compiles an archive in which ´ stands for a backtick.
func load(t *testing.T, archive string) *graph.Graph {
	t.Helper()
	g, err := parse.Load(testproject.Write(t, strings.ReplaceAll(archive, "´", "`")))
	if err != nil {
		t.Fatal(err)
	}
	if faults := g.Diagnostics(); len(faults) > 0 {
		t.Errorf("diagnostics: %v", faults)
	}
	return g
}

// summary lists each table as "name path:lines", with +lines for each amendment in order and >name
// for each foreign key.
func summary(g *graph.Graph) string {
	var lines []string
	for node := range g.Nodes() {
		if node.Kind != graph.KindTable {
			continue
		}
		line := strings.TrimPrefix(node.Local, "table:") + " " + node.Location()
		edges := slices.Clone(g.From(node))
		slices.SortStableFunc(edges, func(a, b graph.Edge) int { return a.To.Rank - b.To.Rank })
		var keys []string
		for _, edge := range edges {
			switch edge.Relation {
			case graph.AmendedBy:
				line += " +" + edge.To.Location()
			case graph.ForeignKey:
				keys = append(keys, " >"+strings.TrimPrefix(edge.To.Local, "table:"))
			case graph.Includes:
				line += " " + edge.To.Local
			}
		}
		slices.Sort(keys)
		lines = append(lines, line+strings.Join(keys, ""))
	}
	return strings.Join(lines, "\n")
}

type example struct {
	archive, want string
	names         map[string]string // targets, and the location that each means
}

func check(t *testing.T, examples map[string]example) {
	for name, e := range examples {
		t.Run(name, func(t *testing.T) {
			g := load(t, e.archive)
			if got, want := summary(g), strings.TrimSpace(e.want); got != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
			for target, want := range e.names {
				if node, err := g.Resolve(target); err != nil || node.Location() != want {
					t.Errorf("%s: got %v, %v; want %s", target, node, err, want)
				}
			}
		})
	}
}

const postgres = `-- People who can sign in.
CREATE TABLE IF NOT EXISTS public."users" (
  id bigserial PRIMARY KEY, -- never reused; see below
  boss bigint REFERENCES users (id),
  home text DEFAULT 'C:\', note text DEFAULT 'it''s; CREATE TABLE quoted (x)'
);
CREATE UNIQUE INDEX users_home ON users (home);

CREATE FUNCTION f() RETURNS void AS $body$
CREATE TABLE in_function (x int);
$body$ LANGUAGE sql;
/* CREATE TABLE commented (x int); */
CREATE TEMP TABLE scratch (x int);
create table billing.invoices (payer bigint);
COPY users (id) FROM stdin;
1	O'Hara
\.
COMMENT ON COLUMN public.users.home IS 'Where';
DO $$ BEGIN
 ALTER TABLE billing.invoices ADD FOREIGN KEY (payer) REFERENCES "public"."users"(id);
EXCEPTION WHEN duplicate_object THEN null;
END $$;
`

func TestSQL(t *testing.T) {
	check(t, map[string]example{
		"each sort of change": {archive: `-- s.sql --
CREATE TABLE a (x int);
--> statement-breakpoint
CREATE TABLE b (x int);
COMMENT ON TABLE a IS 'A';
DROP INDEX i ON b;
CREATE POLICY own ON a USING (true);
DO $$ BEGIN PERFORM 1; END $$;
`, want: "a s.sql:1-1 +s.sql:4-4 +s.sql:6-6\nb s.sql:3-3 +s.sql:5-5"},
		"PostgreSQL": {archive: "-- s.sql --\n" + postgres, want: `
users s.sql:1-7 +s.sql:18-18
billing.invoices s.sql:14-14 +s.sql:19-22 >users`, names: map[string]string{"table:invoices": "s.sql:14-14"}},
		"MySQL": {archive: `-- s.sql --
# Dumped; it's old
DROP TABLE IF EXISTS ´order´;
CREATE TABLE ´order´ (´note´ text COMMENT 'a \'; b') ENGINE=InnoDB;
DELIMITER $$
CREATE PROCEDURE wipe() BEGIN SELECT 1;
DROP TABLE ´order´; END$$
DELIMITER ;
CREATE TABLE ´line´ (FOREIGN KEY (o) REFERENCES ´order´ (id));
RENAME TABLE ´line´ TO ´lines´;
`, want: "order s.sql:3-3\nlines s.sql:8-9 >order"},
		"no semicolons": {archive: `-- s.sql --
CREATE TABLE [dbo].[a] (x int)
GO
CREATE TABLE b (x int REFERENCES [dbo].[a] (x)
CREATE VIRTUAL TABLE c USING fts5(x)
RENAME TABLE c TO d
`, want: "a s.sql:1-2\nb s.sql:3-3 >a\nd s.sql:4-5"},
		"names in brackets": {archive: `-- s.sql --
CREATE TABLE [dbo].[Order Details] (x int[], y text[] DEFAULT ARRAY['a]', ';']);
CREATE TABLE [a-b(1)] (x int REFERENCES [Order Details] (x));
`, want: "Order Details s.sql:1-1\na-b(1) s.sql:2-2 >Order Details"},
		"a warehouse's tables": {archive: `-- s.sql --
CREATE OR REPLACE TRANSIENT TABLE a (x int);
CREATE TABLE b CLONE a;
CREATE TABLE c CLUSTER BY (x) (x int);
CREATE VOLATILE TABLE d (x int);
`, want: "a s.sql:1-1\nb s.sql:2-2\nc s.sql:3-3"},
		"placeholders": {archive: `-- s.sql --
CREATE TABLE ${schema}.a (x int);
CREATE TABLE {{ .Schema }}.b (x int REFERENCES ${schema}.a);
`, want: "${schema}.a s.sql:1-1\n{{ .Schema }}.b s.sql:2-2 >${schema}.a", names: map[string]string{"table:b": "s.sql:2-2"}},
		"a remark after the delimiter": {
			archive: "-- s.sql --\nDELIMITER // -- for now\nCREATE TABLE a (x int)//\nCREATE TABLE b (x int)//\n", want: "a s.sql:2-2\nb s.sql:3-3",
		},
		"renamed over another": {archive: "-- s.sql --\nCREATE TABLE a (x);\nCREATE TABLE b (y);\nALTER TABLE b RENAME TO a;\n", want: "a s.sql:2-3"},
		"a script beside the schema drops nothing": {archive: `-- db/create.sql --
CREATE TABLE a (x int);
-- db/keys.sql --
ALTER TABLE a ADD y int;
-- db/reset.sql --
DROP TABLE a;
`, want: "a db/create.sql:1-1 +db/keys.sql:1-1"},
	})
}

func TestQueriesAreNoDocument(t *testing.T) {
	g := load(t, "-- README.md --\n-- q.sql --\nSELECT 'CREATE TABLE a (x)' FROM b;\nINSERT INTO b VALUES (1);\n")
	if g.Document("q.sql") != nil {
		t.Error("a file of queries is in the graph")
	}
}

func TestTablesOnOneLineComeAlone(t *testing.T) {
	node, err := load(t, "-- s.sql --\nCREATE TABLE a (x int); CREATE TABLE b (y int); CREATE TABLE c (z int);\n").Resolve("table:b")
	if err != nil || node.Text() != "CREATE TABLE b (y int);" {
		t.Errorf("got %v, %v", node, err)
	}
}

func TestMigrations(t *testing.T) {
	check(t, map[string]example{
		"in the order of their numbers": {archive: `-- V1__a.sql --
CREATE TABLE people (id int);
CREATE TABLE old (id int);
CREATE TABLE pets (owner int REFERENCES people);
CREATE INDEX by_id ON people (id);
-- V10__c.sql --
ALTER TABLE users ADD age int;
DROP TABLE IF EXISTS nothing, old;
DROP INDEX by_id;
-- V2__b.sql --
ALTER TABLE people RENAME TO users;
ALTER TABLE old ADD x int;
ALTER TABLE pets RENAME COLUMN owner TO keeper;
-- U2__b.sql --
DROP TABLE users;
`, want: `
users V1__a.sql:1-1 +V1__a.sql:4-4 +V2__b.sql:1-1 +V10__c.sql:1-1 +V10__c.sql:3-3
pets V1__a.sql:3-3 +V2__b.sql:3-3 >users`},
		"rebuilt under its old name": {archive: `-- m/1_a/up.sql --
CREATE TABLE a (x int);
CREATE TABLE b (x int REFERENCES a);
-- m/1_a/down.sql --
DROP TABLE b;
-- m/2_b/up.sql --
CREATE TABLE a_new (x text);
DROP TABLE a;
ALTER TABLE a_new RENAME TO a;
`, want: "b m/1_a/up.sql:2-2 >a\na m/2_b/up.sql:1-1 +m/2_b/up.sql:3-3"},
		"down sections": {archive: `-- 1.sql --
-- +goose Up
CREATE TABLE a (x int);
-- +goose Down
DROP TABLE a;
-- 2.sql --
-- migrate:down
DROP TABLE a;
-- migrate:up
CREATE TABLE b (x int)
-- 3.sql --
-- +migrate Up notransaction
ALTER TABLE b ADD y int REFERENCES a;
-- +migrate Down
CREATE TABLE c (x int);
-- 4_x.down.sql --
DROP TABLE b;
-- 5_add_undo.sql --
CREATE TABLE undo (x int);
`, want: "a 1.sql:2-2\nb 2.sql:4-4 +3.sql:2-2 >a\nundo 5_add_undo.sql:1-1"},
		"names that end in down": {archive: `-- a/1_a_up.sql --
CREATE TABLE a (x int);
-- a/1_a_down.sql --
DROP TABLE a;
-- a/2_add_drill_down.sql --
CREATE TABLE drills (x int);
-- a/rollbacks/2_b_down.sql --
CREATE TABLE old (x int);
-- b/1_cool_down.sql --
-- +goose Up
CREATE TABLE cools (x int);
-- c/V2__scale_down.sql --
CREATE TABLE scales (x int);
-- count_down.sql --
CREATE TABLE counts (x int);
-- schema_down.sql --
DROP TABLE a;
CREATE TABLE older (x int);
`, want: "a a/1_a_up.sql:1-1\ndrills a/2_add_drill_down.sql:1-1\ncools b/1_cool_down.sql:2-2\nscales c/V2__scale_down.sql:1-1\ncounts count_down.sql:1-1"},
		"comments that only start like a divider": {archive: `-- 1.sql --
-- Migrate downloads to a table of their own
CREATE TABLE a (x int);
-- Migrate down the hierarchy
CREATE TABLE b (x int);
--  +goose   Down
-- Migrate uploads back
DROP TABLE a;
`, want: "a 1.sql:1-2\nb 1.sql:3-4"},
		"a folder for each release": {archive: `-- migration/0.9/01_a.sql --
CREATE TABLE a (x int);
-- migration/0.10/00_b.sql --
ALTER TABLE a RENAME TO b;
`, want: "b migration/0.9/01_a.sql:1-1 +migration/0.10/00_b.sql:1-1"},
		"numbered features are no series": {archive: `-- specs/001-a/schema.sql --
CREATE TABLE t (x int);
-- specs/002-b/schema.sql --
DROP TABLE IF EXISTS t;
CREATE TABLE t (y int);
`, want: "t specs/001-a/schema.sql:1-1\nt specs/002-b/schema.sql:2-2"},
		"each folder is a series": {archive: `-- a/1.sql --
CREATE TABLE t (x int);
-- b/1.sql --
CREATE TABLE t (x int);
-- b/2.sql --
DROP TABLE t;
`, want: "t a/1.sql:1-1"},
	})
}

const prisma = `datasource db { provider = "postgresql" }

/// Someone who writes.
model User {
  id    Int    @id // a } in a comment
  role  Role   @default(READER)
  meta  Json   @default("{")
  posts Post[]
  @@map("accounts")
}

model Post {
  author   User @relation(fields: [authorId], references: [id])
  authorId Int
}

enum Role {
  READER
}
`

const dbml = `Project shop { Note: '''
Table noted { x int }
''' }
Table users as U [headercolor: #333] {
  id int [pk, note: 'a } here']
  state status
  Indexes {
    id
  }
}
Table "order lines" {
  buyer int [ref: > U.id]
}
Table shop.carts
{
  id int
}
Table tags { id int }
Enum status { new }
Ref: U.id < shop.carts.id
Ref named {
  tags.(a, b) > shop.carts.(a, b)
}
Ref: tags.id <> U.id
`

func TestModels(t *testing.T) {
	check(t, map[string]example{
		"Prisma": {
			archive: "-- s.prisma --\n" + prisma, want: "accounts s.prisma:3-10 schema:Role\nPost s.prisma:12-15 >accounts",
			names: map[string]string{"table:User": "s.prisma:3-10"},
		},
		"Prisma in several files": {archive: `-- db/post.prisma --
model Post {
  role   Role
  author User @relation(fields: [authorId], references: [id])
}
-- db/user.prisma --
model User { @@map("accounts") }
enum Role { READER }
-- other/s.prisma --
enum Role { OTHER }
`, want: "Post db/post.prisma:1-4 schema:Role >accounts\naccounts db/user.prisma:1-1"},
		"partials": {archive: `-- s.dbml --
Table orders {
  ~owned
}
TablePartial owned {
  owner int [ref: > users.id]
  state status
}
Table users { id int }
Enum status { new }
`, want: "orders s.dbml:1-3 schema:owned schema:status >users\nusers s.dbml:8-8"},
		"one to one": {
			archive: "-- s.dbml --\nTable a { id int [ref: - b.id] }\nTable b { id int }\nTable c { id int }\nRef: b.id - c.id\n",
			want:    "a s.dbml:1-1 >b\nb s.dbml:2-2\nc s.dbml:3-3 >b",
		},
		"an unclosed block": {archive: "-- s.prisma --\nmodel A {\n id Int\nmodel B {\n id Int\n}\n", want: "A s.prisma:1-2\nB s.prisma:3-5"},
		"DBML": {archive: "-- s.dbml --\n" + dbml, want: `
users s.dbml:4-10 schema:status
order lines s.dbml:11-13 >users
shop.carts s.dbml:14-17 >users
tags s.dbml:18-18 >shop.carts`},
	})
}

func TestOneSchemaInSeveralFormsIsOneTable(t *testing.T) {
	forms := []struct{ path, text string }{
		{"docs/database.md", "# Database\n## users\n| Column | Type |\n|-|-|\n| id | int |\n"},
		{"s.dbml", "Table users {\n id int\n}\n"},
		{"schema.sql", "CREATE TABLE users (id int);\n"},
		{"m/1.sql", "CREATE TABLE users (id int);\n"},
		{"design.md", "# Design\n```sql\nCREATE TABLE users (id int);\n```\n"},
		{"diagram.md", "```mermaid\nerDiagram\nusers {\n int id\n}\n```\n"},
	}
	for best := range forms {
		archive := "-- BE-01.md --\n# BE-01: Sign in\nReads `table: users`.\n"
		for _, form := range forms[best:] {
			archive += "-- " + form.path + " --\n" + form.text
		}
		g := load(t, archive)
		node, err := g.Resolve("table:users")
		if err != nil || node.Document.Path != forms[best].path {
			t.Fatalf("got %v, %v; want the table in %s", node, err, forms[best].path)
		}
		if edges := g.Upstream(g.Document("BE-01.md").Root()); len(edges) != 1 || edges[0].To != node {
			t.Errorf("the task depends on %v, want %s", edges, node.Location())
		}
	}
}

func TestAServicesOwnTableWins(t *testing.T) {
	g := load(t, `-- services/a/db/1.sql --
CREATE TABLE users (id int);
-- services/b/s.dbml --
Table users { id int }
-- services/a/docs/BE-01.md --
# BE-01: Sign in
Reads ´table: users´.
`)
	if edges := g.Upstream(g.Document("services/a/docs/BE-01.md").Root()); len(edges) != 1 || edges[0].To.Document.Path != "services/a/db/1.sql" {
		t.Errorf("the task depends on %v", edges)
	}
}

func TestTheSchemaThatIsWrittenTellsNamesakesApart(t *testing.T) {
	const schema = "-- s.sql --\nCREATE TABLE auth.users (x int);\nCREATE TABLE public.users (x int);\nCREATE TABLE crm.users (x int);\n"
	for written, want := range map[string]string{
		"auth.users": "s.sql:1-1", "users": "s.sql:2-2", "public.users": "s.sql:2-2", "CRM.users": "s.sql:3-3",
	} {
		g := load(t, schema+"CREATE TABLE notes (x int REFERENCES "+written+" (x));\n-- BE-01.md --\n# BE-01: A\nReads ´table: "+written+"´.\n")
		for _, from := range []string{"BE-01", "table:notes"} {
			node, err := g.Resolve(from)
			if err != nil {
				t.Fatal(err)
			}
			if edges := g.From(node); len(edges) != 1 || edges[0].To.Location() != want {
				t.Errorf("%s in %s does not mean %s alone", written, from, want)
			}
		}
	}
}
