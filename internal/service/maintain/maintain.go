// Package maintain keeps a project's documents consistent: it validates them, fixes findings, renames
// nodes and files, and merges lists of tasks.
package maintain

import (
	"errors"
	"io/fs"
	"os"

	"github.com/docugraph/docugraph/internal/work"
)

// Maintenance has the operations that check and rewrite documents, for one session.
type Maintenance struct{ session work.Session }

// New returns the operations of a session.
func New(session work.Session) Maintenance { return Maintenance{session} }

// withFiles calls use with the project's folder, which no path can leave.
func withFiles(m *work.Model, use func(fs.FS) error) error {
	root, err := os.OpenRoot(m.Root)
	if err != nil {
		return err
	}
	return errors.Join(use(root.FS()), root.Close())
}
