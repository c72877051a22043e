package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
	"testing/fstest"
)

// The tar archive is unpacked and run by .ci/checks/install.sh.
func TestAZipHoldsItsFilesAndIsTheSameEachTime(t *testing.T) {
	files := fstest.MapFS{"docugraph.exe": entry([]byte("binary"), 0o755), "LICENSE": entry([]byte("text"), 0o644)}
	packed, err := packZip(files)
	if again, _ := packZip(files); err != nil || !bytes.Equal(packed, again) {
		t.Fatalf("two archives of the same files differ: %v", err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	for name, f := range files {
		if content, err := fs.ReadFile(archive, name); err != nil || !bytes.Equal(content, f.Data) {
			t.Errorf("%s holds %q: %v", name, content, err)
		}
	}
	for _, f := range archive.File {
		if f.Mode() != files[f.Name].Mode {
			t.Errorf("%s has the mode %v", f.Name, f.Mode())
		}
	}
}
