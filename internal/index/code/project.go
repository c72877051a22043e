package code

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/base/progress"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/index/search"
)

// minStoredBytes is the size of source that takes longer to index than the cache of a large project takes to write.
const minStoredBytes = 200 << 10

// A Project is the source files of a folder, which it follows as they change. It is safe for concurrent use.
type Project struct {
	root       string
	startMeter func() *progress.Meter
	storing    sync.WaitGroup

	filesLock chan struct{} // a mutex that a cancelled caller can stop waiting for; it guards the next five
	tree      *tree.Tree
	exclude   []string
	files     map[string]*File
	unstored  int64 // bytes that were indexed since the store was written
	index     *Index

	historyLock chan struct{} // likewise
	history     *History
}

// Open returns the project at an absolute path, whose links are resolved. It reads nothing. Report is
// told of an update that takes long, and may be nil.
func Open[R progress.Report](root string, report func(R)) *Project {
	return &Project{root: root, startMeter: func() *progress.Meter { return progress.Start(report) },
		filesLock: make(chan struct{}, 1), historyLock: make(chan struct{}, 1)}
}

func acquire(ctx context.Context, lock chan struct{}) (release func(), err error) {
	select {
	case lock <- struct{}{}:
		return func() { <-lock }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Close waits for the cache to be written, and releases the folder.
func (p *Project) Close() error {
	p.filesLock <- struct{}{}
	p.historyLock <- struct{}{}
	defer func() { _, _ = <-p.filesLock, <-p.historyLock }()
	p.storing.Wait()
	opened := p.tree
	if p.tree, p.index = nil, nil; opened == nil {
		return nil
	}
	return opened.Close()
}

// Index returns the source files as they are now, less those that the globs exclude.
// When ctx ends, what was read is kept for the next call.
// The store, which may be nil, keeps the files for the next process.
func (p *Project) Index(ctx context.Context, exclude []string, store search.Store) (*Index, error) {
	release, err := acquire(ctx, p.filesLock)
	if err != nil {
		return nil, err
	}
	defer release()
	if p.tree == nil {
		if p.tree, err = tree.OpenSelecting(p.root, tree.Selector{Reads: IsSource, Skips: isSkipped}); err != nil {
			return nil, err
		}
		p.exclude = nil
	}
	if !slices.Equal(exclude, p.exclude) {
		p.exclude = exclude
		p.tree.Filter(nil, exclude)
	}
	now := time.Now()
	listing, err := p.tree.List(ctx, now)
	if err != nil {
		return nil, err
	}
	if p.files == nil && len(listing.Files) > 0 {
		p.files = decodeFiles(read(store), len(listing.Files))
	}
	if p.refresh(ctx, listing.Files, now) || p.index != nil && p.index.listing != listing {
		p.index = nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if p.index == nil {
		p.index = newIndex(p.tree, listing, p.files)
	}
	if files := p.files; p.unstored > minStoredBytes {
		p.unstored = 0
		p.write(store, func() []byte { return encodeFiles(files) })
	}
	own := *p.index
	own.isIgnored = p.tree.IgnoredAsListed()
	return &own, nil
}

// refresh reads the files whose stamps have moved, and reports whether there was any. It replaces
// p.files rather than change it, since the cache may be writing that.
func (p *Project) refresh(ctx context.Context, paths []string, now time.Time) bool {
	meter := p.startMeter()
	defer meter.Finish()
	meter.Expect(len(paths))
	current := make([]*File, len(paths))
	var changed atomic.Bool
	var bytes atomic.Int64
	parallel.For(len(paths), func(i int) {
		defer meter.Add()
		if current[i] = p.files[paths[i]]; ctx.Err() != nil {
			return
		}
		known, stamp := current[i], p.tree.Stamp(paths[i], now)
		if known != nil && known.stamp.ProvesUnchanged(stamp) {
			return
		}
		if current[i] = readFile(p.tree, paths[i], stamp); current[i] != known {
			changed.Store(true)
			bytes.Add(min(stamp.Size, MaxFileBytes))
		}
	})
	if !changed.Load() {
		return false
	}
	p.files, p.unstored = make(map[string]*File, len(paths)), p.unstored+bytes.Load()
	for _, f := range current {
		if f != nil {
			p.files[f.Path] = f
		}
	}
	return true
}

// History returns the project's latest commits. Where git is missing, fails or is slow, it is empty.
func (p *Project) History(ctx context.Context, store search.Store) *History {
	repository := git.Find(p.root)
	if repository == nil {
		return &History{}
	}
	release, err := acquire(ctx, p.historyLock)
	if err != nil {
		return &History{}
	}
	defer release()
	if p.history == nil {
		p.history = decodeHistory(read(store))
	}
	history, err := p.history.updated(ctx, repository, p.root)
	if err == nil && history != p.history {
		p.write(store, func() []byte { return encodeHistory(history) })
	}
	if ctx.Err() == nil {
		p.history = history // even after a failure, so that it costs one request and not each
	}
	return history
}

func read(store search.Store) []byte {
	if store == nil {
		return nil
	}
	return store.Read()
}

// write fills a store in the background, so that no answer waits for it.
func (p *Project) write(store search.Store, encode func() []byte) {
	if store != nil {
		p.storing.Go(func() { store.Write(encode()) })
	}
}
