package service

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// This file describes stories and tasks. In every result of the work loop, a list is never null.

// The workspace modes.
const (
	inheritParent = "inherit_parent"
	newWorkspace  = "new_workspace"
)

// epicLabel is the field that groups stories under an epic which no document defines.
const epicLabel = "epic_label"

// ItemSummary is a story or task as lists show it.
type ItemSummary struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Name     string `json:"name,omitempty"` // a story's title, again
	Status   string `json:"status"`
	Path     string `json:"path"`
	Type     string `json:"type"` // task, bug, feature, chore, story or epic
	Priority string `json:"priority"`
	Category string `json:"category,omitempty"`
	ParentID string `json:"parent_id,omitempty"`
	EpicID   string `json:"epic_id,omitempty"`
	// ClaimedBy names the agent that holds the item.
	ClaimedBy string `json:"claimed_by,omitempty"`
}

// Item is a story or task in full.
type Item struct {
	ItemSummary
	*StoryFields
	Line          int           `json:"line"`
	Description   string        `json:"description,omitempty"` // a task's; a story has Spec
	ExternalID    string        `json:"external_id,omitempty"`
	WorkspaceMode string        `json:"workspace_mode,omitempty"`
	DependsOn     []string      `json:"depends_on"`
	WaitingOn     []Wait        `json:"waiting_on"`
	Criteria      []Criterion   `json:"acceptance_criteria"`
	Children      []ItemSummary `json:"children"` // in dependency order
	Blockers      []Blocker     `json:"blockers"`
	// Forced is the reason for which the item was finished in spite of unproven criteria.
	Forced  string  `json:"forced,omitempty"`
	History []Event `json:"history"`
}

// StoryFields are the fields that a story always has, and a task never.
type StoryFields struct {
	Spec      string `json:"spec"`
	ProjectID string `json:"project_id"`
}

// Criterion is an acceptance criterion with its latest result.
type Criterion struct {
	ID      string `json:"id"`
	Text    string `json:"text"`
	Level   string `json:"level"`  // must or should
	Method  string `json:"method"` // executable, agent_self_check, visual_render or founder_confirm
	Command string `json:"command,omitempty"`
	Status  string `json:"status"` // pending, pass, fail or blocked
	// Evidence is the latest report; a box that was ticked by hand has none.
	Evidence *Event `json:"evidence,omitempty"`
	// Changed names the upstream nodes that changed after the pass, which then counts as unproven.
	Changed []string `json:"changed,omitempty"`
	// NotRun marks a pass of a command that someone reported or ticked, and that Check did not run.
	NotRun bool `json:"not_run,omitempty"`
}

// Event is one entry of an item's history.
type Event struct {
	Time    string `json:"time"`   // RFC 3339, in UTC
	Action  string `json:"action"` // one of package work's actions: started, done, rejected, pass, …
	Subject string `json:"subject,omitempty"`
	From    string `json:"from,omitempty"`
	To      string `json:"to,omitempty"`
	Actor   string `json:"actor"`
	By      string `json:"by"` // person or agent
	Surface string `json:"surface"`
	Commit  string `json:"commit,omitempty"`
	Text    string `json:"text,omitempty"`
}

// ItemRequest names a story or task.
type ItemRequest struct {
	ID string `json:"story_id" arg:"required,target"`
}

// GetItem returns a story or task. One that was stopped is shown to people alone.
func (s *Service) GetItem(ctx context.Context, request ItemRequest) (*Item, error) {
	w, err := s.readWork(ctx)
	if err != nil {
		return nil, err
	}
	node, err := w.resolveItem(request.ID)
	if err != nil {
		return nil, err
	}
	return w.show(node)
}

// GetStory is GetItem for a story or an epic.
func (s *Service) GetStory(ctx context.Context, request ItemRequest) (*Item, error) {
	item, err := s.GetItem(ctx, request)
	if err == nil && item.StoryFields == nil {
		return nil, fail(Invalid, "%s is a %s, not a story; get it with select_tasks or get_task_context (docugraph task show)",
			item.ID, item.Type)
	}
	return item, err
}

