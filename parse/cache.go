package parse

import (
	"sync"

	"github.com/docugraph/docugraph/internal/compile/cache"
	"github.com/docugraph/docugraph/internal/compile/tree"
)

// restore takes what the cache knows of the file. Refreshing then tells whether that still holds.
func (f *file) restore(from *cache.Cache) {
	if entry, ok := from.Get(f.path); ok {
		f.stamp, f.facts = entry.Stamp, entry.Facts
	}
}

// A saver writes the cache in the background, so that no answer waits for it.
type saver struct {
	cache   *cache.Cache // nil for none
	writing sync.WaitGroup
}

func (s *saver) use(c *cache.Cache) {
	s.wait()
	s.cache = c
}

func (s *saver) wait() { s.writing.Wait() }

// save starts to write what is known of the files. A failed read is not kept, since it may be temporary.
func (s *saver) save(files []*file) {
	if s.cache == nil {
		return
	}
	entries := make([]cache.Entry, 0, len(files))
	for _, f := range files {
		entry := cache.Entry{Path: f.path, Stamp: f.stamp, Facts: f.facts}
		if f.misencoded.Code != "" {
			entry.Stamp = tree.Stamp{} // the warning needs the bytes, so the next process reads them, without parsing
		}
		if f.fault.Code == "" {
			entries = append(entries, entry)
		}
	}
	s.wait()
	s.writing.Go(func() { _ = s.cache.Save(entries) }) // a cache that cannot be written costs time alone
}
