//go:build !windows

package workflow_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// commandTask returns a task on spec.md with one executable criterion.
func commandTask(id, fields, command string) string {
	return taskFile(id, fields, "See [the limits](/spec.md#limits).\n\n## Acceptance Criteria\n\n- [ ] **AC-1** (must, executable: `"+command+"`): It works.")
}

const codeAndSpec = "-- app.sh --\nexit 0\n-- spec.md --\n# Spec\n\n## Limits\n\nFive tries.\n\n## Colours\n\nBlue.\n"

// A terminal is an agent on the command line, in a project whose files it edits.
type terminal struct {
	agent
	t   *testing.T
	dir string
}

func terminalIn(t *testing.T, dir string) terminal {
	t.Helper()
	return terminal{agentIn(t, dir, "a").As(work.Caller{Name: "a", Surface: work.SurfaceCLI}), t, dir}
}

func (s terminal) check(id string) *workflow.CheckResult {
	return got(s.Check(s.t.Context(), workflow.CheckRequest{ID: id, All: id == ""}))
}

func (s terminal) report(id, status, detail string) (*workflow.ItemResult, error) {
	return s.Report(s.t.Context(), workflow.ReportRequest{ID: id, Results: []workflow.Result{{CriterionID: "1", Status: status, Detail: detail}}})
}

func (s terminal) replace(file, old, text string) {
	s.t.Helper()
	content := contentOf(s.t, s.dir, file)
	wantSaid(s.t, content, old)
	testproject.Put(s.t, s.dir, file, strings.Replace(content, old, text, 1))
}

func (s terminal) status() *work.ProjectStatus { return got(s.Status(s.t.Context(), struct{}{})) }

// wantState checks the state and the source of the first criterion of BE-01.
func (s terminal) wantState(want string) {
	s.t.Helper()
	c := got(s.GetItem(s.t.Context(), query.ItemRequest{ID: "BE-01"})).Criteria[0]
	if have := strings.TrimSpace(c.State() + " " + c.Source); have != want {
		s.t.Errorf("got %q, want %q", have, want)
	}
}

func withAndWithoutGit(t *testing.T, archive string, test func(*testing.T, terminal)) {
	t.Helper()
	for name, create := range map[string]func(testing.TB, string) string{"git": testproject.Repository, "plain": testproject.Write} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, terminalIn(t, create(t, archive)))
		})
	}
}

func TestNothingButARunOutranksAFailedRunOfTheSameCode(t *testing.T) {
	withAndWithoutGit(t, codeAndSpec+commandTask("BE-01", "", "sh app.sh"), func(t *testing.T, s terminal) {
		s.replace("app.sh", "0", "1")
		s.check("BE-01")
		got(s.report("BE-01", "blocked", "Later."))
		wantRefusal(t, failure(s.report("BE-01", "pass", "It works for me.")), fault.Refused, "same code", "exit 1")
		s.replace("docs/tasks/BE-01.md", "[ ]", "[x]")
		s.wantState("fail run")
		wantRefusal(t, failure(s.finish("BE-01")), fault.Refused, "AC-1")

		s.replace("app.sh", "1", "0")
		wantRefusal(t, failure(s.report("BE-01", "pass", " ")), fault.Refused, "needs a detail")
		got(s.report("BE-01", "pass", "Ran it."))
		s.wantState("pass reported")
		wantSaid(t, s.status().Unverified, "BE-01", "Reported:[AC-1]")
		s.replace("app.sh", "0", "1")
		s.wantState("fail run")
	})
}

