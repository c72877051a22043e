package workflow_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

const storyWithTasks = `-- .docugraph.yaml --
branch_management: true
-- code.txt --
one
-- docs/stories/US-01.md --
---
id: US-01
title: Café accounts
status: todo
---
# US-01: Café accounts
`

func branchIn(t *testing.T, dir string) string {
	return testproject.Git(t, dir, "branch", "--show-current")
}

func TestNewWorkspaceIsAWorktreeThatHoldsTheTask(t *testing.T) {
	t.Parallel()
	main := testproject.Repository(t, twoTasks)
	s := agentIn(t, main, "")
	created := got(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "--force ../$(x) Sign in", WorkspaceMode: "new_workspace"}))
	child := got(s.CreateTask(t.Context(), workflow.CreateTaskRequest{Title: "Child", ParentID: created.ID}))
	before := contentOf(t, main, created.Path)

	started := got(s.start(created.ID))
	if want := filepath.Join(main+".worktrees", "be-03-force-x-sign-in"); started.Workspace != want || started.Root != want || started.Branch != branchIn(t, want) {
		t.Fatalf("got %+v, want the workspace %s", started, want)
	}
	there := got(s.At(started.Workspace))
	if got(there.GetItem(t.Context(), query.ItemRequest{ID: created.ID})).Status != "IN_PROGRESS" || contentOf(t, main, created.Path) != before || branchIn(t, main) != "main" {
		t.Error("the start was not written in the workspace alone")
	}
	for _, again := range []*workflow.ItemResult{got(s.start(created.ID)), got(there.start(created.ID)), got(s.start(child.ID))} {
		if again.Workspace != started.Workspace {
			t.Errorf("%s went to %q", again.ID, again.Workspace)
		}
	}
	wantRefusal(t, failure(agentIn(t, main, "second").start(created.ID)), fault.Refused, started.Branch)
	wantRefusal(t, failure(s.finish(child.ID)), fault.Refused, started.Workspace, "root")
	got(there.finish(child.ID))
	got(there.finish(created.ID))
}

func TestWorkspaceGetsUncommittedEditsOfItsTask(t *testing.T) {
	t.Parallel()
	main := testproject.Repository(t, taskFile("BE-01", "workspace_mode: new_workspace\n", "Old text.")+"-- .docugraph.yaml --\nworktree_dir: trees\n")
	edited := strings.Replace(contentOf(t, main, "docs/tasks/BE-01.md"), "Old", "New", 1)
	testproject.Put(t, main, "docs/tasks/BE-01.md", edited)
	started := got(agentIn(t, main, "first").start("BE-01"))
	wantSaid(t, contentOf(t, started.Workspace, "docs/tasks/BE-01.md"), "New text.")
	if status := testproject.Git(t, main, "status", "--porcelain"); status != "M docs/tasks/BE-01.md" || contentOf(t, main, "docs/tasks/BE-01.md") != edited {
		t.Errorf("the main checkout has: %s", status)
	}
}

func TestWorkspaceWithoutGitStartsInPlace(t *testing.T) {
	t.Parallel()
	dir := testproject.Write(t, taskFile("BE-01", "workspace_mode: new_workspace\n", ""))
	wantSaid(t, got(agentIn(t, dir, "first").start("BE-01")).Warnings, "need a git repository")
}

func TestFailedStartRemovesItsWorkspace(t *testing.T) {
	t.Parallel()
	main := testproject.Repository(t, taskFile("BE-01", "workspace_mode: new_workspace\n", ""))
	wantRefusal(t, failure(agentIn(t, main, "first").write(t.Context(), func(tx *workflow.Transaction) error {
		_, err := workflow.ClaimAndEnter(tx, tx.Keyed("BE-01"))
		return fault.Errorf(fault.Refused, "a later rule, after %v", err)
	})), fault.Refused, "after <nil>")
	if branches := testproject.Git(t, main, "branch"); branches != "* main" {
		t.Errorf("left behind: %s", branches)
	}
	got(agentIn(t, main, "second").start("BE-01"))
}

func TestStoryBranchStartsFromTheFetchedDefaultBranch(t *testing.T) {
	t.Parallel()
	archive := storyWithTasks + taskFile("BE-01", "parent: US-01\n", "") + taskFile("BE-02", "parent: US-01\n", "") + taskFile("BE-03", "", "")
	bare, clones := testproject.Clones(t, testproject.Repository(t, archive), 2)
	testproject.Put(t, clones[1], "news.txt", "news\n")
	testproject.Commit(t, clones[1])
	testproject.Git(t, clones[1], "push")
	dir := clones[0]
	s := agentIn(t, dir, "first")
	if started := got(s.start("BE-03")); started.Branch != "main" {
		t.Errorf("a task without a story went to %s", started.Branch)
	}
	testproject.Put(t, dir, "code.txt", "unsaved\n")
	for _, id := range []string{"BE-01", "BE-02"} {
		if started := got(s.start(id)); started.Branch != "story/us-01-cafe-accounts" || started.Workspace != "" {
			t.Errorf("got %+v", started)
		}
		got(s.finish(id))
	}
	if branchIn(t, dir) != "story/us-01-cafe-accounts" || contentOf(t, dir, "news.txt") != "news\n" || contentOf(t, dir, "code.txt") != "unsaved\n" {
		t.Error("the branch is not up to date, or lost uncommitted work")
	}
	if pushed := testproject.Git(t, bare, "for-each-ref", "--format=%(refname)"); pushed != "refs/heads/main" {
		t.Errorf("the remote has: %s", pushed)
	}
}

