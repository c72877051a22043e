package e2e

import (
	"fmt"
	"maps"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestEightProcessesReportOnOneStoryAndAllSurvive(t *testing.T) {
	const count = 8
	dir, create := t.TempDir(), []string{"story", "create", "Busy"}
	for i := range count {
		create = append(create, "--criterion", fmt.Sprint("Part ", i+1))
	}
	if created := testproject.Run(t, dir, create...); created.Code != 0 {
		t.Fatal(created.Stderr)
	}
	var reporters sync.WaitGroup
	for i := range count {
		reporters.Go(func() {
			if reported := testproject.Run(t, dir, "report", "US-01", "--pass", fmt.Sprint("AC-", i+1), "--detail", fmt.Sprint("Saw ", i+1)); reported.Code != 0 {
				t.Error(reported.Stderr)
			}
		})
	}
	reporters.Wait()
	shown := testproject.Run(t, dir, "story", "show", "US-01").Stdout
	for i := range count {
		if !strings.Contains(shown, fmt.Sprintf("AC-%d  pass", i+1)) || !strings.Contains(shown, fmt.Sprint("Saw ", i+1)) {
			t.Errorf("report %d is missing from:\n%s", i+1, shown)
		}
	}
}

func TestAWriteWithAnUnknownFormatWritesNothing(t *testing.T) {
	dir := t.TempDir()
	refused := testproject.Run(t, dir, "task", "create", "A", "--format", "yaml")
	if listed := testproject.Run(t, dir, "task", "list"); refused.Code != 2 || listed.Stdout != "" || !strings.Contains(listed.Stderr, "no documents found") {
		t.Errorf("got %+v, and then %+v", refused, listed)
	}
}

func TestTheCommandLineListsMoreTasksThanItOffersNext(t *testing.T) {
	list := "-- tasks.md --\n"
	for i := range 60 {
		list += fmt.Sprintf("- [ ] T%03d A\n", i+1)
	}
	dir := testproject.Write(t, list)
	for command, want := range map[string]int{"task list": 50, "next": 5} {
		listed := testproject.Run(t, dir, strings.Fields(command)...)
		if strings.Count(listed.Stdout, "\n") != want || !strings.Contains(listed.Stderr, fmt.Sprint(want, " of 60")) {
			t.Errorf("%s gave %+v", command, listed)
		}
	}
}

func TestLookingForWorkWhereThereAreNoDocumentsCannotRun(t *testing.T) {
	dir := t.TempDir()
	for _, command := range []string{"next", "next --start", "status", "task list", "story list"} {
		exitsSaying(t, dir, command, 2, "no documents found")
	}
}

func TestFieldsFromAMergeKeyAreReadAndWritten(t *testing.T) {
	for _, defaults := range []string{"\n  status: todo\n  priority: high", " {status: todo, priority: high}"} {
		c := checked{t, testproject.Write(t, "-- BE-01.md --\n---\ndefaults: &d"+defaults+"\n<<: *d\npriority: low\n---\n# BE-01: A\n")}
		c.expect(0, "task list", "BE-01\tTODO\tlow")
		c.expect(0, "start BE-01")
		if file := everyFile(t, c.dir)["BE-01.md"]; !strings.Contains(file, "status: in_progress") {
			t.Errorf("starting it left %q", file)
		}
		c.expect(0, "validate --strict")
	}
}

func TestATestCasesPreconditionsDoNotMakeItATask(t *testing.T) {
	for column, isTask := range map[string]bool{"사전 조건": false, "前置条件": false, "依赖": true} {
		c := checked{t, testproject.Write(t, "-- cases.md --\n| ID | Case | "+column+" | Status |\n|-|-|-|-|\n| APR-001 | List | - | todo |\n")}
		if listed := c.expect(0, "task list"); strings.Contains(listed, "APR-001") != isTask {
			t.Errorf("with the column %s the tasks are %q", column, listed)
		}
	}
}

func TestAFlagIsHonouredOrRefused(t *testing.T) {
	c := checked{t, testproject.Write(t, "-- BE-01.md --\n---\nstatus: todo\ncategory: simple\n---\n# BE-01: One\n\n"+
		"## Acceptance Criteria\n\n- [ ] **AC-1** (should, executable: `exit 1`): It works.\n"+
		"-- BE-02.md --\n---\nstatus: todo\n---\n# BE-02: Two\n")}
	before := everyFile(t, c.dir)
	for command, cause := range map[string]string{
		"check BE-01 AC-1 --status finito":                   "unknown status",
		"check BE-01 AC-9 --status done":                     "no criterion",
		"graph --depth 1":                                    "counted from a target",
		"next --start --limit 2":                             "one item is started at a time",
		"task complete BE-01 --category large":               "not in the category large",
		"validate --rules --fix":                             "give it alone",
		"validate --rules BE-01.md":                          "give it alone",
		"validate --fix --dry-run --strict":                  "no findings",
		"validate --write-baseline a.json --show error":      "every error and warning",
		"validate --write-baseline a.json --baseline b.json": "every error and warning",
	} {
		c.expect(2, command, cause)
	}
	c.expect(0, "check BE-01 AC-1 --status done", "with the status done, so nothing was run")
	if !maps.Equal(everyFile(t, c.dir), before) {
		t.Error("a file changed")
	}
	c.expect(1, "check BE-01 AC-1 --status todo", "AC-1\tfail")
	c.expect(0, "task complete BE-01 --category Simple", "DONE")
	c.expect(0, "done BE-02 --reason Trivial", "DONE")
	c.expect(0, "task show BE-02", "Trivial")
}

func TestTheSampleProjectsCommandsPassForWhatIsBuilt(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("the sample project's tests need Node")
	}
	c := checked{t, testproject.Copy(t, "product")}
	c.expect(0, "check --all --status done", "BE-03 AC-1\tpass")
	c.expect(1, "check BE-01", "AC-1\tfail", "login.test.js")
}
