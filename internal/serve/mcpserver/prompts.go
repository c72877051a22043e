package mcpserver

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/arg"
	"github.com/docugraph/docugraph/internal/service/query"
)

//go:embed prompts/*.md
var promptTexts embed.FS

// A prompt is a procedure that a user starts on a story. Its text is the file of its name.
type prompt struct{ name, description string }

var prompts = []prompt{
	{"refine-task", "Improve a story together, and save it only on your approval."},
	{"create-story-tasks", "Propose a story's tasks in dependency order, and create them on your approval."},
	{"execute-story-task", "Carry out the first unfinished task of a story, and complete it only on success."},
}

// storyName is the one argument of every prompt.
var storyName = arg.Of(query.FindStoryRequest{})[0]

func (s *Server) addPrompt(server *sdk.Server, p prompt) {
	definition := &sdk.Prompt{
		Name: p.name, Description: p.description,
		Arguments: []*sdk.PromptArgument{{Name: storyName.Name, Description: storyName.Help, Required: true}},
	}
	server.AddPrompt(definition, func(ctx context.Context, request *sdk.GetPromptRequest) (*sdk.GetPromptResult, error) {
		sent, _ := json.Marshal(request.Params.Arguments) // strings alone
		given, _, err := arg.Params{storyName}.DecodeJSON(sent)
		if err != nil {
			return nil, invalidParams(err.Error())
		}
		project, questions, err := projectFor(ctx, s, request, request.Params.InputResponses)
		if err != nil {
			return nil, protocolError(err)
		}
		if questions != nil {
			return &sdk.GetPromptResult{InputRequests: questions}, nil
		}
		message, err := p.fill(ctx, project, given.String(storyName.Name))
		if err != nil {
			return nil, protocolError(err)
		}
		return &sdk.GetPromptResult{
			Description: p.description,
			Messages:    []*sdk.PromptMessage{{Role: "user", Content: &sdk.TextContent{Text: clip(message, maxResultBytes)}}},
		}, nil
	})
}

// fill returns the prompt for a story. The text speaks as the user, so it names the story by its
// ID and leaves the story's own words to come through a tool, as data.
func (p prompt) fill(ctx context.Context, project *service.Service, named string) (string, error) {
	story, err := project.FindStory(ctx, query.FindStoryRequest{Name: named})
	if err != nil {
		return "", err
	}
	categories, err := project.Categories(ctx, service.Empty{})
	if err != nil {
		return "", err
	}
	var sections []string
	for _, category := range categories {
		sections = append(sections, fmt.Sprintf("## %s\n\n%s", category.Name, strings.TrimSpace(category.Instructions)))
	}
	template, err := promptTexts.ReadFile("prompts/" + p.name + ".md")
	blanks := strings.NewReplacer("{{id}}", "`"+story.ID+"`", "{{categories}}", strings.Join(sections, "\n\n"))
	return blanks.Replace(string(template)), err
}

// completeStory offers the stories whose ID or title holds what the user has typed for a prompt.
func (s *Server) completeStory(ctx context.Context, request *sdk.CompleteRequest) (*sdk.CompleteResult, error) {
	const maxValues = 100 // the protocol's limit
	found := sdk.CompletionResultDetails{Values: []string{}}
	if request.Params.Argument.Name != storyName.Name {
		return &sdk.CompleteResult{Completion: found}, nil
	}
	project := cmp.Or(s.roots.lastChosen(), s.project).As(s.caller(ctx, request.ClientInfo()))
	list, err := project.ListStories(ctx, query.ListStoriesRequest{Limit: query.Unlimited})
	if err != nil {
		return nil, protocolError(err)
	}
	typed := request.Params.Argument.Value
	for _, story := range list.Stories {
		inID := strings.Contains(strings.ToLower(story.ID), strings.ToLower(typed))
		if inID || strings.Contains(name.ID(story.Title), name.ID(typed)) {
			found.Values = append(found.Values, story.ID)
		}
	}
	found.Total = len(found.Values)
	found.HasMore = found.Total > maxValues
	found.Values = lists.First(found.Values, maxValues)
	return &sdk.CompleteResult{Completion: found}, nil
}
