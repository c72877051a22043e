package e2e

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

// checked is a project in which commands are run and their output is checked.
type checked struct {
	*testing.T
	dir string
}

// expect runs a command, whose arguments have no spaces, and wants its exit code and some parts of its output.
func (c checked) expect(code int, command string, parts ...string) string {
	c.Helper()
	result := testproject.Run(c, c.dir, strings.Fields(command)...)
	output := result.Stdout + result.Stderr
	if result.Code != code || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(output, part) }) {
		c.Fatalf("%s: want exit %d and %q, got exit %d:\n%s", command, code, parts, result.Code, output)
	}
	return result.Stdout
}

func (c checked) replace(file, old, text string) {
	c.Helper()
	content, err := os.ReadFile(filepath.Join(c.dir, file))
	if err != nil || !strings.Contains(string(content), old) {
		c.Fatalf("%s does not hold %q (%v)", file, old, err)
	}
	testproject.Put(c, c.dir, file, strings.ReplaceAll(string(content), old, text))
}

func TestValidateFromAnOldRepositoryToAGreenOne(t *testing.T) {
	c := checked{t, testproject.Copy(t, "product")}
	const task = "docs/tasks/BE-01_auth-login.md"
	c.expect(0, "validate --strict", "0 errors, 0 warnings\n")

	c.replace(task, "../interactions/IX-01", "IX-01")
	c.expect(0, "validate", "[stale-link]", "1 can be fixed with --fix")
	c.expect(1, "validate --strict")
	c.expect(0, "validate --strict docs/stories")
	c.expect(0, "validate --fix --dry-run", "IX-01_sign-in.md#states → ../interactions/IX-01_sign-in.md#states")
	c.expect(0, "validate --fix --strict", "Fixed 1 reference in 1 file.")

	c.replace(task, "[IX-01]", "[IX-10]")
	c.expect(1, "validate", task+":7:14: error: BE-01 depends on IX-10, which does not exist [unknown-reference]\n"+
		"    7 | depends_on: [IX-10]\n      |              ^^^^^\n    did you mean IX-01 (docs/interactions/IX-01_sign-in.md)?\n")
	c.expect(1, "validate --format github", "::error file="+task+",line=7,col=14,endColumn=18,title=unknown-reference::BE-01 depends")
	c.expect(1, "validate --format sarif", `"ruleId": "unknown-reference"`)
	c.expect(1, "validate --format json", `"code": "unknown-reference"`, `"passed": false`)
	c.expect(2, "validate --baseline known.json", "--write-baseline known.json")
	c.expect(0, "validate --write-baseline known.json", "Recorded 1 finding", "pass --baseline known.json")
	c.replace(task, "status:", "owner: team\nstatus:")
	c.expect(0, "validate --strict --baseline known.json", "1 in the baseline")
	c.replace(task, "table: users", "table: user")
	c.expect(1, "validate --baseline known.json", "1 error", "[unknown-table]")

	for _, misuse := range []string{
		"validate --dry-run", "validate --format xml --fix", "validate nowhere", "validate --show all", "validate --baseline known.json --no-baseline",
		"impact", "rename BE-01", "rename BE-01 BE-11 --format xml",
	} {
		c.expect(2, misuse)
	}
	c.expect(0, "show BE-01")
}

func TestTwoClonesThatGaveOutOneIDAreFixedByRename(t *testing.T) {
	_, clones := testproject.Clones(t, testproject.Repository(t, "-- tasks/BE-01_first.md --\n---\nid: BE-01\nstatus: todo\n---\n"), 2)
	ours, theirs := checked{t, clones[0]}, checked{t, clones[1]}
	ours.expect(0, "task create Export", "BE-02")
	theirs.expect(0, "task create Import", "BE-02")
	testproject.Commit(t, ours.dir)
	testproject.Commit(t, theirs.dir)
	testproject.Git(t, ours.dir, "pull", "--quiet", "--no-rebase", "--no-edit", theirs.dir, "main")

	report := ours.expect(1, "validate", "tasks/BE-02_import.md:", "also the ID of tasks/BE-02_export.md:", "1 error,")
	_, advice, _ := strings.Cut(report, "docugraph ")
	advice, _, _ = strings.Cut(advice, "NEW-ID")
	ours.expect(0, advice+"BE-03")
	ours.expect(0, "validate", "0 errors")
	ours.expect(0, "task list", "BE-02\tTODO\tnormal\ttask\tExport", "BE-03\tTODO\tnormal\ttask\tImport")
}

