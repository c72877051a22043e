package query

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
)

const maxReady = 5

// An Overview is a whole project at a glance.
type Overview struct {
	Documents, Contracts int
	Progress             Progress
	Features             []Feature          // those with work under way first, the finished last
	Ready                []work.ItemSummary // the first few that can be started
	Folders              []Folder
}

// A Feature is the work that belongs to one epic, story or plan; or, where items belong to nothing,
// the work in one folder, which then has no ID.
type Feature struct {
	work.Summary
	Progress Progress
}

// Progress counts work items. Cancelled ones do not count.
type Progress struct{ Total, Done, Active, Blocked int }

// Finished reports whether nothing is left to do.
func (p Progress) Finished() bool { return p.Done == p.Total }

func (p *Progress) count(status graph.Status) {
	switch status {
	case graph.StatusCancelled:
		return
	case graph.StatusDone:
		p.Done++
	case graph.StatusInProgress, graph.StatusReviewReady:
		p.Active++
	case graph.StatusBlocked:
		p.Blocked++
	default: // not begun
	}
	p.Total++
}

// urgency ranks work under way above work that has begun, that above the rest, and finished work last.
func (p Progress) urgency() int {
	switch {
	case p.Finished():
		return 0
	case p.Active+p.Blocked > 0:
		return 3
	case p.Done > 0:
		return 2
	}
	return 1
}

// Overview groups the project's work by feature and its documents by folder.
func (q Queries) Overview(ctx context.Context, _ struct{}) (*Overview, error) {
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	if m.LedgerErr != nil {
		return nil, m.LedgerErr
	}
	overview := &Overview{Documents: len(m.Graph.Documents()), Folders: mainFolders(m)}
	for node := range m.Graph.Nodes() {
		if node.Kind == graph.KindOperation || node.Kind == graph.KindTable && node.Global {
			overview.Contracts++
		}
	}
	overview.Features, overview.Progress = features(m)
	overview.Ready = m.ItemSummaries(lists.First(m.Ready(m.LiveItems()), maxReady))
	return overview, nil
}

// features groups the work, and counts all of it.
func features(m *work.Model) (features []Feature, all Progress) {
	index := map[work.Summary]int{}
	for _, node := range m.LiveItems() {
		feature := featureOf(m, node)
		if _, known := index[feature]; !known {
			index[feature] = len(features)
			features = append(features, Feature{Summary: feature})
		}
		// A story with no status of its own, as in a specification, is a heading for its tasks.
		if status := m.Status(node); (status != "" || node.Kind == graph.KindTask) && !m.IsDropped(node) {
			features[index[feature]].Progress.count(status)
			all.count(status)
		}
	}
	features = slices.DeleteFunc(features, func(f Feature) bool { return f.Progress.Total == 0 })
	slices.SortStableFunc(features, func(a, b Feature) int { return b.Progress.urgency() - a.Progress.urgency() })
	return features, all
}

func featureOf(m *work.Model, node *graph.Node) work.Summary {
	if head := featureHead(m, node); head.Kind != graph.KindTask {
		return m.Summary(head)
	}
	folder := path.Dir(node.Document.Path)
	return work.Summary{Title: path.Base(folder), Path: folder}
}

// featureHead climbs from a work item to the outermost thing that it is part of.
func featureHead(m *work.Model, node *graph.Node) *graph.Node {
	for seen := map[*graph.Node]bool{}; !seen[node]; {
		seen[node] = true
		node = cmp.Or(container(m, node), node)
	}
	return node
}

// container returns the next step outward: a declared parent, the enclosing node, or, for a file such
// as a list of tasks, the plan or specification beside it that it depends on.
func container(m *work.Model, node *graph.Node) *graph.Node {
	if node.Kind.IsWork() {
		if parent := m.Parent(node); parent != nil {
			return parent
		}
	}
	edges := m.Graph.From(node)
	for _, edge := range edges {
		if edge.Relation == graph.PartOf && edge.To.Kind != graph.KindIndex {
			return edge.To
		}
	}
	if node.Kind == graph.KindEpic {
		return nil
	}
	if node.Parent != nil || node.Kind.IsWork() {
		return node.Parent
	}
	for _, edge := range edges {
		implied := edge.Span == graph.Span{} // by the layout, and not written anywhere
		beside := path.Dir(edge.To.Document.Path) == path.Dir(node.Document.Path)
		if edge.Relation.Upstream() && implied && beside {
			return edge.To
		}
	}
	return nil
}
