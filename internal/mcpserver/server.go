// Package mcpserver offers the service over the Model Context Protocol.
//
// The tools are one table of data, from which come their schemas, the reading of their arguments
// and their reference. Arguments are read here and not by the SDK, because models send "5" for 5
// and task_id for taskId, and a call whose meaning is plain should work. No rule lives here.
package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/build"
	"github.com/docugraph/docugraph/internal/name"
	"github.com/docugraph/docugraph/internal/service"
)

// Options are the operator's settings.
type Options struct {
	Toolsets []string  // empty for all
	ReadOnly bool      // leaves out every tool that writes
	Log      io.Writer // for the server's own faults; nil for standard error
}

// A Server answers MCP requests about one project.
type Server struct {
	project  *service.Service
	toolsets []toolset
	readOnly bool
	log      *log.Logger
	// roots is set where the client, and not the operator, says where the project is.
	roots *clientRoots
}

// New returns a server. It reads nothing, so it succeeds in any folder.
func New(project *service.Service, options Options) (*Server, error) {
	s := &Server{project: project, readOnly: options.ReadOnly, log: log.Default()}
	if options.Log != nil {
		s.log = log.New(options.Log, "docugraph: ", 0)
	}
	for _, written := range options.Toolsets {
		switch set := toolset(strings.ToLower(strings.TrimSpace(written))); {
		case set == "":
		case set == "all":
			s.toolsets = append(s.toolsets, toolsets...)
		case slices.Contains(toolsets, set):
			s.toolsets = append(s.toolsets, set)
		default:
			return nil, fmt.Errorf("unknown toolset %q; use context, work, review or all", written)
		}
	}
	if len(s.toolsets) == 0 {
		s.toolsets = toolsets
	}
	return s, nil
}

// ServeStreams serves one client until its input ends and every call is answered, or ctx is done.
func ServeStreams(ctx context.Context, settings service.Options, options Options, in io.Reader, out io.Writer) (err error) {
	project, err := service.New(settings)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, project.Close()) }()
	s, err := New(project, options)
	if err != nil {
		return err
	}
	if s.roots = newClientRoots(settings); s.roots != nil {
		defer func() { err = errors.Join(err, s.roots.close()) }()
	}
	return s.protocol(tools(), service.RoleReview).Run(ctx, newPipe(in, out))
}

// withheld returns why a tool is not on offer, or "" if it is.
func (s *Server) withheld(t *tool, role service.Role) string {
	switch {
	case !slices.Contains(s.toolsets, t.toolset):
		return fmt.Sprintf("%s is in the %s toolset, which this server was started without. Ask the user to add it to --toolsets.", t.name, t.toolset)
	case s.readOnly && t.effect != reads:
		return t.name + " writes, and this server was started with --read-only. Ask the user to make the change."
	case role == service.RoleRead && t.effect != reads, role == service.RoleWork && t.toolset == reviewSet:
		return fmt.Sprintf("%s needs the %s role, and your token has %s. Ask the user to make the change.", t.name, t.toolset, role)
	}
	return ""
}

// protocol returns the SDK's server, with what is on offer to a role.
func (s *Server) protocol(table []*tool, role service.Role) *sdk.Server {
	offered := slices.DeleteFunc(slices.Clone(table), func(t *tool) bool { return s.withheld(t, role) != "" })
	options := &sdk.ServerOptions{
		Instructions: instructions(offered),
		// What is listed depends on the caller, and does not change while the server runs.
		SetCacheable:            func(_ context.Context, _ sdk.Request, c *sdk.Cacheable) { c.CacheScope = "private" },
		Capabilities:            &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}, Resources: &sdk.ResourceCapabilities{}},
		RootsListChangedHandler: func(context.Context, *sdk.RootsListChangedRequest) { s.roots.forget() }, //nolint:staticcheck // clients still send roots
	}
	// Every prompt ends in a write.
	prompting := find(offered, "update_task") != nil
	if prompting {
		options.Capabilities.Prompts, options.CompletionHandler = &sdk.PromptCapabilities{}, s.completeStory
	}
	server := sdk.NewServer(&sdk.Implementation{Name: "docugraph", Title: "DocuGraph", Version: build.Version()}, options)
	for _, t := range offered {
		server.AddTool(t.definition(), s.handler(t))
	}
	for _, r := range resources() {
		if slices.Contains(s.toolsets, r.toolset) {
			s.addResource(server, r)
		}
	}
	for _, p := range prompts {
		if prompting {
			s.addPrompt(server, p)
		}
	}
	server.AddReceivingMiddleware(s.containPanics, s.nameTool(table, offered, role), encodeNodeURI)
	return server
}

