package ledger

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/store"
)

// A Location is where a project's ledger lives.
type Location struct {
	dir     string
	anchor  string // the folder whose lock guards the ledger and every worktree's documents
	project string // tells apart the projects of one repository; empty for that at its top
}

// Locate returns the location for the project at root: the configured folder if there is one, else
// git's common directory, else a folder in the project. The repository may be nil.
func Locate(root string, repository *git.Repository, configured string) Location {
	at, base := Location{dir: filepath.Join(root, ".docugraph", "ledger"), anchor: root}, root
	if repository != nil {
		at = Location{dir: filepath.Join(repository.Common, "docugraph"), anchor: repository.Common}
		if inner, err := filepath.Rel(repository.Top, root); err == nil && inner != "." {
			at.project = label(filepath.ToSlash(inner))
		}
		// Every worktree must come to the same folder, so a relative one starts from the main checkout.
		base = repository.Main()
	}
	dir := filepath.Clean(filepath.FromSlash(configured))
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(base, dir)
	}
	// One ledger has one lock, even if only some of its writers name its folder.
	if configured != "" && dir != at.dir {
		at.dir, at.anchor = dir, dir
	}
	return at
}

// Dir returns the ledger's folder, which git does not commit.
func (at Location) Dir() string { return at.dir }

// File returns the path of the ledger.
func (at Location) File() string {
	if at.project != "" {
		return filepath.Join(at.dir, "ledger-"+at.project+".json")
	}
	return filepath.Join(at.dir, "ledger.json")
}

// Lock takes the write lock that all worktrees share, and returns what releases it.
func (at Location) Lock(ctx context.Context, timeout time.Duration) (unlock func(), err error) {
	if err := os.MkdirAll(at.anchor, 0o777); err != nil {
		return nil, at.unwritable(err)
	}
	return store.Lock(ctx, at.anchor, filepath.Join(at.dir, store.LockFile), timeout)
}

// Read returns the ledger at a location; where there is none, an empty one. It creates nothing.
func (at Location) Read() (*Ledger, error) {
	raw, err := os.ReadFile(at.File())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the ledger: %w", err)
	}
	l, err := decode(raw)
	if err != nil {
		return nil, fmt.Errorf("the ledger %s %w", at.File(), err)
	}
	return l, nil
}

// Write replaces the ledger with an encoded one. The caller holds the lock.
func (at Location) Write(encoded []byte) error {
	if err := store.CreateIgnored(at.dir); err != nil {
		return at.unwritable(err)
	}
	if err := store.Replace(at.dir, filepath.Base(at.File()), encoded); err != nil {
		return at.unwritable(err)
	}
	return nil
}

func (at Location) unwritable(err error) error {
	advice := ""
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		advice = "; set DOCUGRAPH_LEDGER_DIR or ledger_dir to a folder that every agent can write"
	}
	return fmt.Errorf("cannot write the ledger in %s (%w)%s", at.dir, err, advice)
}
