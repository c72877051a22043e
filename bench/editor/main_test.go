package main

import (
	"strings"
	"testing"
	"time"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestMain(m *testing.M) { testproject.Main(m) }

func TestAFolderIsMeasuredAndLeftAsItWas(t *testing.T) {
	const text = "# BE-01: A task"
	binary, dir := testproject.Binary(t), t.TempDir()
	testproject.Put(t, dir, "BE-01.md", text)
	t.Setenv("PATH", "") // so that there is no peer
	got, err := run(t.Context(), binary, dir, 1, 1)
	if err != nil || strings.Count(got, " ms | – |") < 6 || testproject.Read(t, dir, "BE-01.md") != text {
		t.Errorf("%v\n%s", err, got)
	}
}

func TestLimitsAreJudged(t *testing.T) {
	got := table(figures{first: 2 * time.Second, diagnostics: series{time.Millisecond}}, figures{first: 3 * time.Second})
	for _, want := range []string{"| 2000 ms | 3000 ms | 1000 ms | **no** |", "| 1 ms | – | 50 ms | yes |", "| – | – | 200 MiB | – |"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from\n%s", want, got)
		}
	}
}
