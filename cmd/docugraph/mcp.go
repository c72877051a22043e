package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/mcp"
)

func init() { register(serveGroup, (*app).mcpCommand) }

func (a *app) mcpCommand() *cobra.Command {
	var options mcp.Options
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve an agent over MCP, on standard input and output",
		Long: `Serve an agent over the Model Context Protocol, on standard input and output. The agent's client
starts this command; "docugraph init" adds it to the client's settings.`,
		Example: "  docugraph mcp\n  docugraph mcp --toolsets context,work\n  docugraph mcp --read-only --root ~/src/shop",
		Args:    takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if isTerminal(a.stdin) {
				a.note("Waiting for an MCP client on standard input. Press Ctrl+C to leave.")
			}
			options.Root = a.options.Root
			options.Tier = bundle.Tier(a.options.Tier)
			options.NoCache = a.options.NoCache
			options.Log = a.stderr
			defer a.stopOnInterrupt()()
			input, restore := pollableStdin(a.stdin)
			defer restore()
			if err := mcp.Serve(a.ctx, input, a.stdout, options); !errors.Is(err, context.Canceled) {
				return err
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&options.Toolsets, "toolsets", nil,
		"the `toolsets` to offer, with commas: context, work, review (default: all)")
	flags.BoolVar(&options.ReadOnly, "read-only", false, "leave out every tool that writes")
	return a.tierFlag(command)
}
