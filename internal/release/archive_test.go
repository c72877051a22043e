package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"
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
