package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/docugraph/docugraph/internal/git"
	"github.com/docugraph/docugraph/internal/store"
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
	if configured != "" {
		if at.dir = filepath.FromSlash(configured); !filepath.IsAbs(at.dir) {
			at.dir = filepath.Join(base, at.dir)
		}
		at.anchor = at.dir
	}
	return at
}

// label returns a name for any text that is safe in a file name and in a ref, and that a file
// system which ignores letter case keeps apart from that of any other text.
func label(text string) string {
	readable := strings.Join(Words(text), "-")
	return strings.TrimLeft(readable[max(0, len(readable)-40):]+"-"+Digest(text), "-")
}

// Words returns the runs of ASCII letters and digits in a text, in lower case and without accents.
func Words(text string) []string {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	return strings.FieldsFunc(bare, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}

// Digest returns twelve hexadecimal digits that stand for a text.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}

// File returns the path of the ledger.
func (at Location) File() string {
	if at.project != "" {
		return filepath.Join(at.dir, "ledger-"+at.project+".json")
	}
	return filepath.Join(at.dir, "ledger.json")
}

// Lock takes the write lock that all worktrees share, and returns what releases it.
func (at Location) Lock(patience time.Duration) (unlock func(), err error) {
	if err := os.MkdirAll(at.anchor, 0o777); err != nil {
		return nil, at.unwritable(err)
	}
	return store.Lock(at.anchor, filepath.Join(at.dir, store.LockFile), patience)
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
	return fmt.Errorf("cannot write the ledger in %s (%w); if that folder is read-only, set DOCUGRAPH_LEDGER_DIR or ledger_dir to one that every agent can write", at.dir, err)
}
