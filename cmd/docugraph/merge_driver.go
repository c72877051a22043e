package main

import (
	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service/maintain"
)

func init() { register(setupGroup, (*app).mergeDriverCommand) }

func (*app) mergeDriverCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "merge-driver BASE OURS THEIRS",
		Short: "Let git merge the tasks of one list or table one by one",
		Long: `A merge driver for git, which otherwise reports a conflict when two branches edit neighbouring
list entries or table rows, or add tasks at one place. All else merges as usual. The result replaces
OURS; exits 1 on a conflict.`,
		Example: "  git config merge.docugraph.driver 'docugraph merge-driver %O %A %B'\n" +
			"  echo '*.md merge=docugraph' >> .gitattributes",
		Args: takes(3, 3),
		RunE: func(command *cobra.Command, files []string) error {
			if clean, err := maintain.MergeFiles(command.Context(), files[0], files[1], files[2]); clean || err != nil {
				return err
			}
			return errFindings
		},
	}
}
