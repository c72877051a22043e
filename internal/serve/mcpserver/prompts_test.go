package mcpserver

import (
	"slices"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestPromptsNameTheStoryAndItsCategories(t *testing.T) {
	dir := testproject.Copy(t, "product")
	testproject.Put(t, dir, ".docugraph.yaml", "categories:\n  simple: Ask the night shift first.\n")
	c := connect(t, dir, Options{})
	for name, want := range map[string][]string{
		"refine-task":        {"`US-01`", "approve", "update_task"},
		"create-story-tasks": {"`US-01`", "approve", "create_task", "## clarify-task"},
		"execute-story-task": {"`US-01`", "get_task_context", "complete_task", "## simple\n\nAsk the night shift first.", "## large"},
	} {
		result, err := c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: name, Arguments: map[string]string{"story-name": "sign-in-with"}})
		if err != nil {
			t.Fatal(err)
		}
		wantAll(t, result.Messages[0].Content.(*sdk.TextContent).Text, want...)
		_, err = c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: name})
		wantInvalidParams(t, err, "story-name is required")
		_, err = c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: name, Arguments: map[string]string{"story_name": "teleport"}})
		wantInvalidParams(t, err, "teleport")
	}
}

func TestAStoryIsCompletedByItsIDOrTitle(t *testing.T) {
	c := connect(t, testproject.Copy(t, "product"), Options{})
	for typed, want := range map[string][]string{"sign-in": {"US-01"}, "us-0": {"US-01", "US-02", "US-03"}, "teleport": nil} {
		offered, err := c.Complete(t.Context(), &sdk.CompleteParams{
			Ref:      &sdk.CompleteReference{Type: "ref/prompt", Name: "refine-task"},
			Argument: sdk.CompleteParamsArgument{Name: "story-name", Value: typed},
		})
		if err != nil || !slices.Equal(offered.Completion.Values, want) {
			t.Errorf("%s gave %+v, %v", typed, offered, err)
		}
	}
}
