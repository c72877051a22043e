package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"
)

// MostFileBytes is the size past which a file is not read.
const MostFileBytes = 32 << 20

// ErrTooLarge is the error of reading a file of more than MostFileBytes.
var ErrTooLarge = fmt.Errorf("it is larger than %d MiB", MostFileBytes>>20)

// Read returns a regular file's bytes, which are the caller's own.
func (t *Tree) Read(file string) ([]byte, error) {
	content, _, err := t.ReadStamped(file, time.Time{})
	return content, err
}

// ReadStamped is Read, and also returns the stamp that the file had just before, even if it cannot be read.
func (t *Tree) ReadStamped(file string, now time.Time) ([]byte, Stamp, error) {
	if content, stamp, ok := t.readDirectly(file); ok {
		return content, stamp.takenAt(now), nil
	}
	stamp := t.Stamp(file, now)
	content, err := t.readPortably(file)
	return content, stamp, err
}

func (t *Tree) readPortably(file string) ([]byte, error) {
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
	case info.Size() > MostFileBytes:
		return nil, ErrTooLarge
	}
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = content.ReadFrom(io.LimitReader(opened, MostFileBytes))
	return content.Bytes(), err
}
