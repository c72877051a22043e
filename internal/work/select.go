package work

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// ParseStatus reads a status in any known spelling.
func (m *Model) ParseStatus(written string) (graph.Status, error) {
	if status := m.Config.Vocabulary().Status(written); status.Known() {
		return status, nil
	}
	return "", fault.Errorf(fault.Invalid,
		"unknown status %q; use DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED",
		written)
}

// Metadata says how much of a list is shown.
type Metadata struct {
	Count        int  `json:"count"`
	TotalMatches int  `json:"total_matches"`
	Limited      bool `json:"limited"`
}

const (
	// DefaultLimit is how many items a request gets that names no limit.
	DefaultLimit = 5
	maxHeldUp    = 10
	// AnyStatus asks for finished work too.
	AnyStatus = "any"
)

// SelectRequest filters tasks and stories; all filters must hold. The default limit is 5.
type SelectRequest struct {
	ID           string `json:"task_id" alias:"id" flag:"id ID" usage:"Only this one."`
	Category     string `json:"category" flag:"category" usage:"Only this category."`
	ParentID     string `json:"parent_id" alias:"parent,story_id" flag:"parent ID" help:"The children of this item or plan, in dependency order, or the work in this folder."`
	TitlePattern string `json:"title_pattern" alias:"title" flag:"title pattern" help:"A regular expression, or words of the title."`
	Type         string `json:"type" flag:"type" help:"task, bug, feature, chore or story."`
	Status       string `json:"status" flag:"status" help:"A status, or any. Without it, finished work is hidden."`
	Ready        bool   `json:"ready" flag:"ready" help:"Only unclaimed TODO items whose dependencies are done."`
	Limit        int    `json:"limit" flag:"limit" default:"5" usage:"The most to list."`
	Offset       int    `json:"offset" flag:"offset" usage:"How many to skip."`
	Unique       bool   `json:"unique" flag:"unique" help:"Fail if more than one matches."`
}

// TaskList is a page of tasks.
type TaskList struct {
	Tasks         []ItemSummary `json:"tasks"`
	Metadata      Metadata      `json:"metadata"`
	Notice        string        `json:"notice,omitempty" help:"Set when the folder holds no documents."`
	HeldUp        []HeldUp      `json:"held_up,omitempty" help:"Why, when ready work was asked for and there is none."`
	Notes         []Note        `json:"notes,omitempty" help:"With ready work: the stories whose tasks are all done, and what is old or only in a roadmap."`
	WithoutStatus int           `json:"without_status,omitempty" help:"How many items were then passed over because they state no status."`
}

// HeldUp is an unfinished item that is not ready, and why.
type HeldUp struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Reason string `json:"reason"`
}

// Select is Filter that also applies the request's Ready. When nothing is ready, the list says why.
func (m *Model) Select(request SelectRequest) (matches []*graph.Node, list TaskList, err error) {
	all, err := m.Filter(request)
	if err != nil {
		return nil, list, err
	}
	if !request.Ready {
		if strings.TrimSpace(request.ParentID) == "" {
			// What states no status is more often a mention in some table than work to do.
			all = lists.MoveToEnd(all, func(n *graph.Node) bool { return m.Status(n) == "" })
		}
		return all, list, nil
	}
	matches = m.Ready(all)
	shown := matches[min(max(request.Offset, 0), len(matches)):]
	list.Notes = m.Notes(all, lists.First(shown, cmp.Or(max(request.Limit, 0), DefaultLimit)))
	if len(matches) > 0 {
		return matches, list, nil
	}
	for _, item := range all {
		if m.Status(item) == "" {
			list.WithoutStatus++
		}
	}
	// What waits comes first, since it names the work to finish.
	all = lists.Filter(all, m.IsUnfinished)
	all = lists.MoveToEnd(all, func(n *graph.Node) bool { return m.Status(n) != graph.StatusTodo })
	for _, node := range lists.First(all, maxHeldUp) {
		list.HeldUp = append(list.HeldUp, HeldUp{ID: m.Graph.Address(node), Title: edit.Title(node), Reason: m.whyNotReady(node)})
	}
	return nil, list, nil
}

