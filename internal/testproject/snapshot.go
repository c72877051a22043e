package testproject

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

// updateVariable, when set, makes Snapshot write where it would compare.
const updateVariable = "UPDATE_SNAPSHOTS"

// Snapshot fails unless a committed file, named by its path from the top of the source tree, holds
// exactly the text.
func Snapshot(t testing.TB, name, text string) {
	t.Helper()
	if os.Getenv(updateVariable) != "" {
		Put(t, Module(), name, text)
		return
	}
	committed, err := os.ReadFile(filepath.Join(Module(), filepath.FromSlash(name)))
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		t.Fatal(err)
	}
	if string(committed) != text {
		t.Errorf("%s is out of date:\n%sAdding is safe; what was released must keep working. "+
			"If the change is meant, run\n\t%s=1 go test ./...",
			name, diff.Diff("committed", committed, "current", []byte(text)), updateVariable)
	}
}
