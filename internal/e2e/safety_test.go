package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestACommandThatAnAgentRunsIsNoPersons(t *testing.T) {
	dir := testproject.Repository(t, "-- US-01.md --\n# US-01: Sign in\n\nStatus: todo\n\n## Acceptance Criteria\n- [ ] **AC-1** (must, founder_confirm): Quick.\n")
	t.Setenv("CODEX_THREAD_ID", "1")
	exitsSaying(t, dir, "report US-01 --pass AC-1", 1, "only a person")
	exitsSaying(t, dir, "start US-01", 0)
	exitsSaying(t, dir, "story show US-01", 0, "codex@", "(agent, cli)")
	t.Setenv("CODEX_THREAD_ID", "")
	exitsSaying(t, dir, "report US-01 --pass AC-1", 0)
}

func TestAServerWithoutTheReviewToolsCannotReopenAcceptedWork(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, "-- US-01.md --\n# US-01: Sign in\n\nStatus: review\n")
	exitsSaying(t, dir, "story accept US-01", 0)
	client := connectMCP(t, newEditor(), &sdk.CommandTransport{Command: mcpCommand(t, dir, "--toolsets", "context,work")}, "")
	mustHold(t, client.try("update_task", map[string]any{"task_id": "US-01", "status": "TODO"}).text, "only a reviewer can reopen it")
}

func TestPipedTextHoldsNoEscapesAndJSONStaysExact(t *testing.T) {
	t.Parallel()
	const title = "Red \x1b[31m \u009b2J \a end"
	dir := testproject.Write(t, "-- BE-01.md --\n# BE-01: "+title+"\n\nStatus: todo\n\n[\x1b]0;x](gone\x1b.md)\n")
	for _, line := range []string{
		"bundle BE-01", "show BE-01", "search red", "status", "next", "task show BE-01", "task list", "graph", "trace --format csv",
		"validate", "validate --format github", "validate --format sarif", "doctor", "show BE-01 --format json", "__complete show BE",
	} {
		result := testproject.Run(t, dir, strings.Fields(line)...)
		if output := result.Stdout + result.Stderr; result.Stdout == "" || strings.ContainsAny(output, "\x1b\u009b\a") {
			t.Errorf("%s: %q", line, output)
		}
	}
	var shown struct{ Text string }
	if err := json.Unmarshal([]byte(testproject.Run(t, dir, "show", "BE-01", "--format=json").Stdout), &shown); err != nil {
		t.Fatal(err)
	}
	mustHold(t, shown.Text, title)
}

func TestNoCommandServesTheRowsOfADump(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, `
-- db/dump.sql --
CREATE TABLE users (id int, email text);
INSERT INTO users VALUES (1, 'private@example.test');
-- db/rows.sql --
INSERT INTO users VALUES (2, 'private@example.test');
-- BE-01.md --
# BE-01: Export
Depends on: [the dump](db/dump.sql), [the rows](db/rows.sql)
`)
	dump, old := testproject.Read(t, dir, "db/dump.sql"), time.Now().Add(-time.Hour)
	if err := os.Chtimes(filepath.Join(dir, "db", "dump.sql"), old, old); err != nil { // so that later commands use the cache
		t.Fatal(err)
	}
	exitsSaying(t, dir, "show db/dump.sql", 0, "CREATE TABLE users", "rows left out")
	for _, line := range []string{"show db/dump.sql", "show db/dump.sql:2", "show db/rows.sql", "show db/rows.sql:1", "bundle BE-01 --full", "search email"} {
		mustLack(t, testproject.Run(t, dir, strings.Fields(line)...).Stdout, "private@")
	}
	exitsSaying(t, dir, "rename db schema", 0)
	if moved := testproject.Read(t, dir, "schema/dump.sql"); moved != dump {
		t.Errorf("the moved file is:\n%s", moved)
	}
}
