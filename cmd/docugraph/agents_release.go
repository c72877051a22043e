package main

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
)

func init() { register(workGroup, (*app).releaseCommand) }

func (a *app) releaseCommand() *cobra.Command {
	note := ""
	command := &cobra.Command{
		Use:   "release ID",
		Short: "Give up a claim, so that another agent can take the item",
		Long: `Give up the claim on a story or task. One that is in progress in this worktree returns to TODO.
Also frees an item that was finished on a branch which will not be merged.`,
		Example: "  docugraph release BE-01\n  docugraph release BE-01 --note 'The handler is done; its tests are not.'",
		Args:    takes(1, 1),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			released, err := s.Release(a.ctx, service.ReleaseRequest{ID: arguments[0], Note: note})
			if err != nil {
				return err
			}
			defer a.noteWarnings(released.Written)
			return a.print(released, formats{"text": func(out *bytes.Buffer) {
				switch {
				case released.Agent != "":
					fmt.Fprintf(out, "Released %s from %s.\n", released.ID, released.Agent)
				case released.Finished != "":
					fmt.Fprintf(out, "Released %s: its work on branch %s no longer counts.\n", released.ID, released.Finished)
				default:
					fmt.Fprintf(out, "Nobody held %s.\n", released.ID)
				}
				if len(released.ModifiedFiles) > 0 {
					fmt.Fprintf(out, "It is %s again.\n", released.Status)
				}
			}})
		}),
	}
	command.Flags().StringVar(&note, "note", "", "a `text` for whoever takes the item over, shown in its bundle")
	return command
}