func (w *workState) show(node *graph.Node) (*Item, error) {
	if err := w.stoppedForAgents(node); err != nil {
		return nil, err
	}
	return new(w.describe(node)), nil
}

func (w *workState) summarize(node *graph.Node) ItemSummary {
	summary := ItemSummary{
		ID: w.graph.Address(node), Title: edit.Title(node), Status: string(w.status(node)), Path: node.Document.Path,
		Type: work.Type(node), Priority: work.Priority(node), Category: edit.Field(node, "category"), EpicID: w.epicID(node),
	}
	if node.Kind != graph.KindTask {
		summary.Name = summary.Title
	}
	if parent := w.project.Parent(node); parent != nil {
		summary.ParentID = w.graph.Address(parent)
	}
	if claim := w.team.claimOn(node); claim != nil {
		summary.ClaimedBy = claim.Agent
	}
	return summary
}

// epicID returns the address of an item's epic, else its label for one, else "".
func (w *workState) epicID(node *graph.Node) string {
	if epic := w.project.Epic(node); epic != nil {
		return w.graph.Address(epic)
	}
	return edit.Field(node, epicLabel)
}

func (w *workState) summarizeAll(nodes []*graph.Node) []ItemSummary {
	summaries := make([]ItemSummary, len(nodes))
	for i, node := range nodes {
		summaries[i] = w.summarize(node)
	}
	return summaries
}

func (w *workState) describe(node *graph.Node) Item {
	item := Item{
		ItemSummary:   w.summarize(node),
		ExternalID:    edit.Field(node, "external_id"),
		WorkspaceMode: edit.Field(node, "workspace_mode"),
		DependsOn:     w.addresses(w.project.Declared(node)),
		WaitingOn:     w.waits(node),
		Criteria:      describeCriteria(w.project.Criteria(node)),
		Children:      w.summarizeAll(w.project.Children(node)),
		Blockers:      []Blocker{},
		Forced:        w.forcedReason(node),
		History:       []Event{},
	}
	item.Line, _ = node.Document.Position(node.Span.Start)
	if node.Kind != graph.KindTask {
		item.StoryFields = &StoryFields{Spec: edit.Description(node), ProjectID: edit.Field(node, "project_id")}
	} else {
		item.Description = edit.Description(node)
	}
	if item.ParentID != "" && item.ParentID != item.EpicID {
		item.WorkspaceMode = cmp.Or(item.WorkspaceMode, inheritParent)
	}
	for _, b := range w.blockersOn(node) {
		item.Blockers = append(item.Blockers, b.Blocker)
	}
	for _, event := range w.project.History(node) {
		item.History = append(item.History, describeEvent(event))
	}
	return item
}

func (w *workState) forcedReason(node *graph.Node) string {
	if event, forced := w.project.Forced(node); forced {
		return event.Text
	}
	return ""
}

func describeEvent(e work.Event) Event {
	return Event{
		Time: e.Time.Format(time.RFC3339), Action: string(e.Action), Subject: e.Subject, From: string(e.From), To: string(e.To),
		Actor: e.Actor, By: e.By(), Surface: e.Surface, Commit: e.Commit, Text: e.Text,
	}
}

func describeCriteria(criteria []work.Criterion) []Criterion {
	described := make([]Criterion, len(criteria))
	for i, c := range criteria {
		described[i] = Criterion{
			ID: c.ID, Text: c.Text, Level: c.Level, Method: c.Method, Command: c.Command,
			Status: string(c.Status), Changed: changedNames(c.Changed), NotRun: c.NotRun(),
		}
		if c.Evidence != nil {
			described[i].Evidence = new(describeEvent(*c.Evidence))
		}
	}
	return described
}

func criterionIDs(criteria []work.Criterion) string {
	ids := make([]string, len(criteria))
	for i, criterion := range criteria {
		ids[i] = criterion.ID
	}
	return strings.Join(ids, ", ")
}

func changedNames(changes []drift.Change) []string {
	var names []string
	for _, change := range changes {
		names = append(names, change.Name)
	}
	return names
}
