// Package mcpserver offers the service over the Model Context Protocol.
//
// The tools, their schemas and their reference are derived from service.Operations. Package arg decodes
// the arguments, since the SDK would refuse "5" for 5. No rule lives here.
package mcpserver

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/base/build"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/ledger"
)

// statelessProtocol is the first version of the protocol without sessions. From it on, a result
// names its type, and a server that needs something of the client asks in its result and is called again.
const statelessProtocol = "2026-07-28"

// Options are the operator's settings.
type Options struct {
	Toolsets []string  // empty for all
	ReadOnly bool      // leaves out every tool that writes
	Log      io.Writer // for the server's own errors; nil for standard error
}

// A Server answers MCP requests about one project.
type Server struct {
	project  *service.Service
	toolsets []service.Toolset
	readOnly bool
	log      *log.Logger
	// roots is set where the client, and not the operator, says where the project is.
	roots *clientRoots
	// connection is set where the server has one client, as over stdio.
	connection *ledger.Connection
}

// New returns a server. It reads nothing, so it succeeds in any folder.
func New(project *service.Service, options Options) (*Server, error) {
	chosen, err := parseToolsets(options.Toolsets)
	if err != nil {
		return nil, err
	}
	s := &Server{project: project, toolsets: chosen, readOnly: options.ReadOnly, log: log.Default()}
	if options.Log != nil {
		s.log = log.New(options.Log, "docugraph: ", 0)
	}
	return s, nil
}

// protocol returns the SDK's server, with what is on offer to a role.
func (s *Server) protocol(operations []*service.Operation, role work.Role) *sdk.Server {
	offer := s.offerTo(role, operations)
	options := &sdk.ServerOptions{
		Instructions: offer.instructions(),
		// What is listed depends on the caller, and does not change while the server runs.
		SetCacheable: func(_ context.Context, _ sdk.Request, c *sdk.Cacheable) { c.CacheScope = "private" },
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}, Resources: &sdk.ResourceCapabilities{}},
	}
	if s.roots != nil {
		options.RootsListChangedHandler = s.roots.forget //nolint:staticcheck // clients still send roots
	}
	// Every prompt ends in a write.
	prompting := offer.has("update_task")
	if prompting {
		options.Capabilities.Prompts = &sdk.PromptCapabilities{}
		options.CompletionHandler = s.completeStory
	}
	server := sdk.NewServer(&sdk.Implementation{Name: "docugraph", Title: "DocuGraph", Version: build.Version()}, options)
	for _, t := range offer.listed {
		server.AddTool(t.definition(), s.toolHandler(t))
	}
	for _, r := range resources() {
		if slices.Contains(s.toolsets, r.toolset) {
			s.addResource(server, r)
		}
	}
	if prompting {
		for _, p := range prompts {
			s.addPrompt(server, p)
		}
	}
	server.AddReceivingMiddleware(s.recoverPanics, cancelWithTransport, offer.resolveToolName, encodeNodeURI)
	return server
}

// projectFor returns the service as the sender of a request uses it. Where the client must first be
// asked for its roots, it returns that question instead; answers holds the reply on the next call.
func projectFor[P sdk.Params](
	ctx context.Context, s *Server, request *sdk.ServerRequest[P], answers sdk.InputResponseMap,
) (*service.Service, sdk.InputRequestMap, error) {
	chosen, questions, err := projectOfClient(ctx, s.roots, request, answers)
	if questions != nil || err != nil {
		return nil, questions, err
	}
	return cmp.Or(chosen, s.project).As(s.caller(ctx, request.ClientInfo())), nil, nil
}

func (s *Server) caller(ctx context.Context, client *sdk.Implementation) work.Caller {
	caller, _ := ctx.Value(callerKey{}).(work.Caller) // only HTTP knows one
	caller.Surface, caller.Connection = work.SurfaceMCP, cmp.Or(caller.Connection, s.connection)
	caller.Person = false // whoever holds the token, it is a model that calls
	if client != nil {
		caller.Client = client.Name
	}
	if !slices.Contains(s.toolsets, service.ReviewTools) && caller.Role.Includes(work.RoleReview) {
		caller.Role = work.RoleWork // or the work tools would let it undo a review
	}
	if s.readOnly {
		caller.Role = work.RoleRead
	}
	return caller
}

type transportContextKey struct{}

// withTransportContext marks a context as that of an HTTP request or a stdio session, for cancelWithTransport.
func withTransportContext(ctx context.Context) context.Context {
	return context.WithValue(ctx, transportContextKey{}, ctx)
}

// cancelWithTransport cancels a call when its HTTP connection closes or its session is interrupted. The SDK
// gives a handler the values of that context, but not its cancellation.
func cancelWithTransport(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if transport, ok := ctx.Value(transportContextKey{}).(context.Context); ok {
			defer context.AfterFunc(transport, cancel)()
		}
		return next(ctx, method, request)
	}
}

// recoverPanics turns a panic into one failed request.
func (s *Server) recoverPanics(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (result sdk.Result, err error) {
		defer func() {
			fault := recover()
			if fault == nil {
				return
			}
			s.log.Printf("%s: panic: %v\n%s", method, fault, debug.Stack())
			message := fmt.Sprintf("docugraph has a bug, and this request failed (%v). "+
				"Others still work; please report it with the server's log.", fault)
			if _, isCall := request.(*sdk.CallToolRequest); isCall {
				result, err = toolError(message), nil
			} else {
				result, err = nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: message}
			}
		}()
		return next(ctx, method, request)
	}
}

func parseToolsets(names []string) ([]service.Toolset, error) {
	var chosen []service.Toolset
	for _, written := range names {
		switch set := service.Toolset(strings.ToLower(strings.TrimSpace(written))); {
		case set == "all":
			chosen = append(chosen, service.Toolsets...)
		case slices.Contains(service.Toolsets, set):
			chosen = append(chosen, set)
		case set != "":
			return nil, fmt.Errorf("unknown toolset %q; use context, work, review or all", written)
		}
	}
	if len(chosen) == 0 {
		return service.Toolsets, nil
	}
	return chosen, nil
}
