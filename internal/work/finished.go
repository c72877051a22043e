package work

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// maxMergedCommits bounds the search for work that was merged and then reopened.
const maxMergedCommits = 30

// FinishedElsewhere is an item that is finished on a branch which this worktree has not merged.
type FinishedElsewhere struct {
	ID     string    `json:"id"`
	Branch string    `json:"branch"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
}

// FinishedOn returns the unmerged branch on which an item is finished, or "".
func (m *Model) FinishedOn(item *graph.Node) string {
	if len(m.Ledger.Finished) == 0 {
		return ""
	}
	key := m.Key(item)
	finished, ok := m.Ledger.Finished[key]
	if !ok || m.HasEnded(item) || m.IsThisBranch(finished.Place) || m.merged()[key] {
		return ""
	}
	return m.BranchName(finished.Place)
}

// Unmerged returns this worktree's items that are finished on other branches, by key.
func (m *Model) Unmerged() []FinishedElsewhere {
	all := []FinishedElsewhere{}
	for _, key := range slices.Sorted(maps.Keys(m.Ledger.Finished)) {
		if item := m.Keyed(key); item != nil && m.FinishedOn(item) != "" {
			finished := m.Ledger.Finished[key]
			all = append(all, FinishedElsewhere{ID: m.Graph.Address(item), Branch: m.FinishedOn(item), By: finished.By, At: finished.At})
		}
	}
	return all
}

// BranchName names the branch of a place for a message.
func (m *Model) BranchName(place ledger.Place) string {
	if place.Clone != m.Place.Clone {
		return cmp.Or(place.Branch, "HEAD") + " of another clone"
	}
	return cmp.Or(place.Branch, "HEAD of "+place.Root)
}

// IsThisBranch reports whether a place is the branch checked out here, whose files outrank the ledger.
func (m *Model) IsThisBranch(place ledger.Place) bool {
	return place.Clone == m.Place.Clone && place.Branch == m.Place.Branch && (place.Branch != "" || m.IsHere(place))
}

// findMerged returns the keys of the items that the ledger calls finished and the files here do not,
// because they were merged and then reopened by hand. It reads earlier versions of the files, not
// branches, so it also works after a squash or a rebase. In doubt, an item is not merged.
func (m *Model) findMerged(ctx context.Context) map[string]bool {
	if m.Repository == nil {
		return nil
	}
	candidates := map[string][]*graph.Node{} // by their files' paths in the repository
	since, head := m.Now, m.Repository.Head()
	for key, finished := range m.Ledger.Finished {
		if item := m.Keyed(key); item != nil && !m.HasEnded(item) && !m.IsThisBranch(finished.Place) && finished.Commit != head {
			file := path.Join(m.FolderInRepository(), item.Document.Path)
			candidates[file] = append(candidates[file], item)
			if finished.At.Before(since) {
				since = finished.At
			}
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	merged, words := map[string]bool{}, m.Config.Vocabulary()
	versions, _ := m.Repository.Versions(ctx, slices.Sorted(maps.Keys(candidates)), since, maxMergedCommits)
	for _, version := range versions {
		items := candidates[version.Path]
		for _, then := range layout.Read(items[0].Document.Path, source.Decode([]byte(version.Content)), words).Document.Nodes {
			if !EndsWork(then.Status) || !slices.ContainsFunc(items, func(now *graph.Node) bool { return now.Local == then.Local }) {
				continue
			}
			if key := m.Key(then); !merged[key] && m.Ledger.Finished[key].Commit != "" {
				// A commit that the finisher already had records an earlier finish.
				merged[key] = !m.Repository.IsAncestor(ctx, version.Commit, m.Ledger.Finished[key].Commit)
			}
		}
	}
	return merged
}
