package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
)

func init() { register(workGroup, (*app).storyCommand, (*app).taskCommand) }

const criterionHelp = "a criterion's `text`, optionally led as in \"(should, visual_render): …\"; repeat for more"

// family returns a command that only holds others, and whose example is the first of each of theirs.
func family(use, short string, members ...*cobra.Command) *cobra.Command {
	var examples []string
	for _, member := range members {
		first, _, _ := strings.Cut(member.Example, "\n")
		examples = append(examples, first)
	}
	command := &cobra.Command{Use: use, Short: short, Example: strings.Join(examples, "\n")}
	command.AddCommand(members...)
	return command
}

// A mover is a method of the service that moves one item.
type mover func(*service.Service, context.Context, service.ReviewRequest) (*service.ItemResult, error)

// moveCommand returns a command that moves one item, with a comment.
func (a *app) moveCommand(verb, short, example string, move mover) *cobra.Command {
	var comment string
	command := &cobra.Command{
		Use: verb + " ID", Short: short, Example: "  docugraph " + example, Args: takes(1, 1),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			return a.printItemResult(move(s, a.ctx, service.ReviewRequest{ID: arguments[0], Comment: comment}))
		}),
	}
	command.Flags().StringVar(&comment, "comment", "", "a `text` for the history")
	return command
}

func (a *app) showItemCommand(short, example string, get func(*service.Service, context.Context, service.ItemRequest) (*service.Item, error)) *cobra.Command {
	return &cobra.Command{
		Use: "show ID", Short: short, Example: "  docugraph " + example, Args: takes(1, 1),
		RunE: a.runs(func(s *service.Service, arguments []string) error {
			return a.printItem(get(s, a.ctx, service.ItemRequest{ID: arguments[0]}))
		}),
	}
}

func (a *app) storyCommand() *cobra.Command {
	return family("story", "Create, show, list and accept stories",
		a.createStoryCommand(),
		a.showItemCommand("Print a story with its criteria, tasks and history", "story show US-01", (*service.Service).GetStory),
		a.listStoriesCommand(),
		a.moveCommand("accept", "Accept a story that waits for review", "story accept US-01", (*service.Service).Accept))
}

func (a *app) taskCommand() *cobra.Command {
	return family("task", "Create, list, change and review tasks",
		a.createTaskCommand(),
		a.showItemCommand("Print a task with its criteria and history", "task show BE-01", (*service.Service).GetItem),
		a.listTasksCommand(), a.updateCommand(), a.completeCommand(),
		a.moveCommand("accept", "Accept a task that waits for review", "task accept BE-01", (*service.Service).Accept),
		a.moveCommand("reject", "Send a task or story back from review",
			"task reject US-01 --comment 'The error is hard to see'", (*service.Service).Reject),
		a.moveCommand("cancel", "Cancel a task or story, as stop does", "task cancel BE-01", (*service.Service).Cancel))
}

func (a *app) createStoryCommand() *cobra.Command {
	var request service.CreateStoryRequest
	command := &cobra.Command{
		Use:   "create TITLE",
		Short: "Create a story, in DISCOVERY",
		Example: "  docugraph story create 'Sign in' --description 'A member signs in by email.' " +
			"--criterion 'A wrong password is refused.'",
		Args: takes(1, 1),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			request.Name = arguments[0]
			return a.printItemResult(s.CreateStory(a.ctx, request))
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Spec, "description", "", "what the story is, as Markdown `text`")
	flags.StringVar(&request.Spec, "spec", "", "the same `text`, under its name in JSON")
	command.MarkFlagsMutuallyExclusive("description", "spec")
	flags.StringArrayVar(&request.Criteria, "criterion", nil, criterionHelp)
	flags.StringVar(&request.EpicID, "epic", "", "the `ID` of its epic")
	flags.StringVar(&request.ProjectID, "project", "", "the `name` of its project")
	flags.StringVar(&request.Priority, "priority", "", "the `priority`: critical, high, normal or low")
	flags.StringVar(&request.ExternalID, "external-id", "", "your own `key`; creating with it again gives the same story")
	return command
}

