package query

import (
	"context"
	"slices"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/work"
)

// TraceRequest asks for the traceability matrix.
type TraceRequest struct {
	// Target narrows it to the rows that hold a node, or anything inside it or in a folder. Empty for all.
	Target string `json:"id" arg:"target"`
	Gaps   bool   `json:"gaps" flag:"gaps" help:"Only the rows that are not proven."`
	Lacks  string `json:"lacks" flag:"lacks" enum:"task,evidence" help:"Only the rows with no task, or with work and no recorded result."`
	Limit  int    `json:"limit" flag:"limit" default:"all" help:"The most rows to list."`
}

// Trace is the matrix from requirements to evidence.
type Trace struct {
	Rows     []TraceRow   `json:"rows"`
	Total    int          `json:"total"` // of rows, before any limit
	Code     []TracedCode `json:"code" help:"For each listed requirement that has any."`
	Coverage Coverage     `json:"coverage"`
}

// A TraceRow is one path from a requirement to a criterion. Any step may be missing.
type TraceRow struct {
	Requirement *work.Summary   `json:"requirement"`
	Story       *work.Summary   `json:"story"`
	Task        *work.Summary   `json:"task"`
	Criterion   *work.Criterion `json:"criterion"` // the task's, or the story's in a row with no task
	// State is the criterion's: pending, fail, blocked, stale or pass. For work without criteria it is
	// pending, done or stale, and for a requirement without work, uncovered.
	State string `json:"state"`
}

// The states of a row other than a criterion's own.
const (
	stateUncovered = "uncovered"
	stateDone      = "done"
)

// What a row can lack.
const (
	lacksTask     = "task"
	lacksEvidence = "evidence"
)

// Coverage counts each node of a Trace once, whatever its limit.
type Coverage struct {
	Requirements Share `json:"requirements"` // that some work covers
	Stories      Share `json:"stories"`      // that have a task
	Tasks        Share `json:"tasks"`        // that are done
	Criteria     Share `json:"criteria"`     // that pass
	Runs         Share `json:"runs"`         // the executable criteria that pass by a run
	WithCode     Share `json:"with_code"`    // the requirements that have declared code; no total in a project without source
	WithTests    Share `json:"with_tests"`
}

// A Share is a part of a total.
type Share struct {
	Count int `json:"count"`
	Total int `json:"total"`
}

func (s *Share) add(holds bool) {
	s.Total++
	if holds {
		s.Count++
	}
}

// Trace returns the matrix: each requirement with the work that covers it, then the stories and tasks
// that cover none. Cancelled work is left out, and archived work unless a requirement leads to it.
func (q Queries) Trace(ctx context.Context, request TraceRequest) (*Trace, error) {
	if request.Limit < 0 {
		return nil, fault.Errorf(fault.Invalid, "the limit must be at least 1, not %d", request.Limit)
	}
	if !slices.Contains([]string{"", lacksTask, lacksEvidence}, request.Lacks) {
		return nil, fault.Errorf(fault.Invalid, "a row can lack a task or evidence, not %q", request.Lacks)
	}
	m, err := q.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	t := &tracing{
		ctx: ctx, model: m, request: request, Trace: Trace{Rows: []TraceRow{}, Code: []TracedCode{}},
		taskFiles: map[*graph.Node]*linkedFiles{},
		placed:    map[*graph.Node]*tracedItem{}, counted: map[*graph.Node]bool{}, summaries: map[*graph.Node]*work.Summary{},
	}
	if t.touches, err = traceFilter(m, request.Target); err != nil {
		return nil, err
	}
	requirements := (&check.Project{Graph: m.Graph, Work: m, Words: m.Config.Vocabulary()}).Requirements()
	for _, requirement := range requirements {
		if len(requirement.Work) == 0 {
			t.add(tracePath{requirement: requirement.Node}, nil, stateUncovered)
		}
		for _, item := range requirement.Work {
			t.addItem(requirement.Node, item)
		}
	}
	isLeftOut := func(item *graph.Node) bool { return t.placed[item] != nil || m.IsDropped(item) }
	for _, kind := range []graph.Kind{graph.KindStory, graph.KindTask} {
		for _, item := range m.Items() {
			if item.Kind == kind && !item.Document.Archived && !isLeftOut(item) {
				for _, part := range append([]*graph.Node{item}, m.Descendants(item, isLeftOut)...) {
					t.addItem(nil, part)
				}
			}
		}
	}
	if err := t.addCode(requirements); err != nil {
		return nil, err
	}
	if err := fault.Cancelled(ctx); err != nil {
		return nil, err
	}
	return &t.Trace, nil
}

