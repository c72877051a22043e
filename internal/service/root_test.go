package service

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/testproject"
)

func open(t *testing.T, root string) *Service {
	t.Helper()
	s, err := New(Options{Root: root, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func wantInvalid(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if fault.KindOf(err) != fault.Invalid || !strings.Contains(err.Error(), word) {
			t.Errorf("got %v, want an invalid request with %q", err, word)
		}
	}
}

func TestRootIsLimitedToTheRepositorysWorktrees(t *testing.T) {
	main := testproject.Repository(t, "-- app/docs/a.md --\n# A\n")
	linked, foreign := testproject.Worktree(t, main, "feature"), testproject.Repository(t, "")
	s := open(t, filepath.Join(main, "app"))
	for _, root := range []string{linked, filepath.Join(linked, "app", "docs"), "file:///" + strings.TrimPrefix(filepath.ToSlash(linked), "/")} {
		if there, err := s.At(root); err != nil || there.Root() != filepath.Join(linked, "app") || there.Caller() != s.Caller() {
			t.Errorf("%s: %v", root, err)
		}
	}
	if same, err := s.At(main); err != nil || same.checkout != s.checkout {
		t.Errorf("its own worktree was opened again: %v", err)
	}
	// A folder cannot make itself a worktree by pointing at the repository.
	pretender := testproject.Write(t, "-- .git --\ngitdir: "+filepath.Join(main, ".git")+"\n")
	for _, root := range []string{foreign, pretender, "../..", filepath.Join(linked, "missing")} {
		_, err := s.At(root)
		wantInvalid(t, err, main, linked)
	}
	_, err := open(t, t.TempDir()).At(main)
	wantInvalid(t, err, "no git worktrees")
}

func TestFileURIsBecomeNativePaths(t *testing.T) {
	for _, c := range []struct {
		uri, want string
		windows   bool
	}{
		{"file:///c%3A/My%20Repo", `C:\My Repo`, true},
		{"file://C:/repo", `C:\repo`, true},
		{"file://server/share/repo", `\\server\share\repo`, true},
		{"file:///src/My%20Repo", "/src/My Repo", false},
		{"FILE://localhost/src/c#/100%", "/src/c#/100%", false},
		{"file:/src/repo", "/src/repo", false},
		{"/src/a%20b", "/src/a%20b", false},
	} {
		if got := pathOf(c.uri, c.windows); got != c.want {
			t.Errorf("%s: got %s, want %s", c.uri, got, c.want)
		}
	}
}
