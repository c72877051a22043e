package service

import (
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

// Operations is the table of everything that a remote caller can do. A method without a row, such as
// Check or Rename, is for the command line and the page alone.
var Operations = []*Operation{{
	Name: "get_task_context", Role: work.RoleRead, Effect: Reads, Toolset: ContextTools,
	Func: Method((*Service).Bundle), Route: "POST /mcp/task-context",
	Description: "Call this before building a task. Returns it with the exact text of the specs, operations and tables " +
		"that it needs, the source files to change, and a map of other sections: open those you want with one get_node call.",
}, {
	Name: "find_context", Role: work.RoleRead, Effect: Reads, Toolset: ContextTools,
	Func: Method((*Service).FindContext), Route: "POST /mcp/find-context",
	Description: "Like get_task_context, for work that has no ID: from a sentence, " +
		"or from source files to the specs and rules that bind them.",
}, {
	Name: "get_node", Role: work.RoleRead, Effect: Reads, Toolset: ContextTools,
	Func: Method((*Service).Show), Route: "GET /nodes/{id}",
	Description: "Return the exact text of nodes, such as entries of a bundle's map.",
}, {
	Name: "get_impact", Role: work.RoleRead, Effect: Reads, Toolset: ContextTools,
	Func: Method((*Service).Impact), Route: "GET /nodes/{id}/impact",
	Description:  "List what depends on a node, work first. Call it before changing a spec, operation or table.",
	ToolDefaults: query.ImpactRequest{Limit: 100},
	WhenCut:      "The totals are complete. Ask about a smaller part of the node.",
}, {
	Name: "search", Role: work.RoleRead, Effect: Reads, Toolset: ContextTools,
	Func: Method((*Service).Search), Route: "GET /search",
	Description: "Find nodes by their words, best first.",
	WhenCut:     "Narrow the query or give a kind.",
}, {
	Name: "validate", Role: work.RoleRead, Effect: Reads, Toolset: ContextTools,
	Func: Method((*Service).Validate), Route: "GET /findings",
	Description:  "Check the documents for unknown references, broken links, duplicate IDs and cycles. Call it after editing them.",
	ToolDefaults: maintain.ValidateRequest{Limit: 50, BySeverity: true},
	WhenCut:      "Errors come first, and the counts are complete. Give a path to see the rest.",
}, {
	Name: "get_status", Role: work.RoleRead, Effect: Reads, Toolset: WorkTools,
	Func: Method((*Service).Status), Route: "GET /status",
	Description: "Where the work stands: counts, what is ready, in progress, blocked or in review, and who has claimed what.",
	WhenCut:     "Use select_tasks with a status for the rest.",
}, {
	Name: "get_context", Role: work.RoleRead, Effect: Reads, Toolset: WorkTools,
	Func: Method((*Service).WorkContext), Route: "GET /context",
	Description: "The personas, related stories, data model and decisions around a story, or of the project. " +
		"Call it before writing a spec.",
	WhenCut: "Give a story_id, or use search.",
}, {
	Name: "get_story", Role: work.RoleRead, Effect: Reads, Toolset: WorkTools,
	Func: Method((*Service).GetStory), Route: "GET /stories/{id}",
	Description: "One story: its spec, criteria with their results, tasks, blockers and history.",
}, {
	Name: "get_task", Role: work.RoleRead, Effect: Reads,
	Func: Method((*Service).GetItem), Route: "GET /tasks/{id}",
	Description: "One task: its description, criteria with their results, subtasks, blockers and history.",
}, {
	Name: "list_stories", Role: work.RoleRead, Effect: Reads, Toolset: WorkTools,
	Func: Method((*Service).ListStories), Route: "GET /stories",
	Description: "List stories as summaries.",
}, {
	Name: "select_tasks", Role: work.RoleRead, Effect: Reads, Toolset: WorkTools,
	Func: Method((*Service).SelectTasks), Route: "GET /tasks",
	Description: "Find tasks and stories; every filter must match. With ready: true, what to work on next, best first.",
}, {
	Name: "list_blockers", Role: work.RoleRead, Effect: Reads,
	Func: Method((*Service).Blockers), Route: "GET /blockers",
	Description: "List the open blockers of every worktree.",
}, {
	Name: "list_decisions", Role: work.RoleRead, Effect: Reads,
	Func: Method((*Service).Decisions), Route: "GET /decisions",
	Description: "List the decisions.",
}, {
	Name: "create_story", Role: work.RoleWork, Effect: Creates, Toolset: WorkTools,
	Func: Method((*Service).CreateStory), Route: "POST /stories",
	Description: "Write a new story, in DISCOVERY. update_task promotes it to TODO.",
}, {
	Name: "create_task", Role: work.RoleWork, Effect: Creates, Toolset: WorkTools,
	Func: Method((*Service).CreateTask), Route: "POST /tasks",
	Description: "Write a new task, in TODO.",
	Aliases:     []string{"add-task", "submit_task"},
}, {
	Name: "update_task", Role: work.RoleWork, Effect: Replaces, Toolset: WorkTools,
	Func: Method((*Service).Update), Route: "PATCH /{items}/{id}", RouteID: "update{Item}",
	Description: "Change a task or a story. Empty values change nothing; use clear.",
}, {
	Name: "log_decision", Role: work.RoleWork, Effect: Creates, Toolset: WorkTools,
	Func: Method((*Service).LogDecision), Route: "POST /decisions",
	Description: "Record a decision. It joins the bundles of what it affects.",
}, {
	Name: "mark_in_progress", Role: work.RoleWork, Effect: Changes, Toolset: WorkTools,
	Func: Method((*Service).Start), Route: "POST /{items}/{id}/start", RouteID: "start{Item}",
	Description: "Claim and start an item. If the result has a workspace, work there and pass it as root.",
	Aliases:     []string{"start_story"},
}, {
	Name: "report_criteria", Role: work.RoleWork, Effect: Changes, Toolset: WorkTools,
	Func: Method((*Service).Report), Route: "POST /{items}/{id}/results", RouteID: "report{Item}Criteria",
	Description: "Record what you verified, with evidence. Only a person can pass founder_confirm.",
}, {
	Name: "mark_done", Role: work.RoleWork, Effect: Changes, Toolset: WorkTools,
	Func: Method((*Service).Done), Route: "POST /{items}/{id}/done", RouteID: "finish{Item}",
	Description: "Finish an item, or send it to review. Refused, with the blocking list, until every must criterion has passed.",
	Aliases:     []string{"complete_story"},
}, {
	Name: "complete_task", Role: work.RoleWork, Effect: Changes, Toolset: WorkTools,
	Func: Method((*Service).Complete), Route: "POST /tasks/complete",
	Description: "Finish a task, by task_id or by category and title. Criteria must pass, as for mark_done.",
}, {
	Name: "raise_blocker", Role: work.RoleWork, Effect: Creates, Toolset: WorkTools,
	Func: Method((*Service).RaiseBlocker), Route: "POST /{items}/{id}/blockers", RouteID: "raise{Item}Blocker",
	Description: "Block an item until a person answers. Use it instead of guessing, then take other work.",
}, {
	Name: "accept_story", Role: work.RoleReview, Effect: Changes, Toolset: ReviewTools,
	Func: Method((*Service).Accept), Route: "POST /stories/{id}/accept",
	Description: "Move a story from REVIEW_READY to DONE. Only when the user says so.",
	TargetName:  "story_id",
}, {
	Name: "accept_task", Role: work.RoleReview, Effect: Changes, Toolset: ReviewTools,
	Func: Method((*Service).Accept), Route: "POST /tasks/{id}/accept",
	Description: "Move a task from REVIEW_READY to DONE. Only when the user says so.",
}, {
	Name: "reject_task", Role: work.RoleReview, Effect: Changes, Toolset: ReviewTools,
	Func: Method((*Service).Reject), Route: "POST /{items}/{id}/reject", RouteID: "reject{Item}",
	Description: "Send a task or story from REVIEW_READY back to TODO. Its next bundle shows the comment.",
}, {
	Name: "cancel_task", Role: work.RoleReview, Effect: Replaces, Toolset: ReviewTools,
	Func: Method((*Service).Cancel), Route: "POST /{items}/{id}/cancel", RouteID: "cancel{Item}",
	Description: "Stop a task or story and its subtasks, for every agent, until a person resumes it.",
}, {
	Name: "resume_task", Role: work.RoleReview, Effect: Changes,
	Func: Method((*Service).Resume), Route: "POST /{items}/{id}/resume", RouteID: "resume{Item}",
	Description: "Undo a cancellation.",
}, {
	Name: "answer_blocker", Role: work.RoleReview, Effect: Changes,
	Func: Method((*Service).AnswerBlocker), Route: "POST /blockers/{id}/answer",
	Description: "Pass on a person's answer to a blocker, named by its own ID or by its item's.",
}}
