package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/service"
)

type toolset string

const (
	contextSet toolset = "context"
	workSet    toolset = "work"
	reviewSet  toolset = "review"
)

var toolsets = []toolset{contextSet, workSet, reviewSet}

// An effect is what a tool does to the repository.
type effect int

const (
	reads    effect = iota
	adds            // writes, and loses nothing that was there
	replaces        // may overwrite text or end work
)

// A tool is one row of the table.
type tool struct {
	name        string
	aliases     []string // callable and unlisted, as is every other case style of a name
	toolset     toolset
	effect      effect
	description string
	parameters  []parameter
	// whenCut says how to get the rest of a result that was too large.
	whenCut string
	run     runner
}

// A runner does a tool's work. It returns Markdown as a string, or a value to send as JSON.
type runner func(ctx context.Context, project *service.Service, given arguments) (any, error)

// tools returns the whole table.
var tools = sync.OnceValue(func() []*tool {
	table := slices.Concat(contextTools(), readingTools(), planningTools(), loopTools(), reviewTools())
	for _, t := range table {
		t.parameters = append(t.parameters, parameter{name: "root", description: "Your git worktree, if not the server's."})
	}
	return table
})

func findTool(table []*tool, called string) *tool {
	same := spelledLike(called)
	for _, t := range table {
		if same(t.name) || slices.ContainsFunc(t.aliases, same) {
			return t
		}
	}
	return nil
}

// writerRole returns the least role that may use a tool that writes.
func (t *tool) writerRole() service.Role {
	if t.toolset == reviewSet {
		return service.RoleReview
	}
	return service.RoleWork
}

func (t *tool) definition() *sdk.Tool {
	hints := &sdk.ToolAnnotations{ReadOnlyHint: t.effect == reads, IdempotentHint: t.effect == reads, OpenWorldHint: new(false)}
	if t.effect != reads {
		hints.DestructiveHint = new(t.effect == replaces)
	}
	input, _ := encode(objectSchema(t.parameters)) // strings alone
	return &sdk.Tool{Name: t.name, Description: t.description, InputSchema: json.RawMessage(input), Annotations: hints}
}

func (s *Server) toolHandler(t *tool) sdk.ToolHandler {
	return func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		given, unknown, err := parseArguments(t.parameters, request.Params.Arguments)
		if err != nil {
			return toolError(t.name + ": " + err.Error()), nil
		}
		if len(unknown) > 0 && t.effect != reads {
			// Going on would drop what the caller meant to store.
			return toolError(t.name + ": nothing was written. " + strings.Join(unknown, " ")), nil
		}
		project, questions, err := projectFor(ctx, s, request, request.Params.InputResponses)
		if questions != nil {
			return &sdk.CallToolResult{InputRequests: questions}, nil
		}
		if err != nil {
			return failure(err), nil
		}
		answer, err := t.answer(ctx, project, given)
		if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
			return nil, refusal
		}
		result := textResult(answer)
		if err != nil {
			result = failure(err)
		}
		if len(unknown) > 0 {
			addText(result, clip("Ignored: "+strings.Join(unknown, " "), longestRemark))
		}
		return result, nil
	}
}

// answer runs the tool in the worktree that the root argument names.
func (t *tool) answer(ctx context.Context, project *service.Service, given arguments) (string, error) {
	project, err := project.At(given.text("root"))
	if err != nil {
		return "", err
	}
	delete(given, "root")
	value, err := t.run(ctx, project, given)
	if err != nil {
		return "", err
	}
	return render(value, t.whenCut)
}
