package work

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// mainWorktree names the worktree that git has no name for. No other can be called so.
const mainWorktree = "."

// A Worktree is the project in another worktree of the repository. The zero value stands for this one.
type Worktree struct {
	Name   string
	Branch string // empty while its HEAD is detached
	Root   string
}

// Describe names the worktree's branch, or else the worktree, to follow "on" in a sentence.
func (w Worktree) Describe() string {
	if w.Branch == "" {
		return "the detached HEAD of " + filepath.Base(w.Root)
	}
	return "branch " + w.Branch
}

// OtherWorktrees returns the other worktrees of a project's repository, which may be nil.
func OtherWorktrees(repository *git.Repository, root string) (others []Worktree) {
	if repository == nil {
		return nil
	}
	inner, _ := filepath.Rel(repository.Top, root) // the repository was found from the root
	for _, other := range repository.Worktrees() {
		if other.Name() != repository.Name() {
			others = append(others, Worktree{cmp.Or(other.Name(), mainWorktree), other.Branch(), filepath.Join(other.Top, inner)})
		}
	}
	return others
}

// OtherWorktrees returns the repository's other worktrees.
func (m *Model) OtherWorktrees() []Worktree { return m.worktrees() }

// IsAt reports whether a place in the ledger is a given worktree.
func (m *Model) IsAt(place ledger.Place, w Worktree) bool {
	return place.Clone == m.Place.Clone && cmp.Or(place.Worktree, mainWorktree) == w.Name
}

// WorktreeOf returns the other worktree that has an item's work: the one in which it is claimed, or the one
// that has the unmerged branch on which it is finished.
func (m *Model) WorktreeOf(item *graph.Node) (Worktree, bool) {
	isClaimed, branch := m.ClaimOn(item) != nil, m.FinishedOn(item)
	if !isClaimed && branch == "" {
		return Worktree{}, false
	}
	claim, finished := m.Ledger.Claims[m.Key(item)], m.Ledger.Finished[m.Key(item)]
	i := slices.IndexFunc(m.OtherWorktrees(), func(w Worktree) bool {
		if isClaimed {
			return m.IsAt(claim.Place, w)
		}
		return w.Branch == branch || finished.Branch == "" && m.IsAt(finished.Place, w)
	})
	if i < 0 {
		return Worktree{}, false
	}
	return m.OtherWorktrees()[i], true
}

// Counterpart returns this worktree's version of an item of another, or nil.
func (m *Model) Counterpart(other *Model, item *graph.Node) *graph.Node {
	key := other.Key(item)
	if _, isStored := m.Ledger.Items[key]; isStored {
		return m.Keyed(key)
	}
	return m.Find(item)
}

// ChangedIn returns the Markdown files, histories included, that another worktree has added or edited since it parted from
// this one's branch. Asking git spares a compile of each idle worktree, and keeps an old branch from showing items
// that were removed here since.
func (m *Model) ChangedIn(ctx context.Context, w Worktree) (changed []string) {
	repository := git.Find(w.Root)
	if repository == nil {
		return nil
	}
	// A branch that shares no commit with this one has nothing to show here.
	files, _ := repository.ChangedSinceFork(ctx, m.Repository.Head())
	prefix := m.Repository.Prefix(m.Root)
	for _, file := range files {
		if inner, isInside := strings.CutPrefix(file, prefix); isInside && facts.IsMarkdown(file) {
			changed = append(changed, inner)
		}
	}
	return changed
}
