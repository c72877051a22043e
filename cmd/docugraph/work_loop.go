package main

import (
	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
)

func init() {
	register(workGroup, (*app).statusCommand, (*app).nextCommand, (*app).startCommand,
		(*app).checkCommand, (*app).reportCommand, (*app).doneCommand, (*app).stopCommand, (*app).resumeCommand)
}

func (a *app) nextCommand() *cobra.Command {
	request := service.SelectRequest{Ready: true}
	var start bool
	command := &cobra.Command{
		Use:     "next",
		Short:   "List the work that is ready, or start the first of it",
		Long:    "List the TODO items whose dependencies are done, by priority. When there are none, say what holds things up.",
		Example: "  docugraph next\n  docugraph next --start --parent US-01",
		Args:    takes(0, 0),
		RunE: a.writes(func(s *service.Service, _ []string) error {
			if start {
				return a.printItemResult(s.StartNext(a.ctx, request))
			}
			return a.printTasks(s, request)
		}),
	}
	filterFlags(command, &request, defaultNext)
	command.Flags().BoolVar(&start, "start", false, "claim and start the first, in one step; exits 1 if there is none")
	return command
}

func (a *app) startCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "start ID",
		Short:   "Claim a story or task, and mark it in progress",
		Example: "  docugraph start BE-01",
		Args:    takes(1, 1),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			return a.printItemResult(s.Start(a.ctx, service.StartRequest{ID: arguments[0]}))
		}),
	}
}

func (a *app) doneCommand() *cobra.Command {
	var request service.DoneRequest
	command := &cobra.Command{
		Use:     "done ID",
		Short:   "Finish a story or task whose must criteria have passed",
		Example: "  docugraph done BE-01\n  docugraph done US-01 --force --reason 'AC-3 needs the production keys'",
		Args:    takes(1, 1),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			request.ID = arguments[0]
			return a.printItemResult(s.Done(a.ctx, request))
		}),
	}
	flags := command.Flags()
	flags.BoolVar(&request.Force, "force", false, "finish it in spite of unproven criteria; needs --reason")
	flags.StringVar(&request.Reason, "reason", "", "why it is forced, as `text` for the reviewer")
	flags.StringVar(&request.Comment, "comment", "", "a `text` to append")
	return command
}

func (a *app) stopCommand() *cobra.Command {
	return a.moveCommand("stop", "Cancel an item, and refuse every agent's next call on it",
		"stop US-01 --comment 'The design has changed'", (*service.Service).Cancel)
}

func (a *app) resumeCommand() *cobra.Command {
	return a.moveCommand("resume", "Undo a stop", "resume US-01", (*service.Service).Resume)
}
