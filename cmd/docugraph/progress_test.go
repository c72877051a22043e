package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/service"
)

func TestTheProgressLineIsRewrittenAndThenCleared(t *testing.T) {
	var out strings.Builder
	report := progressLine(&out)
	report(service.CompileProgress{})
	report(service.CompileProgress{Read: 120, Total: 9000})
	report(service.CompileProgress{Read: 9000, Total: 9000, Done: true})
	lines := strings.Split(out.String(), "\r")
	for i, want := range []string{"Looking for files", "Reading files: 120 of 9000", ""} {
		if strings.TrimSpace(lines[i]) != want || len(lines[i]) != len(lines[0]) {
			t.Errorf("line %d is %q, want %q at the width of the others", i, lines[i], want)
		}
	}
}

func TestProgressIsNotWrittenToAFile(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if progressOn(file) != nil {
		t.Error("a file was taken for a terminal")
	}
}
