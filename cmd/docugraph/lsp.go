package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/serve/lsp"
	"github.com/docugraph/docugraph/internal/service"
)

func init() { register(serveGroup, (*app).lspCommand) }

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor as a language server, on standard input and output",
		Long: `Serve an editor over the Language Server Protocol, on standard input and output: diagnostics as you
type, hover, definition, references, symbols, completion and rename. The editor starts this command.
Without --root, each open file belongs to the project that is found from its own folder.`,
		Example: "  docugraph lsp",
		Args:    takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if isTerminal(a.stdin) {
				a.note("Waiting for an editor on standard input. Press Ctrl+C to leave.")
			}
			defer a.stopOnInterrupt()()
			options := lsp.Options{Service: service.Options{Root: a.options.Root, NoCache: a.options.NoCache}, Log: a.stderr}
			input, restore := pollableStdin(a.stdin)
			defer restore()
			err := lsp.Serve(a.ctx, input, a.stdout, options)
			if errors.Is(err, lsp.ErrNoShutdown) {
				return fault.Wrap(fault.Refused, err) // the protocol asks for exit code 1
			}
			return err
		},
	}
	command.Flags().Bool("stdio", false, "has no effect; some editors add it")
	return command
}
