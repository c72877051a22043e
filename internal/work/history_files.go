package work

import (
	"bytes"
	"encoding/gob"
	"io/fs"
	"strings"
	"sync/atomic"
	"time"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/compile/tree"
)

// minFilesToCache is how many files take longer to open than the cache of a long history takes to write.
const minFilesToCache = 200

// A historyFile is one file of HistoryFolder, as it was when it had the stamp. It never changes.
type historyFile struct {
	path, text string
	stamp      tree.Stamp
	histories  []*history // not matched to items
}

// HistoryFiles keeps the files of one checkout's HistoryFolder between requests, and many of them in the cache, so that
// only those that have changed are read again. It is safe for concurrent use. A nil one keeps nothing.
type HistoryFiles struct {
	last atomic.Pointer[map[string]*historyFile] // by path
}

// read returns the files as they are now, ordered by path.
func (h *HistoryFiles) read(c Checkout) []*historyFile {
	entries, _ := fs.ReadDir(c.Files, HistoryFolder) // most projects have no such folder
	entries = lists.Filter(entries, func(entry fs.DirEntry) bool { return strings.HasSuffix(entry.Name(), ".md") })
	if len(entries) == 0 {
		return nil
	}
	store := c.Cache("histories")
	known, stampOf := map[string]*historyFile{}, func(string) tree.Stamp { return tree.Stamp{} }
	if h != nil {
		if last := h.last.Load(); last != nil {
			known = *last
		} else if store != nil && len(entries) > minFilesToCache {
			known = decodeHistoryFiles(store.Read())
		}
		if opened, err := tree.Open(c.Root); err == nil {
			defer func() { _ = opened.Close() }()
			now := time.Now()
			stampOf = func(path string) tree.Stamp { return opened.Stamp(path, now) }
		}
	}
	files := make([]*historyFile, len(entries))
	var changed atomic.Int64
	parallel.For(len(entries), func(i int) {
		path, stamp := HistoryFolder+"/"+entries[i].Name(), tree.Stamp{}
		if entries[i].Type().IsRegular() { // a link's stamp says nothing of its target
			stamp = stampOf(path)
		}
		if files[i] = known[path]; files[i] == nil || !files[i].stamp.ProvesUnchanged(stamp) {
			files[i] = readHistoryFile(c.Files, path, stamp)
			changed.Add(1)
		}
	})
	if h != nil && (changed.Load() > 0 || h.last.Load() == nil) {
		h.last.Store(new(byPath(files)))
	}
	if store != nil && changed.Load() > minFilesToCache {
		store.Write(encodeHistoryFiles(files))
	}
	return files
}

func readHistoryFile(files fs.FS, path string, stamp tree.Stamp) *historyFile {
	raw, err := fs.ReadFile(files, path) // a history that cannot be read proves nothing
	if err != nil {
		stamp = tree.Stamp{} // the failure may be temporary
	}
	return newHistoryFile(path, source.Decode(raw), stamp)
}

func newHistoryFile(path, text string, stamp tree.Stamp) *historyFile {
	return &historyFile{path: path, text: text, stamp: stamp, histories: splitHistories(path, text)}
}

// A storedHistoryFile is a historyFile as the cache has it.
type storedHistoryFile struct {
	Path, Text string
	Stamp      tree.Stamp
}

func encodeHistoryFiles(files []*historyFile) []byte {
	var data bytes.Buffer
	stored := lists.Map(files, func(f *historyFile) storedHistoryFile { return storedHistoryFile{f.path, f.text, f.stamp} })
	_ = gob.NewEncoder(&data).Encode(stored) // strings and numbers, into memory
	return data.Bytes()
}

// decodeHistoryFiles returns the files by path, or none if the data is damaged.
func decodeHistoryFiles(data []byte) map[string]*historyFile {
	var stored []storedHistoryFile
	if gob.NewDecoder(bytes.NewReader(data)).Decode(&stored) != nil {
		return nil
	}
	files := make([]*historyFile, len(stored))
	parallel.For(len(stored), func(i int) { files[i] = newHistoryFile(stored[i].Path, stored[i].Text, stored[i].Stamp) })
	return byPath(files)
}

func byPath(files []*historyFile) map[string]*historyFile {
	known := make(map[string]*historyFile, len(files))
	for _, file := range files {
		known[file.path] = file
	}
	return known
}