func (a *app) listStoriesCommand() *cobra.Command {
	var request service.ListStoriesRequest
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the stories",
		Example: "  docugraph story list --status review_ready",
		Args:    takes(0, 0),
		PreRunE: atLeastOne("limit"),
		RunE: a.runs(func(s *service.Service, _ []string) error {
			list, err := s.ListStories(a.ctx, request)
			if err != nil {
				return err
			}
			return a.printList(list, list.Stories, list.Metadata, list.Notice)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Status, "status", "", "only those in this `status`")
	flags.StringVar(&request.EpicID, "epic", "", "only those of the epic with this `ID`")
	flags.IntVar(&request.Limit, "limit", 0, "the most to list (default 50)")
	flags.IntVar(&request.Offset, "offset", 0, "how many to skip")
	return command
}

func (a *app) createTaskCommand() *cobra.Command {
	var request service.CreateTaskRequest
	command := &cobra.Command{
		Use:   "create TITLE",
		Short: "Create a task, in TODO",
		Example: "  docugraph task create 'Sign-in endpoint' --parent US-01 --depends-on IX-01\n" +
			"  docugraph task create 'Lock the account' " +
			"--criterion '(must, executable: `go test ./auth`): The sixth attempt gets 429.'",
		Args: takes(1, 1),
		PreRunE: func(command *cobra.Command, _ []string) error {
			if command.Flags().Changed("workspace-mode") && request.WorkspaceMode == "" {
				return errors.New("--workspace-mode is blank; use inherit_parent or new_workspace, or leave it out")
			}
			return nil
		},
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			request.Title = arguments[0]
			return a.printItemResult(s.CreateTask(a.ctx, request))
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Description, "description", "", "what to do, as Markdown `text`")
	flags.StringVar(&request.Category, "category", "",
		"the `category`: simple, medium, large, clarify-task or the project's own")
	flags.StringVar(&request.Type, "type", "", "the `type`: task, bug, feature, story or chore")
	flags.StringVar(&request.ParentID, "parent", "", "the `ID` of its story, task or plan")
	flags.StringSliceVar(&request.DependsOn, "depends-on", nil, "the `IDs` of what it rests on")
	flags.StringArrayVar(&request.Criteria, "criterion", nil, criterionHelp)
	flags.StringVar(&request.Priority, "priority", "", "the `priority`: critical, high, normal or low")
	flags.StringVar(&request.WorkspaceMode, "workspace-mode", "",
		"the `mode`: inherit_parent (a subtask's default) or new_workspace")
	flags.StringVar(&request.ExternalID, "external-id", "", "your own `key`; creating with it again gives the same task")
	return command
}

// A terminal has room for more than the few tasks that an agent is given.
const (
	defaultListed = 50
	defaultNext   = 5
)

// filterFlags adds the flags that task list and next share.
func filterFlags(command *cobra.Command, request *service.SelectRequest, limit int) {
	flags := command.Flags()
	flags.StringVar(&request.Category, "category", "", "only those in this `category`")
	flags.StringVar(&request.ParentID, "parent", "", "only those under this `ID`, plan or list, or in this folder")
	flags.StringVar(&request.TitlePattern, "title", "", "only those whose title matches this `pattern`, or holds it")
	flags.StringVar(&request.Type, "type", "", "only those of this `type`")
	flags.IntVar(&request.Limit, "limit", limit, "the most to list")
	command.PreRunE = atLeastOne("limit")
}

func (a *app) printTasks(s *service.Service, request service.SelectRequest) error {
	list, err := s.SelectTasks(a.ctx, request)
	if err != nil {
		return err
	}
	if request.Ready && list.Metadata.TotalMatches == 0 && list.Notice == "" {
		a.note("%s", list.NothingReady())
	}
	return a.printList(list, list.Tasks, list.Metadata, list.Notice)
}

func (a *app) listTasksCommand() *cobra.Command {
	var request service.SelectRequest
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the unfinished tasks and stories",
		Example: "  docugraph task list --parent US-01\n  docugraph task list --title user-auth --status any",
		Args:    takes(0, 0),
		RunE:    a.runs(func(s *service.Service, _ []string) error { return a.printTasks(s, request) }),
	}
	filterFlags(command, &request, defaultListed)
	flags := command.Flags()
	flags.StringVar(&request.ID, "id", "", "only the one with this `ID`")
	flags.StringVar(&request.Status, "status", "", "only those in this `status`; any includes the finished")
	flags.BoolVar(&request.Ready, "ready", false, "only those that can be started, by priority")
	flags.BoolVar(&request.Unique, "unique", false, "fail if more than one matches")
	flags.IntVar(&request.Offset, "offset", 0, "how many to skip")
	return command
}

func (a *app) updateCommand() *cobra.Command {
	var request service.UpdateRequest
	command := &cobra.Command{
		Use:   "update ID",
		Short: "Change a task or story",
		Long:  "Change a task or story. An empty value changes nothing; only --clear erases.",
		Example: "  docugraph task update US-01 --status todo\n" +
			"  docugraph task update BE-01 --note 'The handler is done; tests are next' --clear priority",
		Args: takes(1, 1),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			request.ID = arguments[0]
			return a.printItemResult(s.Update(a.ctx, request))
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Title, "title", "", "the new `title`")
	flags.StringVar(&request.Description, "description", "", "the new description, or a story's spec, as Markdown `text`")
	flags.StringVar(&request.Status, "status", "", "the new `status`: discovery, todo, in_progress or blocked")
	flags.StringVar(&request.Priority, "priority", "", "the new `priority`")
	flags.StringVar(&request.Category, "category", "", "the new `category`")
	flags.StringVar(&request.ParentID, "parent", "", "the `ID` of the new parent")
	flags.StringSliceVar(&request.DependsOn, "depends-on", nil, "the `IDs` that replace the work that it waits on")
	flags.StringSliceVar(&request.RemoveDependsOn, "remove-depends-on", nil, "the `IDs` of dependencies to take out, of any kind")
	flags.StringArrayVar(&request.AddCriteria, "criterion", nil, "add "+criterionHelp)
	flags.StringVar(&request.Note, "note", "", "a `text` for whoever works on it next")
	flags.StringSliceVar(&request.Clear, "clear", nil, "a `field` to empty: description, priority, category, parent or depends-on")
	return command
}

func (a *app) completeCommand() *cobra.Command {
	var request service.CompleteRequest
	command := &cobra.Command{
		Use:   "complete [ID]",
		Short: "Finish a task, named by its ID or its title",
		Example: "  docugraph task complete BE-01 --comment 'Uses the shared limiter'\n" +
			"  docugraph task complete --category simple --title 'Sign-in'",
		Args: takes(0, 1),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			request.ID = strings.Join(arguments, "")
			return a.printItemResult(s.Complete(a.ctx, request))
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Category, "category", "", "the task's `category`")
	flags.StringVar(&request.Title, "title", "", "the `text` that its title starts with")
	flags.StringVar(&request.Comment, "comment", "", "a `text` to append")
	return command
}
