package work

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work/edit"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// maxSearchedCommits bounds each search of git for finished work.
const maxSearchedCommits = 30

// FinishedElsewhere is an item that is finished on a branch which this worktree has not merged.
type FinishedElsewhere struct {
	ID     string    `json:"id"`
	Branch string    `json:"branch"`
	By     string    `json:"by"`
	At     time.Time `json:"at"`
}

// FinishedOn returns the unmerged branch, or the stash, in which an item is finished; or "".
func (m *Model) FinishedOn(item *graph.Node) string {
	if len(m.Ledger.Finished) == 0 || m.HasEnded(item) {
		return ""
	}
	key := m.Key(item)
	if _, ok := m.Ledger.Finished[key]; !ok {
		return ""
	}
	return m.finished()[key]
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

// IsThisBranch reports whether a place is the branch checked out here.
func (m *Model) IsThisBranch(place ledger.Place) bool {
	return place.Clone == m.Place.Clone && place.Branch == m.Place.Branch && (place.Branch != "" || m.IsHere(place))
}

// findFinished returns, by key, where the work is that the ledger calls finished and the files here do
// not. It leaves out what was merged and then reopened by hand, and what was finished here and discarded.
func (m *Model) findFinished(ctx context.Context) map[string]string {
	where := map[string]string{}
	var missing, takenAway []*graph.Node
	for key, finished := range m.Ledger.Finished {
		item := m.Keyed(key)
		if item == nil || m.HasEnded(item) {
			continue
		}
		if missing = append(missing, item); m.IsThisBranch(finished.Place) {
			takenAway = append(takenAway, item)
		} else {
			where[key] = m.BranchName(finished.Place)
		}
	}
	if m.Repository == nil {
		return where
	}
	maps.Copy(where, m.findOnOtherBranches(ctx, takenAway))
	for _, item := range m.findMerged(ctx, missing) {
		delete(where, m.Key(item))
	}
	return where
}

// findOnOtherBranches returns, by key, the unmerged branch or the stash in which each of some items is
// finished. Work gets there when it is finished first and committed afterwards.
func (m *Model) findOnOtherBranches(ctx context.Context, items []*graph.Node) map[string]string {
	if len(items) == 0 {
		return nil
	}
	byFile := m.byFileInRepository(items)
	where := map[string]string{}
	tips := m.Repository.UnmergedTips(ctx, maxSearchedCommits)
	versions, _ := m.Repository.VersionsAt(ctx, tips, slices.Sorted(maps.Keys(byFile))) // without git's answer, the files decide
	for _, version := range slices.Backward(versions) {
		for _, item := range m.endedIn(version, byFile[version.Path]) {
			where[m.Key(item)] = version.Commit
		}
	}
	// A checkbox cannot say that it waits for review, so its history is asked.
	for _, item := range items {
		if key := m.Key(item); where[key] == "" && !edit.Holds(item, graph.StatusReviewReady) {
			entry := m.Ledger.Finished[key].At.Format(time.RFC3339) + ` \*\*.* ` + string(graph.StatusReviewReady) + " by "
			where[key] = m.Repository.FirstWithLine(ctx, tips, path.Join(m.FolderInRepository(), HistoryFolder), entry)
		}
	}
	return where
}

// findMerged returns those of some items that were finished in an earlier commit of this branch. It
// reads versions of the files, not branches, so it also works after a squash or a rebase. In doubt, an
// item is not merged.
func (m *Model) findMerged(ctx context.Context, items []*graph.Node) (merged []*graph.Node) {
	since, head := m.Now, m.Repository.Head()
	before := func(item *graph.Node) string { return m.Ledger.Finished[m.Key(item)].Commit }
	items = lists.Filter(items, func(item *graph.Node) bool { return before(item) != head && before(item) != "" })
	if len(items) == 0 {
		return nil
	}
	for _, item := range items {
		if at := m.Ledger.Finished[m.Key(item)].At; at.Before(since) {
			since = at
		}
	}
	byFile := m.byFileInRepository(items)
	versions, _ := m.Repository.Versions(ctx, slices.Sorted(maps.Keys(byFile)), since, maxSearchedCommits)
	for _, version := range versions {
		for _, item := range m.endedIn(version, byFile[version.Path]) {
			// A commit that the finisher already had records an earlier finish.
			if !slices.Contains(merged, item) && !m.Repository.IsAncestor(ctx, version.Commit, before(item)) {
				merged = append(merged, item)
			}
		}
	}
	return merged
}

// byFileInRepository lists each item under its file, and under the one that it was finished in, if it has moved since.
func (m *Model) byFileInRepository(items []*graph.Node) map[string][]*graph.Node {
	byFile := map[string][]*graph.Node{}
	for _, item := range items {
		for _, file := range slices.Compact(lists.NonBlank([]string{item.Document.Path, m.Ledger.Items[m.Key(item)].Path})) {
			file = path.Join(m.FolderInRepository(), file)
			byFile[file] = append(byFile[file], item)
		}
	}
	return byFile
}

// endedIn returns those of a file's items that another version of the file has as ended.
func (m *Model) endedIn(version git.Version, items []*graph.Node) (ended []*graph.Node) {
	file := strings.TrimPrefix(version.Path, path.Clean(m.FolderInRepository())+"/")
	document := layout.Read(file, source.Decode([]byte(version.Content)), m.Config.Vocabulary()).Document
	for _, then := range document.Nodes {
		if !then.Kind.IsWork() || !EndsWork(then.Status) {
			continue
		}
		if item := m.Find(then); slices.Contains(items, item) {
			ended = append(ended, item)
		}
	}
	return ended
}