// NothingReady says in words why there is nothing to start.
func (l TaskList) NothingReady() string {
	if len(l.HeldUp) == 0 && l.WithoutStatus == 0 {
		return "nothing is ready: no unfinished task or story was found; " +
			"if work is left, such as a phase that has no plan yet, docugraph doctor says how the files are read"
	}
	text := "nothing is ready:"
	for _, note := range l.Notes {
		text += "\n  " + note.String()
	}
	for _, held := range l.HeldUp {
		if !slices.ContainsFunc(l.Notes, func(note Note) bool { return note.ID == held.ID }) {
			text += "\n  " + held.ID + " " + held.Reason
		}
	}
	if l.WithoutStatus > 0 {
		text += "\n  " + display.Count(l.WithoutStatus, "item") + " without a status may be left to do; " +
			"choose one from docugraph task list (select_tasks), and run docugraph start ID"
	}
	return text
}

// DoneParent returns an item's parent if that is done, or nil.
func (m *Model) DoneParent(item *graph.Node) *graph.Node {
	if parent := m.Parent(item); parent != nil && m.Status(parent) == graph.StatusDone {
		return parent
	}
	return nil
}

// Filter returns the items that pass all of a request's filters but Ready.
func (m *Model) Filter(request SelectRequest) ([]*graph.Node, error) {
	items, err := m.scopeOf(request)
	if err != nil {
		return nil, err
	}
	hasType, err := typeFilter(request)
	if err != nil {
		return nil, err
	}
	hasStatus, err := m.statusFilter(request)
	if err != nil {
		return nil, err
	}
	category := strings.TrimSpace(request.Category)
	hasTitle := TitleMatcher(strings.TrimSpace(request.TitlePattern))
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
func (m *Model) scopeOf(request SelectRequest) ([]*graph.Node, error) {
	items := m.Items()
	if strings.TrimSpace(request.ParentID) != "" {
		var err error
		if items, err = m.under(request.ParentID); err != nil {
			return nil, err
		}
	}
	if !request.namesOne() {
		return items, nil
	}
	named, err := m.ResolveItem(request.ID)
	if err != nil || !slices.Contains(items, named) {
		return nil, err
	}
	return []*graph.Node{named}, nil
}

// under returns the children of what a target names, or else the work in the folder that it names.
func (m *Model) under(target string) ([]*graph.Node, error) {
	parent, err := m.ResolveNode(target)
	if err == nil {
		return m.Children(parent), nil
	}
	folder := Scope{path.Clean(filepath.ToSlash(strings.TrimSpace(target)))}
	if folder.CountDocuments(m.Graph) == 0 {
		return nil, err
	}
	return lists.Filter(m.Items(), func(n *graph.Node) bool { return folder.Holds(n.Document.Path) }), nil
}

func (r SelectRequest) namesOne() bool { return strings.TrimSpace(r.ID) != "" }

// typeFilter hides epics, unless they are asked for by type or by ID.
func typeFilter(request SelectRequest) (func(*graph.Node) bool, error) {
	switch wanted := strings.ToLower(strings.TrimSpace(request.Type)); {
	case wanted == "":
		return func(n *graph.Node) bool { return n.Kind != graph.KindEpic || request.namesOne() }, nil
	case wanted == "epic" || slices.Contains(Types, wanted):
		return func(n *graph.Node) bool { return Type(n) == wanted }, nil
	}
	return nil, fault.Errorf(fault.Invalid, "unknown type %q; use one of: %s, epic", request.Type, strings.Join(Types, ", "))
}

// statusFilter hides finished and archived work, unless a status is asked for.
func (m *Model) statusFilter(request SelectRequest) (func(*graph.Node) bool, error) {
	switch strings.ToLower(strings.TrimSpace(request.Status)) {
	case AnyStatus, "all":
		return func(*graph.Node) bool { return true }, nil
	case "":
		return func(n *graph.Node) bool {
			return !Finished(m.Status(n)) && (!n.Document.Archived || request.namesOne())
		}, nil
	}
	wanted, err := m.ParseStatus(request.Status)
	return func(n *graph.Node) bool { return m.Status(n) == wanted }, err
}
