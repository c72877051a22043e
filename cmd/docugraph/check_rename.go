package main

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/service"
)

func (a *app) renameCommand() *cobra.Command {
	var request service.RenameRequest
	command := &cobra.Command{
		Use:   "rename OLD NEW",
		Short: "Change an ID or a path, and every reference to it",
		Long: `Give an item another ID, or move a file or folder, and rewrite the references to it.
A file that is named after its ID follows. Paths are from the project's root.`,
		Example: "  docugraph rename BE-01 BE-10 --dry-run\n  docugraph rename docs/design.md docs/architecture/design.md",
		Args:    takes(2, 2),
		RunE: a.runs(func(s *service.Service, arguments []string) error {
			request.Old, request.New = arguments[0], arguments[1]
			return a.printRewrite(s.Rename(request))
		}),
	}
	command.Flags().BoolVar(&request.DryRun, "dry-run", false, "print the edits and make none")
	return command
}

func (a *app) printRewrite(rewrite *service.Rewrite, err error) error {
	if err != nil {
		return err
	}
	return a.print(rewrite, formats{"text": func(out *bytes.Buffer) {
		line := func(format string, arguments ...any) {
			fmt.Fprintln(out, check.Inert(fmt.Sprintf(format, arguments...)))
		}
		for _, edit := range rewrite.Edits {
			line("%s:%d:%d: %s → %s", edit.Path, edit.Line, edit.Column, edit.Old, edit.New)
		}
		for _, move := range rewrite.Moves {
			line("move %s → %s", move.From, move.To)
		}
		for _, left := range append(rewrite.Left, rewrite.Warnings...) {
			line("check by hand: %s", left)
		}
		summary := "Made %s and %s."
		if rewrite.DryRun {
			summary = "Would make %s and %s; nothing was written."
		}
		line(summary, check.Count(len(rewrite.Edits), "edit"), check.Count(len(rewrite.Moves), "move"))
	}})
}
