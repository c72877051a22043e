package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

const (
	// maxBranchBytes leaves room under Windows' limit on a path for the files of a worktree.
	maxBranchBytes     = 48
	branchDigestDigits = 6
)

// claimAndEnter claims an item for the caller and moves the transaction to where the item is to be worked
// on, so it comes before any edit. It returns the item as it is there.
func (tx *Transaction) claimAndEnter(node *graph.Node) (there *graph.Node, err error) {
	key, from := tx.Key(node), tx.Root
	earlier := tx.ClaimOn(node)
	if err := tx.claim(node); err != nil {
		return nil, err
	}
	tx.warnOfOverlap(node)
	there = node
	owner, story := tx.workspaceOwner(node), tx.Story(node)
	switch repository := tx.Repository; {
	case owner == nil && (story == nil || node.Kind != graph.KindTask || !tx.Config.BranchManagement): // it starts in place
	case repository == nil || repository.Head() == "":
		tx.warn("%s starts in this folder, with no branch or worktree of its own, because those need a git repository with a commit",
			tx.Graph.Address(node))
	case owner != nil:
		there, err = tx.relocate(node, tx.branchFor(owner), tx.addWorktree)
		tx.workspace = tx.Root
	default:
		there, err = tx.relocate(node, tx.branchFor(story), tx.switchBranch)
		if tx.Root != from {
			tx.workspace = tx.Root
		}
	}
	if err != nil {
		return nil, err
	}
	claim := tx.Ledger.Claims[key]
	claim.Place = tx.Place
	tx.Ledger.Claims[key] = claim
	heldElsewhere := earlier != nil && earlier.Mine && !earlier.Stale && !earlier.Here
	if heldElsewhere && tx.Root == from {
		tx.warn("%s was claimed by %s, and the claim has moved here; if that is another agent, give each a name of its own",
			earlier.ID, earlier.Holder())
	}
	return there, nil
}

// workspaceOwner returns the item, or its nearest parent, that asks for a worktree of its own.
func (tx *Transaction) workspaceOwner(node *graph.Node) *graph.Node {
	for _, item := range append([]*graph.Node{node}, tx.Ancestors(node)...) {
		if edit.Field(item, "workspace_mode") == work.NewWorkspace {
			return item
		}
	}
	return nil
}

// branchFor returns an item's branch, such as task/be-01-sign-in. It is made of ASCII letters,
// digits and hyphens alone, whatever the title holds.
func (tx *Transaction) branchFor(item *graph.Node) string {
	key := tx.describedKey(item)
	if branch := tx.Ledger.Branches[key]; branch != "" {
		return branch
	}
	words := ledger.Words(item.Local)
	if !item.Global || len(words) == 0 || !strings.EqualFold(strings.Join(words, "-"), item.Local) {
		words = append(words, ledger.Digest(key)[:branchDigestDigits]) // the ID alone would not tell it from others
	}
	for _, word := range ledger.Words(item.Title) {
		if len(strings.Join(words, "-"))+len(word) >= maxBranchBytes {
			break
		}
		words = append(words, word)
	}
	tx.Ledger.Branches[key] = string(item.Kind) + "/" + strings.Join(words, "-")
	return tx.Ledger.Branches[key]
}

// relocate moves the transaction to the worktree that has a branch checked out, and returns the
// item as it is there. If no worktree has the branch, it calls checkOut.
func (tx *Transaction) relocate(node *graph.Node, branch string, checkOut func(branch string) error) (*graph.Node, error) {
	own, id := tx.Repository, tx.Graph.Address(node)
	if tx.Place.Branch == branch {
		return node, nil
	}
	// Only the winner of the claim may touch git.
	if err := tx.push(); err != nil {
		return nil, err
	}
	files, err := tx.filesNeededBy(node)
	if err != nil {
		return nil, err
	}
	worktree, isNew := own.WorktreeOn(branch), own.BranchTip(branch) == ""
	if worktree == nil {
		err := checkOut(branch)
		if worktree = own.WorktreeOn(branch); worktree == nil {
			return nil, fault.Errorf(fault.Refused, "%s was not started, because its branch %s cannot be checked out: %v", id, branch, err)
		} else if err != nil {
			tx.warn("%s is checked out, but then %v", branch, err) // a post-checkout hook can fail after the checkout
		}
	}
	root := filepath.Join(worktree.Top, tx.FolderInRepository())
	// Only a new checkout of this very commit is known to hold nobody's work.
	mode := missingOnly
	if isNew && worktree.Top != own.Top && worktree.Head() == own.Head() {
		mode = missingAndChanged
	}
	if err := tx.copyToWorkspace(files, root, mode); err != nil {
		return nil, err
	}
	key := tx.Key(node)
	there, err := tx.modelAt(tx.ctx, root)
	if err != nil {
		return nil, err
	}
	if err := tx.use(there); err != nil {
		return nil, err
	}
	switch moved := tx.Keyed(key); {
	case moved == nil:
		return nil, fault.Errorf(fault.Refused,
			"%s was not started, because %s on its branch %s does not hold it; bring that branch up to date first",
			id, node.Document.Path, branch)
	case tx.HasEnded(moved):
		return nil, fault.Errorf(fault.Refused, "%s is already %s on its branch %s; merge that branch",
			id, tx.FileStatus(moved), branch)
	default:
		return moved, nil
	}
}

