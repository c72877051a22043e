package testproject

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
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
		t.Errorf("%s is out of date:\n%s%sAdding is safe; what was released must keep working. "+
			"If the change is meant, run\n\t%s=1 go test ./...",
			name, linesOnlyIn(string(committed), text, "- "), linesOnlyIn(text, string(committed), "+ "), updateVariable)
	}
}

func linesOnlyIn(text, other, mark string) string {
	others, only := strings.Split(other, "\n"), ""
	for line := range strings.SplitSeq(text, "\n") {
		if !slices.Contains(others, line) {
			only += mark + line + "\n"
		}
	}
	return only
}
