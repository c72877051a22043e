package work

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
)

// Revision returns a word that changes with an item's own text and with its history, and not with
// the other items of its file.
func (m *Model) Revision(item *graph.Node) string {
	text := strings.TrimSpace(item.Document.Slice(item.Span)) // the blank lines after an entry depend on what follows
	// The letter keeps a client from taking it for a number.
	return fmt.Sprintf("r%.6x", sha256.Sum256(fmt.Appendf(nil, "%d %s", len(m.History(item)), text)))
}

// RequireRevision refuses an item that has changed since its caller read it. An empty revision demands nothing.
func (m *Model) RequireRevision(item *graph.Node, revision string) error {
	if revision = strings.TrimSpace(revision); revision == "" || strings.EqualFold(revision, m.Revision(item)) {
		return nil
	}
	return fault.Wrap(fault.Refused, &RevisionError{ID: m.Graph.Address(item), Revision: CleanName(revision)})
}

// A RevisionError refuses a write to an item that has changed since the revision which its caller read.
type RevisionError struct{ ID, Revision string }

// Error does not name the current revision, or a caller would retry with it and still not have read the text.
func (e *RevisionError) Error() string {
	return fmt.Sprintf("%s has changed since revision %s, so nothing was written; "+
		"read it again (docugraph task show %s), and decide on what it says now", e.ID, e.Revision, display.ShellWord(e.ID))
}
