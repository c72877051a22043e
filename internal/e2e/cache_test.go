package e2e

import (
	"os"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestCommandsFillTheCacheUnlessToldNotTo(t *testing.T) {
	dir, cacheDir := testproject.Copy(t, "product"), t.TempDir()
	t.Setenv("DOCUGRAPH_CACHE_DIR", cacheDir)
	isFilled := func() bool {
		entries, err := os.ReadDir(cacheDir)
		return err == nil && len(entries) > 0
	}
	want := testproject.Run(t, dir, "bundle", "BE-01", "--no-cache")
	if want.Code != 0 || isFilled() {
		t.Fatalf("--no-cache ended with %d, or wrote a cache: %s", want.Code, want.Stderr)
	}
	for _, run := range []string{"first", "second"} {
		if got := testproject.Run(t, dir, "bundle", "BE-01"); got != want || !isFilled() {
			t.Errorf("the %s run with a cache wrote none, or gave %+v", run, got)
		}
	}
}
