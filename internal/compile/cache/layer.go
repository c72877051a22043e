package cache

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	// A cache file is the key, then records. A record starts with its entry's length and checksum.
	checksumAt, headerBytes = 4, 8
	// bufferBytes is how much is read or written at a time.
	bufferBytes = 128 << 10
)

// A layer is the records of one cache file, by path.
type layer map[string]*record

type record struct {
	stored string // the encoded entry; empty if this process wrote it
	size   int
	entry  Entry // set once it has been decoded or written
}

func (l layer) get(path string) (Entry, bool) {
	r := l[path]
	if r == nil {
		return Entry{}, false
	}
	if r.entry.Path == "" {
		r.entry = decode(r.stored)
	}
	return r.entry, r.entry.Path != ""
}

func (l layer) holds(entry Entry) bool { return l[entry.Path] != nil && l[entry.Path].entry == entry }

func (l layer) size() int {
	total := 0
	for _, r := range l {
		total += r.size
	}
	return total
}

// readLayer returns the records of a cache file that are whole and pass their checksums. It copies
// the file: mapping it would be quicker, but then damage to the file would reach a running server.
func readLayer(path string, key [sha256.Size]byte) layer {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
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
	in := bufio.NewReaderSize(file, bufferBytes)
	var data []byte
	next := func(length int64) bool {
		if length > info.Size() {
			return false
		}
		data = slices.Grow(data[:0], int(length))[:length]
		_, err := io.ReadFull(in, data)
		return err == nil
	}
	if !next(sha256.Size) || !bytes.Equal(data, key[:]) {
		return nil
	}
	records := layer{}
	for next(headerBytes) {
		length, sum := binary.LittleEndian.Uint32(data), binary.LittleEndian.Uint32(data[checksumAt:])
		if !next(int64(length)) {
			break
		}
		if crc32.ChecksumIEEE(data) == sum {
			stored := string(data)
			records[pathOf(stored)] = &record{stored: stored, size: headerBytes + len(stored)}
		}
	}
	return records
}

func writeLayer(path string, key [sha256.Size]byte, entries []Entry) (layer, error) {
	records := make(layer, len(entries))
	err := replaceFile(path, key, func(out *bufio.Writer) {
		var data []byte
		for _, entry := range entries {
			data = encode(append(data[:0], make([]byte, headerBytes)...), entry)
			binary.LittleEndian.PutUint32(data, uint32(len(data)-headerBytes))
			binary.LittleEndian.PutUint32(data[checksumAt:], crc32.ChecksumIEEE(data[headerBytes:]))
			_, _ = out.Write(data)
			records[entry.Path] = &record{entry: entry, size: len(data)}
		}
	})
	return records, err
}

// replaceFile replaces a cache file with the key and what write adds. It is not synced: the checksums find
// what a crash tears. Only its owner can read it, since it holds the text of documents.
func replaceFile(path string, key [sha256.Size]byte, write func(*bufio.Writer)) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+unfinishedEnding)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, bufferBytes)
	_, _ = out.Write(key[:]) // Flush reports every failure
	write(out)
	if err = errors.Join(out.Flush(), file.Close()); err == nil {
		_ = os.Remove(path) // some file systems flush a file that is renamed over another
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}
