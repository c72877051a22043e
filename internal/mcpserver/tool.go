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
	// run returns Markdown as a string, or a value to send as JSON.
	run func(c *call) (any, error)
}

// A call is one use of a tool.
type call struct {
	arguments
	project *service.Service
}

// tools returns the whole table.
var tools = sync.OnceValue(func() []*tool {
	table := slices.Concat(contextTools(), readingTools(), planningTools(), loopTools(), reviewTools())
	for _, t := range table {
		t.parameters = append(t.parameters, parameter{name: "root", description: "Your git worktree, if not the server's."})
	}
	return table
})

func find(table []*tool, called string) *tool {
	same := func(known string) bool { return fold(known) == fold(called) }
	for _, t := range table {
		if same(t.name) || slices.ContainsFunc(t.aliases, same) {
			return t
		}
	}
	return nil
}

func (t *tool) definition() *sdk.Tool {
	hints := &sdk.ToolAnnotations{ReadOnlyHint: t.effect == reads, IdempotentHint: t.effect == reads, OpenWorldHint: new(false)}
	if t.effect != reads {
		hints.DestructiveHint = new(t.effect == replaces)
	}
	input, _ := encode(objectSchema(t.parameters)) // strings alone
	return &sdk.Tool{Name: t.name, Description: t.description, InputSchema: json.RawMessage(input), Annotations: hints}
}

func (s *Server) handler(t *tool) sdk.ToolHandler {
	return func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		given, strays, err := parseArguments(t.parameters, request.Params.Arguments)
		switch {
		case err != nil:
			return toolError(t.name + ": " + err.Error()), nil
		case len(strays) > 0 && t.effect != reads:
			// Going on would drop what the caller meant to store.
			return toolError(t.name + ": nothing was written. " + strings.Join(strays, " ")), nil
		}
		project, questions, err := projectFor(ctx, s, request, request.Params.InputResponses)
		if questions != nil {
			return &sdk.CallToolResult{InputRequests: questions}, nil
		}
		if err == nil {
			project, err = project.At(given.text("root"))
			delete(given, "root")
		}
		if err != nil {
			return failure(err), nil
		}
		answer, err := t.answer(&call{arguments: given, project: project})
		if refusal := (*jsonrpc.Error)(nil); errors.As(err, &refusal) {
			return nil, refusal
		}
		result := &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: answer}}}
		if err != nil {
			result = failure(err)
		}
		if len(strays) > 0 {
			remark(result, clip("Ignored: "+strings.Join(strays, " "), 2*shortestCut))
		}
		// In the wrong folder, an empty list or an unknown ID would mislead.
		if t.toolset != contextSet && (err == nil && t.effect == reads || service.KindOf(err) == service.NotFound) {
			remark(result, project.Vacancy())
		}
		return result, nil
	}
}

// remark adds a text after the answer, if there is room.
func remark(result *sdk.CallToolResult, text string) {
	size := len(text)
	for _, content := range result.Content {
		size += len(content.(*sdk.TextContent).Text)
	}
	if text != "" && size <= mostBytes {
		result.Content = append(result.Content, &sdk.TextContent{Text: text})
	}
}

// answer runs the tool. There is no structured copy of the text: it would double the size, and
// some clients then show the model that copy alone.
func (t *tool) answer(c *call) (string, error) {
	value, err := t.run(c)
	if err != nil {
		return "", err
	}
	return render(value, t.whenCut)
}

func render(value any, whenCut string) (string, error) {
	if markdown, ok := value.(string); ok {
		return markdown, nil
	}
	encoded, err := encode(value)
	if err == nil {
		encoded, err = fit(encoded, whenCut)
	}
	return string(encoded), err
}

// failure returns an error as a result. A refusal to finish also gives its blocking list as JSON.
func failure(err error) *sdk.CallToolResult {
	result := toolError(err.Error())
	if gate := (*service.GateError)(nil); errors.As(err, &gate) {
		blocking, _ := encode(gate) // plain values
		remark(result, string(blocking))
	}
	return result
}

func toolError(message string) *sdk.CallToolResult {
	return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: clip(message, mostBytes)}}}
}