func TestSwitchThatWouldLoseWorkIsRefused(t *testing.T) {
	t.Parallel()
	dir := testproject.Repository(t, storyWithTasks+taskFile("BE-01", "parent: US-01\n", ""))
	s := agentIn(t, dir, "first")
	testproject.Git(t, dir, "switch", "--detach")
	testproject.Put(t, dir, "code.txt", "two\n")
	testproject.Commit(t, dir)
	wantRefusal(t, failure(s.start("BE-01")), fault.Refused, "on no branch")

	testproject.Git(t, dir, "switch", "--create", "feature")
	testproject.Put(t, dir, "code.txt", "unsaved\n")
	wantRefusal(t, failure(s.start("BE-01")), fault.Refused, "code.txt")
	if branchIn(t, dir) != "feature" || contentOf(t, dir, "code.txt") != "unsaved\n" {
		t.Error("the refusal changed the worktree")
	}
	wantReady(t, agentIn(t, dir, "second"), "BE-01", "US-01")
}

func TestStoryBranchInAnotherWorktreeIsUsedThere(t *testing.T) {
	t.Parallel()
	first, second := twoAgents(t, storyWithTasks+taskFile("BE-01", "parent: US-01\n", "")+taskFile("BE-02", "parent: US-01\n", ""))
	got(first.start("BE-01"))
	if started := got(second.start("BE-02")); started.Workspace != first.Root() || branchIn(t, second.Root()) != "other" {
		t.Errorf("got %+v", started)
	}
}

// Git ends with the exit code of its post-checkout hook, although the branch is checked out by then.
func TestStartGoesOnAfterAHookFails(t *testing.T) {
	t.Parallel()
	dir := testproject.Repository(t, storyWithTasks+taskFile("BE-01", "workspace_mode: new_workspace\n", "")+taskFile("BE-02", "parent: US-01\n", ""))
	testproject.Put(t, dir, ".git/hooks/post-checkout", "#!/bin/sh\necho the hook is broken >&2\nexit 1\n")
	if err := os.Chmod(filepath.Join(dir, ".git/hooks/post-checkout"), 0o755); err != nil {
		t.Fatal(err)
	}
	testproject.Git(t, dir, "config", "core.hooksPath", filepath.Join(dir, ".git/hooks"))
	for _, id := range []string{"BE-01", "BE-02"} {
		started := got(agentIn(t, dir, "first").start(id))
		if wantSaid(t, started.Warnings, "the hook is broken"); started.Branch == "main" || started.Branch != branchIn(t, started.Root) {
			t.Errorf("got %+v", started)
		}
	}
}

func TestWorkspaceFolderInUseIsKeptAndLeavesNoBranch(t *testing.T) {
	t.Parallel()
	main := testproject.Repository(t, taskFile("BE-01", "workspace_mode: new_workspace\n", ""))
	testproject.Put(t, main+".worktrees", "be-01-task-be-01/notes.txt", "mine")
	wantRefusal(t, failure(agentIn(t, main, "first").start("BE-01")), fault.Refused, "already exists")
	if branches := testproject.Git(t, main, "branch"); branches != "* main" || contentOf(t, main+".worktrees", "be-01-task-be-01/notes.txt") != "mine" {
		t.Errorf("left behind: %s", branches)
	}
}

func TestFailedStartSwitchesBack(t *testing.T) {
	t.Parallel()
	for _, from := range [][]string{{"main"}, {"--detach", "main"}} {
		dir := testproject.Repository(t, storyWithTasks)
		testproject.Git(t, dir, append([]string{"switch"}, from...)...)
		testproject.Put(t, dir, "docs/tasks/BE-01.md", "---\nparent: US-01\n---\n# BE-01: Not yet committed\n")
		state := func() string {
			return testproject.Git(t, dir, "status", "--short", "--branch") + testproject.Git(t, dir, "for-each-ref")
		}
		before := state()
		wantRefusal(t, failure(agentIn(t, dir, "first").write(t.Context(), func(tx *workflow.Transaction) error {
			node, err := workflow.ClaimAndEnter(tx, tx.Keyed("BE-01"))
			return fault.Errorf(fault.Refused, "a later rule, after %v and %v, on %s", node.ID(), err, branchIn(t, dir))
		})), fault.Refused, "BE-01 and <nil>, on story/")
		if after := state(); after != before {
			t.Errorf("it was\n%s\nand is\n%s", before, after)
		}
	}
}

func TestStoryBranchStartsFromTheLaterDefaultBranch(t *testing.T) {
	t.Parallel()
	_, clones := testproject.Clones(t, testproject.Repository(t, storyWithTasks+taskFile("BE-01", "parent: US-01\n", "")), 3)
	ahead, diverged, pusher := clones[0], clones[1], clones[2]
	for i, dir := range clones {
		testproject.Put(t, dir, "code.txt", []string{"ahead", "diverged", "pushed"}[i])
		testproject.Commit(t, dir)
	}
	if warnings := got(agentIn(t, ahead, "first").start("BE-01")).Warnings; len(warnings) > 0 || contentOf(t, ahead, "code.txt") != "ahead" {
		t.Errorf("a commit that is not yet pushed was left out: %q", warnings)
	}
	testproject.Git(t, pusher, "push")
	wantSaid(t, got(agentIn(t, diverged, "second").start("BE-01")).Warnings, "main and origin/main have diverged")
	wantSaid(t, contentOf(t, diverged, "code.txt"), "pushed")
}

func TestACheckboxCanAskForAWorkspace(t *testing.T) {
	t.Parallel()
	s := agentIn(t, testproject.Repository(t, "-- tasks.md --\n- [ ] T001 Sign in\n  - Workspace mode: new_workspace\n"), "")
	if started := got(s.start("T001")); started.Workspace == "" {
		t.Errorf("no workspace: %+v", started)
	}
}
