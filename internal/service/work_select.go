package service

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

const (
	defaultTaskLimit = 5
	mostHeldUp       = 10
	// anyStatus asks for finished work too.
	anyStatus = "any"
)

// SelectRequest filters tasks and stories; all filters must hold. The default limit is 5.
type SelectRequest struct {
	ID           string `json:"task_id" alias:"id" flag:"id ID" help:"Only this one."`
	Category     string `json:"category" flag:"category" help:"Only this category."`
	ParentID     string `json:"parent_id" alias:"parent,story_id" flag:"parent ID" help:"The children of this item or plan, in dependency order, or the work in this folder."`
	TitlePattern string `json:"title_pattern" alias:"title" flag:"title pattern" help:"A regular expression, or words of the title."`
	Type         string `json:"type" flag:"type" help:"task, bug, feature, chore or story."`
	Status       string `json:"status" flag:"status" help:"A status, or any. Without it, finished work is hidden."`
	Ready        bool   `json:"ready" flag:"ready" help:"Only unclaimed TODO items whose dependencies are done."`
	Limit        int    `json:"limit" flag:"limit" default:"5" help:"The most to list."`
	Offset       int    `json:"offset" flag:"offset" help:"How many to skip."`
	Unique       bool   `json:"unique" flag:"unique" help:"Fail if more than one matches."`
}

// TaskList is a page of tasks.
type TaskList struct {
	Tasks    []ItemSummary `json:"tasks"`
	Metadata Metadata      `json:"metadata"`
	Notice   string        `json:"notice,omitempty"` // set when the folder holds no documents
	// HeldUp says why, when ready work was asked for and there is none.
	HeldUp []HeldUp `json:"held_up,omitempty"`
	// WithoutStatus then counts the items that were passed over because they state no status.
	WithoutStatus int `json:"without_status,omitempty"`
}

// HeldUp is an unfinished item that is not ready, and why.
type HeldUp struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Reason string `json:"reason"`
}

// SelectTasks returns the tasks and stories that pass every filter.
func (s *Service) SelectTasks(ctx context.Context, request SelectRequest) (*TaskList, error) {
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	for _, target := range given([]string{request.ID, request.ParentID}) {
		node, err := w.resolveItem(target)
		if err != nil {
			continue // a parent may be a plan, and the filters report a target that is wrong
		}
		if err := w.stoppedForAgents(node); err != nil {
			return nil, err
		}
	}
	matches, list, err := w.choose(request)
	if err != nil {
		return nil, err
	}
	if request.Unique && len(matches) > 1 {
		return nil, fail(Ambiguous, "%d items match, and one was asked for; name one of: %s", len(matches), w.candidates(matches))
	}
	matches, metadata, err := page(matches, cmp.Or(request.Limit, defaultTaskLimit), request.Offset)
	if err != nil {
		return nil, err
	}
	list.Tasks, list.Metadata, list.Notice = w.summarizeAll(matches), metadata, w.emptyNotice()
	return &list, nil
}

// choose is filter with the request's Ready. When nothing is ready, the list says why.
func (w *workState) choose(request SelectRequest) (matches []*graph.Node, list TaskList, err error) {
	all, err := w.filter(request)
	if err != nil {
		return nil, list, err
	}
	if !request.Ready {
		if strings.TrimSpace(request.ParentID) == "" {
			// What states no status is more often a mention in some table than work to do.
			all = moveToEnd(all, func(n *graph.Node) bool { return w.status(n) == "" })
		}
		return all, list, nil
	}
	if matches = w.ready(all); len(matches) > 0 {
		return matches, list, nil
	}
	for _, item := range all {
		if w.status(item) == "" {
			list.WithoutStatus++
		}
	}
	// What waits comes first, since it names the work to finish.
	all = slices.DeleteFunc(all, func(n *graph.Node) bool { return !w.isUnfinished(n) })
	all = moveToEnd(all, func(n *graph.Node) bool { return w.status(n) != graph.StatusTodo })
	for _, node := range firstOf(all, mostHeldUp) {
		list.HeldUp = append(list.HeldUp, HeldUp{ID: w.graph.Address(node), Title: edit.Title(node), Reason: w.whyNotReady(node)})
	}
	return nil, list, nil
}

func (w *workState) whyNotReady(item *graph.Node) string {
	if item.Kind == graph.KindEpic {
		return "is an epic, whose stories are started instead"
	}
	return cmp.Or(w.holdUp(item), "lies among the drafts or in an archive")
}

