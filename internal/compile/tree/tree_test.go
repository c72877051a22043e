package tree_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/testproject"
)

func open(t *testing.T, dir string) *tree.Tree {
	t.Helper()
	opened, err := tree.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Close() })
	return opened
}

func list(t *testing.T, walked *tree.Tree, now time.Time) *tree.Listing {
	t.Helper()
	listing, err := walked.List(t.Context(), now)
	if err != nil {
		t.Fatal(err)
	}
	return listing
}

// A choice is a folder of empty files, and which of them a walk must list.
type choice struct {
	other            map[string]string // files with content, such as ignore rules
	include, exclude []string
	listed, leftOut  string // paths, apart by spaces; · stands for a space in one
}

func paths(list string) []string {
	all := strings.Fields(list)
	for i := range all {
		all[i] = strings.ReplaceAll(all[i], "·", " ")
	}
	slices.Sort(all)
	return all
}

func (c choice) check(t *testing.T, dir string) {
	want := paths(c.listed)
	all := paths(c.listed + " " + c.leftOut)
	for _, file := range all {
		testproject.Put(t, dir, file, "")
	}
	for file, content := range c.other {
		testproject.Put(t, dir, file, content)
	}
	walked := open(t, dir)
	walked.Filter(c.include, c.exclude)
	listing := list(t, walked, time.Now())
	if got := slices.Sorted(slices.Values(listing.Files)); !slices.Equal(got, want) {
		t.Errorf("listed %q, want %q", got, want)
	}
	for _, file := range all {
		if leftOut := !slices.Contains(want, file); listing.LeavesOut(file) != leftOut {
			t.Errorf("%s: LeavesOut is not %v", file, leftOut)
		}
	}
}

func ignoring(rules string) map[string]string { return map[string]string{".gitignore": rules} }

func TestIgnoreRulesMeanWhatTheyDoToGit(t *testing.T) {
	for name, c := range map[string]choice{
		"a name at any depth":            {other: ignoring("a.md\nout\n"), listed: "b.md outer/c.md", leftOut: "a.md x/a.md x/out/b.md"},
		"a path from the ignore file":    {other: ignoring("/a.md\nx/b.md\n"), listed: "x/a.md y/x/b.md", leftOut: "a.md x/b.md"},
		"folders only":                   {other: ignoring("a.md/\n"), listed: "a.md", leftOut: "x/a.md/b.md"},
		"a star stops at a slash":        {other: ignoring("x/*.md\n"), listed: "x/y/a.md", leftOut: "x/a.md"},
		"any folders between":            {other: ignoring("x/**/a.md\n**/y/z\n"), listed: "a.md z/a.md", leftOut: "x/a.md x/p/q/a.md y/y/z/b.md"},
		"the last rule wins":             {other: ignoring("*.md\n!k*.md\nkill.md\n"), listed: "keep.md", leftOut: "a.md kill.md"},
		"no way back into a folder":      {other: ignoring("x/\n!x/a.md\n"), leftOut: "x/a.md"},
		"all in a folder but one":        {other: ignoring("x/*\n!x/a.md\ny/**\n!y/a.md\n"), listed: "x/a.md y/a.md", leftOut: "x/b.md y/b.md y/z/a.md"},
		"a folder back, not its content": {other: ignoring("*.draft.md\n!docs/\n"), listed: "docs/a.md", leftOut: "docs/a.draft.md"},
		"a list of what to keep":         {other: ignoring("*\n!*/\n!*.md\n"), listed: "x/a.md", leftOut: "x/a.yaml"},
		"classes":                        {other: ignoring("[Oo]ut/\nv[!0-9].md\n[unclosed\n"), listed: "v1.md", leftOut: "Out/a.md vx.md"},
		"named classes":                  {other: ignoring("[[:digit:]]*.md\n[]x].md\n[[:no:]].md\n"), listed: "a1.md n.md", leftOut: "1a.md ].md"},
		"braces are text":                {other: ignoring("{a,b}.md\n"), listed: "a.md", leftOut: "{a,b}.md"},
		"comments and escapes":           {other: ignoring("#a.md\n\\#b.md\n\\!c.md\nd\\ e.md  \n"), listed: "#a.md", leftOut: "#b.md !c.md d·e.md"},
		"a mark and CRLF":                {other: ignoring("\uFEFFa.md\r\nb.md"), listed: "c.md", leftOut: "a.md b.md"},
		"a deeper file wins": {
			other:  map[string]string{".gitignore": "a.md\n", "x/.gitignore": "!a.md\n/b.md\n"},
			listed: "b.md x/a.md x/y/a.md x/y/b.md", leftOut: "a.md x/b.md",
		},
		"local rules give way": {
			other:  map[string]string{".git/info/exclude": "a.md\nb.md", ".gitignore": "\uFEFF!a.md\n"},
			listed: "a.md", leftOut: "b.md",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			testproject.Git(t, dir, "init", "--quiet", "--template=")
			c.check(t, dir)
			output, err := exec.Command("git", "-C", dir, "-c", "core.excludesFile=", "ls-files", "-z", "--others", "--exclude-standard", "--", "*.md", "*.yaml").Output()
			if got := strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 }); err != nil || !slices.Equal(got, paths(c.listed)) {
				t.Errorf("git lists %q, %v", got, err)
			}
		})
	}
}