func TestARunBelongsToItsCode(t *testing.T) {
	archive := codeAndSpec + "-- README.md --\nInstall it.\n-- lib/prompt.md --\nBe kind.\n-- docs/tour.md --\nLook.\n" + commandTask("BE-01", "", "sh app.sh && grep -q Install README.md") + twoTasks[strings.Index(twoTasks, "-- docs/tasks/BE-02"):]
	withAndWithoutGit(t, archive, func(t *testing.T, s terminal) {
		testproject.Put(t, s.dir, "lib/new.sh", "true")
		s.check("BE-01")
		got(s.report("BE-01", "pass", "As the check saw."))
		for _, file := range [][3]string{{"app.sh", "0", "1"}, {"lib/new.sh", "true", "false"}, {"README.md", "Install", "Use"}, {"lib/prompt.md", "kind", "curt"}} {
			s.replace(file[0], file[1], file[2])
			wantRefusal(t, failure(s.finish("BE-01")), fault.Refused, "passed before the code changed")
			wantSaid(t, s.status().Unverified, "Outdated:[AC-1]")
			s.replace(file[0], file[2], file[1])
			s.wantState("pass run")
		}
		s.replace("spec.md", "Blue", "Green")
		s.replace("docs/tour.md", "Look", "See")
		got(s.start("BE-02"))
		if _, err := os.Stat(filepath.Join(s.dir, ".git")); err == nil {
			testproject.Commit(t, s.dir)
		}
		if done := got(s.finish("BE-01")); len(done.Warnings) > 0 {
			t.Errorf("got %q", done.Warnings)
		}
		s.replace("app.sh", "0", "1")
		s.wantState("pass run") // later work does not outdate what is finished
	})
}

func TestARunBelongsToWhatWasThereWhenItBegan(t *testing.T) {
	for script, want := range map[string]string{
		"echo exit 1 > app.sh":                   "app.sh changed while",
		`printf '# Spec\n## Limits\n' > spec.md`: "spec.md#limits changed",
	} {
		withAndWithoutGit(t, codeAndSpec+"-- edit.sh --\n"+script+"\n"+commandTask("BE-01", "", "sh edit.sh"), func(t *testing.T, s terminal) {
			wantSaid(t, s.check("BE-01").Warnings, want)
			s.wantState("stale run")
		})
	}
}

func TestWhatARunMakesIsNotCode(t *testing.T) {
	withAndWithoutGit(t, codeAndSpec+commandTask("BE-01", "", "mkdir -p 'o t'; echo $$ >> 'o t/log'"), func(t *testing.T, s terminal) {
		wantSaid(t, s.check("BE-01").Warnings, "o t appeared")
		s.wantState("pass run")
		if again := s.check("BE-01"); len(again.Warnings) > 0 {
			t.Errorf("rewriting its own output gave %q", again.Warnings)
		}
		s.wantState("pass run")
	})
}

func TestAFailedRunOutlivesARewordingButNotANewCommand(t *testing.T) {
	s := terminalIn(t, testproject.Write(t, codeAndSpec+commandTask("BE-01", "", "false")))
	s.check("BE-01")
	wantSaid(t, got(s.Bundle(t.Context(), query.BundleRequest{Target: "BE-01"})).Text, "not proven by a run: AC-1 failed")
	s.replace("docs/tasks/BE-01.md", "It works", "It really works")
	wantRefusal(t, failure(s.report("BE-01", "pass", "Ran it.")), fault.Refused, "same code")
	s.replace("docs/tasks/BE-01.md", "`false`", "`true`")
	got(s.report("BE-01", "pass", "Ran it."))
}

func TestATickGoesStaleOnceItsItemIsFinished(t *testing.T) {
	s := terminalIn(t, testproject.Write(t, codeAndSpec+commandTask("BE-01", "", "true")))
	s.replace("docs/tasks/BE-01.md", "[ ]", "[x]")
	got(s.finish("BE-01"))
	s.wantState("pass ticked")
	s.replace("spec.md", "Five", "Six")
	s.wantState("stale ticked")
	s.check("BE-01")
	s.wantState("pass run")
}

