package work

import (
	"io/fs"
	"strings"
	"sync/atomic"
	"time"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/compile/tree"
)

// A historyFile is one file of HistoryFolder, as it was when it had the stamp. It never changes.
type historyFile struct {
	path, text string
	stamp      tree.Stamp
	histories  []*history // not matched to items
}

// HistoryFiles keeps the files of one checkout's HistoryFolder between requests, so that only those that
// have changed are read again. It is safe for concurrent use. A nil one keeps nothing.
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
	known, stampOf := map[string]*historyFile{}, func(string) tree.Stamp { return tree.Stamp{} }
	if h != nil {
		if last := h.last.Load(); last != nil {
			known = *last
		}
		if opened, err := tree.Open(c.Root); err == nil {
			defer func() { _ = opened.Close() }()
			now := time.Now()
			stampOf = func(path string) tree.Stamp { return opened.Stamp(path, now) }
		}
	}
	files := make([]*historyFile, len(entries))
	var changed atomic.Bool
	parallel.For(len(entries), func(i int) {
		path, stamp := HistoryFolder+"/"+entries[i].Name(), tree.Stamp{}
		if entries[i].Type().IsRegular() { // a link's stamp says nothing of its target
			stamp = stampOf(path)
		}
		if files[i] = known[path]; files[i] == nil || !files[i].stamp.ProvesUnchanged(stamp) {
			files[i] = readHistoryFile(c.Files, path, stamp)
			changed.Store(true)
		}
	})
	if h != nil && changed.Load() {
		byPath := make(map[string]*historyFile, len(files))
		for _, file := range files {
			byPath[file.path] = file
		}
		h.last.Store(&byPath)
	}
	return files
}

func readHistoryFile(files fs.FS, path string, stamp tree.Stamp) *historyFile {
	raw, err := fs.ReadFile(files, path) // a history that cannot be read proves nothing
	if err != nil {
		stamp = tree.Stamp{} // the failure may be temporary
	}
	text := source.Decode(raw)
	return &historyFile{path: path, text: text, stamp: stamp, histories: splitHistories(path, text)}
}
