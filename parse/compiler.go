package parse

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/base/progress"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/compile/cache"
	"github.com/docugraph/docugraph/internal/compile/link"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A compiler keeps the facts of a tree's files up to date. It is not safe for concurrent use.
type compiler struct {
	root    string
	options Options
	base    *compiler // is up to date, and lends the files that an overlay leaves alone; nil for none

	tree       *tree.Tree
	opened     fs.FileInfo // of the folder that tree holds open
	settings   string
	misencoded graph.Diagnostic  // of the configuration
	words      *vocab.Vocabulary // nil until the configuration is read
	listing    *tree.Listing
	files      []*file // as the listing orders them
	byPath     map[string]*file
	joiner     joiner
	snapshot   *Snapshot // nil when it is out of date
	saver      saver

	// The overlay and the base's listing under which the listing was made.
	listedWith  Overlay
	baseListing *tree.Listing
}

// update brings every file's facts up to date.
func (c *compiler) update(ctx context.Context, overlay Overlay) error {
	if err := c.openTree(); err != nil {
		return err
	}
	c.tree.SetOverlay(overlay.Files, overlay.Deleted)
	if err := c.configure(); err != nil {
		return err
	}
	return c.refresh(ctx, overlay, time.Now())
}

// followLinks returns the overlay with each file under the path at which saving it would put it.
func (c *compiler) followLinks(overlay Overlay) Overlay {
	files := make(map[string]string, len(overlay.Files))
	for file, content := range overlay.Files {
		if c.listing != nil && c.listing.Follow(file) != file && !slices.Contains(overlay.Deleted, file) {
			file = c.listing.Follow(file)
			if _, named := overlay.Files[file]; named {
				continue // of two texts for one file, the one under its own name counts
			}
		}
		files[file] = content
	}
	return Overlay{Files: files, Deleted: overlay.Deleted, SameDisk: overlay.SameDisk}
}

// openTree opens the folder, and again if another has taken its place.
func (c *compiler) openTree() error {
	info, err := os.Stat(c.root)
	if errors.Is(err, fs.ErrPermission) {
		return err
	}
	if err != nil || !info.IsDir() {
		return fmt.Errorf("%w: %s is not a folder", ErrNoDocuments, c.root)
	}
	if c.tree != nil && os.SameFile(info, c.opened) {
		return nil
	}
	if err := c.closeTree(); err != nil {
		return err
	}
	c.opened = info
	c.tree, err = tree.Open(c.root)
	return err
}

func (c *compiler) closeTree() error {
	if c.tree == nil {
		return nil
	}
	opened := c.tree
	c.tree, c.words = nil, nil
	return opened.Close()
}

// configure reads the configuration, and starts afresh if it has changed.
func (c *compiler) configure() error {
	raw, err := c.tree.Read(config.FileName)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot read %s: %w", config.FileName, err)
	}
	text := source.Decode(raw)
	misencoded := checkEncoding(config.FileName, raw, text)
	if c.words != nil && text == c.settings && misencoded == c.misencoded {
		return nil
	}
	settings, err := config.Parse([]byte(text))
	if err != nil {
		return err
	}
	c.tree.Filter(settings.Include, settings.Exclude)
	c.settings, c.misencoded, c.words = text, misencoded, settings.Vocabulary()
	c.listing, c.files, c.byPath, c.snapshot = nil, nil, nil, nil
	return nil
}

