package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/docugraph/docugraph/internal/service"
)

// asRequest runs a method of the service whose request has the tool's arguments as its JSON fields.
func asRequest[Request, Result any](method func(*service.Service, context.Context, Request) (Result, error)) runner {
	return func(ctx context.Context, project *service.Service, given arguments) (any, error) {
		encoded, err := encode(given)
		if err != nil {
			return nil, err
		}
		var request Request
		decoder := json.NewDecoder(bytes.NewReader(encoded))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&request); err != nil {
			return nil, err
		}
		return method(project, ctx, request)
	}
}

// paged lowers the limit of a list until its page fits, so that the page's metadata stays true.
func paged(run runner) runner {
	return func(ctx context.Context, project *service.Service, given arguments) (any, error) {
		for {
			page, err := run(ctx, project, given)
			if err != nil {
				return nil, err
			}
			encoded, err := encode(page)
			if err != nil || len(encoded) <= mostBytes {
				return json.RawMessage(encoded), err
			}
			var list struct{ Metadata service.Metadata }
			if err := json.Unmarshal(encoded, &list); err != nil || list.Metadata.Count <= 1 {
				return page, err
			}
			given["limit"] = max(1, list.Metadata.Count*mostBytes/len(encoded))
		}
	}
}

// The parameters that several tools share.
var (
	itemID     = parameter{name: "story_id", required: true, aliases: targetKeys, description: "A story's or a task's ID."}
	priority   = parameter{name: "priority", description: "critical, high, normal (default) or low."}
	externalID = parameter{name: "external_id", description: "Your own key. A retry with it returns the first item."}
	offset     = parameter{name: "offset", shape: integer}
)

var parentKeys = []string{"parent", "story_id"}

const itemCut = "Use get_node with its path, or a range of its lines, for the rest."

func readingTools() []*tool {
	return []*tool{{
		name: "get_status", toolset: workSet,
		description: "Where the work stands: counts, what is ready, in progress, blocked or in review, and who holds what.",
		whenCut:     "Use select_tasks with a status for the rest.",
		run: func(ctx context.Context, project *service.Service, _ arguments) (any, error) {
			return project.Status(ctx, service.Empty{})
		},
	}, {
		name: "get_context", toolset: workSet,
		description: "The personas, related stories, data model and decisions around a story, or of the project. " +
			"Call it before writing a spec.",
		parameters: []parameter{{name: "story_id", aliases: targetKeys}},
		whenCut:    "Give a story_id, or use search.",
		run: func(ctx context.Context, project *service.Service, given arguments) (any, error) {
			return project.WorkContext(ctx, service.WorkContextRequest{ID: given.text("story_id")})
		},
	}, {
		name: "get_story", toolset: workSet,
		description: "One story: its spec, criteria with their results, tasks, blockers and history.",
		parameters:  []parameter{{name: "story_id", required: true, aliases: targetKeys}},
		whenCut:     itemCut,
		run: func(ctx context.Context, project *service.Service, given arguments) (any, error) {
			return project.GetStory(ctx, service.ItemRequest{ID: given.text("story_id")})
		},
	}, {
		name: "list_stories", toolset: workSet,
		description: "List stories as summaries.",
		parameters: []parameter{
			{name: "status", description: "DISCOVERY, TODO, IN_PROGRESS, BLOCKED, REVIEW_READY, DONE or CANCELLED."},
			{name: "epic_id", aliases: []string{"epic"}},
			{name: "limit", shape: integer, description: "Default 50."},
			offset,
		},
		whenCut: itemCut,
		run:     paged(asRequest((*service.Service).ListStories)),
	}, {
		name: "select_tasks", toolset: workSet,
		description: "Find tasks and stories; every filter must hold. With ready: true, what to work on next, best first.",
		parameters: []parameter{
			{name: "task_id", aliases: []string{"id"}},
			{name: "category"},
			{name: "parent_id", aliases: parentKeys, description: "Its children, in dependency order."},
			{name: "title_pattern", aliases: []string{"title"}, description: "A regular expression, or words of the title."},
			{name: "type", description: "task, bug, feature, chore or story."},
			{name: "status", description: "A status, or any. Without it, finished work is hidden."},
			{name: "ready", shape: boolean, description: "Only unclaimed TODO items whose dependencies are done."},
			{name: "limit", shape: integer, description: "Default 5."},
			offset,
			{name: "unique", shape: boolean, description: "Fail if more than one matches."},
		},
		whenCut: itemCut,
		run:     paged(asRequest((*service.Service).SelectTasks)),
	}}
}

