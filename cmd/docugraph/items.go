package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func init() { register(workGroup, (*app).storyCommand, (*app).taskCommand) }

// commandGroup returns a command that only holds others, and whose example is the first of each of theirs.
func commandGroup(use, short string, members ...*cobra.Command) *cobra.Command {
	var examples []string
	for _, member := range members {
		first, _, _ := strings.Cut(member.Example, "\n")
		examples = append(examples, first)
	}
	command := &cobra.Command{Use: use, Short: short, Example: strings.Join(examples, "\n")}
	command.AddCommand(members...)
	return command
}

// moveCommand returns a command that moves one item, with a comment.
func (a *app) moveCommand(verb, short, example string, move method[workflow.ReviewRequest, *workflow.ItemResult]) *cobra.Command {
	command := &cobra.Command{Use: verb + " ID", Short: short, Example: "  docugraph " + example, Args: takes(1, 1)}
	return writes(a, command, &workflow.ReviewRequest{}, move, a.printItemResult)
}

func (a *app) showItemCommand(short, example string, get method[query.ItemRequest, *work.Item]) *cobra.Command {
	command := &cobra.Command{Use: "show ID", Short: short, Example: "  docugraph " + example, Args: takes(1, 1)}
	return reads(a, command, &query.ItemRequest{}, get, asText(a, writeItem))
}

func (a *app) storyCommand() *cobra.Command {
	return commandGroup("story", "Create, show, list and accept stories",
		a.createStoryCommand(),
		a.showItemCommand("Print a story with its criteria, tasks and history", "story show US-01", (*service.Service).GetStory),
		a.listStoriesCommand(),
		a.moveCommand("accept", "Accept a story that waits for review", "story accept US-01", (*service.Service).Accept))
}

func (a *app) taskCommand() *cobra.Command {
	return commandGroup("task", "Create, list, change and review tasks",
		a.createTaskCommand(),
		a.showItemCommand("Print a task with its criteria and history", "task show BE-01", (*service.Service).GetItem),
		a.listTasksCommand(), a.updateCommand(), a.completeCommand(),
		a.moveCommand("accept", "Accept a task that waits for review", "task accept BE-01", (*service.Service).Accept),
		a.moveCommand("reject", "Send a task or story back from review",
			"task reject US-01 --comment 'The error is hard to see'", (*service.Service).Reject),
		a.moveCommand("cancel", "Cancel a task or story, as stop does", "task cancel BE-01", (*service.Service).Cancel))
}

func (a *app) createStoryCommand() *cobra.Command {
	var request workflow.CreateStoryRequest
	command := writes(a, &cobra.Command{
		Use:   "create TITLE",
		Short: "Create a story, in DISCOVERY",
		Example: "  docugraph story create 'Sign in' --description 'A member signs in by email.' " +
			"--criterion 'A wrong password is refused.'",
		Args: takes(1, 1),
	}, &request, (*service.Service).CreateStory, a.printItemResult)
	command.Flags().StringVar(&request.Spec, "spec", "", "the same `text` as --description, under its name in JSON")
	command.MarkFlagsMutuallyExclusive("description", "spec")
	return command
}

func (a *app) listStoriesCommand() *cobra.Command {
	return reads(a, &cobra.Command{
		Use:     "list",
		Short:   "List the stories",
		Example: "  docugraph story list --status review_ready",
		Args:    takes(0, 0),
	}, &query.ListStoriesRequest{}, (*service.Service).ListStories, func(list *query.StoryList) error {
		return a.printList(list, list.Stories, list.Metadata, list.Notice)
	})
}

func (a *app) createTaskCommand() *cobra.Command {
	return writes(a, &cobra.Command{
		Use:   "create TITLE",
		Short: "Create a task, in TODO",
		Example: "  docugraph task create 'Sign-in endpoint' --parent US-01 --depends-on IX-01\n" +
			"  docugraph task create 'Lock the account' " +
			"--criterion '(must, executable: `go test ./auth`): The sixth attempt gets 429.'",
		Args: takes(1, 1),
	}, &workflow.CreateTaskRequest{}, (*service.Service).CreateTask, a.printItemResult)
}

func (a *app) printTasks(list *work.TaskList, askedForReady bool) error {
	if askedForReady && list.Metadata.TotalMatches == 0 && list.Notice == "" {
		a.note("%s", list.NothingReady())
	}
	if err := a.printList(list, list.Tasks, list.Metadata, list.Notice); err != nil {
		return err
	}
	if list.Metadata.TotalMatches > 0 && !a.wantsJSON() {
		for _, note := range list.Notes {
			a.note("%s", note)
		}
	}
	return nil
}

func (a *app) listTasksCommand() *cobra.Command {
	request := work.SelectRequest{Limit: 50} // a terminal has room for more than the few that an agent gets
	return reads(a, &cobra.Command{
		Use:     "list",
		Short:   "List the unfinished tasks and stories",
		Example: "  docugraph task list --parent US-01\n  docugraph task list --title user-auth --status any",
		Args:    takes(0, 0),
	}, &request, (*service.Service).SelectTasks, func(list *work.TaskList) error { return a.printTasks(list, request.Ready) })
}

func (a *app) updateCommand() *cobra.Command {
	return writes(a, &cobra.Command{
		Use:   "update ID",
		Short: "Change a task or story",
		Long:  "Change a task or story. An empty value changes nothing; only --clear erases.",
		Example: "  docugraph task update US-01 --status todo\n" +
			"  docugraph task update BE-01 --note 'The handler is done; tests are next' --clear priority",
		Args: takes(1, 1),
	}, &workflow.UpdateRequest{}, (*service.Service).Update, a.printItemResult)
}

func (a *app) completeCommand() *cobra.Command {
	return writes(a, &cobra.Command{
		Use:   "complete [ID]",
		Short: "Finish a task, named by its ID or its title",
		Example: "  docugraph task complete BE-01 --comment 'Uses the shared limiter'\n" +
			"  docugraph task complete --category simple --title 'Sign-in'",
		Args: takes(0, 1),
	}, &workflow.CompleteRequest{}, (*service.Service).Complete, a.printItemResult)
}
