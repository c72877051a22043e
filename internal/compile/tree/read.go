package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/read/config"
)

const (
	// maxFileBytes is the size past which a file is not read.
	maxFileBytes = 32 << 20
	// headBytes is enough of such a file to tell what it is.
	headBytes = 64 << 10
)

// ErrTooLarge is the error of reading a file past the limit. The file's head comes with it.
var ErrTooLarge = fmt.Errorf("it is larger than %d MiB", maxFileBytes>>20)

// ErrNotText is the error for a file that was read and turned out to hold no text.
var ErrNotText = errors.New("it is binary, or UTF-16 without a byte order mark")

// Read returns a regular file's bytes.
func (t *Tree) Read(file string) ([]byte, error) {
	switch content, replaced := t.overlay.files[file]; {
	case replaced && len(content) > maxFileBytes:
		return []byte(content[:headBytes]), ErrTooLarge
	case replaced:
		return []byte(content), nil
	case t.overlay.hides(file):
		return nil, fs.ErrNotExist
	}
	opened, err := t.root.OpenFile(filepath.FromSlash(file), readFlags, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }()
	info, err := opened.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > maxFileBytes:
		head, _ := io.ReadAll(io.LimitReader(opened, headBytes))
		return head, ErrTooLarge
	}
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = content.ReadFrom(io.LimitReader(opened, maxFileBytes))
	return content.Bytes(), err
}

// FilesUnder returns all the files in and below a folder, in order, whether or not the tree lists them.
func (t *Tree) FilesUnder(folder string) (files []string) {
	_ = fs.WalkDir(t.root.FS(), folder, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, file)
		}
		return nil // what cannot be listed has no files
	})
	return files
}

// Unreadable returns the diagnostic for a file or folder that could not be read.
func Unreadable(file string, err error) graph.Diagnostic {
	code, advice := "unreadable-file", ""
	switch {
	case errors.Is(err, ErrTooLarge):
		code, advice = "limit-exceeded", "split it, or "
	case errors.Is(err, ErrNotText):
		advice = "save it as UTF-8, or "
	case errors.Is(err, fs.ErrPermission):
		advice = "check its permissions, or "
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return graph.Diagnostic{
		Code: code, Severity: graph.SeverityWarning, Path: file, Line: 1, Column: 1,
		Message: "this is not read: " + err.Error(), Suggestion: advice + "exclude it in " + config.FileName,
	}
}
