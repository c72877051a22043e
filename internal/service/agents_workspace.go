package service

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/git"
	"github.com/docugraph/docugraph/internal/ledger"
	"github.com/docugraph/docugraph/internal/store"
)

// mostBranchBytes leaves room under Windows' limit on a path for the files of a worktree.
const mostBranchBytes = 48

// begin claims an item for the caller and moves the transaction to where the item is to be worked
// on, so it comes before any edit. It returns the item as it is there, and the folder to work in
// if the item has a worktree or was sent to one.
func (tx *transaction) begin(node *graph.Node) (there *graph.Node, workspace string, err error) {
	if err := tx.claim(node); err != nil {
		return nil, "", err
	}
	tx.warnOfOverlap(node)
	key, from := itemKey(node), tx.service.Root()
	owner, story := tx.workspaceOwner(node), tx.storyOf(node)
	switch repository := tx.team.repository; {
	case owner == nil && (story == nil || !tx.config.BranchManagement):
		return node, "", nil
	case repository == nil || repository.Head() == "":
		tx.warn("%s starts in this folder, with no branch or worktree of its own, because those need a git repository with a commit", tx.graph.Address(node))
		return node, "", nil
	case owner != nil:
		there, err = tx.relocate(node, tx.branchFor(owner), tx.addWorktree)
	default:
		there, err = tx.relocate(node, tx.branchFor(story), tx.switchBranch)
	}
	if err != nil {
		return nil, "", err
	}
	claim := tx.team.ledger.Claims[key]
	claim.Place = tx.team.place
	tx.team.ledger.Claims[key] = claim
	if owner != nil || tx.service.Root() != from {
		workspace = tx.service.Root()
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
	key := itemKey(item)
	if branch := tx.team.ledger.Branches[key]; branch != "" {
		return branch
	}
	words := ledger.Words(item.Local)
	if !item.Global || len(words) == 0 || !strings.EqualFold(strings.Join(words, "-"), item.Local) {
		words = append(words, ledger.Digest(key)[:6]) // the ID alone would not tell it from others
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

// relocate moves the transaction to the worktree that has a branch checked out. If none has, it
// calls checkOut, which says whether that made a new branch from the commit checked out here.
func (tx *transaction) relocate(node *graph.Node, branch string,
	checkOut func(branch string) (to *git.Repository, fresh bool, err error),
) (*graph.Node, error) {
	own, id := tx.team.repository, tx.graph.Address(node)
	if tx.team.place.Branch == branch {
		return node, nil
	}
	// Only the winner of the claim may touch git.
	if err := tx.push(); err != nil {
		return nil, err
	}
	papers, err := tx.papersOf(node)
	if err != nil {
		return nil, err
	}
	worktree, fresh := own.WorktreeOn(branch), false
	if worktree == nil {
		if worktree, fresh, err = checkOut(branch); err != nil {
			return nil, fail(Refused, "%s was not started, because its branch %s cannot be checked out: %v", id, branch, err)
		}
	}
	there, err := tx.service.in(own, worktree)
	if err != nil {
		return nil, err
	}
	if err := tx.carry(papers, there.Root(), fresh); err != nil {
		return nil, err
	}
	if err := tx.moveTo(there); err != nil {
		return nil, err
	}
	switch moved := tx.item(itemKey(node)); {
	case moved == nil:
		return nil, fail(Refused, "%s was not started, because %s on its branch %s does not hold it; bring that branch up to date first", id, node.Document.Path, branch)
	case tx.team.isOver(moved):
		return nil, fail(Refused, "%s is already %s on its branch %s; merge that branch", id, tx.team.project.Status(moved), branch)
	default:
		return moved, nil
	}
}

// addWorktree checks a branch out in a worktree of its own. A new branch starts from HEAD, where
// the caller saw the item's dependencies done.
func (tx *transaction) addWorktree(branch string) (*git.Repository, bool, error) {
	repository, ctx := tx.team.repository, context.Background()
	main := repository.Main()
	parent := filepath.FromSlash(cmp.Or(tx.config.WorktreeDir, main+".worktrees"))
	if !filepath.IsAbs(parent) {
		parent = filepath.Join(main, parent)
	}
	if err := store.Hide(parent); err != nil {
		return nil, false, errors.Join(err, errors.New("set worktree_dir to a folder that can be written"))
	}
	start := ""
	if repository.BranchTip(branch) == "" {
		start = cmp.Or(repository.RemoteTip(tx.upstream(), branch), repository.Head())
	}
	worktree, err := repository.AddWorktree(ctx, filepath.Join(parent, path.Base(branch)), branch, start)
	if err != nil {
		return nil, false, err
	}
	tx.undo = append(tx.undo, func() error {
		_, err := repository.Run(ctx, "worktree", "remove", "--force", "--", worktree.Top) // nobody has been told of it
		return cmp.Or(err, dropNewBranch(repository, branch, start))
	})
	return worktree, start == repository.Head(), nil
}

// dropNewBranch deletes a branch that this write made at a commit, unless it has moved since.
func dropNewBranch(repository *git.Repository, branch, commit string) (err error) {
	if commit != "" {
		_, err = repository.Run(context.Background(), "update-ref", "-d", "refs/heads/"+branch, commit)
	}
	return err
}

// upstream returns the remote that branches come from.
func (tx *transaction) upstream() string { return cmp.Or(tx.config.CoordinationRemote, "origin") }

// switchBranch checks a story's branch out in this worktree.
func (tx *transaction) switchBranch(branch string) (*git.Repository, bool, error) {
	repository, ctx := tx.team.repository, context.Background()
	start, back := "", []string{"switch", "--quiet", "--no-guess", "--", tx.team.place.Branch}
	if tx.team.place.Branch == "" {
		back = []string{"switch", "--quiet", "--detach", repository.Head()}
	}
	if repository.BranchTip(branch) == "" {
		var err error
		if start, err = tx.startOfBranch(branch); err != nil {
			return nil, false, err
		}
	}
	if err := repository.Switch(ctx, branch, start); err != nil {
		return nil, false, err
	}
	tx.undo = append(tx.undo, func() error {
		if _, err := repository.Run(ctx, back...); err != nil {
			return err
		}
		return dropNewBranch(repository, branch, start)
	})
	if changed, _ := repository.Run(ctx, "status", "--porcelain", "--untracked-files=no"); changed != "" {
		tx.warn("uncommitted changes came along to %s; see git status", branch)
	}
	return repository, false, nil
}

// startOfBranch returns the commit for a story's new branch: where the remote has that branch, or
// else the later of the local and the remote default branch.
func (tx *transaction) startOfBranch(branch string) (string, error) {
	repository, remote := tx.team.repository, tx.upstream()
	ctx, cancel := context.WithTimeout(context.Background(), remotePatience)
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
	switch local, fetched := repository.BranchTip(base), repository.RemoteTip(remote, base); {
	case local == "" && fetched == "":
		return "", errors.New("no default branch was found to start it from; set default_branch to one that exists")
	case local == "" || fetched == "":
		return local + fetched, nil
	case repository.IsAncestor(context.Background(), fetched, local):
		return local, nil
	case !repository.IsAncestor(context.Background(), local, fetched):
		tx.warn("%s and %s/%s have diverged; %s starts from the remote's", base, remote, base, branch)
		fallthrough
	default:
		return fetched, nil
	}
}
