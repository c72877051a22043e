package cache

import (
	"bufio"
	"bytes"
	"os"
)

// A Blob is a file of the cache whose content is its user's, such as an index. It is pruned with the
// project's other files. A crash may tear it, so its user checks what it reads. The zero Blob keeps nothing.
type Blob struct {
	cache  *Cache
	ending string
}

// OpenBlob returns one of a project's blobs. Pruning must know its kind; the other arguments are Open's.
func OpenBlob(dir, program, root, settings, kind string) Blob {
	if dir == "" || program == "" {
		return Blob{}
	}
	return Blob{locate(dir, program, root, settings), "." + kind}
}

// Read returns what was last written, or nil.
func (b Blob) Read() []byte {
	if b.cache == nil {
		return nil
	}
	path := b.cache.path(b.ending)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return nil
	}
	data, _ := os.ReadFile(path)
	if data, isOurs := bytes.CutPrefix(data, b.cache.key[:]); isOurs {
		return data
	}
	return nil
}

// Write replaces the content. A cache that cannot be written costs time alone, so there is no error.
func (b Blob) Write(data []byte) {
	if b.cache != nil {
		_ = replaceFile(b.cache.path(b.ending), b.cache.key, func(out *bufio.Writer) { _, _ = out.Write(data) })
	}
}
