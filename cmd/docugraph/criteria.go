package main

import (
	"bytes"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func (a *app) checkCommand() *cobra.Command {
	request := workflow.CheckRequest{Running: func(c workflow.Command) { a.note("%s: %s", commandName(c), c.Command) }}
	var dryRun bool
	command := &cobra.Command{
		Use:   "check [ID] [CRITERION...]",
		Short: "Run executable criteria, and record the results",
		Long: `Run the commands of an item's executable criteria, and of its tasks', in the project's root, and record the results.
Exits 1 if one fails. The commands come from the documents: read them first with --dry-run if you did not write them.`,
		Example: "  docugraph check BE-01\n  docugraph check BE-01 AC-2 --timeout 10m\n  docugraph check --all --status done",
		Args: func(command *cobra.Command, arguments []string) error {
			if request.All == (len(arguments) > 0) {
				return misuse(command, "name one item, or give --all")
			}
			return nil
		},
	}
	command.RunE = a.writing(a.runs(func(s *service.Service, arguments []string) error {
		if !request.All {
			request.ID, request.Criteria = arguments[0], arguments[1:]
		}
		if command.Flags().Changed("timeout") && request.Timeout <= 0 {
			return usageError("--timeout must be a length of time above zero, such as 90s or 10m")
		}
		if dryRun {
			return orFail(a.printCommands)(s.Commands(a.ctx, request))
		}
		return orFail(a.printCheck)(s.Check(a.ctx, request))
	}))
	flags := command.Flags()
	flags.DurationVar(&request.Timeout, "timeout", 0,
		"the `time` that each command may take, such as 90s (default: check_timeout, or 5m)")
	flags.BoolVar(&request.All, "all", false, "check all work that is not cancelled or archived, and record only what is new")
	flags.StringVar(&request.Status, "status", "", "only the items with this `status`, such as done")
	flags.BoolVar(&dryRun, "dry-run", false, "print the commands, and run none")
	return command
}

// commandName names a criterion with its item, unless that is the one on the command line.
func commandName(c workflow.Command) string {
	if c.Named {
		return c.ID
	}
	return c.ItemID + " " + c.ID
}

func (a *app) printCommands(criteria []workflow.Command) error {
	return a.print(map[string]any{"acceptance_criteria": criteria}, formats{"text": func(out *bytes.Buffer) {
		for _, c := range criteria {
			out.WriteString(row(commandName(c), c.Command))
		}
	}})
}

func (a *app) printCheck(checked *workflow.CheckResult) error {
	var lines strings.Builder
	for _, result := range checked.Results {
		ending, output, _ := strings.Cut(result.Detail, "\n")
		name := result.CriterionID
		if checked.Item == nil || result.ItemID != checked.ID {
			name = result.ItemID + " " + name
		}
		lines.WriteString(row(name, result.Status, ending))
		if result.Status != "pass" && output != "" {
			lines.WriteString("    " + strings.ReplaceAll(output, "\n", "\n    ") + "\n")
		}
	}
	if err := a.printWrite(checked, checked.Written, lines.String()); err != nil || checked.Passed {
		return err
	}
	return errFindings
}

func (a *app) reportCommand() *cobra.Command {
	var request workflow.ReportRequest
	var detail string
	statuses := []string{"pass", "fail", "blocked"}
	named := make([][]string, len(statuses))
	command := &cobra.Command{
		Use:   "report ID",
		Short: "Record the results of an item's criteria",
		Example: "  docugraph report BE-01 --pass AC-2 --detail 'Saw 429 on the sixth attempt'\n" +
			"  docugraph report US-01 --pass AC-2 --fail AC-3",
		Args: takes(1, 1),
		RunE: a.writing(a.runs(func(s *service.Service, arguments []string) error {
			request.ID = arguments[0]
			for i, status := range statuses {
				for _, id := range named[i] {
					request.Results = append(request.Results, workflow.Result{CriterionID: id, Status: status, Detail: detail})
				}
			}
			return orFail(a.printReported)(s.Report(a.ctx, request))
		})),
	}
	for i, status := range statuses {
		command.Flags().StringSliceVar(&named[i], status, nil, "the `criteria` whose result is "+status)
	}
	command.Flags().StringVar(&detail, "detail", "", "the evidence, as `text`; a pass of an executable criterion needs it")
	bindFlags(command, &request)
	return command
}

func (a *app) printReported(result *workflow.ItemResult) error {
	var lines strings.Builder
	for _, c := range result.Criteria {
		lines.WriteString(row(c.ID, c.State(), c.Level, c.Text))
	}
	return a.printWrite(result, result.Written, lines.String())
}
