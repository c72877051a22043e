package workflow_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// documentsIn returns every Markdown file of a project, histories included.
func documentsIn(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.HasSuffix(path, ".md") {
			files[path] = contentOf(t, dir, path)
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func wantUnchanged(t *testing.T, dir string, before map[string]string) {
	t.Helper()
	if after := documentsIn(t, dir); !maps.Equal(after, before) {
		t.Errorf("the files changed from %q to %q", before, after)
	}
}

func TestAStatusChangeTouchesThatValueAlone(t *testing.T) {
	const text = "---\n# keep\nid:    \"BE-01\"\nodd: {a: 'b'}\nstatus: 'todo'  # why\n---\n# Café\n\nNo final newline"
	for name, save := range map[string]func(string) string{
		"BOM and CRLF":  func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"mixed endings": func(text string) string { return strings.Replace(text, "\n", "\r\n", 3) },
		"Windows-1252":  func(text string) string { return strings.ReplaceAll(text, "é", "\xe9") },
		"UTF-16": func(text string) string {
			return got(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			testproject.Put(t, dir, "BE-01_old-name.md", save(text))
			path := filepath.Join(dir, "BE-01_old-name.md")
			if err := os.Chmod(path, 0o640); err != nil {
				t.Fatal(err)
			}
			s := agentIn(t, dir, "a")
			title := got(s.finish("BE-01")).Title // as it was read: a byte that is not Unicode shows as U+FFFD
			if have, want := contentOf(t, dir, "BE-01_old-name.md"), save(strings.Replace(text, "todo", "done", 1)); have != want {
				t.Errorf("got %q, want %q", have, want)
			}
			if mode := got(os.Stat(path)).Mode(); mode != 0o640 && runtime.GOOS != "windows" {
				t.Errorf("the mode became %v", mode)
			}
			if again := got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Status: "closed", Title: title})); len(again.ModifiedFiles) > 0 {
				t.Errorf("an update that changes nothing wrote %q", again.ModifiedFiles)
			}
		})
	}
}

func TestEmptyValuesEraseNothing(t *testing.T) {
	dir := testproject.Write(t, twoTasks)
	s := agentIn(t, dir, "a")
	got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-02", Priority: "P1", Category: "large"}))
	before := documentsIn(t, dir)
	got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-02", Title: " ", Description: "\n", DependsOn: []string{""}, AddCriteria: []string{" "}, Clear: []string{}}))
	wantUnchanged(t, dir, before)
	cleared := got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-02", Clear: []string{"dependsOn", "priority", "category", "description"}}))
	if len(cleared.DependsOn) > 0 || cleared.Priority != "normal" || cleared.Category+cleared.Description != "" {
		t.Errorf("got %+v", cleared)
	}
}

func TestRefusalsChangeNoFile(t *testing.T) {
	dir := testproject.Write(t, twoTasks+`-- BE-03.md --
---
status: todo
depends_on: [BE-06]
---
# BE-03: Conflicted

<<<<<<< HEAD
a
=======
b
>>>>>>> other
-- BE-04.md --
# BE-04: Listed

## Upstream

It needs BE-01.
-- BE-05.md --
---
depends_on: [BE-03]
---
`)
	s, before := agentIn(t, dir, "a"), documentsIn(t, dir)
	wantRefusal(t, failure(s.start("BE-03")), fault.Refused, "BE-03.md:7", "merge")
	wantRefusal(t, failure(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-03", Note: "x"})), fault.Refused, "merge")
	wantRefusal(t, failure(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-04", Title: "New", DependsOn: []string{"BE-02"}})), fault.Refused, "BE-04.md:5", "by hand")
	wantRefusal(t, failure(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", DependsOn: []string{"BE-01"}})), fault.Refused, "BE-01 → BE-01")
	wantRefusal(t, failure(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "A", DependsOn: []string{"BE-05"}})), fault.Refused, "BE-06 → BE-05 → BE-03 → BE-06")
	wantRefusal(t, failure(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "A", Description: "\x00"})), fault.Invalid, "UTF-8")
	wantRefusal(t, failure(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "A", Criteria: []string{"(must, by_magic): x"}})), fault.Invalid, "executable")
	wantUnchanged(t, dir, before)
}

func TestNoWriteTouchesAFileWithAMergeConflict(t *testing.T) {
	const conflict = "\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n"
	dir := testproject.Write(t, "-- BE-01.md --\n---\nstatus: todo\n---\n## Acceptance Criteria\n\n- [ ] (executable: `true`): A\n"+conflict+
		"-- BE-02.md --\n---\nstatus: review\n---\n"+conflict+
		"-- BE-03.md --\n---\nstatus: cancelled\n---\n"+conflict+
		"-- BE-04.md --\n---\nstatus: todo\n---\n-- .docugraph/history/BE-04.md --\n"+conflict+
		"-- tasks.md --\n- [ ] T001 A\n"+conflict+"-- CLAUDE.md --\n"+conflict)
	s, before := agentIn(t, dir, "a").asPerson(), documentsIn(t, dir)
	for _, err := range []error{
		failure(s.start("BE-01")),
		failure(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Priority: "low"})),
		failure(s.Report(t.Context(), workflow.ReportRequest{ID: "BE-01", Results: []workflow.Result{{CriterionID: "1", Status: "pass"}}})),
		failure(s.Check(t.Context(), workflow.CheckRequest{ID: "BE-01"})),
		failure(s.Done(t.Context(), workflow.DoneRequest{ID: "BE-01", Force: true, Reason: "Now"})),
		failure(s.RaiseBlocker(t.Context(), workflow.BlockerRequest{ID: "BE-01", Summary: "A", DecisionNeeded: "B"})),
		failure(s.Cancel(t.Context(), workflow.ReviewRequest{ID: "BE-01"})),
		failure(s.Accept(t.Context(), workflow.ReviewRequest{ID: "BE-02"})),
		failure(s.Reject(t.Context(), workflow.ReviewRequest{ID: "BE-02"})),
		failure(s.Resume(t.Context(), workflow.ReviewRequest{ID: "BE-03"})),
		failure(s.start("BE-04")),
		failure(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "B", ParentID: "tasks.md"})),
		failure(s.SyncContext(t.Context(), struct{}{})),
	} {
		wantRefusal(t, err, fault.Refused, "conflict")
	}
	wantUnchanged(t, dir, before)
}

