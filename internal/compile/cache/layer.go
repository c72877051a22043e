package cache

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"

	"github.com/docugraph/docugraph/internal/base/parallel"
)

const (
	// A cache file is the key, then records. A record starts with its entry's length and checksum.
	checksumAt, headerBytes = 4, 8
	// chunkBytes is how much is read or written at a time.
	chunkBytes = 1 << 20
)

// A layer is the records of one cache file, by path.
type layer map[string]*record

type record struct {
	stored []byte // with its header; nil if this process wrote it
	weight int
	entry  Entry // set once it has been read or written
}

func (l layer) get(path string) (Entry, bool) {
	r := l[path]
	if r == nil {
		return Entry{}, false
	}
	if r.entry.Path == "" && binary.LittleEndian.Uint32(r.stored[checksumAt:]) == checksum(r.stored[headerBytes:]) {
		r.entry = decode(r.stored[headerBytes:])
	}
	return r.entry, r.entry.Path != ""
}

func (l layer) holds(entry Entry) bool { return l[entry.Path] != nil && l[entry.Path].entry == entry }

func (l layer) weight() int {
	total := 0
	for _, r := range l {
		total += r.weight
	}
	return total
}

func checksum(data []byte) uint32 { return crc32.ChecksumIEEE(data) }

// readLayer finds the records of a cache file, as far as they are whole. Each is checked when it is asked for.
func readLayer(path string, key [sha256.Size]byte) layer {
	rest, ours := bytes.CutPrefix(readFile(path), key[:])
	records := layer{}
	for ours && len(rest) >= headerBytes {
		length := uint64(binary.LittleEndian.Uint32(rest)) + headerBytes
		if length > uint64(len(rest)) {
			break
		}
		records[pathOf(rest[headerBytes:length])] = &record{stored: rest[:length], weight: int(length)}
		rest = rest[length:]
	}
	return records
}

// readFile copies a file on all cores. Mapping it would be quicker, but then damage to the file
// would reach a running server.
func readFile(path string) []byte {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > mostBytes {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	if now := time.Now(); now.Sub(info.ModTime()) > markUsedAfter {
		_ = os.Chtimes(path, now, now)
	}
	content := make([]byte, info.Size())
	parallel.For((len(content)+chunkBytes-1)/chunkBytes, func(i int) {
		// A short read leaves zeros, which the checksums find.
		_, _ = file.ReadAt(content[i*chunkBytes:min((i+1)*chunkBytes, len(content))], int64(i*chunkBytes))
	})
	return content
}

// writeLayer replaces a cache file. It is not synced: the checksums find what a crash tears. Only
// its owner can read it, since it holds the text of documents.
func writeLayer(path string, key [sha256.Size]byte, entries []Entry) (layer, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+unfinishedEnding)
	if err != nil {
		return nil, err
	}
	records := make(layer, len(entries))
	out := bufio.NewWriterSize(file, chunkBytes)
	_, _ = out.Write(key[:]) // Flush reports every failure
	var e encoder
	for _, entry := range entries {
		e.data = append(e.data[:0], make([]byte, headerBytes)...)
		e.entry(entry)
		binary.LittleEndian.PutUint32(e.data, uint32(len(e.data)-headerBytes))
		binary.LittleEndian.PutUint32(e.data[checksumAt:], checksum(e.data[headerBytes:]))
		_, _ = out.Write(e.data)
		records[entry.Path] = &record{entry: entry, weight: len(e.data)}
	}
	if err = errors.Join(out.Flush(), file.Close()); err == nil {
		_ = os.Remove(path) // some file systems flush a file that is renamed over another
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(file.Name()))
	}
	return records, nil
}