// projectFor returns the service as the sender of a request uses it, or else what to ask the client first.
func projectFor[P sdk.Params](ctx context.Context, s *Server, request *sdk.ServerRequest[P], answers sdk.InputResponseMap) (*service.Service, sdk.InputRequestMap, error) {
	project, questions, err := located(ctx, s, request, answers)
	if project == nil {
		return nil, questions, err
	}
	caller, _ := ctx.Value(callerKey{}).(service.Caller)
	// Whoever holds the token, it is a model that calls.
	caller.Surface, caller.Person = service.SurfaceMCP, false
	if client := request.ClientInfo(); client != nil {
		caller.Client = cmp.Or(client.Name, caller.Client)
	}
	if s.readOnly {
		caller.Role = service.RoleRead
	}
	return project.As(caller), nil, nil
}

// containPanics turns a fault of ours into one failed request.
func (s *Server) containPanics(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (result sdk.Result, err error) {
		defer func() {
			if fault := recover(); fault != nil {
				s.log.Printf("%s: panic: %v\n%s", method, fault, debug.Stack())
				message := fmt.Sprintf("docugraph has a bug, and this request failed (%v). Others still work; please report it with the server's log.", fault)
				if _, isCall := request.(*sdk.CallToolRequest); isCall {
					result, err = toolError(message), nil
				} else {
					result, err = nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: message}
				}
			}
		}()
		return next(ctx, method, request)
	}
}

// nameTool gives a call the listed name of its tool, and explains one that is not on offer.
func (s *Server) nameTool(table, offered []*tool, role service.Role) sdk.Middleware {
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
			call, isCall := request.(*sdk.CallToolRequest)
			if !isCall {
				return next(ctx, method, request)
			}
			t := find(table, call.Params.Name)
			if t == nil {
				var known []string
				for _, t := range offered {
					known = append(known, t.name)
				}
				return nil, invalidParams(fmt.Sprintf("unknown tool %s. The tools, nearest first: %s",
					quote(call.Params.Name), strings.Join(name.Nearest(call.Params.Name, known), ", ")))
			}
			if reason := s.withheld(t, role); reason != "" {
				return toolError(reason), nil
			}
			call.Params.Name = t.name
			return next(ctx, method, request)
		}
	}
}

func invalidParams(message string) *jsonrpc.Error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: clip(message, mostBytes)}
}

// instructions tells a model when to reach for the tools that it has.
func instructions(offered []*tool) string {
	paragraphs := []string{"docugraph links this repository's specs, stories, tasks, API operations and database tables. Every call sees the files as they are now."}
	if find(offered, "get_task_context") != nil {
		paragraphs = append(paragraphs, "Before you build a task, call get_task_context with its ID instead of searching the docs yourself. "+
			"It returns what the task rests on, and lists what it left out by addresses that get_node takes. "+
			"Use search when you have no ID, and validate after you edit a document.")
	}
	if find(offered, "mark_done") != nil {
		paragraphs = append(paragraphs, "The work loop: select_tasks with ready: true, mark_in_progress, get the task's context, build it, "+
			"report_criteria with what you saw, mark_done. Change statuses and tick criteria through these tools, not by editing files. "+
			"When a person must decide, raise_blocker and take other work. If a call says that development was cancelled, stop that work at once.")
	}
	if find(offered, "accept_story") != nil {
		paragraphs = append(paragraphs, "Accept, reject or cancel work only when the user tells you to.")
	}
	paragraphs = append(paragraphs, "If you work in a git worktree, pass its path as root in every call.")
	return strings.Join(paragraphs, "\n\n")
}
