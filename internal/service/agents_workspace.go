package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

const (
	// mostBranchBytes leaves room under Windows' limit on a path for the files of a worktree.
	mostBranchBytes    = 48
	branchDigestDigits = 6
)

// begin claims an item for the caller and moves the transaction to where the item is to be worked
// on, so it comes before any edit. It returns the item as it is there, and the folder to work in
// if the item has a worktree or was sent to one.
func (tx *transaction) begin(node *graph.Node) (there *graph.Node, workspace string, err error) {
	key, from := tx.team.key(node), tx.service.Root()
	earlier, earlierPlace := tx.team.claimOn(node), tx.team.ledger.Claims[key].Place
	if err := tx.claim(node); err != nil {
		return nil, "", err
	}
	tx.warnOfOverlap(node)
	there = node
	owner, story := tx.workspaceOwner(node), tx.storyOf(node)
	switch repository := tx.team.repository; {
	case owner == nil && (story == nil || !tx.config.BranchManagement): // it starts in place
	case repository == nil || repository.Head() == "":
		tx.warn("%s starts in this folder, with no branch or worktree of its own, because those need a git repository with a commit",
			tx.graph.Address(node))
	case owner != nil:
		there, err = tx.relocate(node, tx.branchFor(owner), tx.addWorktree)
		workspace = tx.service.Root()
	default:
		there, err = tx.relocate(node, tx.branchFor(story), tx.switchBranch)
		if tx.service.Root() != from {
			workspace = tx.service.Root()
		}
	}
	if err != nil {
		return nil, "", err
	}
	claim := tx.team.ledger.Claims[key]
	claim.Place = tx.team.place
	tx.team.ledger.Claims[key] = claim
	heldElsewhere := earlier != nil && earlier.Mine && !earlier.Stale && !tx.team.isHere(earlierPlace)
	if heldElsewhere && tx.service.Root() == from {
		tx.warn("%s was claimed by %s, and the claim has moved here; if that is another agent, give each a name of its own",
			earlier.ID, earlier.holder())
	}
	return there, workspace, nil
}

// workspaceOwner returns the item, or its nearest parent, that asks for a worktree of its own.
func (tx *transaction) workspaceOwner(node *graph.Node) *graph.Node {
	for _, item := range append([]*graph.Node{node}, tx.team.project.Ancestors(node)...) {
		if mode, _ := item.Field("workspace_mode"); mode.Value == newWorkspace {
			return item
		}
	}
	return nil
}

// storyOf returns the story that a task belongs to, or nil.
func (tx *transaction) storyOf(node *graph.Node) *graph.Node {
	for _, parent := range tx.team.project.Ancestors(node) {
		if node.Kind == graph.KindTask && parent.Kind == graph.KindStory {
			return parent
		}
	}
	return nil
}

// branchFor returns an item's branch, such as task/be-01-sign-in. It is made of ASCII letters,
// digits and hyphens alone, whatever the title holds.
func (tx *transaction) branchFor(item *graph.Node) string {
	key := tx.team.key(item)
	if branch := tx.team.ledger.Branches[key]; branch != "" {
		return branch
	}
	words := ledger.Words(item.Local)
	if !item.Global || len(words) == 0 || !strings.EqualFold(strings.Join(words, "-"), item.Local) {
		words = append(words, ledger.Digest(key)[:branchDigestDigits]) // the ID alone would not tell it from others
	}
	for _, word := range ledger.Words(item.Title) {
		if len(strings.Join(words, "-"))+len(word) >= mostBranchBytes {
			break
		}
		words = append(words, word)
	}
	tx.team.ledger.Branches[key] = string(item.Kind) + "/" + strings.Join(words, "-")
	return tx.team.ledger.Branches[key]
}

// relocate moves the transaction to the worktree that has a branch checked out, and returns the
// item as it is there. If no worktree has the branch, it calls checkOut.
func (tx *transaction) relocate(node *graph.Node, branch string, checkOut func(branch string) error) (*graph.Node, error) {
	own, id := tx.team.repository, tx.graph.Address(node)
	if tx.team.place.Branch == branch {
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
			return nil, fail(Refused, "%s was not started, because its branch %s cannot be checked out: %v", id, branch, err)
		} else if err != nil {
			tx.warn("%s is checked out, but then %v", branch, err) // a hook has the last word
		}
	}
	there, err := tx.service.in(own, worktree)
	if err != nil {
		return nil, err
	}
	// Only a new checkout of this very commit is known to hold nobody's work.
	mode := missingOnly
	if isNew && worktree.Top != own.Top && worktree.Head() == own.Head() {
		mode = missingAndChanged
	}
	if err := tx.carry(files, there.Root(), mode); err != nil {
		return nil, err
	}
	if err := tx.moveTo(there); err != nil {
		return nil, err
	}
	switch moved := tx.team.item(tx.team.key(node)); {
	case moved == nil:
		return nil, fail(Refused,
			"%s was not started, because %s on its branch %s does not hold it; bring that branch up to date first",
			id, node.Document.Path, branch)
	case tx.team.isOver(moved):
		return nil, fail(Refused, "%s is already %s on its branch %s; merge that branch", id, tx.team.project.Status(moved), branch)
	default:
		return moved, nil
	}
}

// addWorktree checks a branch out in a worktree of its own. A new branch starts from HEAD, where
// the caller saw the item's dependencies done.
func (tx *transaction) addWorktree(branch string) error {
	repository, ctx := tx.team.repository, context.Background()
	main := repository.Main()
	parent := filepath.FromSlash(cmp.Or(tx.config.WorktreeDir, main+".worktrees"))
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
		if worktree := repository.WorktreeOn(branch); worktree != nil && sameFolder(worktree.Top, dir) {
			if err := repository.RemoveWorktree(ctx, dir); err != nil { // nobody has been told of it
				return err
			}
		}
		return repository.DeleteBranch(ctx, branch, start)
	})
	return repository.AddWorktree(ctx, dir, branch, start)
}

// upstream returns the remote that branches come from.
func (tx *transaction) upstream() string { return cmp.Or(tx.config.CoordinationRemote, "origin") }

// switchBranch checks a story's branch out in this worktree.
func (tx *transaction) switchBranch(branch string) (err error) {
	repository, ctx := tx.team.repository, context.Background()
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
func (tx *transaction) startOfBranch(branch string) (string, error) {
	repository, remote := tx.team.repository, tx.upstream()
	ctx, cancel := context.WithTimeout(tx.ctx, remotePatience)
	defer cancel()
	if repository.HasRemote(ctx, remote) {
		if err := repository.Fetch(ctx, remote); err != nil {
			tx.warn("%s may start from an old commit, because %s could not be fetched: %v", branch, remote, err)
		}
	}
	if shared := repository.RemoteTip(remote, branch); shared != "" {
		return shared, nil
	}
	base := cmp.Or(tx.config.DefaultBranch, repository.DefaultBranch(remote))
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
