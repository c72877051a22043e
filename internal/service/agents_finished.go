package service

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/source"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// mostMergedCommits bounds the search for work that was merged and then reopened.
const mostMergedCommits = 30

// finishedElsewhere returns the unmerged branch on which an item is finished, or "".
func (t *team) finishedElsewhere(node *graph.Node) string {
	finished, ok := t.ledger.Finished[t.key(node)]
	if !ok || t.isOver(node) || t.isThisBranch(finished.Place) || t.wasMerged(t.key(node)) {
		return ""
	}
	return t.branchOf(finished.Place)
}

func (t *team) branchOf(place ledger.Place) string {
	if place.Clone != t.place.Clone {
		return cmp.Or(place.Branch, "HEAD") + " of another clone"
	}
	return cmp.Or(place.Branch, "HEAD of "+place.Root)
}

// isThisBranch reports whether a place is the branch checked out here, whose documents know best.
func (t *team) isThisBranch(place ledger.Place) bool {
	return place.Clone == t.place.Clone && place.Branch == t.place.Branch && (place.Branch != "" || t.isHere(place))
}

// wasMerged reports whether an item that the ledger calls finished, and the documents here do not,
// was finished in this branch's own history: someone has reopened it by hand since. Looking at the
// files rather than at branches finds it after a squash or a rebase too. In doubt it is not merged.
func (t *team) wasMerged(key string) bool {
	if t.merged == nil {
		t.merged = map[string]bool{}
		if t.repository != nil {
			t.findMerged()
		}
	}
	return t.merged[key]
}

func (t *team) findMerged() {
	inner, _ := filepath.Rel(t.repository.Top, t.place.Root) // the root lies in the worktree
	doubted := map[string][]*graph.Node{}                    // by their files' paths in the repository
	since, head := t.now, t.repository.Head()
	for key, finished := range t.ledger.Finished {
		if node := t.item(key); node != nil && !t.isOver(node) && !t.isThisBranch(finished.Place) && finished.Commit != head {
			path := filepath.ToSlash(filepath.Join(inner, node.Document.Path))
			doubted[path] = append(doubted[path], node)
			if finished.At.Before(since) {
				since = finished.At
			}
		}
	}
	if len(doubted) == 0 {
		return
	}
	ctx, words := context.Background(), t.view.config.Vocabulary()
	versions, _ := t.repository.Versions(ctx, slices.Sorted(maps.Keys(doubted)), since, mostMergedCommits)
	for _, version := range versions {
		nodes := doubted[version.Path]
		for _, then := range layout.Read(nodes[0].Document.Path, source.Decode([]byte(version.Content)), words).Document.Nodes {
			if !endsWork(then.Status) || !slices.ContainsFunc(nodes, func(now *graph.Node) bool { return now.Local == then.Local }) {
				continue
			}
			if key := t.key(then); !t.merged[key] && t.ledger.Finished[key].Commit != "" {
				// A commit that the finisher already had records an earlier finish.
				t.merged[key] = !t.repository.IsAncestor(ctx, version.Commit, t.ledger.Finished[key].Commit)
			}
		}
	}
}

// forgetReopened drops the records of work finished on this branch that its documents have taken
// back, as a reset or an edit by hand does.
func (t *team) forgetReopened() {
	maps.DeleteFunc(t.ledger.Finished, func(key string, finished ledger.Finished) bool {
		if !t.isThisBranch(finished.Place) || finished.Branch == "" {
			return false
		}
		node := t.item(key)
		return node != nil && !t.isOver(node)
	})
}
