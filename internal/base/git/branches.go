package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
)

// checkBranch refuses a name that git would read as an option or as anything but a branch's name.
func checkBranch(branch string) error {
	isRevision := branch == "@" || strings.Contains(branch, "@{") || strings.Contains(branch, "..")
	if branch == "" || strings.HasPrefix(branch, "-") || strings.ContainsAny(branch, " \t\n:~^?*[\\") || isRevision {
		return fmt.Errorf("%q cannot be the name of a branch", branch)
	}
	return nil
}

// BranchTip returns the commit of a local branch; it is empty if there is no such branch.
func (r *Repository) BranchTip(branch string) string { return r.Ref("refs/heads/" + branch) }

// WorktreeOn returns the worktree that has a branch checked out, or nil.
func (r *Repository) WorktreeOn(branch string) *Repository {
	for _, worktree := range r.Worktrees() {
		if worktree.Branch() == branch {
			return worktree
		}
	}
	return nil
}

// AddWorktree checks a branch out in a new folder. Given a commit, it creates the branch there.
func (r *Repository) AddWorktree(ctx context.Context, dir, branch, commit string) error {
	if err := checkBranch(branch); err != nil {
		return err
	}
	if _, err := os.Lstat(dir); errors.Is(err, os.ErrNotExist) {
		// Git remembers a folder that was deleted by hand, and refuses to use it again. Not prune,
		// which would also forget the worktrees of other containers.
		_, _ = r.Run(ctx, "worktree", "remove", "--", dir)
	}
	arguments := []string{"worktree", "add", "--quiet", "--", dir, branch}
	if commit != "" {
		arguments = []string{"worktree", "add", "--quiet", "--no-track", "-b", branch, "--", dir, commit}
	}
	_, err := r.Run(ctx, arguments...)
	return err
}

// RemoveWorktree deletes a worktree, with whatever is uncommitted in it.
func (r *Repository) RemoveWorktree(ctx context.Context, dir string) error {
	_, err := r.Run(ctx, "worktree", "remove", "--force", "--", dir)
	return err
}

// DeleteBranch deletes a branch if it is at the given commit, and no worktree has it checked out.
func (r *Repository) DeleteBranch(ctx context.Context, branch, commit string) error {
	if commit == "" || r.BranchTip(branch) != commit || r.WorktreeOn(branch) != nil {
		return nil
	}
	_, err := r.Run(ctx, "update-ref", "-d", "refs/heads/"+branch, commit)
	return err
}

// Detach checks a commit out here, on no branch.
func (r *Repository) Detach(ctx context.Context, commit string) error {
	_, err := r.Run(ctx, "switch", "--quiet", "--detach", "--", commit)
	return err
}

// HasChanges reports whether a tracked file differs from its committed version.
func (r *Repository) HasChanges(ctx context.Context) bool {
	changed, _ := r.Run(ctx, "status", "--porcelain", "--untracked-files=no")
	return changed != ""
}

// Switch checks a branch out here. Given a commit, it creates the branch there. Uncommitted changes
// come along, and where one would be lost nothing happens.
func (r *Repository) Switch(ctx context.Context, branch, commit string) error {
	if err := checkBranch(branch); err != nil {
		return err
	}
	if r.Branch() == "" {
		if holders, err := r.Run(ctx, "for-each-ref", "--count=1", "--contains=HEAD"); err != nil || holders == "" {
			return cmp.Or(err, errors.New("HEAD is detached, and its commits are on no branch; give them one with git switch -c NAME"))
		}
	}
	arguments := []string{"switch", "--quiet", "--no-overwrite-ignore", "--no-guess", branch}
	if commit != "" {
		arguments = []string{"switch", "--quiet", "--no-overwrite-ignore", "--no-track", "--create", branch, commit}
	}
	_, err := r.Run(ctx, arguments...)
	return err
}

// DefaultBranch returns the branch that a remote calls its default, else the first of the usual
// names that exists, else "".
func (r *Repository) DefaultBranch(remote string) string {
	tracking := "refs/remotes/" + remote + "/"
	if branch, ok := strings.CutPrefix(r.symbolic(r.Common, tracking+"HEAD"), tracking); ok {
		return branch
	}
	for _, branch := range []string{"main", "master", "trunk"} {
		if r.BranchTip(branch) != "" || r.Ref(tracking+branch) != "" {
			return branch
		}
	}
	return ""
}

// Fetch brings a remote's branches up to date. No local branch moves.
func (r *Repository) Fetch(ctx context.Context, remote string) error {
	_, err := r.Run(ctx, "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-maintenance",
		"--no-recurse-submodules", "--", remote)
	return err
}

// RemoteTip returns the commit of a remote's branch as it was last fetched, or "".
func (r *Repository) RemoteTip(remote, branch string) string {
	return r.Ref("refs/remotes/" + remote + "/" + branch)
}
