package main

import (
	"bytes"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/base/build"
)

func init() { register(setupGroup, (*app).versionCommand) }

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  docugraph version",
		Args:    takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			about := map[string]string{
				"version": build.Version(), "go": runtime.Version(), "platform": runtime.GOOS + "/" + runtime.GOARCH,
			}
			return a.print(about, formats{"text": func(out *bytes.Buffer) {
				fmt.Fprintf(out, "docugraph %s (%s, %s)\n", about["version"], about["go"], about["platform"])
			}})
		},
	}
}
