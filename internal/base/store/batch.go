// Package store changes files without losing any. An edit is a splice that leaves every other byte
// alone; a file is replaced by renaming a finished copy over it, so a reader or a crash sees the old
// one or the new; and the lock is the operating system's, so it ends with its process.
package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/source"
)

// ErrChanged is the error of a file that something else wrote while an edit of it was under way.
var ErrChanged = errors.New("another program changed it meanwhile; nothing was written, so try again")

// maxLinks bounds a chain of symbolic links.
const maxLinks = 8

// A Batch is a set of changes to the files under one folder, held in memory until Commit. Paths
// are relative, with forward slashes, and cannot leave the folder.
type Batch struct {
	root       *os.Root
	files      []*staged
	byPath     map[string]*staged
	newFolders []string // made by Prepare
	journal    string   // see KeepJournal
}

// staged is one file as it was first read, and as it is to be.
type staged struct {
	path            string
	before, after   []byte
	existed, exists bool
	mode            fs.FileMode // zero for the default of a new file
	temporary       string      // holds after, once prepared
	movedFrom       string      // set by Move, which reads neither before nor after
}

func (f *staged) changed() bool { return f.existed != f.exists || !bytes.Equal(f.before, f.after) }

// NewBatch returns an empty batch for a folder. The caller closes it.
func NewBatch(dir string) (*Batch, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Batch{root: root, byPath: map[string]*staged{}}, nil
}

// Close releases the folder, and discards whatever is not committed.
func (b *Batch) Close() error {
	b.cleanUp()
	return b.root.Close()
}

func (b *Batch) load(file string) (*staged, error) {
	file, info, err := b.follow(file)
	if err != nil {
		return nil, err
	}
	if f := b.byPath[file]; f != nil && f.movedFrom != "" {
		return nil, fmt.Errorf("%s is being moved, so it cannot be edited too", file)
	} else if f != nil {
		return f, nil
	}
	f := &staged{path: file}
	if info != nil {
		if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a regular file", file)
		}
		if f.before, err = b.root.ReadFile(file); err != nil {
			return nil, err
		}
		f.after = f.before
		f.existed = true
		f.exists = true
		f.mode = info.Mode().Perm()
	}
	b.files, b.byPath[file] = append(b.files, f), f
	return f, nil
}

// follow returns the file that a path leads to, by a path without symbolic links: renaming over a
// link would replace the link, and one file must not be staged under two names. The information is
// nil where there is no file yet.
func (b *Batch) follow(file string) (string, fs.FileInfo, error) {
	for range maxLinks {
		file = path.Clean(filepath.ToSlash(file))
		if !filepath.IsLocal(file) || slices.ContainsFunc(strings.Split(file, "/"), isGitFolder) {
			return "", nil, fmt.Errorf("%s is outside the project, so it is not written", file)
		}
		reached, info, err := b.walk(file)
		if errors.Is(err, fs.ErrNotExist) {
			return file, nil, nil
		} else if err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return file, info, err
		}
		target, err := b.linkTarget(reached)
		if err != nil {
			return "", nil, err
		}
		file = target + file[len(reached):]
	}
	return "", nil, fmt.Errorf("%s is a loop of symbolic links", file)
}

// walk goes down a path as far as its first symbolic link, or else its end.
func (b *Batch) walk(file string) (reached string, info fs.FileInfo, err error) {
	for part := range strings.SplitSeq(file, "/") {
		reached = path.Join(reached, part)
		if info, err = b.root.Lstat(reached); err != nil || info.Mode()&fs.ModeSymlink != 0 {
			break
		}
	}
	return reached, info, err
}

// linkTarget returns where a symbolic link points, from the batch's folder.
func (b *Batch) linkTarget(link string) (string, error) {
	target, err := b.root.Readlink(link)
	if err == nil && filepath.IsAbs(target) {
		return filepath.Rel(b.root.Name(), target)
	}
	return filepath.Join(filepath.Dir(link), target), err
}

func isGitFolder(name string) bool { return strings.EqualFold(name, ".git") }

func (b *Batch) existing(file string) (*staged, error) {
	f, err := b.load(file)
	if err == nil && !f.exists {
		return nil, fmt.Errorf("%s: %w", file, fs.ErrNotExist)
	}
	return f, err
}

func (b *Batch) absent(file string) (*staged, error) {
	f, err := b.load(file)
	if err == nil && f.exists {
		return nil, fmt.Errorf("%s: %w", file, fs.ErrExist)
	}
	return f, err
}

// Text returns a file's text with the changes staged so far. A missing file is fs.ErrNotExist.
func (b *Batch) Text(file string) (string, error) {
	f, err := b.existing(file)
	if err != nil {
		return "", err
	}
	return source.Decode(f.after), nil
}

// Splice stages edits, given in offsets of the file's Text.
func (b *Batch) Splice(file string, splices ...Splice) error {
	f, err := b.existing(file)
	if err != nil {
		return err
	}
	edited, err := applySplices(f.after, splices)
	if err != nil {
		return fmt.Errorf("cannot edit %s: %w", file, err)
	}
	f.after = edited
	return nil
}

// Create stages a new file. One that is there already is fs.ErrExist.
func (b *Batch) Create(file string, content []byte) error {
	f, err := b.absent(file)
	if err == nil {
		f.after, f.exists = content, true
	}
	return err
}

// Put stages a file's whole text: a new file, or the least edit of the one that is there.
func (b *Batch) Put(file, text string) error {
	current, err := b.Text(file)
	if errors.Is(err, fs.ErrNotExist) {
		return b.Create(file, []byte(text))
	} else if err != nil {
		return err
	}
	return b.Splice(file, Difference(current, text)...)
}

// Copy is Put for the bytes of another file. Those that are not Unicode have no text to put, and
// replace the file as they are.
func (b *Batch) Copy(file string, raw []byte) error {
	if text := source.Decode(raw); source.FirstUndecoded(raw, text) < 0 {
		return b.Put(file, text)
	}
	f, err := b.load(file)
	if err == nil {
		f.after, f.exists = raw, true
	}
	return err
}

// Rename stages a move, with the edits staged so far. A destination that exists is fs.ErrExist.
func (b *Batch) Rename(from, to string) error {
	old, err := b.existing(from)
	if err != nil || path.Clean(from) == path.Clean(to) {
		return err
	}
	moved, err := b.absent(to)
	if err != nil {
		return err
	}
	moved.after = old.after
	moved.exists = true
	moved.mode = old.mode
	old.after, old.exists = nil, false
	return nil
}

// Move stages a move of a file that is not edited, without reading it. A destination that exists is fs.ErrExist.
func (b *Batch) Move(from, to string) error {
	from, info, err := b.follow(from)
	switch {
	case err != nil:
		return err
	case info == nil:
		return fmt.Errorf("%s: %w", from, fs.ErrNotExist)
	case b.byPath[from] != nil:
		return b.Rename(from, to)
	}
	moved, err := b.absent(to)
	if err == nil {
		moved.exists, moved.movedFrom, b.byPath[from] = true, from, moved
	}
	return err
}

// Changed returns the paths that Commit writes or removes, sorted. It is never nil.
func (b *Batch) Changed() []string {
	paths := []string{}
	for _, f := range b.files {
		if f.changed() {
			paths = append(paths, f.path)
		}
		if f.movedFrom != "" {
			paths = append(paths, f.movedFrom)
		}
	}
	slices.Sort(paths)
	return paths
}
