package code

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/compile/tree"
)

func appendNumbers[T int | int64](data []byte, numbers ...T) []byte {
	for _, number := range numbers {
		data = binary.AppendVarint(data, int64(number))
	}
	return data
}

func appendBytes[T ~string | ~[]byte](data []byte, value T) []byte {
	return append(appendNumbers(data, len(value)), value...)
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// A decoder reads what the append functions wrote, and zeros past its end. The slices that it returns share the data.
type decoder struct{ data []byte }

func (d *decoder) more() bool { return len(d.data) > 0 }

func (d *decoder) int64() int64 {
	number, size := binary.Varint(d.data)
	if size <= 0 {
		size = len(d.data)
	}
	d.data = d.data[size:]
	return number
}

func (d *decoder) number() int { return int(d.int64()) }

func (d *decoder) bytes() (value []byte) {
	size := max(0, d.number())
	size = min(size, len(d.data))
	value, d.data = d.data[:size:size], d.data[size:]
	return value
}

func (d *decoder) string() string { return string(d.bytes()) }

// encodeFiles leaves out a file whose stamp is too recent to be trusted. They stand in the order of their paths,
// in which every query reads them.
func encodeFiles(files map[string]*File) []byte {
	const overhead = 80
	size := 0
	for _, f := range files {
		size += overhead + 2*len(f.Path) + len(f.postings[Text]) + len(f.postings[Symbols]) + len(f.symbols) + len(f.citations)
	}
	data := make([]byte, 0, size)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		f := files[path]
		if f.stamp.Recent {
			continue
		}
		data = appendNumbers(appendBytes(data, f.Path), flag(f.IsTest), flag(f.skipped))
		data = appendNumbers(data, f.stamp.Size, f.stamp.Modified, f.stamp.Changed, int64(f.stamp.Inode))
		for field, postings := range f.postings {
			data = appendBytes(appendNumbers(data, f.lengths[field]), postings)
		}
		data = appendBytes(appendBytes(data, f.symbols), f.citations)
	}
	return data
}

// decodeFiles makes room for as many files as are expected.
func decodeFiles(data []byte, expected int) map[string]*File {
	files := make(map[string]*File, expected)
	for d := (decoder{data}); d.more(); {
		f := &File{Path: d.string(), IsTest: d.number() == 1, skipped: d.number() == 1}
		f.stamp = tree.Stamp{Size: d.int64(), Modified: d.int64(), Changed: d.int64(), Inode: uint64(d.int64())}
		for field := range f.postings {
			f.lengths[field], f.postings[field] = d.number(), d.bytes()
		}
		f.symbols, f.citations = d.bytes(), d.bytes()
		files[f.Path] = f
	}
	return files
}

// encodeHistory writes each path once, since most recur, and then refers to it by its number from 1.
func encodeHistory(h *History) []byte {
	data, numbers := appendBytes(appendBytes(nil, h.head), h.boundary), map[string]int{}
	for _, c := range h.Commits {
		data = appendNumbers(appendBytes(appendBytes(data, c.ID), c.Subject), len(c.Paths))
		for _, path := range c.Paths {
			if data = appendNumbers(data, flag(slices.Contains(c.Added, path)), numbers[path]); numbers[path] == 0 {
				data, numbers[path] = appendBytes(data, path), len(numbers)+1
			}
		}
	}
	return data
}

func decodeHistory(data []byte) *History {
	d := decoder{data}
	h := &History{head: d.string(), boundary: d.string()}
	var paths []string
	for d.more() {
		c := git.Commit{ID: d.string(), Subject: d.string()}
		count := min(max(d.number(), 0), maxPaths)
		c.Paths = slices.Grow(c.Paths, count)
		for range count {
			isAdded, number := d.number() == 1, d.number()
			if number <= 0 || number > len(paths) {
				paths, number = append(paths, d.string()), len(paths)+1
			}
			if c.Paths = append(c.Paths, paths[number-1]); isAdded {
				c.Added = append(c.Added, paths[number-1])
			}
		}
		h.Commits = append(h.Commits, c)
	}
	return h
}
