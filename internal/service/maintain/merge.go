package maintain

import (
	"context"
	"os"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/store"
)

// MergeFiles does a merge driver's job on the three files that git hands one: it replaces ours with
// the merge, and reports whether that is free of conflicts. It needs no project, which may not even
// load in the middle of a merge.
func MergeFiles(ctx context.Context, base, ours, theirs string) (clean bool, err error) {
	var texts []string
	for _, file := range []string{base, ours, theirs} {
		raw, err := os.ReadFile(file)
		if err != nil {
			return false, fault.Errorf(fault.Invalid, "nothing was merged: %v", err)
		}
		texts = append(texts, string(raw))
	}
	merged, clean, err := store.Merge(ctx, git.Sides{Base: texts[0], Ours: texts[1], Theirs: texts[2]})
	if err != nil {
		return false, err
	}
	return clean, os.WriteFile(ours, []byte(merged), 0o666)
}
