package testproject

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Git runs git in a folder, apart from the user's own settings, and returns its trimmed output.
func Git(t testing.TB, dir string, arguments ...string) string {
	t.Helper()
	output, err := TryGit(dir, arguments...)
	if err != nil {
		t.Fatalf("git %s: %v\n%s", strings.Join(arguments, " "), err, output)
	}
	return output
}

// TryGit is Git for a command that may fail, or that runs outside the test's own goroutine.
func TryGit(dir string, arguments ...string) (string, error) {
	settings := []string{
		"-c", "user.name=Test", "-c", "user.email=test@example.invalid",
		"-c", "init.defaultBranch=main", "-c", "maintenance.auto=false",
	}
	command := exec.Command("git", append(settings, arguments...)...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	return strings.TrimSpace(string(output)), err
}

// Commit commits all that is in a folder, which becomes a repository on branch main if it is none.
func Commit(t testing.TB, dir string) {
	t.Helper()
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err != nil {
		Git(t, dir, "init", "--quiet", "--template=")
	}
	Git(t, dir, "add", "--all")
	Git(t, dir, "commit", "--quiet", "--allow-empty", "--message", "Save")
}

// Repository returns a new repository, by its real path, with the files of a txtar archive committed.
func Repository(t testing.TB, archive string) string {
	t.Helper()
	dir := realPath(t, Write(t, archive))
	Commit(t, dir)
	return dir
}

// Worktree returns a new worktree of a repository, on a new branch.
func Worktree(t testing.TB, repository, branch string) string {
	t.Helper()
	dir := filepath.Join(realPath(t, t.TempDir()), branch)
	Git(t, repository, "worktree", "add", "--quiet", "-b", branch, dir)
	return dir
}

// Clones returns a new bare copy of a repository, and clones of that, whose folders have one name.
func Clones(t testing.TB, repository string, count int) (bare string, clones []string) {
	t.Helper()
	bare = filepath.Join(t.TempDir(), "origin.git")
	Git(t, repository, "clone", "--quiet", "--bare", "--template=", ".", bare)
	for range count {
		clone := filepath.Join(realPath(t, t.TempDir()), "clone")
		Git(t, repository, "clone", "--quiet", "--template=", bare, clone)
		clones = append(clones, clone)
	}
	return bare, clones
}

func realPath(t testing.TB, dir string) string {
	t.Helper()
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}