func planningTools() []*tool {
	return []*tool{{
		name: "create_story", toolset: workSet, effect: adds,
		description: "Write a new story, in DISCOVERY. update_task promotes it to TODO.",
		parameters: []parameter{
			{name: "name", required: true, aliases: []string{"title"}},
			{name: "spec", aliases: []string{"description"}, description: "Markdown."},
			{
				name: "acceptance_criteria", shape: criteria, aliases: []string{"criteria"},
				description: "Each may start with its level (must, should) " +
					"and method (executable, agent_self_check, visual_render, founder_confirm): " +
					"\"(must, executable: `go test ./auth`): A wrong password gets 401.\"",
			},
			{name: "epic_id", aliases: []string{"epic"}},
			{name: "project_id"},
			priority,
			externalID,
		},
		whenCut: itemCut,
		run:     asRequest((*service.Service).CreateStory),
	}, {
		name: "create_task", aliases: []string{"add-task", "submit_task"}, toolset: workSet, effect: adds,
		description: "Write a new task, in TODO.",
		parameters: []parameter{
			{name: "title", required: true, aliases: []string{"name"}},
			{name: "description", description: "Markdown. Cite `operationId: x` or `table: y` to bring it into the bundle."},
			{name: "category", description: "simple, medium, large, clarify-task, or the project's own."},
			{name: "type", description: "task (default), bug, feature, chore or story."},
			{name: "parent_id", aliases: parentKeys, description: "The story or task that it is part of."},
			{name: "depends_on", shape: names},
			{name: "acceptance_criteria", shape: criteria, aliases: []string{"criteria"}, description: "As for create_story."},
			priority,
			{
				name: "workspace_mode", enum: []string{"inherit_parent", "new_workspace"}, strict: true,
				description: "inherit_parent works where the parent does, and needs parent_id; " +
					"new_workspace gets its own branch and worktree. " +
					"If omitted, a subtask inherits and a top-level task stays unspecified.",
			},
			externalID,
		},
		whenCut: itemCut,
		run:     asRequest((*service.Service).CreateTask),
	}, {
		name: "update_task", toolset: workSet, effect: replaces,
		description: "Change a task or a story. Empty values change nothing; use clear.",
		parameters: []parameter{
			{name: "task_id", required: true, aliases: targetKeys},
			{name: "title", aliases: []string{"name"}},
			{name: "description", aliases: []string{"spec"}},
			{name: "status", description: "Such as TODO. To finish, use mark_done."},
			{name: "priority"},
			{name: "category"},
			{name: "parent_id", aliases: []string{"parent"}},
			{name: "depends_on", shape: names, description: "Replaces the list."},
			{name: "remove_depends_on", shape: names, description: "Dependencies to take out, also on a story or spec."},
			{name: "add_criteria", shape: criteria, description: "As for create_story."},
			{name: "note", description: "For whoever takes over; it shows in their bundle."},
			{name: "clear", shape: names, description: "Fields to empty: description, priority, category, parent_id, depends_on."},
		},
		whenCut: itemCut,
		run:     asRequest((*service.Service).Update),
	}, {
		name: "log_decision", toolset: workSet, effect: adds,
		description: "Record a decision. It joins the bundles of what it affects.",
		parameters: []parameter{
			{name: "title", required: true},
			{name: "reasoning", required: true},
			{name: "category", required: true, enum: []string{"architecture", "product", "technical", "trade-off"}},
			{name: "affects", shape: names, description: "IDs of stories, tasks or specs."},
		},
		whenCut: itemCut,
		run:     asRequest((*service.Service).LogDecision),
	}}
}

