package mcpserver

import (
	"cmp"
	"context"
	"fmt"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/service"
)

// targetKeys are the keys by which callers name the one node or item that a tool is about.
var targetKeys = []string{"id", "task_id", "story_id", "target"}

// Where the service would list everything, a model gets this much unless it asks for more.
const (
	defaultAffected = 100
	defaultFindings = 50
)

func contextTools() []*tool {
	var kinds []string
	for _, kind := range service.Kinds {
		kinds = append(kinds, string(kind))
	}
	maxTokens := parameter{name: "maxTokens", shape: integer, description: "Budget at 4 bytes a token. Default 9000."}
	return []*tool{{
		name: "get_task_context", toolset: contextSet,
		description: "Call this before building a task. Returns Markdown: the task, then the exact text of the stories, specs, " +
			"API operations and tables that it rests on, and a list of what was left out.",
		parameters: []parameter{
			{name: "taskId", required: true, aliases: targetKeys, description: "An ID such as BE-01, a path, or path#T025."},
			{
				name: "maxDepth", shape: integer, aliases: []string{"depth"},
				description: "Greatest distance from the task. Default 5, least 1.",
			},
			maxTokens,
			{name: "exclude", shape: names, description: "Nodes whose text you already have."},
		},
		run: taskContext,
	}, {
		name: "get_node", toolset: contextSet,
		description: "Return the exact text of one node, such as one that a bundle or a search names.",
		parameters: []parameter{
			{
				name: "id", required: true, aliases: targetKeys,
				description: "An ID, path, path#anchor, path:40-72, operationId:name, POST /route or table:name.",
			},
			maxTokens,
		},
		run: func(ctx context.Context, project *service.Service, given arguments) (any, error) {
			return textOf(project.Show(ctx, service.ShowRequest{Target: given.text("id"), MaxTokens: given.integer("maxTokens")}))
		},
	}, {
		name: "get_impact", toolset: contextSet,
		description: "List what rests on a node, work first. Call it before changing a spec, operation or table.",
		parameters: []parameter{
			{name: "id", required: true, aliases: targetKeys, description: "As for get_node."},
			{name: "limit", shape: integer, description: fmt.Sprintf("Default %d.", defaultAffected)},
		},
		whenCut: "The totals are whole. Ask about a smaller part of the node.",
		run: func(ctx context.Context, project *service.Service, given arguments) (any, error) {
			return project.Impact(ctx, service.ImpactRequest{Target: given.text("id"), Limit: cmp.Or(given.integer("limit"), defaultAffected)})
		},
	}, {
		name: "search", toolset: contextSet,
		description: "Find nodes by their words, best first. Use it when you have no ID.",
		parameters: []parameter{
			{name: "query", required: true},
			{name: "kind", enum: kinds},
			{name: "limit", shape: integer, description: "Default 10, most 100."},
		},
		whenCut: "Narrow the query or give a kind.",
		run: func(ctx context.Context, project *service.Service, given arguments) (any, error) {
			request := service.SearchRequest{Query: given.text("query"), Kind: given.text("kind"), Limit: given.integer("limit")}
			return project.Search(ctx, request)
		},
	}, {
		name: "validate", toolset: contextSet,
		description: "Check the documents for unknown references, broken links, duplicate IDs and cycles. Call it after editing them.",
		parameters: []parameter{
			{name: "path", description: "Report on this file or folder alone."},
			{
				name: "limit", shape: integer,
				description: fmt.Sprintf("The most findings to list, the gravest first. Default %d.", defaultFindings),
			},
		},
		whenCut: "Errors come first, and the counts are whole. Give a path to see the rest.",
		run:     validate,
	}}
}

func taskContext(ctx context.Context, project *service.Service, given arguments) (any, error) {
	built, err := project.Bundle(ctx, service.BundleRequest{
		Target: given.text("taskId"), Exclude: given.list("exclude"),
		Depth: given.integer("maxDepth"), MaxTokens: given.integer("maxTokens"),
	})
	if service.KindOf(err) == service.NotFound {
		return nil, invalidParams(err.Error())
	}
	return textOf(built, err)
}

func textOf(built *bundle.Bundle, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return built.Text, nil
}

// validate puts the gravest findings first, so that a cut takes the least.
func validate(ctx context.Context, project *service.Service, given arguments) (any, error) {
	limit := cmp.Or(given.integer("limit"), defaultFindings)
	return project.Validate(ctx, service.ValidateRequest{Path: given.text("path"), Limit: limit, GravestFirst: true})
}
