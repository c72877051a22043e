package service

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/store"
	"github.com/docugraph/docugraph/internal/testproject"
)

// agentIn returns the service of a named agent, as a process of its own would have it.
func agentIn(t testing.TB, dir, name string) *Service {
	t.Helper()
	s, err := New(Options{Root: dir, NoCache: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s.As(Caller{Name: name, Surface: SurfaceMCP})
}

func contentOf(t testing.TB, dir, file string) string {
	t.Helper()
	raw, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

func wantRefusal(t testing.TB, err error, kind ErrorKind, words ...string) {
	t.Helper()
	if err == nil || KindOf(err) != kind || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(err.Error(), word) }) {
		t.Fatalf("got %v (kind %d), want kind %d with %q", err, KindOf(err), kind, words)
	}
}

func TestWriteInAnEmptyProjectReportsWhereItWrote(t *testing.T) {
	dir := testproject.Repository(t, "")
	documents := 0
	written, err := agentIn(t, dir, "a").write(func(tx *transaction) error {
		tx.then(func(after *view) error { documents = len(after.graph.Documents()); return nil })
		return tx.create("docs/a.md", "# A\n")
	})
	if err != nil || !slices.Equal(written.ModifiedFiles, []string{"docs/a.md"}) || written.Root != dir || written.Branch != "main" || documents != 1 {
		t.Errorf("got %+v, %v, and %d documents", written, err, documents)
	}
}

func TestRefusedWriteLeavesNoTrace(t *testing.T) {
	const conflict = "# B\n<<<<<<< HEAD\none\n=======\ntwo\n>>>>>>> other\n"
	dir := testproject.Write(t, "-- a.md --\n# A\n-- b.md --\n"+conflict+"-- c.txt --\n"+conflict)
	s := agentIn(t, dir, "a")
	for said, last := range map[string]func(tx *transaction) error{
		"b.md:2 holds merge conflict":  func(tx *transaction) error { return tx.splice("b.md", store.Splice{Text: "x"}) },
		"c.txt:2 holds merge conflict": func(tx *transaction) error { return tx.put("c.txt", "x") },
		"b.md: file already exists":    func(tx *transaction) error { return tx.create("b.md", "x") },
		"a rule":                       func(*transaction) error { return fail(Refused, "a rule") },
	} {
		_, err := s.write(func(tx *transaction) error {
			tx.reserve("BE", 1)
			return errors.Join(tx.put("a.md", "# Changed\n"), last(tx))
		})
		wantRefusal(t, err, Refused, said)
	}
	_, err := s.As(Caller{Role: RoleRead}).write(func(tx *transaction) error { return tx.put("a.md", "# Changed\n") })
	wantRefusal(t, err, Forbidden, "read-only")
	if entries, _ := os.ReadDir(dir); contentOf(t, dir, "a.md") != "# A\n" || len(entries) != 3 {
		t.Errorf("the folder changed: %v", entries)
	}
}

func TestConflictShownInACodeBlockDoesNotStopAWrite(t *testing.T) {
	const example = "# A\n```\n<<<<<<< HEAD\n=======\n>>>>>>> other\n```\n"
	dir := testproject.Write(t, "-- a.md --\n"+example)
	if _, err := agentIn(t, dir, "a").write(func(tx *transaction) error { return tx.put("a.md", example+"More.\n") }); err != nil {
		t.Error(err)
	}
}

func TestEditorsSaveDuringAWriteIsKeptAndTheLedgerTakenBack(t *testing.T) {
	for _, saveFirst := range []bool{true, false} {
		dir := testproject.Write(t, "-- a.md --\n# A\n")
		s, number := agentIn(t, dir, "a"), 0
		_, err := s.write(func(tx *transaction) error {
			if tx.reserve("BE", 1); saveFirst {
				testproject.Put(t, dir, "a.md", "# Theirs\n")
			}
			defer testproject.Put(t, dir, "a.md", "# Theirs\n")
			return tx.put("a.md", "# Ours\n")
		})
		wantRefusal(t, err, Refused, "another program changed it")
		_, err = s.write(func(tx *transaction) error { number = tx.reserve("BE", 1); return nil })
		if err != nil || number != 1 || contentOf(t, dir, "a.md") != "# Theirs\n" {
			t.Errorf("the next number is %d, %v; the file is %q", number, err, contentOf(t, dir, "a.md"))
		}
	}
}

func TestRootIsLimitedToTheRepositorysWorktrees(t *testing.T) {
	main := testproject.Repository(t, "-- app/docs/a.md --\n# A\n")
	linked, foreign := testproject.Worktree(t, main, "feature"), testproject.Repository(t, "")
	s := agentIn(t, filepath.Join(main, "app"), "a")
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
		wantRefusal(t, err, Invalid, main, linked)
	}
	_, err := agentIn(t, t.TempDir(), "a").At(main)
	wantRefusal(t, err, Invalid, "no git worktrees")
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

func TestCallerIsNamedByItselfTheEnvironmentOrItsClient(t *testing.T) {
	s := agentIn(t, testproject.Worktree(t, testproject.Repository(t, ""), "feature"), "")
	for _, c := range []struct {
		caller            Caller
		environment, want string
	}{
		{Caller{Surface: SurfaceMCP, Name: "token"}, "builder", "token"},
		{Caller{Surface: SurfaceMCP, Client: "editor"}, "builder", "builder"},
		{Caller{Surface: SurfaceMCP, Client: "my\neditor"}, "", "my editor@feature"},
		{Caller{Surface: SurfaceWeb}, "builder", "web@feature"},
	} {
		t.Setenv("DOCUGRAPH_AGENT", c.environment)
		if got := s.As(c.caller).actor(); got != c.want {
			t.Errorf("%+v is called %q, want %q", c.caller, got, c.want)
		}
	}
}
