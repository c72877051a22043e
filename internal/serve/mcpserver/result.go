package mcpserver

import (
	"cmp"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

const (
	// maxResultBytes caps an answer. It equals a bundle's default budget; some clients cut longer ones blindly.
	maxResultBytes = 36_000
	// maxNoteBytes caps the note on ignored arguments, which follows an answer of any size.
	maxNoteBytes = 400
	// recentEvents is how much of an item's history a write repeats. All of it would grow with each call.
	recentEvents = 3
	// itemCut is the advice for a result that was cut, unless its operation has its own.
	itemCut = "Use get_node with its path, or a range of its lines, for the rest."
)

// render returns a bundle as Markdown, and any other value as JSON within maxResultBytes.
func render(value any, whenCut string) (string, error) {
	whenCut = cmp.Or(whenCut, itemCut)
	switch value := value.(type) {
	case *bundle.Bundle:
		return value.Text, nil
	case *workflow.ItemResult:
		return fit(newBriefItem(*value), maxResultBytes, whenCut)
	default:
		return fit(value, maxResultBytes, whenCut)
	}
}

// A briefItem has the JSON fields of its ItemResult, led by those that a model must act on.
type briefItem struct {
	Warnings  []string `json:"warnings,omitempty"`
	Workspace string   `json:"workspace,omitempty"`
	workflow.ItemResult
}

func newBriefItem(written workflow.ItemResult) briefItem {
	written.History = lists.Last(written.History, recentEvents)
	return briefItem{Warnings: written.Warnings, Workspace: written.Workspace, ItemResult: written}
}

// textResult has no structured copy of the text: that would double the size, and some clients then
// show the model the copy alone.
func textResult(text string) *sdk.CallToolResult {
	result := &sdk.CallToolResult{}
	addText(result, text)
	return result
}

func addText(result *sdk.CallToolResult, text string) {
	result.Content = append(result.Content, &sdk.TextContent{Text: text})
}

func toolError(message string) *sdk.CallToolResult {
	result := textResult(clip(message, maxResultBytes))
	result.IsError = true
	return result
}

// failure returns an error as a result. A refusal to finish also gives its blocking list as JSON.
func failure(err error) *sdk.CallToolResult {
	gate, isGate := errors.AsType[*workflow.GateError](err)
	if !isGate {
		return toolError(err.Error())
	}
	message := clip(err.Error(), maxResultBytes/2)
	result := toolError(message)
	if blocking, err := fit(gate, maxResultBytes-len(message), itemCut); err == nil {
		addText(result, blocking)
	}
	return result
}

func invalidParams(message string) *jsonrpc.Error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: clip(message, maxResultBytes)}
}

// protocolError gives a failure its JSON-RPC code, for the requests that have no other way to fail.
func protocolError(err error) error {
	coded := invalidParams(err.Error())
	if kind := fault.KindOf(err); kind == fault.Internal || kind == fault.NoProject {
		coded.Code = jsonrpc.CodeInternalError
	}
	return coded
}
