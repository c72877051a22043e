package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestCasesAreScoredAtTheirOwnCommits(t *testing.T) {
	remote, clones := t.TempDir(), t.TempDir()
	var cases []string
	for _, name := range []string{"a/one", "b/two"} {
		dir := filepath.Join(remote, name)
		testproject.Put(t, dir, "BE-01.md", "# BE-01: Refunds\n\nLimit each refund.\n")
		testproject.Put(t, dir, "pay.go", "func refund() {}\n")
		testproject.Commit(t, dir)
		cases = append(cases, fmt.Sprintf(`{"repository": %q, "cases": [{"commit": %q, "tasks": ["BE-01"], "files": ["pay.go", "later.go"]}]}`,
			name, testproject.Git(t, dir, "rev-parse", "HEAD")))
		testproject.Put(t, dir, "later.go", "func refundLimit() {}\n")
		testproject.Commit(t, dir)
	}
	testproject.Put(t, remote, "cases.json", "["+strings.Join(cases, ",")+"]")
	var out strings.Builder
	for _, command := range []string{"fetch", "score"} {
		if err := run(t.Context(), []string{"-cases", filepath.Join(remote, "cases.json"), "-remote", remote, "-folds", "2", command, clones}, &out); err != nil {
			t.Fatal(err)
		}
	}
	if want := "| in all | 2 | 0% | 50% | 50% |"; !strings.Contains(out.String(), want) {
		t.Errorf("got:\n%swant %s", &out, want)
	}
}
