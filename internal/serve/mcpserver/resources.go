package mcpserver

import (
	"context"
	"net/url"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
)

const (
	nodePrefix   = "docugraph://node/"
	jsonType     = "application/json"
	markdownType = "text/markdown"
)

// A resource is something that a client can attach to a conversation.
type resource struct {
	uri         string // a template if it has braces
	name        string
	toolset     service.Toolset
	mimeType    string
	description string
	whenCut     string
	read        func(ctx context.Context, project *service.Service, uri string) (any, error)
}

func resources() []resource {
	return []resource{{
		uri: "docugraph://project/status", name: "status", toolset: service.WorkTools, mimeType: jsonType,
		description: "Where the work stands: counts, what is ready, in progress, blocked or in review.",
		whenCut:     "Use select_tasks with a status for the rest.",
		read: func(ctx context.Context, project *service.Service, _ string) (any, error) {
			return project.Status(ctx, service.Empty{})
		},
	}, {
		uri: "docugraph://project/storymap", name: "storymap", toolset: service.WorkTools, mimeType: jsonType,
		description: "The stories under their epics, with the progress of their tasks.",
		whenCut:     "Use list_stories with an epic_id for the rest.",
		read: func(ctx context.Context, project *service.Service, _ string) (any, error) {
			return project.StoryMap(ctx, query.StoryMapRequest{})
		},
	}, {
		uri: nodePrefix + "{id}", name: "node", toolset: service.ContextTools, mimeType: markdownType,
		description: "The exact text of one node, by its percent-encoded ID or path.",
		read: func(ctx context.Context, project *service.Service, uri string) (any, error) {
			return project.Show(ctx, query.ShowRequest{Target: nodeOf(uri)})
		},
	}}
}

func (s *Server) addResource(server *sdk.Server, r resource) {
	if strings.Contains(r.uri, "{") {
		template := &sdk.ResourceTemplate{URITemplate: r.uri, Name: r.name, Description: r.description, MIMEType: r.mimeType}
		server.AddResourceTemplate(template, s.resourceHandler(r))
	} else {
		fixed := &sdk.Resource{URI: r.uri, Name: r.name, Description: r.description, MIMEType: r.mimeType}
		server.AddResource(fixed, s.resourceHandler(r))
	}
}

func (s *Server) resourceHandler(r resource) sdk.ResourceHandler {
	return func(ctx context.Context, request *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
		project, questions, err := projectFor(ctx, s, request, request.Params.InputResponses)
		if err != nil {
			return nil, protocolError(err)
		}
		if questions != nil {
			return &sdk.ReadResourceResult{InputRequests: questions}, nil
		}
		value, err := r.read(ctx, project, request.Params.URI)
		if err != nil {
			return nil, protocolError(err)
		}
		content, err := render(value, r.whenCut)
		if err != nil {
			return nil, protocolError(err)
		}
		return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{Text: content}}}, nil
	}
}

// encodeNodeURI lets a node's address stand in a URI as people type it, with its slashes and colon
// bare, although the template matches it only when they are encoded.
func encodeNodeURI(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		read, isRead := request.(*sdk.ReadResourceRequest)
		if !isRead || !strings.HasPrefix(read.Params.URI, nodePrefix) {
			return next(ctx, method, request)
		}
		asked := read.Params.URI
		read.Params.URI = nodePrefix + strings.ReplaceAll(url.QueryEscape(nodeOf(asked)), "+", "%20")
		result, err := next(ctx, method, request)
		if found, ok := result.(*sdk.ReadResourceResult); ok && err == nil {
			for _, content := range found.Contents {
				content.URI = asked
			}
		}
		return result, err
	}
}

func nodeOf(uri string) string { return name.Unescaped(strings.TrimPrefix(uri, nodePrefix)) }