// NothingReady says in words why there is nothing to start.
func (l TaskList) NothingReady() string {
	if len(l.HeldUp) == 0 && l.WithoutStatus == 0 {
		return "nothing is ready: there is no unfinished work"
	}
	text := "nothing is ready:"
	for _, held := range l.HeldUp {
		text += "\n  " + held.ID + " " + held.Reason
	}
	if l.WithoutStatus > 0 {
		text += "\n  " + display.Count(l.WithoutStatus, "item") + " without a status may be left to do; " +
			"choose one from docugraph task list (select_tasks), and run docugraph start ID"
	}
	return text
}

// ready returns the items that can be started, the most urgent first. What is left over from finished
// work comes last, since it was more likely forgotten in the file than left to do.
func (w *workState) ready(items []*graph.Node) []*graph.Node {
	ready := slices.DeleteFunc(slices.Clone(items), func(n *graph.Node) bool { return !w.isReady(n) })
	work.SortByUrgency(ready)
	return moveToEnd(ready, func(n *graph.Node) bool { return w.doneParent(n) != nil })
}

// doneParent returns an item's parent if that is done, or nil.
func (w *workState) doneParent(item *graph.Node) *graph.Node {
	if parent := w.project.Parent(item); parent != nil && parent.Status == graph.StatusDone {
		return parent
	}
	return nil
}

// filter returns the items that pass all of a request's filters but Ready.
func (w *workState) filter(request SelectRequest) ([]*graph.Node, error) {
	items, err := w.scopeOf(request)
	if err != nil {
		return nil, err
	}
	hasType, err := typeFilter(request)
	if err != nil {
		return nil, err
	}
	hasStatus, err := w.statusFilter(request)
	if err != nil {
		return nil, err
	}
	category := strings.TrimSpace(request.Category)
	hasTitle := work.TitleMatcher(strings.TrimSpace(request.TitlePattern))
	var matches []*graph.Node
	for _, item := range items {
		inCategory := category == "" || strings.EqualFold(edit.Field(item, "category"), category)
		if inCategory && hasType(item) && hasStatus(item) && hasTitle(edit.Title(item)) {
			matches = append(matches, item)
		}
	}
	return matches, nil
}

// scopeOf returns the items that a request's parent and ID leave to choose from.
func (w *workState) scopeOf(request SelectRequest) ([]*graph.Node, error) {
	items := w.project.Items()
	if strings.TrimSpace(request.ParentID) != "" {
		var err error
		if items, err = w.under(request.ParentID); err != nil {
			return nil, err
		}
	}
	if !request.namesOne() {
		return items, nil
	}
	named, err := w.resolveItem(request.ID)
	if err != nil || !slices.Contains(items, named) {
		return nil, err
	}
	return []*graph.Node{named}, nil
}

// under returns the children of what a target names, or else the work in the folder that it names.
func (w *workState) under(target string) ([]*graph.Node, error) {
	parent, err := w.resolveNode(target)
	if err == nil {
		return w.project.Children(parent), nil
	}
	folder := scope{path.Clean(filepath.ToSlash(strings.TrimSpace(target)))}
	if folder.countDocuments(w.graph) == 0 {
		return nil, err
	}
	isOutside := func(n *graph.Node) bool { return !folder.holds(n.Document.Path) }
	return slices.DeleteFunc(slices.Clone(w.project.Items()), isOutside), nil
}

func (r SelectRequest) namesOne() bool { return strings.TrimSpace(r.ID) != "" }

// typeFilter hides epics, unless they are asked for by type or by ID.
func typeFilter(request SelectRequest) (func(*graph.Node) bool, error) {
	switch wanted := strings.ToLower(strings.TrimSpace(request.Type)); {
	case wanted == "":
		return func(n *graph.Node) bool { return n.Kind != graph.KindEpic || request.namesOne() }, nil
	case wanted == "epic" || slices.Contains(work.Types, wanted):
		return func(n *graph.Node) bool { return work.Type(n) == wanted }, nil
	}
	return nil, fail(Invalid, "unknown type %q; use one of: %s, epic", request.Type, strings.Join(work.Types, ", "))
}

// statusFilter hides finished and archived work, unless a status is asked for.
func (w *workState) statusFilter(request SelectRequest) (func(*graph.Node) bool, error) {
	switch strings.ToLower(strings.TrimSpace(request.Status)) {
	case anyStatus, "all":
		return func(*graph.Node) bool { return true }, nil
	case "":
		return func(n *graph.Node) bool {
			return !work.Finished(w.status(n)) && (!n.Document.Archived || request.namesOne())
		}, nil
	}
	wanted, err := w.parseStatus(request.Status)
	return func(n *graph.Node) bool { return w.status(n) == wanted }, err
}