func TestUnderEvidenceRunOnlyARunPassesACommand(t *testing.T) {
	s := terminalIn(t, testproject.Write(t, "-- .docugraph.yaml --\nevidence: run\n"+codeAndSpec+commandTask("BE-01", "", "true")+
		taskFile("BE-02", "", "## Acceptance Criteria\n\n- [ ] It reads well.")))
	wantRefusal(t, failure(s.report("BE-01", "pass", "Ran it.")), fault.Refused, "evidence: run")
	s.replace("docs/tasks/BE-01.md", "[ ]", "[x]")
	wantRefusal(t, failure(s.finish("BE-01")), fault.Refused, "ticked", "evidence: run")
	s.check("BE-01")
	got(s.finish("BE-01"))
	got(s.report("BE-02", "pass", ""))
	got(s.finish("BE-02"))
}

func TestACommandsOutputGoesToTheCallerAlone(t *testing.T) {
	s := terminalIn(t, testproject.Write(t, "-- app.sh --\necho token-123 $PWD; exit $1\n"+commandTask("BE-01", "", "sh app.sh 0")+commandTask("BE-02", "", "sh app.sh 3")))
	checked := s.check("")
	wantSaid(t, checked.Results, "exit 0\ntoken-123", "exit 3\ntoken-123")
	for _, file := range checked.ModifiedFiles {
		if text := contentOf(t, s.dir, file); strings.Contains(text, "token-123") || strings.Contains(text, s.dir) {
			t.Errorf("%s holds:\n%s", file, text)
		}
	}
	wantSaid(t, contentOf(t, s.dir, ".docugraph/history/BE-02.md"), "> exit 3\n")
}

const storyWithCommands = codeAndSpec + "-- US-01.md --\n---\nstatus: todo\n---\n# US-01: Story\n"

func TestCheckRunsAStorysTasksOrAllWork(t *testing.T) {
	s := terminalIn(t, testproject.Repository(t, storyWithCommands+commandTask("BE-01", "parent: US-01\n", "sh app.sh")+
		commandTask("BE-02", "parent: BE-01\n", "sh app.sh")+commandTask("BE-03", "parent: US-01\n", "false")+commandTask("BE-04", "", "true")+
		"-- tasks.md --\n- [ ] T001 One\n  - Acceptance criteria:\n    - [ ] (executable: `true`): A.\n"))
	got(s.asPerson().Cancel(t.Context(), workflow.ReviewRequest{ID: "BE-03"}))
	ran := 0
	checked := got(s.Check(t.Context(), workflow.CheckRequest{ID: "US-01", Running: func(workflow.Command) { ran++ }}))
	if have := fmt.Sprint(checked.ID, checked.Results, ran); have != "US-01[{BE-01 {AC-1 pass exit 0}} {BE-02 {AC-1 pass exit 0}}] 1" {
		t.Errorf("got %s", have)
	}
	got(s.finish("BE-02"))
	s.check("")
	if again := s.check(""); !again.Passed || len(again.Results) < 3 || len(again.ModifiedFiles) > 0 {
		t.Errorf("with nothing new it gave %+v", again)
	}
	s.replace("app.sh", "0", "1")
	if done := got(s.Check(t.Context(), workflow.CheckRequest{All: true, Status: "done"})); done.Passed || len(done.Results) != 1 {
		t.Errorf("got %+v", done)
	}
	wantSaid(t, s.status().Unverified, "Failed:[AC-1]")
}

func TestACheckOfAllWorkLeavesDriftToBeSeen(t *testing.T) {
	s := terminalIn(t, testproject.Repository(t, codeAndSpec+commandTask("BE-01", "", "sh app.sh")))
	s.check("BE-01")
	got(s.finish("BE-01"))
	s.replace("spec.md", "Five", "Three")
	if checked := s.check(""); !checked.Passed || len(checked.ModifiedFiles) > 0 {
		t.Errorf("got %+v", checked)
	}
	s.wantState("stale run")
	s.check("BE-01")
	s.wantState("pass run")
}

