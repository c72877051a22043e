package tree

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// An entry is a name in a folder.
type entry struct {
	name string
	mode fs.FileMode // the type bits alone
}

// A disk remembers the entries of the folders under one root. The trees of a project's documents and of its
// source files share one, so that a folder is read once for both.
type disk struct {
	dir     string
	trees   int      // how many are open; disks.mutex guards it
	folders sync.Map // a folderEntries by path
}

type folderEntries struct {
	stamp   Stamp // taken before they were read
	entries []entry
}

var disks = struct {
	mutex sync.Mutex
	byDir map[string]*disk
}{byDir: map[string]*disk{}}

func openDisk(dir string) *disk {
	disks.mutex.Lock()
	defer disks.mutex.Unlock()
	if disks.byDir[dir] == nil {
		disks.byDir[dir] = &disk{dir: dir}
	}
	disks.byDir[dir].trees++
	return disks.byDir[dir]
}

func (d *disk) close() {
	disks.mutex.Lock()
	defer disks.mutex.Unlock()
	if d.trees--; d.trees == 0 {
		delete(disks.byDir, d.dir)
	}
}

// readDir returns the entries of a folder that has just had a stamp, sorted by name. Callers must not change them.
func (d *disk) readDir(folder string, stamp Stamp) ([]entry, error) {
	if known, found := d.folders.Load(folder); found && known.(folderEntries).stamp.ProvesUnchanged(stamp) {
		return known.(folderEntries).entries, nil
	}
	// Not through the root, which would stat every entry. Only folders seen as such are opened.
	found, err := os.ReadDir(filepath.Join(d.dir, filepath.FromSlash(folder)))
	entries := make([]entry, len(found))
	for i, e := range found {
		entries[i] = entry{name: e.Name(), mode: e.Type()}
	}
	if err == nil {
		d.folders.Store(folder, folderEntries{stamp, entries})
	}
	return entries, err
}
