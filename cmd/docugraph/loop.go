package main

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func init() {
	register(workGroup, (*app).statusCommand, (*app).nextCommand, (*app).startCommand, (*app).releaseCommand,
		(*app).checkCommand, (*app).reportCommand, (*app).doneCommand, (*app).stopCommand, (*app).resumeCommand)
}

func (a *app) nextCommand() *cobra.Command {
	request := work.SelectRequest{Ready: true}
	var start bool
	command := &cobra.Command{
		Use:   "next",
		Short: "List the work that is ready, or start the first of it",
		Long: "List the TODO items whose dependencies are done, by priority and then work under way first. " +
			"When there are none, say why.",
		Example: "  docugraph next\n  docugraph next --start --parent US-01",
		Args:    takes(0, 0),
		RunE: a.writing(a.runs(func(s *service.Service, _ []string) error {
			if start {
				return orFail(a.printItemResult)(s.StartNext(a.ctx, request))
			}
			list, err := s.SelectTasks(a.ctx, request)
			if err != nil {
				return err
			}
			return a.printTasks(list, true)
		})),
	}
	bindFlags(command, &request, "id", "status", "ready", "offset", "unique")
	command.Flags().BoolVar(&start, "start", false, "claim and start the first, in one step; exits 1 if there is none")
	return command
}

func (a *app) startCommand() *cobra.Command {
	return writes(a, &cobra.Command{
		Use:     "start ID",
		Short:   "Claim a story or task, and mark it in progress",
		Example: "  docugraph start BE-01",
		Args:    takes(1, 1),
	}, &workflow.StartRequest{}, (*service.Service).Start, a.printItemResult)
}

func (a *app) doneCommand() *cobra.Command {
	return writes(a, &cobra.Command{
		Use:     "done ID",
		Short:   "Finish a story or task whose must criteria have passed",
		Example: "  docugraph done BE-01\n  docugraph done US-01 --force --reason 'AC-3 needs the production keys'",
		Args:    takes(1, 1),
	}, &workflow.DoneRequest{}, (*service.Service).Done, a.printItemResult)
}

func (a *app) stopCommand() *cobra.Command {
	return a.moveCommand("stop", "Cancel an item, and refuse every agent's next call on it",
		"stop US-01 --comment 'The design has changed'", (*service.Service).Cancel)
}

func (a *app) resumeCommand() *cobra.Command {
	return a.moveCommand("resume", "Undo a stop", "resume US-01", (*service.Service).Resume)
}

func (a *app) releaseCommand() *cobra.Command {
	return writes(a, &cobra.Command{
		Use:   "release ID",
		Short: "Give up a claim, so that another agent can take the item",
		Long: `Give up the claim on a story or task. One that is in progress in this worktree returns to TODO.
Also frees an item that was finished on a branch which will not be merged.`,
		Example: "  docugraph release BE-01\n  docugraph release BE-01 --note 'The handler is done; its tests are not.'",
		Args:    takes(1, 1),
	}, &workflow.ReleaseRequest{}, (*service.Service).Release, func(released *workflow.Released) error {
		defer a.noteWarnings(released.Written)
		return asText(a, writeReleased)(released)
	})
}

func writeReleased(out *bytes.Buffer, released *workflow.Released) {
	switch {
	case released.Agent != "":
		fmt.Fprintf(out, "Released %s from %s.\n", released.ID, released.Agent)
	case released.Finished != "":
		fmt.Fprintf(out, "Released %s: its work on branch %s no longer counts.\n", released.ID, released.Finished)
	default:
		fmt.Fprintf(out, "Nobody held %s.\n", released.ID)
	}
	if len(released.ModifiedFiles) > 0 {
		fmt.Fprintf(out, "It is %s again.\n", released.Status)
	}
}
