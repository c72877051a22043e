package main

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/base/build"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/maintain"
)

func init() { register(checkGroup, (*app).validateCommand) }

type validateFlags struct {
	maintain.ValidateRequest
	writeBaseline      string
	fix, dryRun, rules bool
}

func (a *app) validateCommand() *cobra.Command {
	var given validateFlags
	command := &cobra.Command{
		Use:   "validate [PATH]...",
		Short: "Check references, links, contracts and the state of the work",
		Long: `Check the whole project, and report on the files and folders named, or on all.
Exits 1 on an error, or with --strict on a warning. The formats are text, json, github and sarif.`,
		Example: `  docugraph validate
  docugraph validate docs/tasks --strict --format github
  docugraph validate --write-baseline .docugraph-baseline.json
  docugraph validate --fix --dry-run`,
		RunE: a.runs(func(s *service.Service, arguments []string) error {
			for _, argument := range arguments {
				given.Paths = append(given.Paths, locate(s, argument))
			}
			return a.validate(s, given)
		}),
	}
	flags := command.Flags()
	bindFlags(command, &given.ValidateRequest)
	flags.StringVar(&given.writeBaseline, "write-baseline", "", "record the present errors and warnings in this `file`, and succeed")
	flags.BoolVar(&given.fix, "fix", false, "fix what has one clear answer, then report the rest")
	flags.BoolVar(&given.dryRun, "dry-run", false, "with --fix, print the edits and make none")
	flags.BoolVar(&given.rules, "rules", false, "list the rules")
	return command
}

// locate takes a path from the working directory where it exists there, and else from the root.
func locate(s *service.Service, argument string) string {
	absolute, err := filepath.Abs(argument)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if inside, _ := filepath.Rel(s.Root(), absolute); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return argument
}

// conflict returns the error of flags that do not go together.
func (f validateFlags) conflict() error {
	shapesReport := f.Strict || f.Show != "" || f.Baseline != "" || f.NoBaseline
	namesOtherBaseline := f.Baseline != "" && filepath.Clean(f.Baseline) != filepath.Clean(f.writeBaseline)
	switch {
	case f.rules && (shapesReport || f.fix || f.writeBaseline != "" || len(f.Paths) > 0):
		return usageError("--rules only lists the rules; give it alone")
	case f.dryRun && (!f.fix || f.writeBaseline != ""):
		return usageError("--dry-run goes with --fix, and with nothing else that writes")
	case f.writeBaseline != "" && len(f.Paths) > 0:
		return usageError("a baseline is of the whole project; leave the paths out")
	case f.dryRun && shapesReport:
		return usageError("--dry-run prints edits and no findings; leave out --strict, --show, --baseline and --no-baseline")
	case f.writeBaseline != "" && (f.Show != "" || namesOtherBaseline):
		return usageError("--write-baseline records every error and warning, and lists none; leave out --show and --baseline")
	}
	return nil
}

func (a *app) validate(s *service.Service, given validateFlags) error {
	if err := cmp.Or(given.conflict(), a.requireFormat("text", "github", "sarif")); err != nil {
		return err
	}
	switch {
	case given.rules:
		return a.printRules()
	case given.dryRun:
		return orFail(a.printRewrite)(s.Fix(a.ctx, maintain.FixRequest{Paths: given.Paths, DryRun: true}))
	case given.fix || given.writeBaseline != "":
		defer a.cancelOnInterrupt()()
	}
	var fixed *maintain.Rewrite
	var err error
	if given.fix {
		if fixed, err = a.fix(s, given.Paths); err != nil {
			return err
		}
	}
	if given.writeBaseline != "" {
		return a.writeBaseline(s, given.writeBaseline)
	}
	if format := a.chosenFormat(); given.Show == "" && (format == "text" || format == "github") {
		given.Show = "warning"
	}
	report, err := s.Validate(a.ctx, given.ValidateRequest)
	if err != nil {
		return err
	}
	if err := a.printReport(report, fixed); err != nil || report.Passed {
		return err
	}
	return errFindings
}

func (a *app) fix(s *service.Service, paths []string) (*maintain.Rewrite, error) {
	fixed, err := s.Fix(a.ctx, maintain.FixRequest{Paths: paths})
	if err != nil {
		return nil, err
	}
	a.note("Fixed %s in %s.", display.Count(len(fixed.Edits), "reference"), display.Count(len(fixed.ModifiedFiles), "file"))
	for _, left := range fixed.ToCheck {
		a.note("Not fixed: %s", display.Inert(left))
	}
	a.noteWarnings(fixed.Written)
	return fixed, nil
}

func (a *app) printReport(report *maintain.Report, fixed *maintain.Rewrite) error {
	if a.chosenFormat() == "text" && a.isColoured() {
		// Not through print, which would not let the colours pass. The report makes its own text inert.
		var out bytes.Buffer
		report.WriteColouredText(&out)
		_, err := a.stdout.Write(out.Bytes())
		return err
	}
	data := struct {
		*maintain.Report
		Fixed *maintain.Rewrite `json:"fixed,omitempty"`
	}{report, fixed}
	return a.print(data, formats{
		"text":   report.WriteText,
		"github": report.WriteGitHub,
		"sarif":  func(out *bytes.Buffer) { report.WriteSARIF(out, build.Version()) },
	})
}

func (a *app) printRules() error {
	rows := lists.Map(check.Rules, func(rule check.Rule) []string {
		return []string{rule.Code, string(rule.Severity), rule.Summary}
	})
	return a.print(map[string]any{"rules": check.Rules}, formats{"text": func(out *bytes.Buffer) {
		a.table(out, []string{"CODE", "SEVERITY", "FAULT"}, rows)
	}})
}

func (a *app) writeBaseline(s *service.Service, file string) error {
	written, err := s.WriteBaseline(a.ctx, maintain.BaselineRequest{File: file})
	if err != nil {
		return err
	}
	write := func(out *bytes.Buffer) {
		fmt.Fprintf(out, "Recorded %s in %s.\n", display.Count(written.Findings, "finding"), written.Path)
		if !written.Configured {
			fmt.Fprintf(out, "To apply it, pass --baseline %s, or name it under baseline in %s.\n",
				display.ShellWord(written.Path), config.FileName)
		}
	}
	return a.print(written, formats{"text": write, "github": write, "sarif": write})
}
