package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/build"
	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/service"
)

func init() {
	register(checkGroup, (*app).validateCommand, (*app).impactCommand, (*app).traceCommand, (*app).renameCommand)
}

type validateFlags struct {
	service.ValidateRequest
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
	flags.BoolVar(&given.Strict, "strict", false, "fail on warnings too")
	flags.StringVar(&given.Show, "show", "", "the least `severity` to list: error, warning or info (default: warning; info in json and sarif)")
	flags.StringVar(&given.Baseline, "baseline", "", "report only what this `file` does not hold (default: baseline in the configuration)")
	flags.BoolVar(&given.NoBaseline, "no-baseline", false, "ignore the configured baseline")
	flags.StringVar(&given.writeBaseline, "write-baseline", "", "record the present errors and warnings in this `file`, and succeed")
	flags.BoolVar(&given.fix, "fix", false, "mend what has one clear answer, then report the rest")
	flags.BoolVar(&given.dryRun, "dry-run", false, "with --fix, print the edits and make none")
	flags.BoolVar(&given.rules, "rules", false, "list the rules")
	command.MarkFlagsMutuallyExclusive("baseline", "no-baseline")
	command.MarkFlagsMutuallyExclusive("write-baseline", "dry-run")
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

func (a *app) validate(s *service.Service, given validateFlags) error {
	format := cmp.Or(strings.ToLower(a.format), "text")
	switch {
	case given.rules:
		return a.printRules()
	case !slices.Contains([]string{"text", "json", "github", "sarif"}, format):
		return fmt.Errorf("unknown format %q; this command has text, json, github and sarif", a.format)
	case given.dryRun && !given.fix:
		return errors.New("--dry-run goes with --fix; validate alone writes nothing")
	case given.writeBaseline != "" && len(given.Paths) > 0:
		return errors.New("a baseline is of the whole project; leave the paths out")
	case given.dryRun:
		return a.printRewrite(s.Fix(given.Paths, true))
	}
	var result struct {
		*service.Report
		Fixed *service.Rewrite `json:"fixed,omitempty"`
	}
	var err error
	if given.fix {
		if result.Fixed, err = s.Fix(given.Paths, false); err != nil {
			return err
		}
		a.note("Mended %s in %s.", check.Count(len(result.Fixed.Edits), "reference"), check.Count(len(result.Fixed.ModifiedFiles), "file"))
		for _, left := range result.Fixed.Left {
			a.note("Not mended: %s", check.Inert(left))
		}
	}
	if given.writeBaseline != "" {
		return a.writeBaseline(s, given.writeBaseline)
	}
	if given.Show == "" && (format == "text" || format == "github") {
		given.Show = "warning"
	}
	if result.Report, err = s.Validate(given.ValidateRequest); err != nil {
		return err
	}
	if format == "text" {
		// Not through print, which would not let the colours pass. The report makes its own text inert.
		var out bytes.Buffer
		result.WriteText(&out, a.isColoured())
		_, err = a.stdout.Write(out.Bytes())
	} else {
		err = a.print(result, formats{"github": result.WriteGitHub, "sarif": func(out *bytes.Buffer) { result.WriteSARIF(out, build.Version()) }})
	}
	if err != nil || result.Passed {
		return err
	}
	return errFindings
}

func (a *app) isColoured() bool {
	if os.Getenv("NO_COLOR") != "" {
		return false
	}
	forced := os.Getenv("CLICOLOR_FORCE")
	return forced != "" && forced != "0" || isTerminal(a.stdout) && os.Getenv("TERM") != "dumb"
}

func (a *app) printRules() error {
	var rows [][]string
	for _, rule := range check.Rules {
		rows = append(rows, []string{rule.Code, string(rule.Severity), rule.Summary})
	}
	return a.print(map[string]any{"rules": check.Rules}, formats{"text": func(out *bytes.Buffer) {
		a.table(out, []string{"CODE", "SEVERITY", "FAULT"}, rows)
	}})
}

func (a *app) writeBaseline(s *service.Service, file string) error {
	written, err := s.WriteBaseline(file)
	if err != nil {
		return err
	}
	write := func(out *bytes.Buffer) {
		fmt.Fprintf(out, "Recorded %s in %s.\n", check.Count(written.Findings, "finding"), written.Path)
	}
	return a.print(written, formats{"text": write, "github": write, "sarif": write})
}
