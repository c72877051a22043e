package work

import (
	"cmp"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// The workspace modes.
const (
	InheritParent = "inherit_parent"
	NewWorkspace  = "new_workspace"
)

// EpicLabelField is the field that groups stories under an epic which no document defines.
const EpicLabelField = "epic_label"

// A Summary identifies a node in a list.
type Summary struct {
	ID     string       `json:"id"`
	Kind   graph.Kind   `json:"kind"`
	Title  string       `json:"title"`
	Status graph.Status `json:"status,omitempty"`
	Path   string       `json:"path"`
	Line   int          `json:"line"`
	Assignment
}

// StatusText returns the node's status and assignment in words.
func (s Summary) StatusText() string { return s.Annotate(s.Status) }

// Summary returns any node as lists show it.
func (m *Model) Summary(node *graph.Node) Summary {
	line, _ := node.Document.Position(node.Span.Start)
	return Summary{
		ID: m.Graph.Address(node), Kind: node.Kind, Title: node.Title, Path: node.Document.Path, Line: line,
		Status: m.Status(node), Assignment: m.Assignment(node),
	}
}

// ItemSummary is a story or task as lists show it.
type ItemSummary struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Name     string `json:"name,omitempty" help:"A story's title, again."`
	Status   string `json:"status" help:"DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED; else empty, or the word in the file."`
	Path     string `json:"path"`
	Type     string `json:"type"` // task, bug, feature, chore, story or epic
	Priority string `json:"priority"`
	Category string `json:"category,omitempty"`
	ParentID string `json:"parent_id,omitempty"`
	EpicID   string `json:"epic_id,omitempty"`
	Revision string `json:"revision" help:"Changes with the item's text and history. A write that gives it is refused once it has."`
	Assignment
}

// StatusText returns the item's status and assignment in words.
func (s ItemSummary) StatusText() string { return s.Annotate(graph.Status(s.Status)) }

// Item is a story or task in full. Its lists are never null in JSON.
type Item struct {
	ItemSummary
	*StoryFields
	Line          int           `json:"line"`
	Description   string        `json:"description,omitempty" help:"A task's text."`
	ExternalID    string        `json:"external_id,omitempty"`
	WorkspaceMode string        `json:"workspace_mode,omitempty"`
	DependsOn     []string      `json:"depends_on"`
	WaitingOn     []Wait        `json:"waiting_on"`
	Withheld      string        `json:"withheld,omitempty" help:"What is too uncertain to offer it: a dependency, or whose state it has."`
	Criteria      []Criterion   `json:"acceptance_criteria"`
	Children      []ItemSummary `json:"children"` // in dependency order
	Blockers      []Blocker     `json:"blockers"`
	Forced        string        `json:"forced,omitempty" help:"Why it was finished although criteria were unproven."`
	History       []Event       `json:"history"`
}

// StoryFields are the fields that a story always has, and a task never.
type StoryFields struct {
	Spec      string `json:"spec" help:"A story's text."`
	ProjectID string `json:"project_id"`
}

// ItemSummaries summarizes each of some items.
func (m *Model) ItemSummaries(nodes []*graph.Node) []ItemSummary {
	return lists.Map(nodes, m.ItemSummary)
}

// ItemSummary returns an item as lists show it.
func (m *Model) ItemSummary(node *graph.Node) ItemSummary {
	summary := ItemSummary{
		ID: m.Graph.Address(node), Title: edit.Title(node), Status: string(m.Status(node)), Path: node.Document.Path,
		Type: Type(node), Priority: m.Priority(node), Category: edit.Field(node, "category"), EpicID: m.EpicID(node),
		Revision: m.Revision(node), Assignment: m.Assignment(node),
	}
	if node.Kind != graph.KindTask {
		summary.Name = summary.Title
	}
	if parent := m.Parent(node); parent != nil {
		summary.ParentID = m.Graph.Address(parent)
	}
	return summary
}

// EpicID returns the address of an item's epic, else its label for one, else "".
func (m *Model) EpicID(node *graph.Node) string {
	if epic := m.Epic(node); epic != nil {
		return m.Graph.Address(epic)
	}
	return edit.Field(node, EpicLabelField)
}

// Describe returns an item in full.
func (m *Model) Describe(node *graph.Node) Item {
	item := Item{
		ItemSummary:   m.ItemSummary(node),
		ExternalID:    edit.Field(node, "external_id"),
		WorkspaceMode: edit.Field(node, "workspace_mode"),
		DependsOn:     m.Addresses(m.Declared(node)),
		WaitingOn:     m.Waits(node),
		Withheld:      m.Withheld(node),
		Criteria:      m.Criteria(node),
		Children:      m.ItemSummaries(m.Children(node)),
		Blockers:      m.BlockersOn(node),
		Forced:        m.ForcedReason(node),
		History:       append([]Event{}, m.History(node)...),
	}
	item.Line, _ = node.Document.Position(node.Span.Start)
	if node.Kind != graph.KindTask {
		item.StoryFields = &StoryFields{Spec: edit.Description(node), ProjectID: edit.Field(node, "project_id")}
	} else {
		item.Description = edit.Description(node)
	}
	if item.ParentID != "" && item.ParentID != item.EpicID {
		item.WorkspaceMode = cmp.Or(item.WorkspaceMode, InheritParent)
	}
	return item
}

// ForcedReason returns why an item was finished in spite of unproven criteria, or "".
func (m *Model) ForcedReason(node *graph.Node) string {
	if event, forced := m.Forced(node); forced {
		return event.Text
	}
	return ""
}
