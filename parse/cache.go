package parse

import (
	"sync"

	"github.com/docugraph/docugraph/internal/compile/cache"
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

// save starts to write what is known of the files. A fault is not kept, since it may pass.
func (s *saver) save(files []*file) {
	if s.cache == nil {
		return
	}
	entries := make([]cache.Entry, 0, len(files))
	for _, f := range files {
		if f.fault.Code == "" {
			entries = append(entries, cache.Entry{Path: f.path, Stamp: f.stamp, Facts: f.facts})
		}
	}
	s.wait()
	s.writing.Go(func() { _ = s.cache.Save(entries) }) // a cache that cannot be written costs time alone
}
