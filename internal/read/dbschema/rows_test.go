package dbschema

import (
	"strings"
	"testing"
)

func TestDataRowsAreLeftOutOfADump(t *testing.T) {
	for name, rows := range map[string]string{
		"update":               "UPDATE users SET pw = 'SECRET'\nWHERE id = 1;\n",
		"with":                 "WITH x AS (INSERT INTO users VALUES ('SECRET') RETURNING id) SELECT 1;\n",
		"COPY":                 "COPY public.users (id, email) FROM stdin;\n1\tit's SECRET\n2\tCREATE SECRET\n\\.\n",
		"COPY with options":    "COPY users FROM STDIN\nWITH (FORMAT csv);\n1,SECRET\n\\.\n",
		"psql's copy":          "\\copy users from stdin\n1\tSECRET\n\\.\n",
		"values in a with":     "WITH v(m) AS (VALUES ('SECRET')) INSERT INTO users SELECT m FROM v;\n",
		"several lines":        "INSERT INTO users VALUES\n(1, 'a;\nCREATE SECRET'),\n(2, E'it\\'s; SECRET');\n",
		"two on a line":        "INSERT INTO users VALUES (1, 'C:\\'); INSERT INTO users VALUES (2, '; SECRET');\n",
		"MySQL":                "CREATE TABLE `m` (a int) ENGINE=InnoDB;\nREPLACE INTO `m` VALUES (1,'\\'); SECRET'),(2,\"SECRET\");\n",
		"SQL Server":           "INSERT [dbo].[users] ([id]) VALUES (N'SECRET')\nGO\n",
		"a large object":       "SELECT pg_catalog.lowrite(0, '\\xSECRET');\n",
		"a dollar-quoted text": "INSERT INTO users SELECT $q$; SECRET$q$;\n",
	} {
		const first, last = "CREATE TABLE users (id int, role text DEFAULT 'member');\n", "ALTER TABLE users ADD note text;\n"
		got := withoutRows(first + rows + last)
		isWhole := strings.HasPrefix(got, first) && strings.HasSuffix(got, last) && strings.Count(got, "\n") == strings.Count(first+rows+last, "\n")
		if strings.Contains(got, "SECRET") || !isWhole {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestStatementsWithoutDataAreKept(t *testing.T) {
	const script = "CREATE TRIGGER t AFTER\nINSERT ON users BEGIN\nINSERT INTO audit VALUES (new.id);\nEND;\nCOPY users FROM '/tmp/users.csv';\n" +
		"CREATE TABLE a (b int REFERENCES c ON\nUPDATE SET NULL, d text DEFAULT 'e');\n"
	if got := withoutRows(script); got != script {
		t.Errorf("got:\n%s", got)
	}
}
