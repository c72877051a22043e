package main

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/maintain"
)

func init() { register(checkGroup, (*app).renameCommand) }

func (a *app) renameCommand() *cobra.Command {
	return writes(a, &cobra.Command{
		Use:   "rename OLD NEW",
		Short: "Change an ID or a path, and every reference to it",
		Long: `Give an item another ID, or move a file or folder, and rewrite the references to it.
A file that is named after its ID follows. Paths are from the project's root; when neither
OLD nor NEW names a folder, the file stays in its own.`,
		Example: "  docugraph rename BE-01 BE-10 --dry-run\n  docugraph rename docs/design.md docs/architecture/design.md",
		Args:    takes(2, 2),
	}, &maintain.RenameRequest{}, (*service.Service).Rename, a.printRewrite)
}

func (a *app) printRewrite(result *maintain.Rewrite) error {
	defer a.noteWarnings(result.Written)
	return a.print(result, formats{"text": func(out *bytes.Buffer) {
		line := func(format string, arguments ...any) {
			fmt.Fprintln(out, display.Inert(fmt.Sprintf(format, arguments...)))
		}
		for _, edit := range result.Edits {
			line("%s:%d:%d: %s → %s", edit.Path, edit.Line, edit.Column, edit.Old, edit.New)
		}
		for _, move := range result.Moves {
			line("move %s → %s", move.From, move.To)
		}
		for _, left := range result.ToCheck {
			line("check by hand: %s", left)
		}
		summary := "Made %s and %s."
		if result.DryRun {
			summary = "Would make %s and %s; nothing was written."
		}
		line(summary, display.Count(len(result.Edits), "edit"), display.Count(len(result.Moves), "move"))
	}})
}
