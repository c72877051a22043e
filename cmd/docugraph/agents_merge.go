package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/git"
	"github.com/docugraph/docugraph/internal/store"
)

func init() { register(setupGroup, (*app).mergeDriverCommand) }

func (*app) mergeDriverCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "merge-driver BASE OURS THEIRS",
		Short: "Let git merge edits of neighbouring tasks in one list or table",
		Long: `A merge driver for git, which otherwise reports a conflict when two branches edit neighbouring
list entries or table rows. All else merges as usual. The result replaces OURS; exits 1 on a conflict.`,
		Example: "  git config merge.docugraph.driver 'docugraph merge-driver %O %A %B'\n  echo '*.md merge=docugraph' >> .gitattributes",
		Args:    takes(3, 3),
		RunE: func(command *cobra.Command, files []string) (err error) {
			var versions [3][]byte
			for i, file := range files {
				if versions[i], err = os.ReadFile(file); err != nil {
					return err
				}
			}
			base, ours, theirs := store.ShareEntryEdits(string(versions[0]), string(versions[1]), string(versions[2]))
			merged, conflicts, err := git.MergeText(command.Context(), base, ours, theirs)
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
