package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

// The tar archive is unpacked and run by .ci/checks/install.sh.
func TestAZipHoldsItsFilesAndIsTheSameEachTime(t *testing.T) {
	files := []file{{"docugraph.exe", []byte("binary"), true}, {"LICENSE", []byte("text"), false}}
	packed, err := packZip(files)
	if again, _ := packZip(files); err != nil || !bytes.Equal(packed, again) {
		t.Fatalf("two archives of the same files differ: %v", err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	for i, f := range files {
		if content, err := fs.ReadFile(archive, f.name); err != nil || !bytes.Equal(content, f.content) || archive.File[i].Mode() != f.mode() {
			t.Errorf("%s holds %q with mode %v: %v", f.name, content, archive.File[i].Mode(), err)
		}
	}
}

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
