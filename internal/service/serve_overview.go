package service

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/docugraph/docugraph/graph"
)

const mostReady = 5

// An Overview is a whole project at a glance.
type Overview struct {
	Documents, Contracts int
	Progress             Progress
	Features             []Feature     // those with work under way first, the finished last
	Ready                []ItemSummary // the first few that can be started
	Folders              []Folder
}

// A Feature is the work that belongs to one epic, story or plan; or, where items belong to nothing,
// the work in one folder, which then has no ID.
type Feature struct {
	Summary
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
func (s *Service) Overview(ctx context.Context, _ Empty) (*Overview, error) {
	v, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	t, err := s.team(v)
	if err != nil {
		return nil, err
	}
	w := s.newWorkState(v, t)
	overview := &Overview{Documents: len(v.graph.Documents()), Folders: v.mainFolders()}
	for node := range v.graph.Nodes() {
		if node.Kind == graph.KindOperation || node.Kind == graph.KindTable && node.Global {
			overview.Contracts++
		}
	}
	overview.Features, overview.Progress = w.features()
	ready := w.ready(w.live())
	overview.Ready = w.summarizeAll(ready[:min(len(ready), mostReady)])
	return overview, nil
}

// features groups the work, and counts all of it.
func (w *workState) features() (features []Feature, all Progress) {
	index := map[Summary]int{}
	for _, node := range w.live() {
		feature := w.featureOf(node)
		if _, known := index[feature]; !known {
			index[feature] = len(features)
			features = append(features, Feature{Summary: feature})
		}
		// A story with no status of its own, as in a specification, is a heading for its tasks.
		if status := w.status(node); status != "" || node.Kind == graph.KindTask {
			features[index[feature]].Progress.count(status)
			all.count(status)
		}
	}
	features = slices.DeleteFunc(features, func(f Feature) bool { return f.Progress.Total == 0 })
	slices.SortStableFunc(features, func(a, b Feature) int { return b.Progress.urgency() - a.Progress.urgency() })
	return features, all
}

func (w *workState) featureOf(node *graph.Node) Summary {
	if head := w.featureHead(node); head.Kind != graph.KindTask {
		return w.view.summarize(head)
	}
	folder := path.Dir(node.Document.Path)
	return Summary{Title: path.Base(folder), Path: folder}
}

// featureHead climbs from a work item to the outermost thing that it is part of.
func (w *workState) featureHead(node *graph.Node) *graph.Node {
	for seen := map[*graph.Node]bool{}; !seen[node]; {
		seen[node] = true
		node = cmp.Or(w.wholeOf(node), node)
	}
	return node
}

// wholeOf returns the next step outward: a declared parent, the enclosing node, or, for a file such
// as a list of tasks, the plan or specification beside it that it rests on.
func (w *workState) wholeOf(node *graph.Node) *graph.Node {
	if node.Kind.IsWork() {
		if parent := w.project.Parent(node); parent != nil {
			return parent
		}
	}
	edges := w.graph.From(node)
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