func TestRenameWritesNothingWhileOneOfItsFilesHoldsAConflict(t *testing.T) {
	c := checked{t, testproject.Write(t, "-- BE-01.md --\n# BE-01: A\n-- BE-02.md --\nDepends on: BE-01\n\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n")}
	c.expect(1, "rename BE-01 BE-10", "BE-02.md", "merge conflict")
	if files := everyFile(t, c.dir); files["BE-01.md"] != "# BE-01: A\n" || !strings.HasPrefix(files["BE-02.md"], "Depends on: BE-01\n") {
		t.Errorf("it left %q", files)
	}
}

func TestValidateColoursOnlyWhenWanted(t *testing.T) {
	c := checked{t, testproject.Write(t, "-- a.md --\n[a](x.md)\n")}
	for _, setting := range []struct {
		force, forbid string
		coloured      bool
	}{{"", "", false}, {"1", "", true}, {"1", "1", false}} {
		t.Setenv("CLICOLOR_FORCE", setting.force)
		t.Setenv("NO_COLOR", setting.forbid)
		if got := strings.Contains(c.expect(1, "validate"), "\x1b["); got != setting.coloured {
			t.Errorf("%+v: coloured is %v", setting, got)
		}
	}
}

func TestAChangedSpecificationTurnsAPassStale(t *testing.T) {
	c := checked{t, testproject.Copy(t, "product")}
	c.expect(0, "start BE-05")
	c.expect(0, "start BE-01")
	c.expect(0, "report BE-01 --pass AC-2")
	c.replace("docs/01_DATABASE_SCHEMA.md", "canvas_layout", "layout")
	c.replace("docs/stories/US-01_sign-in.md", "\n", "\r\n")
	c.replace("docs/stories/US-01_sign-in.md", "- [ ] **AC-2**", "- [x] **AC-2**")
	c.expect(0, "validate --strict")

	c.replace("docs/interactions/IX-01_sign-in.md", "Two fields", "One field")
	c.expect(1, "validate --strict", "1 warning", "IX-01 changed after BE-01 passed AC-2 [upstream-changed]")
	c.expect(0, "trace BE-01", "\tstale\t")
	c.expect(1, "done BE-01", "IX-01")
	c.expect(0, "report BE-01 --pass AC-2")
	c.expect(1, "validate --strict", "IX-01 changed after BE-01 was started")
	c.expect(0, "start BE-01")
	c.expect(0, "validate --strict")

	t.Setenv("DOCUGRAPH_AGENT", "other")
	c.expect(1, "rename BE-01 BE-11", "is working on BE-01")
	t.Setenv("DOCUGRAPH_AGENT", "")
	c.expect(0, "rename BE-01 BE-11", "move docs/tasks/BE-01_auth-login.md → docs/tasks/BE-11_auth-login.md")
	c.expect(0, "rename IX-01 IX-11")
	c.expect(0, "validate --strict")
	c.expect(0, "task show BE-11 --format json", `"evidence"`, `"claimed_by"`)
}

