package rewrite_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/testproject"
)

func TestRenameKeepsIgnoredFilesIgnored(t *testing.T) {
	for name, c := range map[string]struct {
		file, rule string
		refused    bool
	}{
		"a rule for the path":       {".gitignore", "/docs/a/local.env", true},
		"a rule for the folder":     {"docs/.gitignore", "a/*.env", true},
		"a rule of this clone":      {".git/info/exclude", "docs/a/local.env", true},
		"a rule for the name":       {".gitignore", "*.env", false},
		"a rule that moves with it": {"docs/a/.gitignore", "/local.env", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := testproject.Repository(t, "-- docs/a/a.md --\n# A\n")
			testproject.Put(t, dir, c.file, c.rule+"\n")
			testproject.Put(t, dir, "docs/a/local.env", "KEY=1\n")
			_, err := open(t, dir).Rename(t.Context(), maintain.RenameRequest{Old: "docs/a", New: "docs/c"})
			if (err != nil) != c.refused || err != nil && !strings.Contains(err.Error(), "git ignores docs/a/local.env") {
				t.Errorf("got %v", err)
			}
			if status := testproject.Git(t, dir, "status", "--short", "--untracked-files=all"); strings.Contains(status, "local.env") {
				t.Errorf("git now sees it:\n%s", status)
			}
		})
	}
}

func TestMovingAFolderDoesNotReadItsOtherFiles(t *testing.T) {
	const size = 256 << 20
	dir := testproject.Write(t, "-- docs/a/a.md --\n# A\n-- docs/a/demo.mp4 --\n")
	if err := os.Truncate(filepath.Join(dir, "docs/a/demo.mp4"), size); err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(open(t, dir).Rename(t.Context(), maintain.RenameRequest{Old: "docs/a", New: "docs/c"}))(t)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated >= size {
		t.Errorf("it allocated %d bytes", allocated)
	}
	if moved := must(os.Stat(filepath.Join(dir, "docs/c/demo.mp4")))(t); moved.Size() != size {
		t.Errorf("the file has %d bytes", moved.Size())
	}
}
