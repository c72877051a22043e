package httpapi

import (
	"context"
	"fmt"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/service"
)

// routes is every REST route, as openapi.yaml declares them. Arguments are named as those of the MCP tools.
func routes() map[string]operation {
	table := map[string]operation{
		"POST /api/v1/mcp/task-context": takes(taskContext),
		"GET /api/v1/nodes/{id}":        takes(node),
		"GET /api/v1/nodes/{id}/impact": takes(impact),
		"GET /api/v1/search":            takes(search),
		"GET /api/v1/findings":          takes(findings),
		"GET /api/v1/context":           takes(workContext),
		"GET /api/v1/status":            takes(func(c call, _ nothing) (*service.ProjectStatus, error) { return c.Status(c.ctx, service.Empty{}) }),

		"GET /api/v1/stories":  takes(method(call.ListStories)),
		"POST /api/v1/stories": creates(takes(method(call.CreateStory))),
		"GET /api/v1/stories/{id}": takes(func(c call, _ nothing) (*service.Item, error) {
			return c.GetStory(c.ctx, service.ItemRequest{ID: c.id})
		}),

		"GET /api/v1/tasks":           takes(method(call.SelectTasks)),
		"POST /api/v1/tasks":          creates(takes(createTask)),
		"GET /api/v1/tasks/{id}":      takes(func(c call, _ nothing) (*service.Item, error) { return c.GetItem(c.ctx, service.ItemRequest{ID: c.id}) }),
		"POST /api/v1/tasks/complete": takes(method(call.Complete)),

		"GET /api/v1/blockers":              takes(method(call.Blockers)),
		"POST /api/v1/blockers/{id}/answer": takes(answerBlocker),

		"GET /api/v1/decisions":  takes(func(c call, _ nothing) (*service.DecisionList, error) { return c.Decisions(c.ctx, service.Empty{}) }),
		"POST /api/v1/decisions": creates(takes(method(call.LogDecision))),
	}
	// Stories and tasks share these; %s stands for the item's path.
	for route, answer := range map[string]operation{
		"PATCH %s":         takesWithID("task_id", method(call.Update)),
		"POST %s/start":    takesWithID("story_id", method(call.Start)),
		"POST %s/results":  takesWithID("story_id", method(call.Report)),
		"POST %s/done":     takesWithID("story_id", method(call.Done)),
		"POST %s/blockers": creates(takesWithID("story_id", method(call.RaiseBlocker))),
		"POST %s/accept":   takesComment(call.Accept),
		"POST %s/reject":   takesComment(call.Reject),
		"POST %s/cancel":   takesComment(call.Cancel),
		"POST %s/resume":   takesComment(call.Resume),
	} {
		table[fmt.Sprintf(route, "/api/v1/stories/{id}")] = answer
		table[fmt.Sprintf(route, "/api/v1/tasks/{id}")] = answer
	}
	return table
}

// The requests below are those that the service has no JSON form of.

type nothing struct{}

type commentBody struct {
	Comment string `json:"comment"`
}

func takesComment(work func(call, context.Context, service.ReviewRequest) (*service.ItemResult, error)) operation {
	return takes(func(c call, body commentBody) (*service.ItemResult, error) {
		return work(c, c.ctx, service.ReviewRequest{ID: c.id, Comment: body.Comment})
	})
}

type taskContextBody struct {
	TaskID    string   `json:"taskId"`
	MaxDepth  int      `json:"maxDepth"`
	MaxTokens int      `json:"maxTokens"`
	Exclude   []string `json:"exclude"`
}

func taskContext(c call, body taskContextBody) (*bundle.Bundle, error) {
	if strings.TrimSpace(body.TaskID) == "" {
		return nil, invalid(`taskId is required, as in {"taskId": "BE-01"}`)
	}
	return c.Bundle(c.ctx, service.BundleRequest{
		Target: body.TaskID, Depth: body.MaxDepth, MaxTokens: body.MaxTokens, Exclude: body.Exclude,
	})
}

type nodeQuery struct {
	MaxTokens int `json:"maxTokens"`
}

func node(c call, query nodeQuery) (*bundle.Bundle, error) {
	return c.Show(c.ctx, service.ShowRequest{Target: c.id, MaxTokens: query.MaxTokens})
}

type impactQuery struct {
	Limit int `json:"limit"`
}

func impact(c call, query impactQuery) (*service.Impact, error) {
	return c.Impact(c.ctx, service.ImpactRequest{Target: c.id, Limit: query.Limit})
}

type searchQuery struct {
	Query string `json:"query"`
	Kind  string `json:"kind"`
	Limit int    `json:"limit"`
}

func search(c call, query searchQuery) (*service.SearchResult, error) {
	return c.Search(c.ctx, service.SearchRequest{Query: query.Query, Kind: query.Kind, Limit: query.Limit})
}

type findingsQuery struct {
	Path  string `json:"path"`
	Limit int    `json:"limit"`
}

func findings(c call, query findingsQuery) (*service.Report, error) {
	return c.Validate(c.ctx, service.ValidateRequest{Path: query.Path, Limit: query.Limit})
}

type workContextQuery struct {
	StoryID string `json:"story_id"`
}

func workContext(c call, query workContextQuery) (*service.WorkContext, error) {
	return c.WorkContext(c.ctx, service.WorkContextRequest{ID: query.StoryID})
}

type createTaskBody struct {
	service.CreateTaskRequest
	WorkspaceMode *string `json:"workspace_mode,omitempty"` // an empty one is an error, not an omission
}

func createTask(c call, body createTaskBody) (*service.ItemResult, error) {
	request := body.CreateTaskRequest
	if body.WorkspaceMode != nil {
		if *body.WorkspaceMode == "" {
			return nil, invalid("workspace_mode must be inherit_parent or new_workspace; leave it out for the default")
		}
		request.WorkspaceMode = *body.WorkspaceMode
	}
	return c.CreateTask(c.ctx, request)
}

type answerBody struct {
	Answer string `json:"answer"`
}

// answerBlocker passes on a person's words, as a chat bot does; the role review is its warrant.
func answerBlocker(c call, body answerBody) (*service.BlockerResult, error) {
	return c.AnswerBlocker(c.ctx, service.AnswerRequest{ID: c.id, Answer: body.Answer})
}
