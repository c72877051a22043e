// Package cache keeps each file's facts on disk, so that a new process parses only what changed.
//
// The cache can change speed alone. An entry carries the stamp of the file that it was read from and
// a checksum, and lies in a cache file named for the build and the configuration. So any entry that
// can be read is correct for its stamp, whoever wrote it and whenever: there are no locks, and whatever
// is missing or damaged is simply parsed again.
//
// A project has two cache files, so that one edit does not rewrite everything: the base, and the
// entries that have changed since.
package cache

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/read/facts"
)

const (
	baseEnding    = ".base"
	changesEnding = ".changes"
	// The base is rewritten once more than 1/staleDivisor of it is out of date.
	staleDivisor = 8
)

// An Entry is what one file held when it had the stamp.
type Entry struct {
	Path  string
	Stamp tree.Stamp
	Facts *facts.File // nil for a file that is no document
}

// size estimates the bytes that an entry takes.
func (e Entry) size() int {
	const overhead = 100
	if e.Facts == nil {
		return overhead
	}
	return overhead + len(e.Facts.Document.Text)
}

// A Cache is the entries of one project under one configuration.
type Cache struct {
	dir, name     string
	key           [sha256.Size]byte
	base, changes layer
}

// DefaultDir returns DOCUGRAPH_CACHE_DIR, else a folder in the user's cache folder, else "".
func DefaultDir() string {
	if dir := os.Getenv("DOCUGRAPH_CACHE_DIR"); dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "docugraph")
}

// Open reads what a folder holds for the project at root. Program identifies the build, and
// settings is the content of the configuration. What cannot be read is taken to be absent.
func Open(dir, program, root, settings string) *Cache {
	c := locate(dir, program, root, settings)
	c.base, c.changes = readLayer(c.path(baseEnding), c.key), readLayer(c.path(changesEnding), c.key)
	return c
}

// locate returns a cache with its names and nothing read.
func locate(dir, program, root, settings string) *Cache {
	project, key := sha256.Sum256([]byte(root)), sha256.Sum256([]byte(program+"\x00"+root+"\x00"+settings))
	return &Cache{dir: dir, key: key, name: fmt.Sprintf("%x-%x", project[:nameBytes], key[:nameBytes])}
}

func (c *Cache) path(ending string) string { return filepath.Join(c.dir, c.name+ending) }

// Get returns the entry of a path. Calls for different paths may run at once, but not beside Save.
func (c *Cache) Get(path string) (Entry, bool) {
	if entry, ok := c.changes.get(path); ok {
		return entry, true
	}
	return c.base.get(path)
}

// Save makes the cache hold these entries, and writes nothing if it does already.
func (c *Cache) Save(entries []Entry) error {
	var changed []Entry
	saved := 0                      // how many of the changed entries are on disk already
	kept, stale := 0, c.base.size() // in bytes
	for _, entry := range entries {
		if c.base.holds(entry) {
			size := c.base[entry.Path].size
			kept, stale = kept+size, stale-size
			continue
		}
		if c.changes.holds(entry) {
			saved++
		}
		changed = append(changed, entry)
		stale += entry.size()
	}
	switch {
	case stale*staleDivisor > kept:
		return c.replaceBase(entries)
	case saved == len(changed) && saved == len(c.changes):
		return nil
	}
	written, err := writeLayer(c.path(changesEnding), c.key, changed)
	if err == nil {
		c.changes = written
	}
	return err
}

func (c *Cache) replaceBase(entries []Entry) error {
	written, err := writeLayer(c.path(baseEnding), c.key, entries)
	if err != nil {
		return err
	}
	c.base, c.changes = written, nil
	if err := os.Remove(c.path(changesEnding)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return prune(c.dir, c.name, time.Now())
}
