package git

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Version is a file as one commit has it.
type Version struct{ Commit, Path, Content string }

// Versions returns the files as the latest commits of HEAD that changed them, since a time, left
// them: at most so many commits. Paths are from the top of the worktree, with forward slashes.
func (r *Repository) Versions(ctx context.Context, paths []string, since time.Time, most int) ([]Version, error) {
	input := "HEAD\n--\n:(literal)" + strings.Join(paths, "\n:(literal)") + "\n"
	revisions, err := r.runWithInput(ctx, input, "rev-list", "--no-merges", "--full-history", "--max-count="+strconv.Itoa(most),
		"--max-age="+strconv.FormatInt(since.Unix(), 10), "--stdin")
	if err != nil || revisions == "" {
		return nil, err
	}
	changes, err := r.runWithInput(ctx, revisions+"\n", "diff-tree", "--stdin", "-r", "--root", "-z", "--raw", "--no-renames")
	if err != nil {
		return nil, err
	}
	var versions []Version
	var blobs []string
	commit, fields := "", strings.Split(changes, "\x00")
	for i := 0; i+1 < len(fields); i++ {
		// A commit's ID is followed by ":mode mode blob blob status" and a path for each of its files.
		change := strings.Fields(fields[i])
		if len(change) < 5 {
			commit = fields[i]
			continue
		}
		i++
		if isRegular(change[1]) && slices.Contains(paths, fields[i]) {
			versions, blobs = append(versions, Version{Commit: commit, Path: fields[i]}), append(blobs, change[3])
		}
	}
	contents, err := r.objects(ctx, blobs)
	for i, content := range contents {
		versions[i].Content = content
	}
	return versions, err
}

// IsAncestor reports whether one commit is in the history of another.
func (r *Repository) IsAncestor(ctx context.Context, ancestor, descendant string) bool {
	_, err := r.Run(ctx, "merge-base", "--is-ancestor", "--end-of-options", ancestor, descendant)
	return err == nil
}

// FileAt returns a file as a commit has it. Its path is from the top of the worktree.
func (r *Repository) FileAt(ctx context.Context, commit, path string) (string, error) {
	return r.Run(ctx, "cat-file", "blob", "--end-of-options", commit+":"+path)
}

// ChangedSince returns the paths of the tracked files that are not as a commit has them.
func (r *Repository) ChangedSince(ctx context.Context, commit string) ([]string, error) {
	listing, err := r.Run(ctx, "diff-index", "-z", "--name-only", "--diff-filter=MD", "--end-of-options", commit, "--")
	return strings.FieldsFunc(listing, func(r rune) bool { return r == 0 }), err
}
