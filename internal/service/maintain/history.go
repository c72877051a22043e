package maintain

import (
	"context"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/check/rewrite"
	"github.com/docugraph/docugraph/internal/work"
)

// compareHistory asks git whether a document is a file that is gone, under another path.
func compareHistory(ctx context.Context, m *work.Model, gone string, document *graph.Document) rewrite.PathHistory {
	if m.Repository == nil {
		return rewrite.Unknown
	}
	prefix := m.Repository.Prefix(m.Root)
	textAt := func(revision, file string) (text string, found bool) {
		raw, err := m.Repository.FileAt(ctx, revision, prefix+file)
		return source.Decode([]byte(raw)), err == nil
	}
	before, after := m.Repository.Removal(ctx, prefix+gone)
	if before == "" && m.Repository.HasWholeHistory(ctx) {
		return rewrite.NeverExisted
	} else if before == "" {
		return rewrite.Unknown
	}
	if _, found := textAt(before, document.Path); found {
		return rewrite.Coexisted
	}
	// A move makes one file as it removes the other. A file from the same template that came later is none.
	later := document.Text
	if after != "" {
		later, _ = textAt(after, document.Path)
	}
	if earlier, _ := textAt(before, gone); isMostlySame(earlier, later) {
		return rewrite.Moved
	}
	return rewrite.Unknown
}

// versions returns the texts that a file had in its latest commits.
func versions(ctx context.Context, m *work.Model, file string) []string {
	const most = 100
	if m.Repository == nil {
		return nil
	}
	paths := []string{m.Repository.Prefix(m.Root) + file}
	found, _ := m.Repository.Versions(ctx, paths, time.Unix(0, 0), most) // it fails without a commit
	return lists.Map(found, func(version git.Version) string { return source.Decode([]byte(version.Content)) })
}

// isMostlySame reports whether two texts share more than half of the longer one, line by line: git's measure of a rename.
func isMostlySame(a, b string) bool {
	unmatched, shared := map[string]int{}, 0
	for line := range strings.Lines(a) {
		unmatched[line]++
	}
	for line := range strings.Lines(b) {
		if unmatched[line]--; unmatched[line] >= 0 {
			shared += len(line)
		}
	}
	return 2*shared > max(len(a), len(b))
}