// refresh lists the files, parses those that changed, and drops the snapshot if any did.
func (c *compiler) refresh(ctx context.Context, overlay Overlay, now time.Time) error {
	counter := progress.Start(c.options.Progress)
	defer counter.Finish()
	var stored *cache.Cache
	var opening sync.WaitGroup
	if c.listing == nil && c.options.CacheDir != "" {
		opening.Go(func() { stored = cache.Open(c.options.CacheDir, cache.Program(), c.root, c.settings) })
	}
	err := c.list(ctx, overlay, now)
	opening.Wait()
	if err != nil {
		return err
	}
	counter.Expect(len(c.files))
	var changed atomic.Bool
	parallel.For(len(c.files), func(i int) {
		f := c.files[i]
		if stored != nil {
			f.restore(stored) // even when cancelled, since the cache is opened only once
		}
		if ctx.Err() != nil {
			return
		}
		before := *f
		if !c.borrow(f) {
			f.refresh(c.tree, c.words, now)
		}
		if f.facts != before.facts || f.fault != before.fault || f.misencoded != before.misencoded {
			changed.Store(true)
		}
		counter.Add()
	})
	if stored != nil {
		c.saver.use(stored)
		c.saver.save(c.files) // now, since a server may never be closed
	}
	if c.joiner.partsChanged(c.tree, now) || changed.Load() {
		c.snapshot = nil
	}
	return ctx.Err()
}

// list brings the listing up to date.
func (c *compiler) list(ctx context.Context, overlay Overlay, now time.Time) error {
	isOnSameBase := c.listing != nil && c.base != nil && c.base.listing == c.baseListing
	if overlay.SameDisk && isOnSameBase && listsAlike(overlay, c.listedWith) {
		return nil
	}
	listing, err := c.tree.List(ctx, now)
	if err != nil {
		return err
	}
	if listing != c.listing {
		c.setListing(listing)
	}
	if c.baseListing, c.listedWith = nil, overlay; c.base != nil {
		c.baseListing = c.base.listing
	}
	return nil
}

// listsAlike reports whether two overlays leave the same files to be read: they differ at most in the texts of documents.
func listsAlike(a, b Overlay) bool {
	for file, text := range a.Files {
		if other, both := b.Files[file]; !both || text != other && path.Base(file) == tree.IgnoreFile {
			return false
		}
	}
	return len(a.Files) == len(b.Files) && slices.Equal(a.Deleted, b.Deleted)
}

// borrow takes what the base knows of a file, unless the file has facts of its own from the overlay. It reports whether
// that is all there is to know.
func (c *compiler) borrow(f *file) bool {
	if c.base == nil || c.base.settings != c.settings {
		return false
	}
	known, isOverlaid := c.base.byPath[f.path], c.tree.Overlays(f.path)
	if known != nil && (!isOverlaid || f.facts == nil) {
		*f = *known
	}
	return known != nil && !isOverlaid
}

// setListing makes files those of a new listing, and keeps what is known of each that stays.
func (c *compiler) setListing(listing *tree.Listing) {
	known := c.byPath
	c.listing, c.snapshot = listing, nil
	c.files, c.byPath = make([]*file, len(listing.Files)), make(map[string]*file, len(listing.Files))
	for i, path := range listing.Files {
		f := known[path]
		if f == nil {
			f = &file{path: path}
		}
		c.files[i], c.byPath[path] = f, f
	}
}

// currentSnapshot returns the graph of the files as update left them.
func (c *compiler) currentSnapshot() *Snapshot {
	if c.snapshot != nil {
		return c.snapshot
	}
	read := make([]*facts.File, 0, len(c.files))
	var faults []graph.Diagnostic
	for _, f := range c.files {
		if f.facts != nil {
			read = append(read, f.facts)
		} else if f.fault.Code != "" {
			faults = append(faults, f.fault)
		}
	}
	read = c.joiner.apply(read, c.tree, c.listing)
	for _, document := range read {
		if f := c.byPath[document.Document.Path]; f != nil && f.misencoded.Code != "" {
			faults = append(faults, f.misencoded)
		}
	}
	if c.misencoded.Code != "" {
		faults = append(faults, c.misencoded)
	}
	c.snapshot = &Snapshot{
		Graph: link.Graph(read, c.listing, faults, c.words), Configuration: c.settings,
		OtherExtensions: slices.Sorted(maps.Keys(c.listing.OtherExtensions)),
	}
	return c.snapshot
}
