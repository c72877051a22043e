package mcpserver

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/ordered"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/arg"
	"github.com/docugraph/docugraph/internal/work"
)

// A tool is an operation of the service as MCP offers it.
type tool struct {
	*service.Operation
	params arg.Params // the operation's, and root
}

// rootParam is in every schema, so its help is short. The server's instructions say more.
var rootParam = arg.Param{Name: "root", Help: "Your git worktree."}

func newTool(operation *service.Operation) *tool {
	return &tool{operation, append(operation.Params(work.SurfaceMCP), rootParam)}
}

// findTool matches a name or an alias in any case style.
func findTool(tools []*tool, called string) *tool {
	same := func(name string) bool { return arg.SameName(called, name) }
	for _, t := range tools {
		if same(t.Name) || slices.ContainsFunc(t.Aliases, same) {
			return t
		}
	}
	return nil
}

func (t *tool) definition() *sdk.Tool {
	reads := t.Effect == service.Reads
	hints := &sdk.ToolAnnotations{ReadOnlyHint: reads, IdempotentHint: reads, OpenWorldHint: new(false)}
	if !reads {
		hints.DestructiveHint = new(t.Effect == service.Replaces)
	}
	input, _ := ordered.Marshal(t.params.Schema()) // strings alone
	return &sdk.Tool{Name: t.Name, Description: t.Description, InputSchema: json.RawMessage(input), Annotations: hints}
}

func (s *Server) toolHandler(t *tool) sdk.ToolHandler {
	return func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		values, unknown, err := t.params.DecodeJSON(request.Params.Arguments)
		if err != nil {
			return toolError(t.Name + ": " + err.Error()), nil
		}
		if len(unknown) > 0 && t.Effect != service.Reads {
			// Going on would drop what the caller meant to store.
			return toolError(t.Name + ": nothing was written. " + strings.Join(unknown, " ")), nil
		}
		project, questions, err := projectFor(ctx, s, request, request.Params.InputResponses)
		if questions != nil {
			return &sdk.CallToolResult{InputRequests: questions}, nil
		}
		if err != nil {
			return failure(err), nil
		}
		answer, err := t.answer(ctx, project, values)
		if t.Name == "get_task_context" && fault.KindOf(err) == fault.NotFound {
			return nil, invalidParams(err.Error()) // the one failure that is documented as a JSON-RPC error
		}
		result := textResult(answer)
		if err != nil {
			result = failure(err)
		}
		if len(unknown) > 0 {
			addText(result, clip("Ignored: "+strings.Join(unknown, " "), maxNoteBytes))
		}
		return result, nil
	}
}

// answer runs the tool in the worktree that the root argument names. A page that is too large is
// requested again with a lower limit, since cutting it would make its metadata wrong.
func (t *tool) answer(ctx context.Context, project *service.Service, values arg.Values) (string, error) {
	project, err := project.At(values.String(rootParam.Name))
	if err != nil {
		return "", err
	}
	for {
		result, err := t.Call(ctx, project, values)
		if err != nil {
			return "", err
		}
		limit := t.smallerLimit(result)
		if limit == 0 {
			return render(result, t.WhenCut)
		}
		values["limit"] = limit
	}
}

// smallerLimit returns a limit under which a page should fit, or zero if the result is to be sent as it is.
func (t *tool) smallerLimit(result any) int {
	if !slices.ContainsFunc(t.params, func(p arg.Param) bool { return p.Name == "offset" }) {
		return 0
	}
	var page struct{ Metadata struct{ Count int } }
	encoded, err := ordered.Marshal(result)
	if err != nil || len(encoded) <= maxResultBytes || json.Unmarshal(encoded, &page) != nil || page.Metadata.Count <= 1 {
		return 0
	}
	return max(1, page.Metadata.Count*maxResultBytes/len(encoded))
}
