package tree_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/testproject"
)

// wantAsGit compares a tree's listing with what git tracks or would add.
func wantAsGit(t *testing.T, walked *tree.Tree, dir string) []string {
	t.Helper()
	output := testproject.Git(t, dir, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", "*.md")
	want := slices.Sorted(strings.FieldsFuncSeq(output, func(r rune) bool { return r == 0 }))
	got := slices.Sorted(slices.Values(list(t, walked, time.Now().Add(time.Hour)).Files))
	if !slices.Equal(got, want) {
		t.Fatalf("listed %q, and git lists %q", got, want)
	}
	return got
}

func TestRulesFromOutsideTheRootApplyAndAreKeptCurrent(t *testing.T) {
	user := testproject.Write(t, "-- git/ignore --\nglobal.md\n-- other --\nother.md\n")
	t.Setenv("XDG_CONFIG_HOME", user)
	main := testproject.Repository(t, "-- .gitignore --\nbuild/\n/app/top.md\n-- app/kept.md --\n")
	testproject.Put(t, main, ".git/info/exclude", "local.md\n")
	top := testproject.Worktree(t, main, "linked")
	dir := filepath.Join(top, "app")
	for _, file := range paths("global.md other.md local.md top.md x/top.md build/a.md build/b.md CASE.md") {
		testproject.Put(t, dir, file, "")
	}
	walked := open(t, dir)
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() {}, "CASE.md kept.md other.md x/top.md"},
		{func() { testproject.Git(t, dir, "add", "--force", "build/a.md") }, "CASE.md build/a.md kept.md other.md x/top.md"},
		{func() { testproject.Put(t, top, ".gitignore", "kept.md\ncase.md\ntop.md\nbuild\n") }, "CASE.md build/a.md kept.md other.md"},
		{func() { testproject.Git(t, dir, "config", "core.ignoreCase", "true") }, "build/a.md kept.md other.md"},
		{func() { testproject.Git(t, dir, "config", "core.excludesFile", filepath.Join(user, "other")) }, "build/a.md global.md kept.md"},
		{func() { testproject.Git(t, dir, "rm", "--cached", "kept.md", "build/a.md") }, "global.md"},
	} {
		step.change()
		if got := wantAsGit(t, walked, dir); !slices.Equal(got, paths(step.want)) {
			t.Fatalf("listed %q, want %s", got, step.want)
		}
	}
}

func TestARootInAnIgnoredFolderIsStillRead(t *testing.T) {
	home := testproject.Repository(t, "-- .gitignore --\n*\n*.local.md\n-- src/p/a.md --\n-- src/p/a.local.md --\n")
	if got := list(t, open(t, filepath.Join(home, "src", "p")), time.Now()).Files; !slices.Equal(got, []string{"a.md"}) {
		t.Errorf("listed %q", got)
	}
}

func TestRandomRulesIgnoreWhatGitDoes(t *testing.T) {
	dir := testproject.Repository(t, "-- a/b/1.md --\n-- b/a.md --\n")
	var files []string
	for _, folder := range []string{"", "a/", "b/", "a/b/", "a/b/a/", "B1/"} {
		for _, name := range []string{"a", "ab", "1", "B", "é", "]", "a b", "-"} {
			files = append(files, folder+name+".md")
			testproject.Put(t, dir, folder+name+".md", "")
		}
	}
	names := []string{
		"a", "b", "*", "**", "*.md", "a*", "*b*", "?.md", "??.md", "[a-b]*", "[!a]*", "[^1B].md", "[]-].md", `[\]a].md`, "[a", "[b-a]*",
		"[[:upper:]]*", "[[:digit:][:punct:]].md", "[[:alpha]*", `a\ b.md`, `\a.md`, `a\`, "*a**", "B1 ", "é.md", "[a/]", "[a-]*",
	}
	random, walked := rand.New(rand.NewPCG(1, 2)), open(t, dir)
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range 150 {
		var shown string
		for _, file := range []string{".gitignore", "a/.gitignore"} {
			var text string
			for range random.IntN(4) {
				text += pick("", "", "!") + pick("", "", "/") + pick("", "", pick(names...)+"/", "**/") + pick(names...)
				text += pick("", "", "", "/", "/**", "/"+pick(names...)) + pick("\n", "\r\n")
			}
			testproject.Put(t, dir, file, text)
			shown += fmt.Sprintf("%q", text)
		}
		t.Run(shown, func(t *testing.T) {
			listed, isIgnored := wantAsGit(t, walked, dir), walked.Ignored(t.Context())
			for _, file := range files {
				if isIgnored(file) == slices.Contains(listed, file) {
					t.Errorf("Ignored disagrees with the listing about %s", file)
				}
			}
		})
	}
}

func TestASelectorListsOtherFiles(t *testing.T) {
	dir := testproject.Repository(t, "-- .gitignore --\nout/\n-- a.go --\n-- a.md --\n-- out/b.go --\n-- gen/c.go --\n")
	walked, err := tree.OpenSelecting(dir, tree.Selector{
		Reads: func(name string) bool { return filepath.Ext(name) == ".go" },
		Skips: func(file string, isFolder bool) bool { return isFolder && file == "gen" },
	})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = walked.Close() }()
	if got := list(t, walked, time.Now()).Files; !slices.Equal(got, []string{"a.go"}) {
		t.Errorf("listed %q", got)
	}
	if err := os.RemoveAll(filepath.Join(dir, ".git")); err != nil {
		t.Fatal(err)
	}
	if got := list(t, walked, time.Now()).Files; !slices.Equal(got, []string{"a.go"}) {
		t.Errorf("without git, listed %q", got)
	}
}

func TestWhatIsNotCheckedOutIsKnownAndKeptCurrent(t *testing.T) {
	dir := testproject.Write(t, "-- docs/a.md --\n-- old/b.md --\n-- old/b.go --\n")
	testproject.Git(t, dir, "init")
	testproject.Git(t, dir, "add", ".")
	testproject.Git(t, dir, "commit", "-m", "Start")
	commit := strings.TrimSpace(testproject.Git(t, dir, "rev-parse", "HEAD"))
	testproject.Git(t, dir, "update-index", "--add", "--cacheinfo", "160000,"+commit+",docs/specs")
	for _, empty := range []string{"docs/specs", "docs/empty"} {
		if err := os.Mkdir(filepath.Join(dir, empty), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	walked, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer walked.Close()
	for _, step := range [][2]string{{"set docs", "docs/specs old/b.md"}, {"disable", "docs/specs"}} {
		testproject.Git(t, dir, strings.Fields("sparse-checkout "+step[0])...)
		listing := list(t, walked, time.Now())
		if got := strings.Join(listing.NotCheckedOut, " "); got != step[1] || !listing.LeavesOut("docs/specs/c.md") {
			t.Errorf("after %s, %q is not checked out, want %q", step[0], got, step[1])
		}
	}
}
