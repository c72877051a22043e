package main

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
)

func init() { register(checkGroup, (*app).validateCommand) }

func (a *app) validateCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "validate [PATH]",
		Short:   "Check references, links, IDs and cycles",
		Example: "  docugraph validate\n  docugraph validate docs/tasks --format json",
		Args:    takes(0, 1),
		RunE: a.runs(func(s *service.Service, arguments []string) error {
			report, err := s.Validate(service.ValidateRequest{Path: strings.Join(arguments, "")})
			if err != nil {
				return err
			}
			if err := a.print(report, formats{"text": func(out *bytes.Buffer) { writeReport(out, report) }}); err != nil || report.Errors == 0 {
				return err
			}
			return errFindings
		}),
	}
}

func writeReport(out *bytes.Buffer, report *service.Report) {
	for _, f := range report.Diagnostics {
		fmt.Fprintf(out, "%s:%d:%d: %s: %s [%s]\n", f.Path, f.Line, f.Column, f.Severity, f.Message, f.Code)
		if f.Source != "" {
			fmt.Fprintf(out, "%5d | %s\n      | %s%s\n", f.Line, f.Source, strings.Repeat(" ", f.Column-1),
				strings.Repeat("^", max(1, min(f.Span.End-f.Span.Start, len(f.Source)-f.Column+1))))
		}
		if f.Suggestion != "" {
			fmt.Fprintf(out, "    %s\n", f.Suggestion)
		}
	}
	fmt.Fprintf(out, "%d documents: %d errors, %d warnings\n", report.Documents, report.Errors, report.Warnings)
}
