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
	// The current revision is not named, or a caller would retry with it and still not have read the text.
	id := m.Graph.Address(item)
	return fault.Errorf(fault.Refused, "%s has changed since revision %s, so nothing was written; "+
		"read it again (docugraph task show %s), and decide on what it says now", id, CleanName(revision), display.ShellWord(id))
}
