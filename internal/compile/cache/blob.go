package cache

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
)

// A Blob is a file of the cache whose content is its user's, such as an index. It is pruned with the
// project's other files. A checksum keeps a torn one from being read. The zero Blob keeps nothing.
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
	if data, isOurs := bytes.CutPrefix(data, b.cache.key[:]); isOurs && len(data) >= crc32.Size {
		if sum, content := data[:crc32.Size], data[crc32.Size:]; bytes.Equal(sum, checksumOf(content)) {
			return content
		}
	}
	return nil
}

func checksumOf(content []byte) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(content))
}

// Write replaces the content. A cache that cannot be written costs time alone, so there is no error.
func (b Blob) Write(data []byte) {
	if b.cache != nil {
		_ = replaceFile(b.cache.path(b.ending), b.cache.key, func(out *bufio.Writer) {
			_, _ = out.Write(checksumOf(data)) // the writer keeps its first error
			_, _ = out.Write(data)
		})
	}
}
