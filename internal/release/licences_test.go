package main

import (
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestEveryLinkedModuleNeedsALicence(t *testing.T) {
	licensed := "example.invalid/a\t" + testproject.Write(t, "-- LICENSE.txt --\nFree.\n-- NOTICE --\nThanks.\n-- a.go --\npackage a\n") + "\n"
	text, err := licences(licensed + "\n" + licensed)
	if want := "== example.invalid/a: LICENSE.txt\n\nFree.\n\n== example.invalid/a: NOTICE\n\nThanks.\n\n"; string(text) != want || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
	if _, err := licences(licensed + "example.invalid/b\t" + t.TempDir()); err == nil || !strings.Contains(err.Error(), "example.invalid/b") {
		t.Errorf("a module without a licence gives %v", err)
	}
}