func TestAnUpdateWarnsOfWhatItMayCost(t *testing.T) {
	s := agentIn(t, testproject.Write(t, `-- tasks.md --
- [ ] T001 A
- [ ] T002 B (depends on T001)
-- BE-01.md --
<!-- Generated by a script. DO NOT EDIT. -->
# BE-01: A
-- BE-02.md --
---
priority: low # until May
---
`), "a")
	wantSaid(t, got(s.Update(t.Context(), workflow.UpdateRequest{ID: "T002", Title: "New"})).Warnings, "no longer depends on tasks.md#T001")
	wantSaid(t, got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Title: "New"})).Warnings, "generated")
	wantSaid(t, got(s.Update(t.Context(), workflow.UpdateRequest{ID: "BE-02", Clear: []string{"priority"}})).Warnings, "# until May")
}

func TestAParentIsSetChangedAndCleared(t *testing.T) {
	dir := testproject.Write(t, "-- EP-01.md --\n-- US-01.md --\n-- BE-01.md --\n---\nepic: EP-01\nstatus: todo\n---\n"+
		"-- US-02.md --\n---\nepic_label: paper\nstatus: todo\n---\n")
	s := agentIn(t, dir, "a")
	for _, c := range []struct {
		request workflow.UpdateRequest
		want    string
	}{
		{workflow.UpdateRequest{ID: "BE-01", ParentID: "US-01"}, "---\nstatus: todo\nparent: US-01\n---\n"},
		{workflow.UpdateRequest{ID: "BE-01", ParentID: "US-02"}, "---\nstatus: todo\nparent: US-02\n---\n"},
		{workflow.UpdateRequest{ID: "BE-01", Clear: []string{"parent"}}, "---\nstatus: todo\n---\n"},
		{workflow.UpdateRequest{ID: "US-02", Clear: []string{"parent"}}, "---\nstatus: todo\n---\n"},
	} {
		result := got(s.Update(t.Context(), c.request))
		if text := contentOf(t, dir, result.Path); text != c.want || result.ParentID != c.request.ParentID {
			t.Errorf("%+v gave %q", c.request, text)
		}
	}
}

func TestSyncKeepsOnlyItsOwnBlock(t *testing.T) {
	dir := testproject.Write(t, twoTasks)
	testproject.Put(t, dir, "CLAUDE.md", "# Mine\r\n")
	s := agentIn(t, dir, "a")
	got(s.SyncContext(t.Context(), struct{}{}))
	testproject.Put(t, dir, "CLAUDE.md", contentOf(t, dir, "CLAUDE.md")+"After\r\n")
	got(s.LogDecision(t.Context(), workflow.DecisionRequest{Title: "<!-- docugraph:context:end -->", Reasoning: "Why", Category: "product"}))
	got(s.SyncContext(t.Context(), struct{}{}))
	text := contentOf(t, dir, "CLAUDE.md")
	if !strings.HasPrefix(text, "# Mine\r\n") || !strings.HasSuffix(text, "-->\r\nAfter\r\n") || strings.Count(text, "Tasks: 2 TODO\r\n") != 1 || !strings.Contains(text, "ADR-01") {
		t.Errorf("got %q", text)
	}
	if again := got(s.SyncContext(t.Context(), struct{}{})); len(again.ModifiedFiles) > 0 {
		t.Errorf("a second run wrote %q", again.ModifiedFiles)
	}
	got(s.finish("BE-01"))
	testproject.Put(t, dir, "CLAUDE.md", "<!-- docugraph:context:begin -->\n")
	before := documentsIn(t, dir)
	wantRefusal(t, failure(s.SyncContext(t.Context(), struct{}{})), fault.Refused, "CLAUDE.md", "markers")
	wantUnchanged(t, dir, before)
}

func TestSyncLeavesALinkALink(t *testing.T) {
	dir := testproject.Write(t, twoTasks+"-- AGENTS.md --\n# Mine\n")
	if err := os.Symlink("AGENTS.md", filepath.Join(dir, "CLAUDE.md")); err != nil {
		t.Skip(err)
	}
	if written := got(agentIn(t, dir, "a").SyncContext(t.Context(), struct{}{})); !slices.Equal(written.ModifiedFiles, []string{"AGENTS.md"}) {
		t.Errorf("it wrote %q", written.ModifiedFiles)
	}
}

func TestAPriorityTakesTheProjectsOwnWord(t *testing.T) {
	dir := testproject.Write(t, taskFile("BE-01", "priority: P2\n", "")+taskFile("BE-02", "priority: P1\n", ""))
	got(agentIn(t, dir, "a").Update(t.Context(), workflow.UpdateRequest{ID: "BE-01", Priority: "high"}))
	wantSaid(t, contentOf(t, dir, "docs/tasks/BE-01.md"), "priority: P1\n")
}