func loopTools() []*tool {
	return []*tool{{
		name: "mark_in_progress", aliases: []string{"start_story"}, toolset: workSet, effect: adds,
		description: "Claim and start an item. If the result has a workspace, work there and pass it as root.",
		parameters:  []parameter{itemID},
		whenCut:     itemCut,
		run:         asRequest((*service.Service).Start),
	}, {
		name: "report_criteria", toolset: workSet, effect: adds,
		description: "Record what you verified, with evidence. Only a person can pass founder_confirm.",
		parameters: []parameter{itemID, {name: "results", shape: records, required: true, fields: []parameter{
			{name: "criterion_id", required: true, aliases: []string{"id"}},
			{name: "status", required: true, enum: []string{"pass", "fail", "blocked"}},
			{name: "detail", aliases: []string{"evidence"}, description: "What you ran and saw."},
		}}},
		whenCut: itemCut,
		run:     asRequest((*service.Service).Report),
	}, {
		name: "mark_done", aliases: []string{"complete_story"}, toolset: workSet, effect: adds,
		description: "Finish an item, or send it to review. " +
			"Refused, with the blocking list, until every must criterion has passed.",
		parameters: []parameter{
			itemID,
			{name: "force", shape: boolean, description: "Override unproven criteria. It is recorded."},
			{name: "reason", description: "Needed with force."},
			{name: "comment"},
		},
		whenCut: itemCut,
		run:     asRequest((*service.Service).Done),
	}, {
		name: "complete_task", toolset: workSet, effect: adds,
		description: "Finish a task, by task_id or by category and title. The gate is that of mark_done.",
		parameters: []parameter{
			{name: "task_id", aliases: targetKeys},
			{name: "category"},
			{name: "title", description: "The start of the title."},
			{name: "completion_comment", aliases: []string{"comment"}},
		},
		whenCut: itemCut,
		run:     asRequest((*service.Service).Complete),
	}, {
		name: "raise_blocker", toolset: workSet, effect: adds,
		description: "Block an item until a person answers. Use it instead of guessing, then take other work.",
		parameters: []parameter{
			itemID,
			{name: "summary", required: true},
			{name: "attempting", description: "What you were doing."},
			{name: "failing", description: "What went wrong."},
			{name: "decision_needed", required: true, description: "The question for the person."},
		},
		whenCut: itemCut,
		run:     asRequest((*service.Service).RaiseBlocker),
	}}
}

func reviewTools() []*tool {
	return []*tool{{
		name: "accept_story", toolset: reviewSet, effect: adds,
		description: "Move a story from REVIEW_READY to DONE. Only on the user's word.",
		parameters:  verdictParameters("story_id"),
		whenCut:     itemCut,
		run:         verdict("story_id", (*service.Service).Accept),
	}, {
		name: "accept_task", toolset: reviewSet, effect: adds,
		description: "Move a task from REVIEW_READY to DONE. Only on the user's word.",
		parameters:  verdictParameters("task_id"),
		whenCut:     itemCut,
		run:         verdict("task_id", (*service.Service).Accept),
	}, {
		name: "reject_task", toolset: reviewSet, effect: adds,
		description: "Send a task or story from REVIEW_READY back to TODO. Its next bundle shows the comment.",
		parameters:  verdictParameters("task_id"),
		whenCut:     itemCut,
		run:         verdict("task_id", (*service.Service).Reject),
	}, {
		name: "cancel_task", toolset: reviewSet, effect: replaces,
		description: "Stop a task or story and its subtasks, for every agent, until a person resumes it.",
		parameters:  verdictParameters("task_id"),
		whenCut:     itemCut,
		run:         verdict("task_id", (*service.Service).Cancel),
	}}
}

func verdictParameters(idKey string) []parameter {
	return []parameter{{name: idKey, required: true, aliases: targetKeys}, {name: "comment", aliases: []string{"reason"}}}
}

func verdict(idKey string, method func(*service.Service, context.Context, service.ReviewRequest) (*service.ItemResult, error)) runner {
	return func(ctx context.Context, project *service.Service, given arguments) (any, error) {
		return method(project, ctx, service.ReviewRequest{ID: given.text(idKey), Comment: given.text("comment")})
	}
}
