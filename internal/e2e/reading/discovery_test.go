package reading

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
	"github.com/docugraph/docugraph/parse"
)

func TestOtherPeoplesFilesAreNotIndexed(t *testing.T) {
	const twin = "# US-01: A copy\n"
	g := compile(t, files{
		"trees/topic/.git": "gitdir: ../../.git/worktrees/topic\n", "trees/topic/US-01.md": twin,
		"clone/.git/HEAD": "ref: refs/heads/main\n", "clone/US-01.md": twin,
		"sample/.docugraph.yaml": "", "sample/US-01.md": twin,
		"web/node_modules/kit/US-01.md": twin,
		".gitignore":                    "/build/\n*.draft.md\n!kept.draft.md\n",
		"build/US-01.md":                twin, "docs/US-01.draft.md": twin, "docs/kept.draft.md": "Kept.\n",
		"docs/.gitignore": "scratch\n", "docs/scratch/US-01.md": twin,
		".git/HEAD": "ref: refs/heads/main\n", ".git/info/exclude": "mine.md\n", "mine.md": twin,
	})
	expect(t, "documents", paths(g), "IX-01.md US-01.md docs/kept.draft.md")
	expect(t, "diagnostics", faults(t, g), "")
}

func symlink(t *testing.T, target, dir, name string) {
	t.Helper()
	if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
		t.Skip("this system does not let the user make symbolic links:", err)
	}
}

func TestSymbolicLinksNeitherLoopNorLeaveTheRoot(t *testing.T) {
	outside := testproject.Write(t, "-- US-09.md --\n# US-09: Outside\n")
	dir := write(t, files{"docs/BE-01.md": "# BE-01: Task\n\nDepends on: [the story](../alias.md)\n"})
	symlink(t, "..", dir, "docs/up")
	symlink(t, "pong.md", dir, "ping.md")
	symlink(t, "ping.md", dir, "pong.md")
	symlink(t, "US-01.md", dir, "alias.md")
	symlink(t, outside, dir, "folder")
	symlink(t, filepath.Join(outside, "US-09.md"), dir, "file.md")
	g := load(t, dir)
	expect(t, "documents", paths(g), "IX-01.md US-01.md docs/BE-01.md")
	expect(t, "a link through an alias", item(t, g, "BE-01"), ": US-01")
	expect(t, "diagnostics", faults(t, g), "file.md:1 warning outside-root\nfolder:1 warning outside-root")
}

func TestALinkOutOfTheRootIsNotFollowed(t *testing.T) {
	dir := testproject.Write(t, "-- outside.md --\n# Outside\n-- project/BE-01.md --\nDepends on: [this](../outside.md)\n")
	g := load(t, filepath.Join(dir, "project"))
	expect(t, "documents", paths(g), "BE-01.md")
	expect(t, "the item", item(t, g, "BE-01"), ":")
}

func TestAnUnreadableFileHidesNothingElse(t *testing.T) {
	dir := write(t, files{"binary.md": "\x89PNG\x00\x00", "locked.md": "Text.\n"})
	must(t, os.Chmod(filepath.Join(dir, "locked.md"), 0))
	documents, want := "IX-01.md US-01.md", "binary.md:1 warning unreadable-file"
	if _, err := os.ReadFile(filepath.Join(dir, "locked.md")); err != nil {
		want += "\nlocked.md:1 warning unreadable-file"
	} else {
		documents += " locked.md" // the superuser, or a system without these permissions
	}
	g := load(t, dir)
	expect(t, "documents", paths(g), documents)
	expect(t, "diagnostics", faults(t, g), want)
	expect(t, "the advice for binary.md", g.Diagnostics()[0].Suggestion, "save it as UTF-8, or exclude it in .docugraph.yaml")
}

func TestAProjectWithoutDocumentsIsAnErrorThatNamesTheRoot(t *testing.T) {
	for name, dir := range map[string]string{
		"an empty folder":          t.TempDir(),
		"a folder of code":         testproject.Write(t, "-- main.go --\npackage main\n-- package.json --\n{}\n"),
		"a missing folder":         filepath.Join(t.TempDir(), "missing"),
		"globs that match nothing": write(t, files{".docugraph.yaml": "include: [\"specs/**\"]\n"}),
		"globs that exclude all":   write(t, files{".docugraph.yaml": "exclude: [\"*.md\"]\n"}),
	} {
		if _, err := parse.Load(dir); !errors.Is(err, parse.ErrNoDocuments) || !strings.Contains(err.Error(), filepath.Base(dir)) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
