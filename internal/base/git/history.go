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
	return r.withContents(ctx, versions, blobs)
}

// withContents gives each version the content of the blob at the same index.
func (r *Repository) withContents(ctx context.Context, versions []Version, blobs []string) ([]Version, error) {
	contents, err := r.objects(ctx, blobs)
	for i, content := range contents {
		versions[i].Content = content
	}
	return versions, err
}

// CommitAt returns the commit that HEAD's own line of history had reached at a time, or "".
func (r *Repository) CommitAt(ctx context.Context, when time.Time) string {
	// It fails before the first commit.
	commit, _ := r.Run(ctx, "rev-list", "-1", "--first-parent", "--min-age="+strconv.FormatInt(when.Unix(), 10), "HEAD", "--")
	return commit
}

// IsAncestor reports whether one commit is in the history of another.
func (r *Repository) IsAncestor(ctx context.Context, ancestor, descendant string) bool {
	_, err := r.Run(ctx, "merge-base", "--is-ancestor", "--end-of-options", ancestor, descendant)
	return err == nil
}

// ChangedSince returns the paths of the tracked files that are not as a commit has them.
func (r *Repository) ChangedSince(ctx context.Context, commit string) ([]string, error) {
	listing, err := r.Run(ctx, "diff-index", "-z", "--name-only", "--diff-filter=MD", "--end-of-options", commit, "--")
	return splitNUL(listing), err
}

// ChangedSinceFork returns the files that this worktree has added or edited since its branch parted from a commit.
// They may be committed or not; one that was only touched may be among them.
func (r *Repository) ChangedSinceFork(ctx context.Context, commit string) ([]string, error) {
	base, err := r.Run(ctx, "merge-base", "--end-of-options", "HEAD", commit)
	if err != nil {
		return nil, err
	}
	tracked, err := r.Run(ctx, "diff-index", "-z", "--name-only", "--diff-filter=d", base, "--")
	if err != nil {
		return nil, err
	}
	untracked, err := r.Run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	return splitNUL(tracked + untracked), err
}

// EverHad reports whether some commit of HEAD has a file.
func (r *Repository) EverHad(ctx context.Context, path string) bool {
	return r.lastChange(ctx, path) != ""
}

// lastChange returns the latest commit of HEAD that changed a file, or "".
func (r *Repository) lastChange(ctx context.Context, path string) string {
	commit, _ := r.Run(ctx, "rev-list", "--max-count=1", "HEAD", "--", ":(literal)"+path) // it fails before the first commit
	return commit
}

// UnmergedTips names the latest branches that HEAD has not merged, and the latest stashes: at most so many of each.
func (r *Repository) UnmergedTips(ctx context.Context, most int) []string {
	count := strconv.Itoa(most)
	branches, _ := r.Run(ctx, "for-each-ref", "--no-merged=HEAD", "--sort=-committerdate", "--count="+count,
		"--format=%(refname:short)", "refs/heads", "refs/remotes") // it fails before the first commit
	stashes, _ := r.Run(ctx, "stash", "list", "--max-count="+count, "--format=%gd")
	return strings.Fields(branches + "\n" + stashes)
}

// VersionsAt returns those of some files that each of some revisions has. A version's Commit is the revision as given.
func (r *Repository) VersionsAt(ctx context.Context, revisions, paths []string) ([]Version, error) {
	var versions []Version
	var blobs []string
	for _, revision := range revisions {
		command := []string{"--literal-pathspecs", "ls-tree", "-z", "--end-of-options", revision}
		listing, err := r.Run(ctx, append(command, paths...)...)
		if err != nil {
			return nil, err
		}
		for _, entry := range parseTree(listing) {
			if isRegular(entry.mode) {
				versions, blobs = append(versions, Version{Commit: revision, Path: entry.path}), append(blobs, entry.object)
			}
		}
	}
	return r.withContents(ctx, versions, blobs)
}

// FirstWithLine returns the first of some revisions in which a file under a folder has a line that matches
// a basic regular expression, or "". The untracked files of a stash count.
func (r *Repository) FirstWithLine(ctx context.Context, revisions []string, folder, pattern string) string {
	for _, revision := range revisions {
		trees := []string{revision}
		if strings.HasPrefix(revision, "stash@{") {
			trees = append(trees, revision+"^3")
		}
		for _, tree := range trees {
			if _, err := r.Run(ctx, "grep", "--quiet", "--basic-regexp", "-e", pattern, tree, "--", ":(literal)"+folder); err == nil {
				return revision
			}
		}
	}
	return ""
}

// Removal finds where a file that is gone from the worktree went missing: the last revision that has it,
// and the commit that removed it. That is "" if HEAD still has the file, and both are if it never had.
func (r *Repository) Removal(ctx context.Context, path string) (before, after string) {
	if _, err := r.FileAt(ctx, "HEAD", path); err == nil {
		return "HEAD", ""
	}
	if after = r.lastChange(ctx, path); after == "" {
		return "", ""
	}
	return after + "^", after
}

// HasWholeHistory reports whether HEAD is a commit, in a clone that is not shallow.
func (r *Repository) HasWholeHistory(ctx context.Context) bool {
	output, err := r.Run(ctx, "rev-parse", "--is-shallow-repository", "--verify", "HEAD")
	return err == nil && strings.HasPrefix(output, "false")
}
