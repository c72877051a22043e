package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/internal/base/lists"
)

// anyWrite is the bits of a mode that let somebody write.
const anyWrite = 0o222

// A temporary file is a dot-file, which discovery skips.
const temporaryPrefix, temporarySuffix = ".docugraph-", ".tmp"

// Prepare puts every new content on the disk and replaces no file, so that a full disk or a
// read-only file shows before anything has changed. It stops when ctx ends. Nothing may be staged after it.
func (b *Batch) Prepare(ctx context.Context) error {
	if err := b.writeJournal(false); err != nil {
		return err
	}
	for _, f := range b.changes() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := b.prepare(f); err != nil {
			return cannotWrite(f.path, err)
		}
	}
	return nil
}

// Commit writes the batch, once, having prepared it if the caller has not. After a failure the
// files are put back.
func (b *Batch) Commit() error {
	defer b.cleanUp()
	changes := b.changes()
	for _, f := range changes {
		if err := b.prepare(f); err != nil {
			return cannotWrite(f.path, err)
		}
		// Most conflicts show here, where there is nothing to put back.
		if err := b.confirm(f.path, f.before, f.existed); err != nil {
			return cannotWrite(f.path, err)
		}
	}
	if err := b.writeJournal(true); err != nil {
		return err
	}
	for i, f := range changes {
		if err := b.install(f); err != nil {
			return errors.Join(cannotWrite(f.path, err), b.restore(changes[:i]))
		}
	}
	for _, folder := range b.changedFolders() {
		syncFolder(b.root, folder)
	}
	for _, f := range changes {
		if f.movedFrom != "" || !f.exists {
			removeEmptyFolders(b.root, path.Dir(cmp.Or(f.movedFrom, f.path)))
		}
	}
	return nil
}

// removeEmptyFolders removes a folder and those above it, up to the first that still holds something.
func removeEmptyFolders(root *os.Root, folder string) {
	for ; folder != "."; folder = path.Dir(folder) {
		if info, err := root.Lstat(folder); err != nil || !info.IsDir() || root.Remove(folder) != nil {
			return
		}
	}
}

// cleanUp removes the temporary files, the folders that were made for those alone, and the journal.
func (b *Batch) cleanUp() {
	for _, f := range b.files {
		if f.temporary != "" {
			_ = b.root.Remove(f.temporary) // the next writer sweeps up what stays
			f.temporary = ""
		}
	}
	slices.Sort(b.newFolders)
	for _, folder := range slices.Backward(b.newFolders) {
		_ = b.root.Remove(folder) // which fails where a file was written
	}
	b.newFolders = nil
	if b.journal != "" {
		_ = os.Remove(b.journal) // one that stays describes nothing left to do
	}
}

// Sweep removes what killed writers left in the folders that Commit writes to. Only the holder of
// the lock may call it, and before Prepare: a live writer's files look the same.
func (b *Batch) Sweep() {
	for _, folder := range b.changedFolders() {
		sweep(b.root, folder)
	}
}

// changes returns the files to write and then those to remove, so that a crash in a move leaves two
// copies and never none.
func (b *Batch) changes() []*staged {
	return lists.MoveToEnd(lists.Filter(b.files, (*staged).changed), func(f *staged) bool { return !f.exists })
}

func (b *Batch) changedFolders() []string {
	folders := lists.Map(b.Changed(), path.Dir)
	slices.Sort(folders)
	return slices.Compact(folders)
}

// cannotWrite names the file, where the system's error would name the temporary one.
func cannotWrite(file string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	} else if failure, ok := errors.AsType[*os.LinkError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot write %s: %w", file, err)
}

func (b *Batch) prepare(f *staged) (err error) {
	if f.existed && f.exists && f.mode&anyWrite == 0 {
		return fmt.Errorf("it is read-only (%w); make it writable first", fs.ErrPermission)
	}
	if !f.exists || f.temporary != "" {
		return nil
	}
	for folder := path.Dir(f.path); folder != "."; folder = path.Dir(folder) {
		if _, err := b.root.Lstat(folder); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		b.newFolders = append(b.newFolders, folder)
	}
	if f.movedFrom != "" {
		return b.root.MkdirAll(path.Dir(f.path), 0o777)
	}
	f.temporary, err = writeTemporary(b.root, path.Dir(f.path), f.after, f.mode)
	return err
}

// confirm returns ErrChanged unless a file has this content, or is as absent as it should be.
func (b *Batch) confirm(file string, content []byte, exists bool) error {
	current, err := b.root.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if (err == nil) != exists || !bytes.Equal(current, content) {
		return ErrChanged
	}
	return nil
}

// install replaces one file, having confirmed it at the last moment: an editor knows nothing of the lock.
func (b *Batch) install(f *staged) error {
	if err := b.confirm(f.path, f.before, f.existed); err != nil {
		return err
	}
	if !f.exists {
		return b.root.Remove(f.path)
	}
	if f.movedFrom != "" {
		return rename(b.root, f.movedFrom, f.path)
	}
	if !f.existed {
		// Unlike a rename, a link never overwrites. Not every file system has links.
		if err := b.root.Link(f.temporary, f.path); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return rename(b.root, f.temporary, f.path)
}

// restore puts back the files that were installed, except any that somebody has saved since.
func (b *Batch) restore(installed []*staged) (err error) {
	for _, f := range slices.Backward(installed) {
		switch {
		case f.movedFrom != "" && b.confirm(f.movedFrom, nil, false) == nil:
			err = errors.Join(err, rename(b.root, f.path, f.movedFrom))
		case f.movedFrom != "" || b.confirm(f.path, f.after, f.exists) != nil:
			err = errors.Join(err, fmt.Errorf("%s was saved meanwhile too, so it is not put back; check it by hand", f.path))
		case f.existed:
			err = errors.Join(err, replace(b.root, f.path, f.before, f.mode))
		default:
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
		return cannotWrite(name, err)
	}
	syncFolder(root, ".")
	return nil
}

// CreateIgnored creates a folder that git ignores. One that already holds something is left as it is.
func CreateIgnored(dir string) error {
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

// rename replaces a file. Windows refuses while a reader or a virus scanner has it open, so it retries.
func rename(root *os.Root, from, to string) error {
	err := root.Rename(from, to)
	for wait := time.Millisecond; err != nil && runtime.GOOS == "windows" && wait < time.Second; wait *= 2 {
		time.Sleep(wait)
		err = root.Rename(from, to)
	}
	return err
}