// addWorktree checks a branch out in a worktree of its own. A new branch starts from HEAD, where
// the caller saw the item's dependencies done.
func (tx *Transaction) addWorktree(branch string) error {
	repository, ctx := tx.Repository, context.Background()
	main := repository.MainCheckout(ctx)
	parent := filepath.FromSlash(cmp.Or(tx.Config.WorktreeDir, main+".worktrees"))
	if !filepath.IsAbs(parent) {
		parent = filepath.Join(main, parent)
	}
	if err := store.CreateIgnored(parent); err != nil {
		return fmt.Errorf("%w; set worktree_dir to a folder that can be written", err)
	}
	dir, start := filepath.Join(parent, path.Base(branch)), ""
	if repository.BranchTip(branch) == "" {
		start = cmp.Or(repository.RemoteTip(tx.upstream(), branch), repository.Head())
	}
	// Git can fail with the branch made, or the worktree too.
	tx.undo = append(tx.undo, func() error {
		if worktree := repository.WorktreeOn(branch); worktree != nil && store.SameFolder(worktree.Top, dir) {
			if err := repository.RemoveWorktree(ctx, dir); err != nil { // nobody has been told of it
				return err
			}
		}
		return repository.DeleteBranch(ctx, branch, start)
	})
	return repository.AddWorktree(ctx, dir, branch, start)
}

// upstream returns the remote that branches come from.
func (tx *Transaction) upstream() string { return cmp.Or(tx.Config.CoordinationRemote, "origin") }

// switchBranch checks a story's branch out in this worktree.
func (tx *Transaction) switchBranch(branch string) (err error) {
	repository, ctx := tx.Repository, context.Background()
	start, formerBranch, formerHead := "", repository.Branch(), repository.Head()
	if repository.BranchTip(branch) == "" {
		if start, err = tx.startOfBranch(branch); err != nil {
			return err
		}
	}
	tx.undo = append(tx.undo, func() (err error) {
		switch {
		case repository.Branch() != branch: // the switch did not happen
		case formerBranch == "":
			err = repository.Detach(ctx, formerHead)
		default:
			err = repository.Switch(ctx, formerBranch, "")
		}
		if repository.Branch() == branch {
			return err
		}
		return repository.DeleteBranch(ctx, branch, start)
	})
	if repository.HasChanges(ctx) {
		tx.warn("uncommitted changes came along to %s; see git status", branch)
	}
	return repository.Switch(ctx, branch, start)
}

// startOfBranch returns the commit for a story's new branch: where the remote has that branch, or
// else the later of the local and the remote default branch.
func (tx *Transaction) startOfBranch(branch string) (string, error) {
	repository, remote := tx.Repository, tx.upstream()
	ctx, cancel := context.WithTimeout(tx.ctx, remoteTimeout)
	defer cancel()
	if repository.CheckRemote(ctx, remote) == nil {
		if err := repository.Fetch(ctx, remote); err != nil {
			tx.warn("%s may start from an old commit, because %s could not be fetched: %v", branch, remote, err)
		}
	}
	if shared := repository.RemoteTip(remote, branch); shared != "" {
		return shared, nil
	}
	base := cmp.Or(tx.Config.DefaultBranch, repository.DefaultBranch(remote))
	local, fetched := repository.BranchTip(base), repository.RemoteTip(remote, base)
	switch {
	case local == "" && fetched == "":
		return "", errors.New("no default branch was found to start it from; set default_branch to one that exists")
	case local == "" || fetched == "":
		return cmp.Or(local, fetched), nil
	case repository.IsAncestor(context.Background(), fetched, local):
		return local, nil
	case !repository.IsAncestor(context.Background(), local, fetched):
		tx.warn("%s and %s/%s have diverged; %s starts from the remote's", base, remote, base, branch)
	}
	return fetched, nil
}
