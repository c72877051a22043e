package main

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/setup"
)

func init() { register(setupGroup, (*app).initCommand) }

func (a *app) initCommand() *cobra.Command {
	var request setup.InitRequest
	starter := false
	command := &cobra.Command{
		Use:   "init",
		Short: "Connect coding agents to this repository",
		Long: `Say what the repository holds, give the clients that you name the MCP server and a skill,
and add a block on when to call which tool to AGENTS.md, and to any file that a client reads
in its place. Everything else in those files is kept.
A repository without specs also gets an example story and task.`,
		Example: "  docugraph init --client claude\n  docugraph init --client cursor,vscode --dry-run",
		Args:    takes(0, 0),
	}
	command.RunE = a.writing(a.runs(func(s *service.Service, _ []string) error {
		if command.Flags().Changed("starter") {
			request.Starter = &starter
		}
		result, err := s.Init(a.ctx, request)
		if err != nil {
			return err
		}
		defer a.noteWarnings(result.Written)
		return a.print(result, formats{"text": func(out *bytes.Buffer) {
			writeSurvey(out, result)
			writeChanges(out, result)
			writeMergeDriverOffer(out, result.MergeDriver)
			writeNextSteps(out, request, result)
		}})
	}))
	flags := command.Flags()
	flags.StringSliceVar(&request.Clients, "client", nil,
		"the `names` of the clients to connect: "+strings.Join(setup.Names(), ", "))
	bindFlags(command, &request)
	flags.BoolVar(&starter, "starter", false, "write the example story and task; --starter=false never does")
	completeFlag(command, "client", setup.Names()...)
	return command
}

func writeSurvey(out *bytes.Buffer, result *setup.InitResult) {
	found := result.Found
	fmt.Fprintf(out, "Found in %s:\n  documents: %d", result.Root, found.Documents)
	if found.Documents > 0 {
		fmt.Fprintf(out, " (by layout: %s)", byCount(found.Layouts))
	}
	out.WriteString("\n")
	for _, counted := range []struct {
		kind  graph.Kind
		label string
	}{
		{graph.KindEpic, "epics"}, {graph.KindStory, "stories"}, {graph.KindTask, "tasks"},
		{graph.KindRequirement, "requirements"}, {graph.KindDecision, "decisions"},
		{graph.KindOperation, "API operations"}, {graph.KindTable, "tables"},
	} {
		if count := found.Kinds[counted.kind]; count > 0 {
			fmt.Fprintf(out, "  %s: %d\n", counted.label, count)
		}
	}
}

func writeChanges(out *bytes.Buffer, result *setup.InitResult) {
	out.WriteString("\n")
	for _, change := range result.Changes {
		verb := map[setup.Action]string{setup.Create: "Created", setup.Update: "Updated", setup.Keep: "Kept"}[change.Action]
		if result.DryRun {
			verb = "Would " + string(change.Action)
		}
		fmt.Fprintf(out, "%s %s (%s)\n", verb, change.Path, change.Purpose)
		if result.DryRun {
			for line := range strings.Lines(change.Diff) {
				out.WriteString("  " + line)
			}
		}
	}
}

func writeNextSteps(out *bytes.Buffer, request setup.InitRequest, result *setup.InitResult) {
	if result.DryRun {
		out.WriteString("\nNothing was written.\n")
		return
	}
	out.WriteString("\nNext:\n")
	for _, advice := range result.Advice {
		fmt.Fprintf(out, "  %s\n", advice)
	}
	switch {
	case len(result.Unconnected) > 0:
		fmt.Fprintf(out, "  docugraph init --client %s\n", strings.Join(result.Unconnected, ","))
	case len(request.Clients) == 0:
		fmt.Fprintf(out, "  docugraph init --client NAME   # %s\n", strings.Join(setup.Names(), ", "))
	}
	if result.Example == "" {
		out.WriteString("  docugraph task create 'A first task'\n")
	} else {
		fmt.Fprintf(out, "  docugraph bundle %s\n", display.ShellWord(result.Example))
	}
	out.WriteString("  docugraph validate\n")
}
