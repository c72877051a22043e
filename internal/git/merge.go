package git

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// MergeText merges two versions of a text, and leaves markers at each conflict.
func MergeText(ctx context.Context, base, ours, theirs string) (merged []byte, conflicts bool, err error) {
	dir, err := os.MkdirTemp("", "docugraph-merge")
	if err != nil {
		return nil, false, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for name, text := range map[string]string{"ours": ours, "base": base, "theirs": theirs} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return nil, false, err
		}
	}
	// Git counts the conflicts in its exit code, and goes above 127 for a failure.
	_, err = (&Repository{Top: dir}).Run(ctx, "merge-file", "ours", "base", "theirs")
	if exit := (*exec.ExitError)(nil); err != nil && (!errors.As(err, &exit) || exit.ExitCode() < 1 || exit.ExitCode() > 127) {
		return nil, false, err
	}
	conflicts = err != nil
	merged, err = os.ReadFile(filepath.Join(dir, "ours"))
	return merged, conflicts, err
}
