package layout

import (
	"cmp"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/read/facts"
)

// wantWork compares the work in a file, as "name status" for each item, with what is wanted.
func wantWork(t *testing.T, path, text, want string) {
	t.Helper()
	var got []string
	for _, node := range read(path, text).Document.Nodes {
		switch {
		case !node.Kind.IsWork():
		case node.Parent == nil:
			got = append(got, strings.TrimSpace("file "+string(node.Status)))
		default:
			got = append(got, strings.TrimSpace(cmp.Or(node.Local, node.Anchor)+" "+string(node.Status)))
		}
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("%s with %q has %q, want %q", path, text, got, want)
	}
}

func TestCriteriaDoNotHideTheTasksOfAPhase(t *testing.T) {
	const (
		path     = "docs/tasks/phase-3.md"
		criteria = "\n## Acceptance Criteria\n- [ ] The gate opens\n"
		table    = "| ID | Title | Status |\n|-|-|-|\n| T1 | Hinge | Done |\n| T2 | Latch | Todo |\n"
	)
	wantWork(t, path, "# Gate\n### T1: Hinge\nStatus: Done\n### T2: Latch\nStatus: Todo\n"+criteria, "T1 DONE, T2 TODO")
	wantWork(t, path, "# Gate\n| # | Task | Status |\n|-|-|-|\n| G1 | Hinge | Done |\n| G2 | Latch | Todo |\n"+criteria, "G1 DONE, G2 TODO")
	wantWork(t, path, "# Gate\n"+table+criteria, "T1 DONE, T2 TODO")
	wantWork(t, path, "# Gate\nStatus: Todo\n### Task 1: Hinge\n### Task 2: Latch\n"+criteria, "file TODO")
	wantWork(t, path, "# Gate\nStatus: Todo\n## Dependencies\n"+table+criteria, "file TODO")
}

func TestAWordWithADigitNamesNoTask(t *testing.T) {
	wantWork(t, "docs/setup.md", "# Setup\n- [ ] S3 keys rotate\n- [ ] S3 logs expire\n- [ ] FTS5 is compiled in\n", "")
	wantWork(t, "docs/setup.md", "# Setup\n- [ ] A1 Dig\n- [x] A2 Pour\n- [ ] B01 Paint\n- [ ] C1: Dry\n", "A1 TODO, A2 DONE, B01 TODO, C1 TODO")
	wantWork(t, "tasks.md", "- [ ] S3 keys\n- [ ] 30-day trial\n- [ ] 80% coverage\n- [ ] 4 Paint\n",
		"s3-keys TODO, 30-day-trial TODO, 80-coverage TODO, 4 TODO")
	wantWork(t, "tasks.md", "- [ ] 5つの項目\n- [ ] 6.項目\n", "5つの項目 TODO, 6 TODO")
}

func TestATaskNumberMayHaveALetterBeforeItsDot(t *testing.T) {
	wantWork(t, "tasks.md", "- [x] 4a.1 Dig\n- [ ] 4a.2 Pour\n- [ ] 4b. Paint\n", "4a.1 DONE, 4a.2 TODO, 4b TODO")
}

func TestARemarkAfterTagsSetsATaskAside(t *testing.T) {
	wantWork(t, "tasks.md", "- [ ] T001 [P] [DEFERRED] Paint\n- [ ] T002 [P] [US1] Dropped: Sand\n- [ ] T003 [P] Deferred loading\n",
		"T001 BLOCKED, T002 CANCELLED, T003 TODO")
}

func TestACopyOfAListIsArchived(t *testing.T) {
	for _, c := range []struct {
		path, task string
		want       bool
	}{
		{"tasks_backup.md", "Paint", true},
		{"TODO.old.md", "Paint the old gate", true},
		{"tasks copy 2.md", "Paint", true},
		{"tasks-backup.md", "Schedule a backup", false},
		{"tasks-household.md", "Paint", false},
		{"tasks-nightly-backup.md", "Paint", false},
	} {
		if got := read(c.path, "- [ ] T001 "+c.task+"\n").Document.Archived; got != c.want {
			t.Errorf("%s: archived is %v", c.path, got)
		}
	}
}

