package main

import (
	"bytes"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func (a *app) checkCommand() *cobra.Command {
	request := workflow.CheckRequest{Running: func(c work.Criterion) { a.note("%s: %s", c.ID, c.Command) }}
	var dryRun bool
	command := &cobra.Command{
		Use:   "check ID [CRITERION...]",
		Short: "Run an item's executable criteria, and record the results",
		Long: `Run the commands of an item's executable criteria in the project's root, and record the results.
Exits 1 if one fails. The commands come from the document: read them first with --dry-run if you did not write it.`,
		Example: "  docugraph check BE-01\n  docugraph check BE-01 AC-2 --timeout 10m",
		Args:    takes(1, -1),
	}
	command.RunE = a.writing(a.runs(func(s *service.Service, arguments []string) error {
		request.ID, request.Criteria = arguments[0], arguments[1:]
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
	flags.BoolVar(&dryRun, "dry-run", false, "print the commands, and run none")
	return command
}

func (a *app) printCommands(criteria []work.Criterion) error {
	return a.print(map[string]any{"acceptance_criteria": criteria}, formats{"text": func(out *bytes.Buffer) {
		for _, c := range criteria {
			out.WriteString(row(c.ID, c.Command))
		}
	}})
}

func (a *app) printCheck(checked *workflow.CheckResult) error {
	var lines strings.Builder
	for _, result := range checked.Results {
		ending, output, _ := strings.Cut(result.Detail, "\n")
		lines.WriteString(row(result.CriterionID, result.Status, ending))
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
	var detail string
	statuses := []string{"pass", "fail", "blocked"}
	named := make([][]string, len(statuses))
	command := &cobra.Command{
		Use:   "report ID",
		Short: "Record the results of an item's criteria",
		Example: "  docugraph report BE-01 --pass AC-2 --detail 'Saw 429 on the sixth attempt'\n" +
			"  docugraph report US-01 --pass AC-1,AC-2 --fail AC-3",
		Args: takes(1, 1),
		RunE: a.writing(a.runs(func(s *service.Service, arguments []string) error {
			request := workflow.ReportRequest{ID: arguments[0]}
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
	command.Flags().StringVar(&detail, "detail", "", "the evidence, as `text`")
	return command
}

func (a *app) printReported(result *workflow.ItemResult) error {
	var lines strings.Builder
	for _, c := range result.Criteria {
		if len(c.Changed) > 0 {
			c.Status = "stale"
		}
		lines.WriteString(row(c.ID, string(c.Status), c.Level, c.Text))
	}
	return a.printWrite(result, result.Written, lines.String())
}
