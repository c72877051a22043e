package git

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestReadsAgreeWithGitAndStartNoProcess(t *testing.T) {
	main := testproject.Repository(t, "-- docs/a.md --\n")
	linked, detached := testproject.Worktree(t, main, "feature"), testproject.Worktree(t, main, "detached")
	testproject.Git(t, detached, "switch", "--detach")
	testproject.Git(t, main, "pack-refs", "--all")
	testproject.Commit(t, linked)
	type reading struct{ top, common, branch, head string }
	var wanted []reading
	for _, dir := range []string{main, detached, linked} {
		wanted = append(wanted, reading{dir, filepath.Join(main, ".git"), testproject.Git(t, dir, "branch", "--show-current"), testproject.Git(t, dir, "rev-parse", "HEAD")})
	}
	t.Setenv("PATH", "")
	for _, from := range wanted {
		var got []reading
		for _, r := range Find(filepath.Join(from.top, "docs")).Worktrees() {
			got = append(got, reading{r.Top, r.Common, r.Branch(), r.Head()})
		}
		if !slices.Equal(got, wanted) {
			t.Errorf("from %s: got %v, want %v", from.top, got, wanted)
		}
	}
	if _, err := Find(main).Run(t.Context(), "status"); err == nil || !strings.Contains(err.Error(), "not installed") {
		t.Errorf("without git: %v", err)
	}
}

func TestUsersTextIsNeverAnOption(t *testing.T) {
	dir := testproject.Repository(t, "-- a.md --\n")
	r := Find(dir)
	if commit, err := r.Resolve(t.Context(), "main"); err != nil || commit != r.Head() {
		t.Errorf("main is %q, %v", commit, err)
	}
	for _, text := range []string{"--all", "--git-dir", "-", "^main", "", "main..main"} {
		if commit, err := r.Resolve(t.Context(), text); err == nil {
			t.Errorf("%q resolved to %q", text, commit)
		}
		if err := r.AddWorktree(t.Context(), filepath.Join(t.TempDir(), "w"), text, r.Head()); err == nil || r.Switch(t.Context(), text, "") == nil {
			t.Errorf("%q was taken for a branch", text)
		}
	}
}

func TestHooksEnvironmentDoesNotRedirectGit(t *testing.T) {
	dir, other := testproject.Repository(t, "-- a.md --\n"), testproject.Repository(t, "-- b.md --\n")
	t.Setenv("GIT_DIR", filepath.Join(other, ".git"))
	if files, err := Find(dir).Run(t.Context(), "ls-files"); files != "a.md" {
		t.Errorf("got %q, %v", files, err)
	}
}

func TestOnlyOneOfTwoEqualSwapsWins(t *testing.T) {
	_, clones := testproject.Clones(t, testproject.Repository(t, "-- a.md --\n"), 2)
	first, second, prefix := Find(clones[0]), Find(clones[1]), "refs/docugraph/"
	swap := Swap{Ref: prefix + "a", Text: `{"n":1}`}
	won, err := first.SwapRecords(t.Context(), "origin", prefix, []Swap{swap})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := second.SwapRecords(t.Context(), "origin", prefix, []Swap{{Ref: prefix + "b", Text: "b"}, swap}); !errors.Is(err, ErrRaced) {
		t.Errorf("the second swap gave %v", err)
	}
	listed, _ := second.ListRemote(t.Context(), "origin", prefix)
	records, err := second.FetchRecords(t.Context(), "origin", []string{won[swap.Ref]})
	if len(listed) != 1 || listed[swap.Ref] != won[swap.Ref] || !slices.Equal(records, []string{swap.Text}) {
		t.Errorf("the remote has %v, %q, %v", listed, records, err)
	}
	if log := testproject.Git(t, clones[1], "log", "--all", "--format=%s"); log != "Save" {
		t.Errorf("records show in the log: %s", log)
	}
}

func TestVersionsGivesEachCommitsContent(t *testing.T) {
	dir := testproject.Repository(t, "-- a [1].md --\none\n-- b.md --\n")
	testproject.Put(t, dir, "a [1].md", "two\n")
	testproject.Put(t, dir, "b.md", "other\n")
	testproject.Commit(t, dir)
	r := Find(dir)
	versions, err := r.Versions(t.Context(), []string{"a [1].md"}, time.Unix(1, 0), 5)
	if err != nil || len(versions) != 2 || versions[0] != (Version{r.Head(), "a [1].md", "two\n"}) || versions[1].Content != "one\n" {
		t.Errorf("got %q, %v", versions, err)
	}
}

func TestWorktreeDeletedByHandCanBeMadeAgain(t *testing.T) {
	r, dir := Find(testproject.Repository(t, "-- a.md --\n")), filepath.Join(t.TempDir(), "w")
	err := r.AddWorktree(t.Context(), dir, "task/a", r.Head())
	if err = errors.Join(err, os.RemoveAll(dir)); err != nil {
		t.Fatal(err)
	}
	if err := r.AddWorktree(t.Context(), dir, "task/a", ""); err != nil || r.WorktreeOn("task/a") == nil {
		t.Errorf("got %v", err)
	}
}

func TestFilesAreThoseOfTheCommitUnderTheFolder(t *testing.T) {
	dir := testproject.Repository(t, "-- app/a.md --\none\n\n-- app/empty.md --\n-- app/b.txt --\n-- apple/c.md --\n")
	testproject.Put(t, dir, "app/a.md", "uncommitted")
	r, isMarkdown := Find(dir), func(path string) bool { return strings.HasSuffix(path, ".md") }
	files, err := r.Files(t.Context(), r.Head(), "app", isMarkdown)
	if err != nil || !maps.Equal(files, map[string]string{"a.md": "one\n\n", "empty.md": ""}) {
		t.Errorf("got %q, %v", files, err)
	}
	blob := testproject.Git(t, dir, "rev-parse", "HEAD:app/a.md")
	if err := os.Remove(filepath.Join(r.Common, "objects", blob[:2], blob[2:])); err != nil {
		t.Fatal(err)
	}
	if _, err := r.Files(t.Context(), r.Head(), "app", isMarkdown); err == nil || !strings.Contains(err.Error(), "fetch in full") {
		t.Errorf("with a blob missing: %v", err)
	}
}
