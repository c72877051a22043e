package maintain

import (
	"context"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/check/rewrite"
	"github.com/docugraph/docugraph/internal/work"
)

// kinship asks git whether a document is a file that is gone, under another path.
func kinship(ctx context.Context, m *work.Model, gone string, document *graph.Document) rewrite.Kinship {
	if m.Repository == nil {
		return rewrite.Unknown
	}
	prefix := m.Repository.Prefix(m.Root)
	revision, content := m.Repository.LastVersion(ctx, prefix+gone)
	if revision == "" {
		return rewrite.Unknown
	}
	if _, err := m.Repository.FileAt(ctx, revision, prefix+document.Path); err == nil {
		return rewrite.Namesake
	}
	if mostlyHolds(document.Text, source.Decode([]byte(content))) {
		return rewrite.Moved
	}
	return rewrite.Unknown
}

// mostlyHolds reports whether a text has more than half of an earlier one, line by line: git's measure of a rename.
func mostlyHolds(text, earlier string) bool {
	present, kept := map[string]bool{}, 0
	for line := range strings.Lines(text) {
		present[line] = true
	}
	for line := range strings.Lines(earlier) {
		if present[line] {
			kept += len(line)
		}
	}
	return 2*kept > len(earlier)
}
