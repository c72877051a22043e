package main

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestMain(m *testing.M) { testproject.Main(m) }

func TestAFolderIsMeasuredAndLeftAsItWas(t *testing.T) {
	const text = "# BE-01: A task"
	binary, dir := testproject.Binary(t), t.TempDir()
	testproject.Put(t, dir, "BE-01.md", text)
	t.Setenv("PATH", "") // so that there is no peer
	got, err := run(t.Context(), binary, dir, 1, 1)
	if err != nil || strings.Count(got, " ms | – |") < 5 || testproject.Read(t, dir, "BE-01.md") != text {
		t.Errorf("%v\n%s", err, got)
	}
}
