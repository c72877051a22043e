// Package tree finds a project's files, and tells cheaply which have changed since it was last asked.
// It leaves out what git ignores. It lists a folder again only when the folder's own stamp moves, and
// outside the root it reads nothing but git's ignore rules.
package tree

import (
	"context"
	"errors"
	"os"
	"path"
	"time"

	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/site"
)

// A Tree is a folder being watched by polling. Stamps may be taken and files read from many
// goroutines at once; nothing else may.
type Tree struct {
	dir      string
	root     *os.Root
	opened   *os.File // the root again, for the system calls that os.Root does not make
	disk     *disk
	selector Selector
	filter   filter
	worktree worktree
	overlay  overlay
	top      *folder
	listing  *Listing
}

// A Selector says which of the files that git does not ignore a tree lists. No tree enters a folder
// of dependencies, such as node_modules, or another project.
type Selector struct {
	Reads func(name string) bool                // takes a file's base name
	Skips func(path string, isFolder bool) bool // takes a path from the root; an include that names the path overrules it
}

// Open returns the tree of the documents at an absolute path.
func Open(dir string) (*Tree, error) {
	reads := func(name string) bool { return facts.IsReadable(name) || site.IsConfig(name) }
	return OpenSelecting(dir, Selector{Reads: reads, Skips: holdsPrompts})
}

// OpenSelecting returns the tree of any kind of file at an absolute path.
func OpenSelecting(dir string, selector Selector) (*Tree, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	opened, err := root.Open(".")
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	t := &Tree{dir: dir, root: root, opened: opened, disk: openDisk(dir), selector: selector}
	t.Filter(nil, nil)
	return t, nil
}

// Close releases the root.
func (t *Tree) Close() error {
	t.disk.close()
	return errors.Join(t.opened.Close(), t.root.Close())
}

// Filter sets the globs that choose files, and forgets what was listed under the old ones.
func (t *Tree) Filter(include, exclude []string) {
	t.filter, t.top, t.listing = filter{include, exclude, t.selector.Skips}, &folder{path: "."}, nil
}

// List returns the files as they are now. The same Listing comes back while no folder has changed.
func (t *Tree) List(ctx context.Context, now time.Time) (*Listing, error) {
	listed := t.refresh(ctx, now)
	if err := ctx.Err(); err != nil {
		// A walk that stopped may not have heard from git, or passed changed ignore rules down.
		t.top, t.worktree = &folder{path: "."}, worktree{}
		return nil, err
	}
	if listed || t.listing == nil {
		listing := &Listing{
			OtherExtensions: map[string]bool{}, Unread: map[string]bool{},
			Aliases: map[string]string{}, ignoreTexts: map[string]string{},
		}
		t.top.collect(listing)
		t.collectSkipped(listing)
		if t.listing == nil || !listing.equal(t.listing) {
			t.listing = listing
		}
	}
	return t.listing, nil
}

// Ignored returns a function that reports whether git ignores a file, which need not exist. It goes by
// the rules as they are now, with the overlay, and not by the configuration.
func (t *Tree) Ignored(ctx context.Context) func(file string) bool {
	var current worktree
	current.refresh(ctx, t.dir, time.Now())
	return t.ignoredIn(current)
}

// IgnoredAsListed is Ignored without starting git: the rules from outside the root are those of the last List.
func (t *Tree) IgnoredAsListed() func(file string) bool { return t.ignoredIn(t.worktree) }

func (t *Tree) ignoredIn(current worktree) func(file string) bool {
	isIgnored := current.rules.matcher(func(folder string) string {
		text, _ := t.Read(path.Join(folder, IgnoreFile)) // most folders have none
		return string(text)
	})
	return func(file string) bool { return isIgnored(file) && !current.tracks(file) }
}
