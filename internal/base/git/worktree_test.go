package git_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/testproject"
)

func TestWorkingFilesAreTheSameBeforeAndAfterACommit(t *testing.T) {
	dir := testproject.Repository(t, "-- .gitignore --\nout\n-- .gitattributes --\n*.txt text\n-- a --\n1\n-- gone --\n-- becomes --\n")
	testproject.Git(t, dir, "-c", "protocol.file.allow=always", "submodule", "add", "--quiet", testproject.Repository(t, "-- b --\n1\n"), "sub")
	testproject.Commit(t, dir)
	read := func() map[string]string {
		files, err := git.Find(dir).WorkingFiles(t.Context(), func(path string) bool { return !strings.HasPrefix(path, ".") })
		if err != nil {
			t.Fatal(err)
		}
		return files
	}
	first := read()
	for _, file := range []string{"gone", "becomes"} {
		if err := os.Remove(filepath.Join(dir, file)); err != nil {
			t.Fatal(err)
		}
	}
	for file, text := range map[string]string{"a": "2\n", "sub/b": "2\n", "new é.txt": "x\r\n", "out": "", "becomes/folder": ""} {
		testproject.Put(t, dir, file, text)
	}
	state := testproject.Git(t, dir, "status", "--short") + testproject.Git(t, dir, "count-objects")
	dirty := read()
	if names := slices.Sorted(maps.Keys(dirty)); !slices.Equal(names, []string{"a", "becomes/folder", "new é.txt", "sub/b"}) ||
		dirty["a"] == first["a"] || dirty["sub/b"] == first["sub/b"] {
		t.Errorf("from %v it got %v", first, dirty)
	}
	if after := testproject.Git(t, dir, "status", "--short") + testproject.Git(t, dir, "count-objects"); after != state {
		t.Errorf("the repository went from %q to %q", state, after)
	}
	testproject.Commit(t, filepath.Join(dir, "sub"))
	testproject.Commit(t, dir)
	if committed := read(); !maps.Equal(committed, dirty) {
		t.Errorf("got %v, then %v", dirty, committed)
	}
}
