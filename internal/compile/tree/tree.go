// Package tree finds a project's files, and tells cheaply which have changed since it was last asked.
// It lists a folder again only when the folder's own stamp moves, and reads nothing outside the root.
package tree

import (
	"context"
	"errors"
	"os"
	"time"
)

// A Tree is a folder being watched by polling. Stamps may be taken and files read from many
// goroutines at once; nothing else may.
type Tree struct {
	dir     string
	root    *os.Root
	opened  *os.File // the root again, for the system calls that os.Root does not make
	filter  filter
	overlay overlay
	top     *folder
	listing *Listing
}

// Open returns the tree at an absolute path.
func Open(dir string) (*Tree, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	opened, err := root.Open(".")
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return &Tree{dir: dir, root: root, opened: opened, top: &folder{path: "."}}, nil
}

// Close releases the root.
func (t *Tree) Close() error { return errors.Join(t.opened.Close(), t.root.Close()) }

// Filter sets the globs that choose files, and forgets what was listed under the old ones.
func (t *Tree) Filter(include, exclude []string) {
	t.filter, t.top, t.listing = filter{include, exclude}, &folder{path: "."}, nil
}

// List returns the files as they are now. The same Listing comes back while no folder has changed.
func (t *Tree) List(ctx context.Context, now time.Time) (*Listing, error) {
	listed := t.refresh(ctx, now)
	if err := ctx.Err(); err != nil {
		t.top = &folder{path: "."} // a walk that stopped may not have passed changed ignore rules down
		return nil, err
	}
	if listed || t.listing == nil {
		listing := &Listing{Unread: map[string]bool{}, Aliases: map[string]string{}}
		t.top.collect(listing)
		if t.listing == nil || !listing.equal(t.listing) {
			t.listing = listing
		}
	}
	return t.listing, nil
}