func TestWhatHoldsAfterWorkIsNoTask(t *testing.T) {
	wantWork(t, "PLAN.md", "# План\n## Кроки\n- [ ] Фарба\n## Критерії завершення\n- [ ] Паркан сухий\n", "фарба TODO")
	wantWork(t, "PLAN.md", "# Plan\n| After task | State |\n|-|-|\n| Task 1 | The gate hangs |\n", "")
}

func TestANumberedRowStandsForTheFileThatItsColumnNames(t *testing.T) {
	for file, want := range map[string]bool{"phase-2.md": true, "phase-3.md": false, "sprint-2.md": false} {
		row := read("tasks.md", "| Phase | Title | Status | Doc |\n|-|-|-|-|\n| 2 | Paint | Todo | [more]("+file+") |\n").Document.Nodes[1]
		if _, got := row.Field(facts.FieldOwnFile); got != want {
			t.Errorf("%s: own file is %v", file, got)
		}
	}
}

func TestTheOrderUnderDependencies(t *testing.T) {
	const list = "# Tasks\n- [ ] T001 Dig\n- [ ] T002 Pour\n- [ ] T003 Build\n- [ ] T004 Paint\n\n## Dependencies\n\n"
	for line, want := range map[string]string{
		"- T002 depends on T001":                   "T001<T002",
		"- **T004** requires T001-T003 (the wall)": "T001<T004 T002<T004 T003<T004",
		"```\nT001 → T002/T003 → T004\n```":        "T001<T002 T001<T003 T002<T004 T003<T004",
		"1. T001 blocks T002 and T004":             "T001<T002 T001<T004",
		"- T001 → T002, T003 → T004":               "",
		"## 의존성\n- T004: T001, T002 완료 후":          "T001<T004 T002<T004",
		"- T004: T001 may help":                    "",
		"T001 ──> T002":                            "T001<T002",
		"- T001 depends on T002":                   "",
		"- T003 depends on T001 or T002":           "",
		"- T002 depends on T009":                   "",
		"## Renamed\n- T001 → T002":                "",
	} {
		for _, path := range []string{"tasks.md", "specs/001-wall/tasks.md"} {
			var got []string
			stages := Stages(read(path, list+line+"\n").Document, nil)
			for _, stage := range stages {
				for _, before := range stage.After {
					for _, earlier := range stages[before].Required {
						for _, later := range stage.Tasks {
							got = append(got, earlier.Local+"<"+later.Local)
						}
					}
				}
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%s with %q gives %q, want %q", path, line, got, want)
			}
		}
	}
}

func TestTemplatesAndResponseCodesAreNoTasks(t *testing.T) {
	const task = "# Title\nStatus: ready\nDepends on: none\n"
	wantWork(t, "tasks/000-template.md", task, "")
	wantWork(t, "tasks/T-000_template.md", task, "")
	wantWork(t, "tasks/010-template.md", task, "file TODO")
	wantWork(t, "api/tasks.md", "# Tasks\n| Status | Meaning |\n|-|-|\n| 204 | No content |\n", "")
}

func TestAnEntryThatIsOnlyALinkStandsForItsFile(t *testing.T) {
	const table = "| Order | Task | Status |\n|-|-|-|\n"
	for text, want := range map[string]bool{
		"- [ ] [Paint](tickets/paint.md).\n":                   true,
		"- [ ] [Paint](tickets/paint.md) once more\n":          false,
		table + "| 2 | [014 Paint](t/014-paint.md) | Todo |\n": true,
		table + "| 2 | [Paint](t/014-fence.md) | Todo |\n":     false,
	} {
		if _, got := read("tasks.md", text).Document.Nodes[1].Field(facts.FieldOwnFile); got != want {
			t.Errorf("%q: own file is %v", text, got)
		}
	}
}

func TestAStatusMayAgreeWithTheWordForATask(t *testing.T) {
	for word, want := range map[string]string{"выполнена": "DONE", "запланирована": "TODO", "Cerrada": "DONE", "Aberta": "TODO"} {
		wantWork(t, "tasks/TASK-1.md", "Status: "+word+"\n", "file "+want)
	}
}