// traceFilter returns the test for the nodes that a target stands for.
func traceFilter(m *work.Model, target string) (func(*graph.Node) bool, error) {
	folder := work.Scope{m.FromRoot(target)}
	if folder.CountDocuments(m.Graph) > 0 {
		return func(node *graph.Node) bool { return folder.Holds(node.Document.Path) }, nil
	}
	wanted, err := m.Resolve(target)
	return func(node *graph.Node) bool {
		return wanted.Contains(node) || node.Contains(wanted) && !node.Kind.IsWork()
	}, err
}

type tracing struct {
	Trace
	ctx     context.Context // once it ends, no more rows are added
	model   *work.Model
	request TraceRequest
	touches func(*graph.Node) bool

	placed    map[*graph.Node]*tracedItem // the items that have a row
	counted   map[*graph.Node]bool        // the nodes that are in the coverage
	summaries map[*graph.Node]*work.Summary
	taskFiles map[*graph.Node]*linkedFiles
}

type tracePath struct{ requirement, epic, story, task *graph.Node }

// A tracedItem is what an item's rows have in common under every requirement.
type tracedItem struct {
	path     tracePath
	criteria []work.Criterion
	state    string // of its one row if it has no criteria; empty if its parts stand for it
}

func (t *tracing) describe(item *graph.Node) *tracedItem {
	m := t.model
	traced := &tracedItem{path: tracePath{epic: m.Epic(item), story: item}, criteria: m.Criteria(item)}
	if item.Kind == graph.KindTask {
		traced.path.story, traced.path.task = m.Story(item), item
	}
	switch {
	case len(traced.criteria) > 0, item.Kind != graph.KindTask && len(m.LiveChildren(item)) > 0:
	case m.Status(item) != graph.StatusDone:
		traced.state = string(work.Pending)
	case len(m.ChangesSinceProof(item)) > 0:
		traced.state = work.Stale
	default:
		traced.state = stateDone
	}
	return traced
}

// addItem adds an item's own rows under a requirement, which may be nil.
func (t *tracing) addItem(requirement, item *graph.Node) {
	if t.ctx.Err() != nil {
		return
	}
	if t.placed[item] == nil {
		t.placed[item] = t.describe(item)
	}
	traced := t.placed[item]
	path := traced.path
	path.requirement = requirement
	if traced.state != "" {
		t.add(path, nil, traced.state)
	}
	for i, criterion := range traced.criteria {
		if t.add(path, &traced.criteria[i], criterion.State()) {
			if t.count(criterion.Node, &t.Coverage.Criteria, criterion.Proven()) && criterion.Method == work.Executable {
				t.Coverage.Runs.add(criterion.Proven() && !criterion.NotRun)
			}
		}
	}
}

// add counts and lists a row, and reports whether it touches the target.
func (t *tracing) add(path tracePath, criterion *work.Criterion, state string) bool {
	steps := []*graph.Node{path.requirement, path.epic, path.story, path.task}
	if !slices.ContainsFunc(steps, func(step *graph.Node) bool { return step != nil && t.touches(step) }) {
		return false
	}
	t.count(path.requirement, &t.Coverage.Requirements, path.story != nil || path.task != nil)
	t.count(path.task, &t.Coverage.Tasks, path.task != nil && t.model.Status(path.task) == graph.StatusDone)
	if path.story != nil && !t.counted[path.story] {
		t.count(path.story, &t.Coverage.Stories, len(t.model.LiveChildren(path.story)) > 0)
	}
	if t.request.Gaps && (state == stateDone || state == string(work.Pass)) || !t.lacksWhatIsAsked(path, criterion) {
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

func (t *tracing) lacksWhatIsAsked(path tracePath, criterion *work.Criterion) bool {
	switch t.request.Lacks {
	case lacksTask:
		return path.task == nil && (path.story == nil || len(t.model.LiveChildren(path.story)) == 0)
	case lacksEvidence:
		return (path.story != nil || path.task != nil) && (criterion == nil || criterion.Evidence == nil)
	}
	return true
}

// count adds a node to a share, and reports whether this was the first time.
func (t *tracing) count(node *graph.Node, share *Share, holds bool) bool {
	if node == nil || t.counted[node] {
		return false
	}
	t.counted[node] = true
	share.add(holds)
	return true
}

func (t *tracing) summary(node *graph.Node) *work.Summary {
	if node != nil && t.summaries[node] == nil {
		t.summaries[node] = new(t.model.Summary(node))
	}
	return t.summaries[node]
}
