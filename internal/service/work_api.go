package service

// This file holds the requests and results of the work loop. In a request, a zero value means
// "omitted" and erases nothing. In a result, a list is never null.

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

// Wait is something that holds an item up.
type Wait struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
	// Branch is set when the work is finished there, and not merged here.
	Branch string `json:"branch,omitempty"`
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

// Blocker is a question that stops an item until a person answers it.
type Blocker struct {
	ID             string `json:"id"`
	ItemID         string `json:"item_id"`
	Status         string `json:"status"` // open or answered
	Summary        string `json:"summary"`
	Attempting     string `json:"attempting,omitempty"`
	Failing        string `json:"failing,omitempty"`
	DecisionNeeded string `json:"decision_needed"`
	Answer         string `json:"answer,omitempty"`
	RaisedBy       string `json:"raised_by,omitempty"`
	RaisedAt       string `json:"raised_at,omitempty"`
	Path           string `json:"path,omitempty"` // empty when its file is in another worktree
}

// Decision is a recorded decision.
type Decision struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	Status   string   `json:"status"`
	Path     string   `json:"path"`
	Category string   `json:"category,omitempty"`
	Affects  []string `json:"affects"`
}

// Written is what every write reports.
type Written struct {
	ModifiedFiles []string `json:"modified_files"`
	Warnings      []string `json:"warnings,omitempty"`
	Root          string   `json:"root"`
	Branch        string   `json:"branch,omitempty"`
}

// ItemResult is an item as a write left it.
type ItemResult struct {
	Item
	Written
	// Existing says that a create found the item that an earlier one made.
	Existing bool `json:"existing,omitempty"`
	// Workspace is the folder to work in, when starting gave the task a worktree.
	Workspace string `json:"workspace,omitempty"`
}

// Metadata says how much of a list is shown.
type Metadata struct {
	Count        int  `json:"count"`
	TotalMatches int  `json:"total_matches"`
	Limited      bool `json:"limited"`
}

// StoryList is a page of stories.
type StoryList struct {
	Stories  []ItemSummary `json:"stories"`
	Metadata Metadata      `json:"metadata"`
	Notice   string        `json:"notice,omitempty"` // set when the folder holds no documents
}

// TaskList is a page of tasks.
type TaskList struct {
	Tasks    []ItemSummary `json:"tasks"`
	Metadata Metadata      `json:"metadata"`
	Notice   string        `json:"notice,omitempty"` // set when the folder holds no documents
	// HeldUp says why, when ready work was asked for and there is none.
	HeldUp []HeldUp `json:"held_up,omitempty"`
}

// HeldUp is an unfinished item that is not ready, and why.
type HeldUp struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Reason string `json:"reason"`
}

// CreateStoryRequest describes a new story. Each criterion may be led by its level and method.
type CreateStoryRequest struct {
	Name       string   `json:"name"`
	Spec       string   `json:"spec"`
	Criteria   []string `json:"acceptance_criteria"`
	EpicID     string   `json:"epic_id"`
	ProjectID  string   `json:"project_id"`
	Priority   string   `json:"priority"`
	ExternalID string   `json:"external_id"`
}

// CreateTaskRequest describes a new task.
type CreateTaskRequest struct {
	Title         string   `json:"title"`
	Description   string   `json:"description"`
	Category      string   `json:"category"`
	Type          string   `json:"type"`
	ParentID      string   `json:"parent_id"`
	DependsOn     []string `json:"depends_on"`
	Criteria      []string `json:"acceptance_criteria"`
	Priority      string   `json:"priority"`
	WorkspaceMode string   `json:"workspace_mode"`
	ExternalID    string   `json:"external_id"`
}

// ListStoriesRequest filters and pages stories. The default limit is 50.
type ListStoriesRequest struct {
	Status string `json:"status"`
	EpicID string `json:"epic_id"`
	Limit  int    `json:"limit"`
	Offset int    `json:"offset"`
}

// SelectRequest filters tasks and stories; all filters must hold. The default limit is 5.
type SelectRequest struct {
	ID           string `json:"task_id"`
	Category     string `json:"category"`
	ParentID     string `json:"parent_id"`
	TitlePattern string `json:"title_pattern"`
	Type         string `json:"type"`
	Status       string `json:"status"` // "any" includes finished work
	Ready        bool   `json:"ready"`
	Limit        int    `json:"limit"`
	Offset       int    `json:"offset"`
	Unique       bool   `json:"unique"`
}

// UpdateRequest changes a story or task.
type UpdateRequest struct {
	ID          string   `json:"task_id"`
	Title       string   `json:"title"`
	Description string   `json:"description"`
	Status      string   `json:"status"`
	Priority    string   `json:"priority"`
	Category    string   `json:"category"`
	ParentID    string   `json:"parent_id"`
	DependsOn   []string `json:"depends_on"` // replaces the list
	AddCriteria []string `json:"add_criteria"`
	Note        string   `json:"note"`
	Clear       []string `json:"clear"` // description, priority, category, parent_id, depends_on
}

// CompleteRequest names a task by ID, or as the first open one in a category whose title starts so.
type CompleteRequest struct {
	ID       string `json:"task_id"`
	Category string `json:"category"`
	Title    string `json:"title"`
	Comment  string `json:"completion_comment"`
}