func TestCheckRunsButDoesNotRecordAPartThatIsClaimedElsewhere(t *testing.T) {
	first, second := twoAgents(t, storyWithCommands+commandTask("BE-01", "parent: US-01\n", "false"))
	got(first.start("BE-01"))
	checked := got(second.As(work.Caller{Name: "second", Surface: work.SurfaceCLI}).Check(t.Context(), workflow.CheckRequest{ID: "US-01"}))
	if wantSaid(t, checked.Warnings, "BE-01 was not recorded"); checked.Passed || len(checked.ModifiedFiles) > 0 {
		t.Errorf("got %+v", checked)
	}
}

func TestDriftSinceTheStartIsNamedByReportAndDone(t *testing.T) {
	s := terminalIn(t, testproject.Repository(t, taskOnASpec))
	got(s.start("BE-01"))
	s.replace("spec.md", "Five", "Three")
	wantSaid(t, got(s.report("BE-01", "pass", "")).Warnings, "since BE-01 was started, spec.md#limits changed", "Five tries", "Three tries")
	wantSaid(t, got(s.finish("BE-01")).Warnings, "spec.md#limits changed")
	if drift := s.status().Drift; len(drift) > 0 {
		t.Errorf("the pass came after the change, and yet: %+v", drift)
	}
}

func TestDriftReachesFinishedWork(t *testing.T) {
	s := terminalIn(t, testproject.Repository(t, storyWithCommands+commandTask("BE-01", "parent: US-01\n", "true")+
		taskFile("BE-02", "parent: US-01\n", "See [the limits](/spec.md#limits).")))
	s.replace("spec.md", "Five", "Six") // committed only after the work is finished
	s.check("BE-01")
	got(s.finish("BE-01"))
	got(s.finish("BE-02"))
	got(s.finish("US-01"))
	testproject.Commit(t, s.dir)
	s.replace("spec.md", "Six", "Three")
	testproject.Commit(t, s.dir)

	drift := s.status().Drift
	if len(drift) != 2 {
		t.Fatalf("got %+v", drift)
	}
	for _, d := range drift {
		wantSaid(t, d.Rewordings, "spec.md#limits said: Six tries. Now it says: Three tries.")
		wantSaid(t, got(s.Bundle(t.Context(), query.BundleRequest{Target: d.ID})).Text, "was finished, spec.md#limits changed", "said: Six tries.")
	}
	wantSaid(t, got(s.Bundle(t.Context(), query.BundleRequest{Target: "US-01"})).Text, "BE-01 is stale", "BE-02 is stale")
	wantSaid(t, got(s.Inbox(t.Context(), struct{}{})).Reviews[0].Warnings, "BE-01 is stale", "BE-02 is stale")
	wantSaid(t, got(s.asPerson().Accept(t.Context(), workflow.ReviewRequest{ID: "US-01"})).Warnings, "BE-01 is stale", "BE-02 is stale")

	wantRefusal(t, failure(s.finish("BE-01")), fault.Refused, "AC-1 passed before")
	s.check("BE-01")
	got(s.finish("BE-02"))
	if drift := s.status().Drift; len(drift) > 0 {
		t.Errorf("got %+v", drift)
	}
	wantRefusal(t, failure(s.finish("BE-02")), fault.Refused, "is DONE")
}

func TestTheOldTextIsFoundOrLeftOut(t *testing.T) {
	const schema = "-- db/migrations/001_users.sql --\nCREATE TABLE users (id int);\n"
	for name, test := range map[string]struct {
		edit func(terminal)
		want string
	}{
		"removed":  {func(s terminal) { s.replace("spec.md", "## Limits\n\nFive tries.\n", "") }, "no longer says: Limits Five tries."},
		"extended": {func(s terminal) { s.replace("spec.md", "tries.\n", "tries.\n\nThen wait.\n") }, "now also says: Then wait."},
		"migrated": {func(s terminal) {
			testproject.Put(s.t, s.dir, "db/migrations/002_age.sql", "ALTER TABLE users ADD age int;\n")
		}, "table:users now also says: ALTER TABLE users ADD age int"},
		"never committed": {func(s terminal) {
			s.replace("spec.md", "Five", "Six")
			got(s.start("BE-01"))
			s.replace("spec.md", "Six", "Ten")
		}, "Rewordings:[]"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := terminalIn(t, testproject.Repository(t, codeAndSpec+schema+taskFile("BE-01", "depends_on: [/spec.md#limits]\n", "Reads `table: users`.")))
			got(s.start("BE-01"))
			test.edit(s)
			wantSaid(t, s.status().Drift, test.want)
		})
	}
}

