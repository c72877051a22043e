package store

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// A temporary file is a dot-file, which discovery skips.
const temporaryPrefix, temporarySuffix = ".docugraph-", ".tmp"

// Commit writes the batch, once. Every new content is on the disk before the first file is
// replaced, so a full disk changes nothing, and after a later failure the files are put back. The
// caller holds the lock: Commit removes what killed writers left in the folders that it writes to.
func (b *Batch) Commit() error {
	var changed []*staged
	var folders []string
	for _, f := range b.files {
		if f.changed() {
			changed, folders = append(changed, f), append(folders, path.Dir(f.path))
		}
	}
	slices.Sort(folders)
	folders = slices.Compact(folders)
	for _, folder := range folders {
		sweep(b.root, folder)
	}
	defer func() {
		for _, f := range changed {
			if f.temporary != "" {
				_ = b.root.Remove(f.temporary) // the next writer sweeps up what stays
			}
		}
	}()
	// Removals go last, so that a crash in a move leaves two copies and never none.
	slices.SortStableFunc(changed, func(x, y *staged) int { return removal(x) - removal(y) })
	for _, step := range []func(*staged) error{b.prepare, b.confirm} {
		for _, f := range changed {
			if err := step(f); err != nil {
				return cannotWrite(f.path, err)
			}
		}
	}
	for i, f := range changed {
		if err := b.install(f); err != nil {
			return errors.Join(cannotWrite(f.path, err), b.restore(changed[:i]))
		}
	}
	for _, folder := range folders {
		syncFolder(b.root, folder)
	}
	return nil
}

func removal(f *staged) int {
	if f.exists {
		return 0
	}
	return 1
}

func cannotWrite(file string, err error) error {
	if failure := (*fs.PathError)(nil); errors.As(err, &failure) {
		err = failure.Err // its path is the temporary file's
	}
	return fmt.Errorf("cannot write %s: %w", file, err)
}

func (b *Batch) prepare(f *staged) (err error) {
	if f.existed && f.exists && f.mode&0o222 == 0 {
		return fmt.Errorf("it is read-only (%w); make it writable first", fs.ErrPermission)
	}
	if f.exists {
		f.temporary, err = writeTemporary(b.root, path.Dir(f.path), f.after, f.mode)
	}
	return err
}

// confirm narrows the race with an editor, which knows nothing of the lock.
func (b *Batch) confirm(f *staged) error {
	current, err := b.root.ReadFile(f.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if (err == nil) != f.existed || !bytes.Equal(current, f.before) {
		return ErrChanged
	}
	return nil
}

func (b *Batch) install(f *staged) error {
	if !f.exists {
		return b.root.Remove(f.path)
	}
	if !f.existed {
		// Unlike a rename, a link never overwrites. Not every file system has links.
		if err := b.root.Link(f.temporary, f.path); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return rename(b.root, f.temporary, f.path)
}

func (b *Batch) restore(installed []*staged) (err error) {
	for _, f := range installed {
		if f.existed {
			err = errors.Join(err, replace(b.root, f.path, f.before, f.mode))
		} else {
			err = errors.Join(err, b.root.Remove(f.path))
		}
	}
	return err
}

// Replace writes one file in a folder atomically, creating the folder. The caller holds the lock.
func Replace(dir, name string, content []byte) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	sweep(root, ".")
	if err := replace(root, name, content, 0); err != nil {
		return err
	}
	syncFolder(root, ".")
	return nil
}

// Hide creates a folder that git ignores. One that already holds something is left as it is.
func Hide(dir string) error {
	entries, _ := os.ReadDir(dir) // a missing folder is an empty one
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() != LockFile && !isTemporary(entry.Name()) }) {
		return nil
	}
	return Replace(dir, ".gitignore", []byte("*\n"))
}

func isTemporary(name string) bool {
	return strings.HasPrefix(name, temporaryPrefix) && strings.HasSuffix(name, temporarySuffix)
}

func replace(root *os.Root, file string, content []byte, mode fs.FileMode) error {
	temporary, err := writeTemporary(root, path.Dir(file), content, mode)
	if err != nil {
		return err
	}
	if err := rename(root, temporary, file); err != nil {
		return errors.Join(err, root.Remove(temporary))
	}
	return nil
}

func writeTemporary(root *os.Root, folder string, content []byte, mode fs.FileMode) (string, error) {
	if err := root.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	name := path.Join(folder, temporaryPrefix+rand.Text()[:10]+temporarySuffix)
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, cmp.Or(mode, 0o666))
	if err != nil {
		return "", err
	}
	if mode != 0 {
		_ = file.Chmod(mode) // past the umask; a file system that refuses has no modes to keep
	}
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		_ = root.Remove(name)
		return "", err
	}
	return name, nil
}

// sweep removes the temporary files of writers that were killed.
func sweep(root *os.Root, folder string) {
	opened, err := root.Open(folder)
	if err != nil {
		return
	}
	defer func() { _ = opened.Close() }()
	names, _ := opened.Readdirnames(-1)
	for _, name := range names {
		if isTemporary(name) {
			_ = root.Remove(path.Join(folder, name))
		}
	}
}

// syncFolder makes renames survive a power cut, on the systems that can sync a folder.
func syncFolder(root *os.Root, folder string) {
	if opened, err := root.Open(folder); err == nil {
		_ = opened.Sync()
		_ = opened.Close()
	}
}