func TestImpactSinceARevision(t *testing.T) {
	c := checked{t, t.TempDir()}
	if err := os.CopyFS(filepath.Join(c.dir, "app"), os.DirFS(filepath.Join(testproject.Module(), "fixtures", "product"))); err != nil {
		t.Fatal(err)
	}
	app := checked{t, filepath.Join(c.dir, "app")}
	app.expect(2, "impact --since HEAD", "not in a git repository")
	testproject.Put(t, c.dir, ".gitattributes", "app/docs export-ignore\n")
	testproject.Commit(t, c.dir)
	testproject.Git(t, c.dir, "branch", "topic")
	app.replace("docs/stories/US-02_graph-canvas.md", "drag boxes", "move boxes")
	testproject.Commit(t, c.dir)
	testproject.Git(t, c.dir, "checkout", "-q", "topic")
	app.expect(0, "impact --since main", "0 nodes changed")
	app.expect(2, "impact --since nowhere", "names no commit")

	app.replace("docs/01_DATABASE_SCHEMA.md", "billing_plan", "tier")
	app.replace("docs/tasks/BE-05_checkout.md", "status: todo", "status: blocked")
	var impact struct {
		Changed  []struct{ ID, Change string }
		Affected []struct{ ID, Status, Cause string }
	}
	if err := json.Unmarshal([]byte(app.expect(0, "impact --since main --format json")), &impact); err != nil {
		t.Fatal(err)
	}
	if len(impact.Changed) != 1 || impact.Changed[0].ID != "table:subscriptions" ||
		!slices.Contains(impact.Affected, struct{ ID, Status, Cause string }{"BE-06", "TODO", "table:subscriptions"}) {
		t.Errorf("got %+v", impact)
	}
	app.expect(0, "impact --since main --format markdown", "| modified | table:subscriptions | table |")
	app.expect(0, "impact table:subscriptions", "BE-06\ttask\tTODO\t1\tuses table:subscriptions")

	app.replace("docs/tasks/BE-01_auth-login.md", "[ ] **AC-2**", "[x] **AC-2**")
	testproject.Git(t, app.dir, "mv", "src/auth/passwords.js", "src/auth/hashes.js")
	app.expect(0, "impact --since main", "BE-01\tAC-2 The sixth attempt in a row gets 429.\tpass\tticked", "1 source file changed (1 moved)")

	app.replace("docs/tasks/BE-01_auth-login.md", "[IX-01]", "[IX-10]")
	app.expect(1, "validate --format github", "file=app/docs/tasks/BE-01_auth-login.md,")
}

func TestImpactShowsAStatusThatACheckboxCannotHold(t *testing.T) {
	c := checked{t, testproject.Write(t, "-- tasks.md --\n- [ ] T001 One\n- [ ] T002 Two (depends on T001)\n")}
	c.expect(0, "blocker raise T002 --summary Stuck --decision-needed How?")
	c.expect(0, "impact T001", "(1 BLOCKED)", "T002\ttask\tBLOCKED")
}

func TestTraceCoversRequirementsThatHaveNoIDsByTheirFile(t *testing.T) {
	checked{t, testproject.Copy(t, "openspec")}.expect(0, "trace openspec/changes/add-quiet-hours/specs", "1 of 1 requirements covered")
}

func TestTraceKeepsCellsAsText(t *testing.T) {
	c := checked{t, testproject.Write(t, `
-- spec.md --
# Spec

- **FR-1**: Members sign in.
- **FR-2**: Members sign out.
-- US-01.md --
---
implements: FR-1
title: "=HYPERLINK(\"x\")"
---
## Acceptance Criteria
- [x] -2+3 | <b>@all</b>
-- task.md --
---
id: "1.10"
type: task
status: todo
parent: US-01
---
-- BE-02.md --
---
status: cancelled
parent: US-01
---
`)}
	c.expect(0, "trace", "1 of 2 requirements covered (50%), 1 of 1 stories with tasks (100%), 0 of 1 tasks done (0%), 1 of 1 criteria passed (100%)")
	c.expect(0, "trace --format markdown", `| spec.md#FR-1 | US-01 |  | AC-1 -2+3 \| \<b\>@&#8203;all\</b\> | pass |`)
	if gaps := c.expect(0, "trace --gaps", "\tuncovered\t", "\tpending\t"); strings.Contains(gaps, "\tpass\t") {
		t.Errorf("a pass is among the gaps:\n%s", gaps)
	}
	rows, err := csv.NewReader(strings.NewReader(c.expect(0, "trace US-01 --format csv"))).ReadAll()
	if err != nil || len(rows) != 3 || rows[1][3] != `'=HYPERLINK("x")` || !strings.HasPrefix(rows[1][9], "'-2+3") || rows[2][5] != "'1.10" {
		t.Errorf("got %q (%v)", rows, err)
	}
}