func TestABundleNamesAFinishedDependencyThatNoLongerHolds(t *testing.T) {
	s := terminalIn(t, testproject.Repository(t, codeAndSpec+commandTask("BE-01", "", "sh app.sh")+taskFile("BE-02", "depends_on: [BE-01]\n", "")))
	bundle := func() string { return got(s.Bundle(t.Context(), query.BundleRequest{Target: "BE-02"})).Text }
	s.check("BE-01")
	got(s.finish("BE-01"))
	s.replace("spec.md", "Five", "Six")
	wantSaid(t, bundle(), "BE-01 is stale: since it was finished, spec.md#limits changed.")
	s.replace("app.sh", "0", "1")
	s.check("BE-01")
	wantSaid(t, bundle(), "fails AC-1.")
}

func TestAFailedRunBindsOtherUnfinishedWorkWithThatCommand(t *testing.T) {
	s := terminalIn(t, testproject.Repository(t, codeAndSpec+commandTask("BE-01", "", "sh app.sh")+
		commandTask("BE-02", "", "sh app.sh")+commandTask("BE-03", "", "true")))
	s.replace("app.sh", "0", "1")
	got(s.report("BE-01", "pass", "Ran it."))
	s.check("BE-02")
	s.wantState("fail run")
	wantRefusal(t, failure(s.report("BE-01", "pass", "Ran it.")), fault.Refused, "failed when it was run on this same code")
	got(s.report("BE-03", "pass", "Ran it."))
	s.replace("app.sh", "1", "0")
	s.wantState("pass reported")
}

func TestAStoryIsNotDoneWhileItsTaskFailsARun(t *testing.T) {
	optional := strings.Replace(commandTask("BE-02", "parent: US-01\n", "false"), "must", "should", 1)
	s := terminalIn(t, testproject.Repository(t, storyWithCommands+commandTask("BE-01", "parent: US-01\n", "sh app.sh")+optional))
	s.check("US-01")
	got(s.finish("BE-01"))
	wantSaid(t, got(s.finish("BE-02")).Warnings, "AC-1 failed")
	s.replace("app.sh", "0", "1")
	s.check("US-01")
	wantRefusal(t, failure(s.finish("US-01")), fault.Refused, "BE-01 AC-1", "docugraph check US-01")
	wantSaid(t, got(s.Done(t.Context(), workflow.DoneRequest{ID: "US-01", Force: true, Reason: "Flaky."})).Forced, "Flaky.")
	got(s.asPerson().Reject(t.Context(), workflow.ReviewRequest{ID: "US-01"}))
	s.replace("app.sh", "1", "0")
	s.check("US-01")
	got(s.finish("US-01"))
}

func TestTheBundleOfAListNamesItsStaleTasks(t *testing.T) {
	s := terminalIn(t, testproject.Write(t, "-- specs/001-a/spec.md --\n# Spec\n\n## Requirements\n\n- **FR-001**: It saves.\n"+
		"-- specs/001-a/tasks.md --\n# Tasks\n\n- [ ] T001 Save (FR-001)\n"))
	got(s.finish("T001"))
	s.replace("specs/001-a/spec.md", "saves", "loads")
	wantSaid(t, got(s.Bundle(t.Context(), query.BundleRequest{Target: "specs/001-a/tasks.md"})).Text, "T001 is stale")
}
