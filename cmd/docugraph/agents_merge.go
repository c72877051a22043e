package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/git"
)

func init() { register(setupGroup, (*app).mergeDriverCommand) }

func (*app) mergeDriverCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "merge-driver BASE OURS THEIRS",
		Short: "Let git merge ticks on neighbouring lines of a checklist",
		Long: `A merge driver for git, which otherwise reports a conflict when two branches tick neighbouring
tasks of one list. Everything else merges as usual. The result replaces OURS; exits 1 on a conflict.`,
		Example: "  git config merge.docugraph.driver 'docugraph merge-driver %O %A %B'\n  echo 'tasks.md merge=docugraph' >> .gitattributes",
		Args:    takes(3, 3),
		RunE: func(command *cobra.Command, files []string) (err error) {
			var versions [3][]byte
			for i, file := range files {
				if versions[i], err = os.ReadFile(file); err != nil {
					return err
				}
			}
			merged, conflicts, err := git.MergeChecklist(command.Context(), versions[0], versions[1], versions[2])
			if err != nil {
				return err
			}
			if err := os.WriteFile(files[1], merged, 0o666); err != nil || !conflicts {
				return err
			}
			return errFindings
		},
	}
}
