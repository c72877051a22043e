package service

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/drift"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/work"
)

// The workspace modes.
const (
	inheritParent = "inherit_parent"
	newWorkspace  = "new_workspace"
)

// epicLabel is the field that groups stories under an epic which no document defines.
const epicLabel = "epic_label"

// GetItem returns a story or task. One that was stopped is shown to people alone.
func (s *Service) GetItem(id string) (*Item, error) {
	w, err := s.readWork()
	if err != nil {
		return nil, err
	}
	node, err := w.resolveItem(id)
	if err != nil {
		return nil, err
	}
	return s.showItem(w, node)
}

// GetStory is GetItem for a story or an epic.
func (s *Service) GetStory(id string) (*Item, error) {
	item, err := s.GetItem(id)
	if err == nil && item.StoryFields == nil {
		return nil, fail(Invalid, "%s is a %s, not a story; get it with select_tasks or get_task_context (docugraph task show)", item.ID, item.Type)
	}
	return item, err
}

func (s *Service) showItem(w *workState, node *graph.Node) (*Item, error) {
	if err := w.stopped(node); err != nil && !s.caller.Person {
		return nil, err
	}
	item := w.describe(node)
	return &item, nil
}

func (w *workState) summarize(node *graph.Node) ItemSummary {
	summary := ItemSummary{
		ID: w.graph.Address(node), Title: edit.Title(node), Status: string(w.status(node)), Path: node.Document.Path,
		Type: work.Type(node), Priority: work.Priority(node), Category: edit.Field(node, "category"), EpicID: edit.Field(node, epicLabel),
	}
	if node.Kind != graph.KindTask {
		summary.Name = summary.Title
	}
	if parent := w.project.Parent(node); parent != nil {
		summary.ParentID = w.graph.Address(parent)
	}
	if epic := w.project.Epic(node); epic != nil {
		summary.EpicID = w.graph.Address(epic)
	}
	if claim := w.team.claimOn(node); claim != nil {
		summary.ClaimedBy = claim.Agent
	}
	return summary
}

func (w *workState) summarizeAll(nodes []*graph.Node) []ItemSummary {
	summaries := make([]ItemSummary, len(nodes))
	for i, node := range nodes {
		summaries[i] = w.summarize(node)
	}
	return summaries
}

func (w *workState) addresses(nodes []*graph.Node) []string {
	ids := make([]string, len(nodes))
	for i, node := range nodes {
		ids[i] = w.graph.Address(node)
	}
	return ids
}

func (w *workState) describe(node *graph.Node) Item {
	item := Item{
		ItemSummary: w.summarize(node), ExternalID: edit.Field(node, "external_id"), WorkspaceMode: edit.Field(node, "workspace_mode"),
		DependsOn: w.addresses(w.declared(node)), WaitingOn: w.waits(node), Children: w.summarizeAll(w.project.Children(node)),
		Criteria: describeCriteria(w.project.Criteria(node)), Blockers: []Blocker{}, History: []Event{},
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
	item.Forced = w.forcedReason(node)
	return item
}

// declared returns all that an item says it depends on, work or not, so that an update can give it back.
func (w *workState) declared(node *graph.Node) []*graph.Node {
	var found []*graph.Node
	for _, edge := range w.graph.From(node) {
		if edge.Relation == graph.DependsOn && !slices.Contains(found, edge.To) {
			found = append(found, edge.To)
		}
	}
	return found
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
			ID: c.ID, Text: c.Text, Level: c.Level, Method: c.Method, Command: c.Command, Status: string(c.Status), Changed: changedNames(c.Changed),
		}
		if c.Evidence != nil {
			evidence := describeEvent(*c.Evidence)
			described[i].Evidence = &evidence
		}
	}
	return described
}

func changedNames(changes []drift.Change) []string {
	var names []string
	for _, change := range changes {
		names = append(names, change.Name)
	}
	return names
}

// drifted returns what has changed upstream of an item in progress since it was started.
func (w *workState) drifted(node *graph.Node) []drift.Change {
	status := w.status(node)
	if status != graph.StatusInProgress && status != graph.StatusBlocked && status != graph.StatusReviewReady {
		return nil
	}
	if started, ok := w.project.Started(node); ok {
		return drift.Of(w.graph, node).Since(started.Upstream)
	}
	return nil
}

func (e *GateError) Error() string {
	var text strings.Builder
	text.WriteString(e.ID + " is not done: these must criteria have not passed.")
	for _, c := range e.Blocking {
		state := c.Status
		if len(c.Changed) > 0 {
			state = "passed before " + strings.Join(c.Changed, ", ") + " changed"
		}
		text.WriteString("\n- " + c.ID + " (" + c.Method + ", " + state + "): " + c.Text)
	}
	text.WriteString("\nProve each and record it with report_criteria (docugraph check or report); a person must pass a founder_confirm. To override, force it with a reason.")
	return text.String()
}
