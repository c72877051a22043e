package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"testing/fstest"
	"time"
)

// entry returns a file for an archive. Its time is fixed, since its own would make each build differ.
func entry(content []byte, mode fs.FileMode) *fstest.MapFile {
	return &fstest.MapFile{Data: content, Mode: mode, ModTime: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
}

func packTar(files fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	err := errors.Join(archive.AddFS(files), archive.Close(), compressor.Close())
	return packed.Bytes(), err
}

func packZip(files fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := errors.Join(archive.AddFS(files), archive.Close())
	return packed.Bytes(), err
}
