// Package parse compiles a folder of documents into a graph.
//
// A Project keeps the facts of each file, and on each request asks the file system what changed and
// parses only that. Nothing is watched and nothing expires, so an answer is never stale. An editor's
// unsaved text, or the edits of a plan, can be laid over the disk: see [Project.Compile].
package parse

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/compile/cache"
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
	// Calls come one at a time, before the snapshot is returned, and must not use the project.
	Progress func(Progress)
}

// Progress says how far a snapshot has come.
type Progress struct {
	Read  int  // files so far
	Total int  // of files; 0 while folders are still being listed
	Done  bool // set in the last report alone
}

// A Snapshot is a project at one moment.
type Snapshot struct {
	Graph *graph.Graph
	// Configuration is the text of the .docugraph.yaml that the graph was built under; empty if there is none.
	Configuration string
	// OtherExtensions are those of the project's files that can hold no document, such as ".go", in order.
	OtherExtensions []string
}

// An Overlay is a set of changes that are not on disk. Its paths are from the root, with forward
// slashes. The zero value changes nothing.
type Overlay struct {
	// Files holds the content of new and changed files, as it would be saved.
	Files map[string]string
	// Deleted lists files and folders that count as removed before Files are written.
	Deleted []string
	// SameDisk has the files on disk taken as the last call found them, without a look. That is most of the time of a
	// keystroke, so an editor sets it while its user types, and makes a call without it now and then.
	SameDisk bool
}

// Then returns the changes of o followed by those of next.
func (o Overlay) Then(next Overlay) Overlay {
	files := make(map[string]string, len(o.Files)+len(next.Files))
	for path, content := range o.Files {
		if !slices.ContainsFunc(next.Deleted, func(gone string) bool { return path == gone || strings.HasPrefix(path, gone+"/") }) {
			files[path] = content
		}
	}
	maps.Copy(files, next.Files)
	return Overlay{Files: files, Deleted: slices.Concat(o.Deleted, next.Deleted), SameDisk: o.SameDisk}
}

// A Project is a folder that can be compiled again and again. It is safe for concurrent use.
type Project struct {
	root    string
	updates atomic.Uint64 // how many updates of saved have begun

	lock    chan struct{} // a mutex that a cancelled caller can stop waiting for; it guards all below
	current bool          // the latest update of saved succeeded
	// Saved follows the disk and alone uses the cache. Overlaid follows the latest overlay, and
	// borrows every other file from saved, so requests of the two kinds never undo each other's work.
	saved, overlaid compiler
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
	p := &Project{root: root, lock: make(chan struct{}, 1)}
	p.saved = compiler{root: root, options: options}
	p.overlaid = compiler{root: root, options: Options{Progress: options.Progress}}
	return p, nil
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
	p.lock <- struct{}{}
	defer func() { <-p.lock }()
	p.saved.saver.save(p.saved.files)
	p.saved.saver.wait()
	return errors.Join(p.saved.closeTree(), p.overlaid.closeTree())
}

// Snapshot returns the project as it is now, with every write that finished before the call. The
// same Snapshot comes back while nothing has changed. Faults in documents are the graph's
// diagnostics, and a folder without documents has an empty graph; an error means a missing folder
// or a faulty configuration.
func (p *Project) Snapshot() (*Snapshot, error) { return p.Compile(context.Background(), Overlay{}) }

// Compile returns what Snapshot would return if the overlay were saved, even where it changes
// .docugraph.yaml or a .gitignore. The overlay holds for this call alone and never reaches the
// cache. Only the files that differ from the last call's are parsed.
//
// When ctx ends, Compile stops and returns its error. What it has parsed is kept for the next call.
func (p *Project) Compile(ctx context.Context, overlay Overlay) (*Snapshot, error) {
	changed := slices.AppendSeq(slices.Clone(overlay.Deleted), maps.Keys(overlay.Files))
	for _, path := range changed {
		if !fs.ValidPath(path) || path == "." {
			return nil, fmt.Errorf("the overlay's path %q is not inside the project; give it from the root, with forward slashes", path)
		}
	}
	updatesBefore := p.updates.Load()
	select {
	case p.lock <- struct{}{}:
		defer func() { <-p.lock }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var err error
	// An update that began after this call did has seen every earlier write, so waiting callers share one.
	if p.updates.Load() == updatesBefore && !overlay.SameDisk || !p.current {
		p.updates.Add(1)
		p.current = false // and stays so after a panic
		err = p.saved.update(ctx, Overlay{})
		p.current = err == nil
	}
	used := &p.saved
	if len(changed) > 0 {
		// A faulty configuration on disk does not count: the overlay may fix it.
		p.overlaid.base = nil
		if p.current {
			p.overlaid.base = &p.saved
		}
		used, err = &p.overlaid, p.overlaid.update(ctx, p.saved.followLinks(overlay))
	}
	if err != nil {
		return nil, err
	}
	return used.currentSnapshot(), nil
}
