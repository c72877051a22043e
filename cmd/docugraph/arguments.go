package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
)

// usageError returns the error of a command line that cannot be carried out as it is written.
func usageError(format string, arguments ...any) error {
	return &service.Error{Kind: service.Invalid, Err: fmt.Errorf(format, arguments...)}
}

// takes checks the number of a command's arguments; a negative most is no limit.
func takes(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, arguments []string) error {
		switch {
		case len(arguments) < least:
			return misuse(command, "an argument is missing")
		case most == 0 && len(arguments) > 0:
			return misuse(command, fmt.Sprintf("this command takes no argument, and got %q", arguments[0]))
		case most > 0 && len(arguments) > most:
			return misuse(command, "there are too many arguments; put one that has spaces in quotes")
		}
		return nil
	}
}

// misuse returns the error of a command line that has the wrong shape, with the right one.
func misuse(command *cobra.Command, problem string) error {
	return usageError("%s\nusage: %s\nFor example:\n%s", problem, command.UseLine(), command.Example)
}

// atLeastOne refuses an explicit zero, which the service would take for the default.
func atLeastOne(names ...string) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, _ []string) error {
		for _, name := range names {
			if value, _ := command.Flags().GetInt(name); command.Flags().Changed(name) && value < 1 {
				return usageError("--%s must be at least 1, not %d", name, value)
			}
		}
		return nil
	}
}
