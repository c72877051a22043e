package tree

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/lists"
)

// An overlay is a set of changes that the tree shows as if they were on disk. What it touches has
// the zero Stamp, so it is read again each time, and once more after the overlay lets go of it.
type overlay struct {
	files   map[string]string
	deleted map[string]bool // files and folders; files holds what takes their place
	// folders has each folder above a changed path, with the entries that the overlay puts in it.
	folders map[string]map[string]entry
}

// SetOverlay makes the tree show these files with this content, and hide the deleted files and
// folders. It replaces any earlier overlay. The map must not change while the tree uses it.
func (t *Tree) SetOverlay(files map[string]string, deleted []string) {
	o := overlay{files: files, deleted: map[string]bool{}, folders: map[string]map[string]entry{}}
	entriesOf := func(folder string) map[string]entry {
		if o.folders[folder] == nil {
			o.folders[folder] = map[string]entry{}
		}
		return o.folders[folder]
	}
	for _, gone := range deleted {
		o.deleted[gone] = true
		entriesOf(path.Dir(gone))
	}
	for file := range files {
		for mode := fs.FileMode(0); file != "."; file, mode = path.Dir(file), fs.ModeDir {
			entriesOf(path.Dir(file))[path.Base(file)] = entry{name: path.Base(file), mode: mode}
		}
	}
	t.overlay = o
}

// Overlays reports whether the overlay changes a file, or the entries of a folder.
func (t *Tree) Overlays(file string) bool {
	_, replaced := t.overlay.files[file]
	return replaced || t.overlay.folders[file] != nil || t.overlay.hides(file)
}

// hides reports whether a path on disk is deleted, or lies in a deleted folder.
func (o overlay) hides(file string) bool {
	for ; len(o.deleted) > 0 && file != "."; file = path.Dir(file) {
		if o.deleted[file] {
			return true
		}
	}
	return false
}

// readDir returns the entries of a folder that has just had a stamp, sorted by name. Callers must not change them.
func (t *Tree) readDir(folder string, stamp Stamp) (entries []entry, err error) {
	if !t.overlay.hides(folder) {
		entries, err = t.disk.readDir(folder, stamp)
	}
	added, changed := t.overlay.folders[folder]
	if changed {
		entries = lists.Filter(entries, func(e entry) bool { return !t.overlay.deleted[path.Join(folder, e.name)] })
	}
	for name, laid := range added {
		// An entry on disk stays what it is. Above all, a symbolic link must not pass for a folder.
		at, exists := slices.BinarySearchFunc(entries, name, func(e entry, name string) int { return strings.Compare(e.name, name) })
		if !exists {
			entries = slices.Insert(entries, at, laid)
		}
	}
	return entries, err
}