// DoneRequest finishes an item. Force overrides unproven criteria, and needs a reason.
type DoneRequest struct {
	ID      string `json:"story_id"`
	Force   bool   `json:"force"`
	Reason  string `json:"reason"`
	Comment string `json:"comment"`
}

// GateError is the refusal, within an *Error, to finish an item whose criteria are unproven.
type GateError struct {
	ID       string      `json:"id"`
	Blocking []Criterion `json:"blocking"`
}

// StartRequest starts an item.
type StartRequest struct {
	ID string `json:"story_id"`
}

// ReportRequest stores the results of criteria.
type ReportRequest struct {
	ID      string   `json:"story_id"`
	Results []Result `json:"results"`
}

// Result is what became of one criterion.
type Result struct {
	CriterionID string `json:"criterion_id"`
	Status      string `json:"status"` // pass, fail or blocked
	Detail      string `json:"detail"`
}

// CheckRequest runs an item's executable criteria, or those of them that Criteria names.
type CheckRequest struct {
	ID             string
	Criteria       []string
	TimeoutSeconds int // for each command; zero is the project's default
	DryRun         bool
	// Running, if set, is told of each command before it runs.
	Running func(Criterion)
}

// CheckResult is what a check saw, and the item after it was recorded.
type CheckResult struct {
	ItemResult
	Results []Result `json:"results"`
	Passed  bool     `json:"passed"`
}

// BlockerRequest raises a blocker.
type BlockerRequest struct {
	ID             string `json:"story_id"`
	Summary        string `json:"summary"`
	Attempting     string `json:"attempting"`
	Failing        string `json:"failing"`
	DecisionNeeded string `json:"decision_needed"`
}

// BlockerResult is a blocker as a write left it.
type BlockerResult struct {
	Blocker
	ItemStatus string `json:"item_status"`
	Written
}

// BlockerList is a list of blockers.
type BlockerList struct {
	Blockers []Blocker `json:"blockers"`
}

// DecisionRequest records a decision.
type DecisionRequest struct {
	Title     string   `json:"title"`
	Reasoning string   `json:"reasoning"`
	Category  string   `json:"category"` // architecture, product, technical or trade-off
	Affects   []string `json:"affects"`
}

// DecisionResult is a decision that was just recorded.
type DecisionResult struct {
	Decision
	Written
}

// DecisionList is a list of decisions.
type DecisionList struct {
	Decisions []Decision `json:"decisions"`
}

// ProjectStatus is where the work stands. Each list is capped; Counts and Totals are whole.
type ProjectStatus struct {
	Root   string `json:"root"`
	Branch string `json:"branch,omitempty"`
	Notice string `json:"notice,omitempty"` // set when the folder holds no documents
	// Counts is by "stories" or "tasks", then by status.
	Counts      map[string]map[string]int `json:"counts"`
	InProgress  []ItemSummary             `json:"in_progress"`
	ReviewReady []ItemSummary             `json:"review_ready"`
	Blocked     []ItemSummary             `json:"blocked"`
	Ready       []ItemSummary             `json:"ready"`
	Stopped     []ItemSummary             `json:"stopped"`
	Blockers    []Blocker                 `json:"blockers"` // the open ones
	Drift       []Drift                   `json:"drift"`
	Claims      []Claim                   `json:"claims"`
	// FinishedElsewhere is the work that is finished on branches which are not merged here.
	FinishedElsewhere []FinishedElsewhere `json:"finished_elsewhere"`
	Totals            map[string]int      `json:"totals"` // the length of each list before its cap
}

// Card is an item as a board shows it.
type Card struct {
	ItemSummary
	Criteria int    `json:"criteria"`
	Passed   int    `json:"passed"`
	Ready    bool   `json:"ready"`
	Forced   string `json:"forced,omitempty"` // the reason
}

// Drift names the upstream nodes that changed after an item was started.
type Drift struct {
	ID      string   `json:"id"`
	Changed []string `json:"changed"`
}

// StoryMap is the stories under their epics. Those with no epic are in a last group without an ID.
type StoryMap struct {
	Epics    []EpicStories `json:"epics"`
	Metadata Metadata      `json:"metadata"` // of stories
}

// EpicStories is one group of a StoryMap.
type EpicStories struct {
	ID      string        `json:"id"`
	Title   string        `json:"title"`
	Status  string        `json:"status"`
	Stories []MappedStory `json:"stories"`
}

// MappedStory is a story with the progress of its tasks.
type MappedStory struct {
	ItemSummary
	Tasks     int `json:"tasks"`
	TasksDone int `json:"tasks_done"`
}

// WorkContext is the setting of one story, or of the project.
type WorkContext struct {
	Story          *ItemSummary  `json:"story,omitempty"`
	Personas       []Reference   `json:"personas"`
	RelatedStories []ItemSummary `json:"related_stories"`
	DataModel      []Reference   `json:"data_model"`
	Decisions      []Decision    `json:"decisions"`
}

// Reference points at a node that get_node can fetch.
type Reference struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Kind  string `json:"kind"`
	Path  string `json:"path"`
}

// Category is a sort of task, with the instructions for carrying one out.
type Category struct {
	Name         string `json:"name"`
	Instructions string `json:"instructions"`
}

// ImportResult is what an import did.
type ImportResult struct {
	Imported []ItemSummary `json:"imported"`
	Skipped  int           `json:"skipped"` // those that an earlier import brought in
	Written
}
