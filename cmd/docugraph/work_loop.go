package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
)

func init() {
	register(workGroup, (*app).statusCommand, (*app).nextCommand, (*app).startCommand, (*app).checkCommand, (*app).reportCommand,
		(*app).doneCommand, (*app).stopCommand, (*app).resumeCommand)
}

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "status",
		Short:   "Show where the work stands, and who holds what",
		Example: "  docugraph status",
		Args:    takes(0, 0),
		RunE: a.runs(func(s *service.Service, _ []string) error {
			status, err := s.Status()
			if err != nil {
				return err
			}
			a.noteIf(status.Notice)
			return a.print(status, formats{"text": func(out *bytes.Buffer) { writeStatus(out, status) }})
		}),
	}
}

func writeStatus(out *bytes.Buffer, status *service.ProjectStatus) {
	fmt.Fprintln(out, "Stories:", cmp.Or(service.DescribeCounts(status.Counts["stories"]), "none"))
	fmt.Fprintln(out, "Tasks:  ", cmp.Or(service.DescribeCounts(status.Counts["tasks"]), "none"))
	titled := func(item service.ItemSummary) string { return item.ID + "  " + item.Title }
	writeSection(out, "Waiting for an answer", status.Blockers, status.Totals["blockers"], blockerLine)
	writeSection(out, "Waiting for review", status.ReviewReady, status.Totals["review_ready"], titled)
	writeSection(out, "In progress", status.InProgress, status.Totals["in_progress"], titled)
	writeSection(out, "Claims", status.Claims, status.Totals["claims"], func(claim service.Claim) string {
		line := claim.ID + "  " + claim.Agent
		if claim.Branch != "" {
			line += " on " + claim.Branch
		}
		if claim.Stale {
			line += " (stale)"
		}
		return line
	})
	writeSection(out, "Changed upstream since it was started", status.Drift, status.Totals["drift"], func(drift service.Drift) string {
		return drift.ID + "  " + strings.Join(drift.Changed, ", ")
	})
	writeSection(out, "Finished on a branch that is not merged here", status.FinishedElsewhere, status.Totals["finished_elsewhere"],
		func(finished service.FinishedElsewhere) string { return finished.ID + "  " + finished.Branch })
	writeSection(out, "Blocked", status.Blocked, status.Totals["blocked"], titled)
	writeSection(out, "Stopped", status.Stopped, status.Totals["stopped"], titled)
	writeSection(out, "Ready", status.Ready, status.Totals["ready"], titled)
}

func (a *app) nextCommand() *cobra.Command {
	request, start := service.SelectRequest{Ready: true}, false
	command := &cobra.Command{
		Use:     "next",
		Short:   "List the work that is ready, or start the first of it",
		Long:    "List the TODO items whose dependencies are done, by priority. When there are none, say what holds things up.",
		Example: "  docugraph next\n  docugraph next --start --parent US-01",
		Args:    takes(0, 0),
		RunE: a.writes(func(s *service.Service, _ []string) error {
			if start {
				return a.printItemResult(s.StartNext(request))
			}
			return a.printTasks(s, request)
		}),
	}
	filterFlags(command, &request)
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
			return a.printItemResult(s.Start(service.StartRequest{ID: arguments[0]}))
		}),
	}
}

func (a *app) checkCommand() *cobra.Command {
	var request service.CheckRequest
	command := &cobra.Command{
		Use:   "check ID [CRITERION...]",
		Short: "Run an item's executable criteria, and record the results",
		Long: `Run the commands of an item's executable criteria in the project's root, and record the results.
Exits 1 if one fails. The commands come from the document: read them first with --dry-run if you did not write it.`,
		Example: "  docugraph check BE-01\n  docugraph check BE-01 AC-2 --timeout 600",
		Args:    takes(1, -1),
		PreRunE: atLeastOne("timeout"),
	}
	command.RunE = a.writes(func(s *service.Service, arguments []string) error {
		// The commands run in a process group of their own, which a terminal's interrupt does not reach.
		ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		request.ID, request.Criteria = arguments[0], arguments[1:]
		request.Running = func(c service.Criterion) { a.note("%s: %s", c.ID, c.Command) }
		checked, err := s.Check(ctx, request)
		if err != nil {
			return err
		}
		var lines strings.Builder
		for _, result := range checked.Results {
			ending, output, _ := strings.Cut(result.Detail, "\n")
			if lines.WriteString(row(result.CriterionID, result.Status, ending)); result.Status != "pass" && output != "" {
				lines.WriteString("    " + strings.ReplaceAll(output, "\n", "\n    ") + "\n")
			}
		}
		if err := a.printWrite(checked, checked.Written, lines.String()); err != nil || checked.Passed {
			return err
		}
		return errFindings
	})
	command.Flags().IntVar(&request.TimeoutSeconds, "timeout", 0, "the limit for each command, in `seconds` (default: check_timeout, or 300)")
	command.Flags().BoolVar(&request.DryRun, "dry-run", false, "print the commands, and run none")
	return command
}

func (a *app) reportCommand() *cobra.Command {
	var detail string
	statuses := []string{"pass", "fail", "blocked"}
	named := make([][]string, len(statuses))
	command := &cobra.Command{
		Use:     "report ID",
		Short:   "Record the results of an item's criteria",
		Example: "  docugraph report BE-01 --pass AC-2 --detail 'Saw 429 on the sixth attempt'\n  docugraph report US-01 --pass AC-1,AC-2 --fail AC-3",
		Args:    takes(1, 1),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			request := service.ReportRequest{ID: arguments[0]}
			for i, status := range statuses {
				for _, id := range named[i] {
					request.Results = append(request.Results, service.Result{CriterionID: id, Status: status, Detail: detail})
				}
			}
			result, err := s.Report(request)
			if err != nil {
				return err
			}
			var lines bytes.Buffer
			for _, c := range result.Criteria {
				if len(c.Changed) > 0 {
					c.Status = "stale"
				}
				lines.WriteString(row(c.ID, c.Status, c.Level, c.Text))
			}
			return a.printWrite(result, result.Written, lines.String())
		}),
	}
	for i, status := range statuses {
		command.Flags().StringSliceVar(&named[i], status, nil, "the `criteria` whose result is "+status)
	}
	command.Flags().StringVar(&detail, "detail", "", "the evidence, as `text`")
	return command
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
			return a.printItemResult(s.Done(request))
		}),
	}
	flags := command.Flags()
	flags.BoolVar(&request.Force, "force", false, "finish it in spite of unproven criteria; needs --reason")
	flags.StringVar(&request.Reason, "reason", "", "why it is forced, as `text` for the reviewer")
	flags.StringVar(&request.Comment, "comment", "", "a `text` to append")
	return command
}

func (a *app) stopCommand() *cobra.Command {
	return a.moveCommand("stop", "Cancel an item, and refuse every agent's next call on it", "stop US-01 --comment 'The design has changed'", (*service.Service).Cancel)
}

func (a *app) resumeCommand() *cobra.Command {
	return a.moveCommand("resume", "Undo a stop", "resume US-01", (*service.Service).Resume)
}
