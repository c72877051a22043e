package service

import (
	"context"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/work"
)

// TraceRequest asks for the traceability matrix.
type TraceRequest struct {
	// Target narrows it to the rows that hold a node, or anything inside it or in a folder. Empty for all.
	Target string `json:"id" arg:"target"`
	Gaps   bool   `json:"gaps" flag:"gaps" help:"Only the rows that are not proven."`
	Limit  int    `json:"limit" flag:"limit" default:"all" help:"The most rows to list."`
}

// Trace is the matrix from requirements to evidence.
type Trace struct {
	Rows     []TraceRow `json:"rows"`
	Total    int        `json:"total"` // of rows, before any limit
	Coverage Coverage   `json:"coverage"`
}

// A TraceRow is one path from a requirement to a criterion. Any step may be missing.
type TraceRow struct {
	Requirement *Summary   `json:"requirement"`
	Story       *Summary   `json:"story"`
	Task        *Summary   `json:"task"`
	Criterion   *Criterion `json:"criterion"` // the task's, or the story's in a row with no task
	// State is the criterion's: pending, fail, blocked, stale or pass. For work without criteria it is
	// pending or done, and for a requirement without work, uncovered.
	State string `json:"state"`
}

// The states of a row other than a criterion's own.
const (
	stateUncovered = "uncovered"
	stateStale     = "stale"
	stateDone      = "done"
)

// Coverage counts each node of a Trace once, whatever its limit.
type Coverage struct {
	Requirements Share `json:"requirements"` // that some work covers
	Stories      Share `json:"stories"`      // that have a task
	Tasks        Share `json:"tasks"`        // that are done
	Criteria     Share `json:"criteria"`     // that pass
}

// A Share is a part of a total.
type Share struct {
	Count int `json:"count"`
	Total int `json:"total"`
}

// Trace returns the matrix: each requirement with the work that covers it, then the stories and tasks
// that cover none. Cancelled work is left out, and archived work unless a requirement leads to it.
func (s *Service) Trace(ctx context.Context, request TraceRequest) (*Trace, error) {
	if request.Limit < 0 {
		return nil, fail(Invalid, "the limit must be at least 1, not %d", request.Limit)
	}
	v, err := s.view(ctx)
	if err != nil {
		return nil, err
	}
	t := &tracing{
		view: v, project: s.checkOf(v), request: request, Trace: Trace{Rows: []TraceRow{}},
		placed: map[*graph.Node]bool{}, counted: map[*graph.Node]bool{}, summaries: map[*graph.Node]*Summary{},
	}
	if t.touches, err = s.traceFilter(v, request.Target); err != nil {
		return nil, err
	}
	for _, requirement := range t.project.Requirements() {
		if len(requirement.Work) == 0 {
			t.add(tracePath{requirement: requirement.Node}, nil, stateUncovered)
		}
		under := map[*graph.Node]bool{}
		for _, item := range requirement.Work {
			t.descend(requirement.Node, item, under)
		}
	}
	for _, kind := range []graph.Kind{graph.KindStory, graph.KindTask} {
		for _, item := range t.project.Work.Items() {
			if item.Kind == kind && !item.Document.Archived {
				t.descend(nil, item, t.placed)
			}
		}
	}
	return &t.Trace, nil
}

// traceFilter returns the test for the nodes that a target stands for.
func (s *Service) traceFilter(v *view, target string) (func(*graph.Node) bool, error) {
	folder := scope{s.fromRoot(target)}
	if folder.countDocuments(v.graph) > 0 {
		return func(node *graph.Node) bool { return folder.holds(node.Document.Path) }, nil
	}
	wanted, err := v.resolve(target)
	return func(node *graph.Node) bool {
		return wanted.Contains(node) || node.Contains(wanted) && !node.Kind.IsWork()
	}, err
}

type tracing struct {
	*view
	Trace
	project *check.Project
	request TraceRequest
	touches func(*graph.Node) bool

	placed    map[*graph.Node]bool // the items that have a row
	counted   map[*graph.Node]bool // the nodes that are in the coverage
	summaries map[*graph.Node]*Summary
}

type tracePath struct{ requirement, epic, story, task *graph.Node }

// descend adds the rows of an item and of the work under it, unless they are among those seen.
func (t *tracing) descend(requirement, item *graph.Node, seen map[*graph.Node]bool) {
	items := t.project.Work
	status := items.Status(item)
	if seen[item] || status == graph.StatusCancelled {
		return
	}
	seen[item] = true
	t.placed[item] = true
	path := tracePath{requirement: requirement, epic: items.Epic(item), story: item}
	if item.Kind == graph.KindTask {
		path.story, path.task = items.Story(item), item
	}
	criteria, children := items.Criteria(item), items.Children(item)
	if len(criteria) == 0 && (len(children) == 0 || item.Kind == graph.KindTask) {
		if status == graph.StatusDone {
			t.add(path, nil, stateDone)
		} else {
			t.add(path, nil, string(work.Pending))
		}
	}
	for i, shown := range describeCriteria(criteria) {
		state := shown.Status
		if len(shown.Changed) > 0 {
			state = stateStale
		}
		if t.add(path, &shown, state) {
			t.count(criteria[i].Node, &t.Coverage.Criteria, state == string(work.Pass))
		}
	}
	for _, child := range children {
		t.descend(requirement, child, seen)
	}
}

// add counts and lists a row, and reports whether it touches the target.
func (t *tracing) add(path tracePath, criterion *Criterion, state string) bool {
	steps := []*graph.Node{path.requirement, path.epic, path.story, path.task}
	if !slices.ContainsFunc(steps, func(step *graph.Node) bool { return step != nil && t.touches(step) }) {
		return false
	}
	t.count(path.requirement, &t.Coverage.Requirements, path.story != nil || path.task != nil)
	t.count(path.task, &t.Coverage.Tasks, path.task != nil && path.task.Status == graph.StatusDone)
	if path.story != nil && !t.counted[path.story] {
		t.count(path.story, &t.Coverage.Stories, len(t.project.Work.Children(path.story)) > 0)
	}
	if t.request.Gaps && (state == stateDone || state == string(work.Pass)) {
		return true
	}
	t.Total++
	if t.request.Limit == 0 || t.Total <= t.request.Limit {
		t.Rows = append(t.Rows, TraceRow{
			Requirement: t.summary(path.requirement), Story: t.summary(path.story), Task: t.summary(path.task),
			Criterion: criterion, State: state,
		})
	}
	return true
}

func (t *tracing) count(node *graph.Node, share *Share, holds bool) {
	if node == nil || t.counted[node] {
		return
	}
	t.counted[node] = true
	share.Total++
	if holds {
		share.Count++
	}
}

func (t *tracing) summary(node *graph.Node) *Summary {
	if node != nil && t.summaries[node] == nil {
		summary := t.summarize(node)
		if node.Kind.IsWork() {
			summary.Status = t.project.Work.Status(node)
		}
		t.summaries[node] = &summary
	}
	return t.summaries[node]
}
