// Package parse compiles a folder of documents into a graph.
//
// A Project keeps the facts of each file, and on each request asks the file system what changed and
// parses only that. Nothing is watched and nothing expires, so an answer is never stale.
package parse

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/compile/cache"
	"github.com/docugraph/docugraph/internal/compile/link"
	"github.com/docugraph/docugraph/internal/compile/tree"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// ErrNoDocuments is the error, wrapped with the root's path, of a root that is not a folder, and of
// loading one that holds no document.
var ErrNoDocuments = errors.New("no documents found")

// Options adjusts how a project is compiled. The zero value is the default.
type Options struct {
	// CacheDir is a folder in which to keep what was parsed for the next process; empty for none. It
	// may be shared by any projects and processes, or deleted at any time, and never changes a result.
	CacheDir string
	// Progress, if set, is called now and then while a snapshot takes long, and never for a quick one.
	// Calls come one at a time, before Snapshot returns, and must not use the project.
	Progress func(Progress)
}

// A Snapshot is a project at one moment.
type Snapshot struct {
	Graph *graph.Graph
	// Configuration is the text of the .docugraph.yaml that the graph was built under; empty if there is none.
	Configuration string
}

// A Project is a folder that can be compiled again and again. It is safe for concurrent use.
type Project struct {
	root    string
	options Options

	looks atomic.Uint64 // how many looks at the files have begun

	mutex    sync.Mutex // guards all below
	current  bool       // the latest look succeeded
	tree     *tree.Tree
	opened   fs.FileInfo // of the folder that tree holds open
	settings string
	words    *vocab.Vocabulary // nil until the configuration is read
	listing  *tree.Listing
	files    []*file // as the listing orders them
	joint    joint
	snapshot *Snapshot
	saver    saver
}

// Open returns the project rooted at a folder. Nothing is read until the first snapshot.
func Open(root string, options Options) (*Project, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved
	}
	if options.CacheDir != "" && cache.Program() == "" {
		options.CacheDir = "" // another build's facts could not be told from this one's
	}
	return &Project{root: root, options: options}, nil
}

// Load compiles the project at root once, without a cache. A folder that holds no document is
// most likely the wrong one, so that is an error.
func Load(root string) (*graph.Graph, error) {
	project, err := Open(root, Options{})
	if err != nil {
		return nil, err
	}
	snapshot, err := project.Snapshot()
	if err = errors.Join(err, project.Close()); err != nil {
		return nil, err
	}
	if len(snapshot.Graph.Documents()) == 0 {
		return nil, fmt.Errorf("%w in %s", ErrNoDocuments, project.root)
	}
	return snapshot.Graph, nil
}

// Root returns the absolute path of the project's folder, with symbolic links resolved.
func (p *Project) Root() string { return p.root }

// Close brings the cache up to date and releases the folder. Snapshots stay valid.
func (p *Project) Close() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.saver.save(p.files)
	p.saver.wait()
	return p.closeTree()
}

func (p *Project) closeTree() error {
	if p.tree == nil {
		return nil
	}
	opened := p.tree
	p.tree, p.words = nil, nil
	return opened.Close()
}

// Snapshot returns the project as it is now, with every write that finished before the call. The
// same Snapshot comes back while nothing has changed. Faults in documents are the graph's
// diagnostics, and a folder without documents has an empty graph; an error means a missing folder
// or a faulty configuration.
func (p *Project) Snapshot() (*Snapshot, error) {
	before := p.looks.Load()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	// A look that began after this call did has seen every earlier write, so callers that wait share one.
	if p.looks.Load() == before || !p.current {
		p.looks.Add(1)
		p.current = false
		if err := p.look(); err != nil {
			return nil, err
		}
		p.current = true
	}
	return p.snapshot, nil
}

// look brings the snapshot up to date with the files.
func (p *Project) look() error {
	if err := p.openTree(); err != nil {
		return err
	}
	if err := p.configure(); err != nil {
		return err
	}
	if p.refresh(time.Now()) {
		p.snapshot = nil
	}
	if p.snapshot == nil {
		p.snapshot = &Snapshot{Graph: p.link(), Configuration: p.settings}
	}
	return nil
}

// openTree opens the folder, and again if another has taken its place.
func (p *Project) openTree() error {
	info, err := os.Stat(p.root)
	if errors.Is(err, fs.ErrPermission) {
		return err
	}
	if err != nil || !info.IsDir() {
		return fmt.Errorf("%w: %s is not a folder", ErrNoDocuments, p.root)
	}
	if p.tree != nil && os.SameFile(info, p.opened) {
		return nil
	}
	if err := p.closeTree(); err != nil {
		return err
	}
	p.opened = info
	p.tree, err = tree.Open(p.root)
	return err
}

// configure reads the configuration, and starts afresh if it has changed.
func (p *Project) configure() error {
	raw, err := p.tree.Read(config.FileName)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot read %s: %w", config.FileName, err)
	}
	text := source.Adopt(raw)
	if p.words != nil && text == p.settings {
		return nil
	}
	settings, err := config.Parse([]byte(text))
	if err != nil {
		return err
	}
	p.tree.Filter(settings.Include, settings.Exclude)
	p.settings, p.words = text, settings.Vocabulary()
	p.listing, p.files, p.snapshot = nil, nil, nil
	return nil
}

// refresh brings every file's facts up to date, and reports whether anything changed.
func (p *Project) refresh(now time.Time) bool {
	counter := startMeter(p.options.Progress)
	defer counter.finish()
	var stored *cache.Cache
	var opening sync.WaitGroup
	if p.listing == nil && p.options.CacheDir != "" {
		opening.Go(func() { stored = cache.Open(p.options.CacheDir, cache.Program(), p.root, p.settings) })
	}
	var changed atomic.Bool
	if listing := p.tree.List(now); listing != p.listing {
		p.adopt(listing)
		changed.Store(true)
	}
	opening.Wait()
	counter.expect(len(p.files))
	parallel.For(len(p.files), func(i int) {
		if stored != nil {
			p.files[i].restore(stored)
		}
		if p.files[i].refresh(p.tree, p.words, now) {
			changed.Store(true)
		}
		counter.add()
	})
	if stored != nil {
		p.saver.use(stored)
		p.saver.save(p.files) // now, since a server may never be closed
	}
	return p.joint.partsChanged(p.tree, now) || changed.Load()
}

// adopt makes files those of a new listing, and keeps what is known of each that stays.
func (p *Project) adopt(listing *tree.Listing) {
	known := make(map[string]*file, len(p.files))
	for _, f := range p.files {
		known[f.path] = f
	}
	p.listing, p.files = listing, make([]*file, len(listing.Files))
	for i, path := range listing.Files {
		p.files[i] = known[path]
		if p.files[i] == nil {
			p.files[i] = &file{path: path}
		}
	}
}

func (p *Project) link() *graph.Graph {
	read := make([]*facts.File, 0, len(p.files))
	var unread []graph.Diagnostic
	for _, f := range p.files {
		if f.facts != nil {
			read = append(read, f.facts)
		} else if f.fault.Code != "" {
			unread = append(unread, f.fault)
		}
	}
	return link.Graph(p.joint.apply(read, p.tree, p.listing), p.listing, unread, p.words)
}