func TestWhichFilesAreListed(t *testing.T) {
	const worktree = "gitdir: elsewhere\n"
	for name, c := range map[string]choice{
		"by their ending": {other: map[string]string{"a.go": "", "md": ""}, listed: "a.MD a.dbml a.json a.markdown a.mdx a.prisma a.sql a.yaml a.yml"},
		"dependencies":    {listed: "vendors/a.md", leftOut: "node_modules/a.md web/Vendor/a.md"},
		"tools' folders":  {listed: "commands/a.md .kiro/specs/agents/a.md", leftOut: ".claude/commands/a.md web/.github/prompts/a.md"},
		"lock files":      {listed: "BE-07_optimistic-lock.md 004_add-lock.sql", leftOut: "package-lock.json pnpm-lock.yaml .#a.md ~$a.md"},
		"other projects":  {other: map[string]string{"x/.git": worktree, "y/.docugraph.yaml": ""}, listed: "a.md", leftOut: "x/a.md y/a.md"},
		"exclude":         {exclude: []string{"drafts", "*.gen.md", "x/*/old"}, listed: "x/drafts/a.md", leftOut: "drafts/a.md x/a.gen.md x/y/old/a.md"},
		"include":         {include: []string{"docs", "*.yaml"}, exclude: []string{"docs/old"}, listed: "docs/x/a.md x/a.yaml", leftOut: "a.md docs/old/a.md"},
		"include brings back what it spells out": {
			other:   map[string]string{".gitignore": "build/\nspecs/*\nown.md\n", "plans/.gitignore": "*\n", "module/.git": worktree},
			include: []string{"build/docs", "specs/**/*.md", "plans", "own.md", "module", "vendor/ours"},
			listed:  "build/docs/a.md specs/x/a.md plans/a.md own.md module/a.md vendor/ours/a.md", leftOut: "build/a.md vendor/a.md",
		},
		"nor what lies beside it": {
			other: ignoring("build/\n"), include: []string{"**", "build/docs"}, listed: "a.md build/docs/a.md", leftOut: "build/a.md",
		},
		"and no more than that": {
			other:   map[string]string{".gitignore": "_site/\n*.local.md\n", "docs/tree/.git": worktree},
			include: []string{"docs"},
			listed:  "docs/a.md", leftOut: "docs/_site/a.md docs/a.local.md docs/.#a.md docs/tree/a.md docs/node_modules/a.md",
		},
	} {
		t.Run(name, func(t *testing.T) { c.check(t, t.TempDir()) })
	}
}

func TestTheListingIsNewOnlyWhenItDiffers(t *testing.T) {
	dir := testproject.Write(t, "-- .gitignore --\nb.md\n-- x/a.md --\n-- x/b.md --\n")
	walked, later := open(t, dir), time.Now().Add(time.Hour) // when every stamp is trusted
	first := list(t, walked, later)
	if testproject.Put(t, dir, "x/a.md", "edited"); list(t, walked, later) != first {
		t.Error("an edit gave a new listing")
	}
	testproject.Put(t, dir, ".gitignore", "a.md\n")
	if got := list(t, walked, later).Files; !slices.Equal(got, []string{"x/b.md"}) {
		t.Errorf("after an edit of the rules above, the files are %q", got)
	}
}

func TestSymbolicLinks(t *testing.T) {
	dir, outside := testproject.Write(t, "-- docs/a.md --\n-- .gitignore --\nbuild/\n"), testproject.Write(t, "-- a.md --\n")
	for link, target := range map[string]string{
		"manual": "docs", "b.md": filepath.Join("manual", "a.md"), "loop": "loop",
		"shared": outside, "node_modules": outside, "build": outside,
	} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip("this system does not let the user make symbolic links:", err)
		}
	}
	walked := open(t, dir)
	listing := list(t, walked, time.Now())
	if got := listing.Follow("b.md"); got != "docs/a.md" || listing.Follow("loop/a.md") != "loop/a.md" {
		t.Errorf("two links lead to %s", got)
	}
	if found := listing.Diagnostics; len(found) != 1 || found[0].Path != "shared" {
		t.Errorf("got %+v, want a warning for the one link that is not ignored", found)
	}
	if _, err := walked.Read("shared/a.md"); err == nil {
		t.Error("a file outside the root was read")
	}
}

func TestOfAHugeFileOnlyTheHeadIsRead(t *testing.T) {
	dir := testproject.Write(t, "-- a.md --\nhead\n")
	if err := os.Truncate(filepath.Join(dir, "a.md"), 32<<20+1); err != nil {
		t.Fatal(err)
	}
	head, err := open(t, dir).Read("a.md")
	if !errors.Is(err, tree.ErrTooLarge) || !strings.HasPrefix(string(head), "head\n") || len(head) > 1<<20 {
		t.Errorf("got %d bytes and %v", len(head), err)
	}
}

// On Linux a symbolic link is what sends a read down the path that other systems always take.
func TestAReadFollowsALinkOnlyInsideTheRoot(t *testing.T) {
	outer := testproject.Write(t, "-- outside.md --\nTheirs.\n-- root/docs/a.md --\nOurs.\n")
	dir := filepath.Join(outer, "root")
	for link, target := range map[string]string{"in.md": "docs/a.md", "out.md": "../outside.md"} {
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(dir, link)); err != nil {
			t.Skip("this system does not let the user make symbolic links:", err)
		}
	}
	files := open(t, dir)
	if content, err := files.Read("in.md"); err != nil || string(content) != "Ours.\n" {
		t.Errorf("inside: got %q and %v", content, err)
	}
	for _, refused := range []string{"out.md", "../outside.md", "docs"} {
		if content, err := files.Read(refused); err == nil {
			t.Errorf("%s: got %q", refused, content)
		}
	}
}

func TestAFileThatMayNotBeReadIsReportedWithoutThisMachinesPath(t *testing.T) {
	found := tree.Unreadable("a.md", &os.PathError{Op: "open", Path: "/somewhere/a.md", Err: os.ErrPermission})
	if found.Message != "this is not read: permission denied" || !strings.Contains(found.Suggestion, "permissions") {
		t.Errorf("got %+v", found)
	}
}
