package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

const provenProject = `
-- BE-01.md --
---
status: todo
---
# BE-01: Route

Serves operationId: save.

## Acceptance Criteria
- [ ] It saves
-- api.yaml --
openapi: 3.0.3
paths:
  /a:
    post:
      operationId: save
      x-shape:
        a:
          x: 1
        b: 2
`

func TestAPassProvesOnlyTheWordsAndTheContractThatItSaw(t *testing.T) {
	for name, test := range map[string]struct {
		file, old, new string
		code           int
	}{
		"a reworded criterion": {"BE-01.md", "It saves", "It saves twice", 1},
		"a key nested deeper":  {"api.yaml", "        b: 2", "          b: 2", 1},
		"wider indentation":    {"api.yaml", "          x: 1", "              x: 1", 0},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testproject.Write(t, provenProject)
			testproject.Run(t, dir, "start", "BE-01")
			testproject.Run(t, dir, "report", "BE-01", "--pass", "AC-1")
			text, err := os.ReadFile(filepath.Join(dir, test.file))
			if err != nil {
				t.Fatal(err)
			}
			testproject.Put(t, dir, test.file, strings.Replace(string(text), test.old, test.new, 1))
			if done := testproject.Run(t, dir, "done", "BE-01"); done.Code != test.code {
				t.Errorf("done: %+v, want exit %d", done, test.code)
			}
		})
	}
}

func TestAnAgentLiftsNoStopButItsOwn(t *testing.T) {
	dir := testproject.Write(t, provenProject)
	exits := func(agent, command string, want int) {
		t.Helper()
		t.Setenv("DOCUGRAPH_AGENT", agent)
		if got := testproject.Run(t, dir, command, "BE-01"); got.Code != want {
			t.Fatalf("%s by %q: %+v, want exit %d", command, agent, got, want)
		}
	}
	exits("", "stop", 0)
	exits("builder", "resume", 1)
	exits("", "resume", 0)
	exits("builder", "stop", 0)
	exits("builder", "resume", 0)
}

func TestAnAgentReportsOnlyWhereTheWorkIsClaimed(t *testing.T) {
	main := testproject.Repository(t, provenProject)
	worktree := testproject.Worktree(t, main, "route")
	t.Setenv("DOCUGRAPH_AGENT", "builder")
	testproject.Run(t, worktree, "start", "BE-01")
	if got := testproject.Run(t, main, "report", "BE-01", "--pass", "AC-1"); got.Code != 1 || !strings.Contains(got.Stderr, "is to be reported on there") {
		t.Errorf("in the main checkout: %+v", got)
	}
	if got := testproject.Run(t, worktree, "report", "BE-01", "--pass", "AC-1"); got.Code != 0 {
		t.Errorf("in the worktree: %+v", got)
	}
}
