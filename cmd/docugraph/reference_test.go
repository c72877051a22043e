package main

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestMain(m *testing.M) { testproject.Main(m) }

func newRoot() *cobra.Command { return (&app{stdout: io.Discard, stderr: io.Discard}).rootCommand() }

// withSubcommands returns a command and all under it, in the order of the help.
func withSubcommands(command *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{command}
	for _, inner := range command.Commands() {
		all = append(all, withSubcommands(inner)...)
	}
	return all
}

func TestEveryCommandHasAnExampleOfItself(t *testing.T) {
	for _, command := range withSubcommands(newRoot()) {
		if !strings.Contains(command.Example, command.CommandPath()) || command.Short == "" {
			t.Errorf("%s needs a summary, and an example that runs it", command.CommandPath())
		}
		for _, words := range invocations(command.Example) {
			if err := checkUsage(words); err != nil {
				t.Errorf("the example %q of %s: %v", words, command.CommandPath(), err)
			}
		}
	}
}

func TestEveryGroupRefusesAnUnknownCommand(t *testing.T) {
	for _, group := range withSubcommands(newRoot()) {
		if !group.HasSubCommands() {
			continue
		}
		meant := group.Commands()[0]
		var stderr strings.Builder
		code := run(strings.Fields(meant.CommandPath() + "x")[1:], nil, io.Discard, &stderr)
		if code != exitCannotRun || !strings.Contains(stderr.String(), "did you mean "+meant.CommandPath()+"?") {
			t.Errorf("%sx: exit %d: %s", meant.CommandPath(), code, &stderr)
		}
	}
}

func TestCommandsAndFlagsAreAsReleased(t *testing.T) {
	var listing strings.Builder
	for _, command := range withSubcommands(newRoot()) {
		fmt.Fprintln(&listing, usage(command))
		for _, alias := range command.Aliases {
			fmt.Fprintf(&listing, "%s, also %s\n", command.CommandPath(), alias)
		}
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			fmt.Fprintf(&listing, "%s %s %s\n", command.CommandPath(), flagNames(flag), flag.Value.Type())
		})
	}
	testproject.Snapshot(t, "internal/e2e/promises/testdata/commands.txt", listing.String())
}

func usage(command *cobra.Command) string { return strings.TrimSuffix(command.UseLine(), " [flags]") }

func flagNames(flag *pflag.Flag) string {
	if flag.Shorthand != "" {
		return "-" + flag.Shorthand + ", --" + flag.Name
	}
	return "--" + flag.Name
}

const referenceOpening = `# Commands

<!-- Generated from the commands' help. docs/contributing.md says how to update it. -->

Results go to stdout and all else to stderr. Lists are aligned tables on a terminal, and
tab-separated lines in a pipe. Every command that prints data has ` + "`--format json`" + `. A failure then
prints [the error object of REST](server.md#rest) in place of the result, beside its message on stderr.

| Exit code | Meaning |
|---|---|
| 0 | Success |
| 1 | Findings, or a request that a rule refused |
| 2 | Could not run: usage, an unknown or ambiguous target, no documents found |

These flags go with any command:
`

func TestTheReferenceIsGeneratedFromTheHelp(t *testing.T) {
	root := newRoot()
	var page strings.Builder
	page.WriteString(referenceOpening)
	writeFlagTable(&page, root)
	for _, group := range groups {
		fmt.Fprintf(&page, "\n## %s\n", strings.TrimSuffix(group.Title, ":"))
		for _, top := range root.Commands() {
			if top.GroupID != group.ID || top.Hidden {
				continue
			}
			for _, command := range withSubcommands(top) {
				writeReference(&page, command)
			}
		}
	}
	testproject.Snapshot(t, "docs/commands.md", page.String())
}

func writeReference(page *strings.Builder, command *cobra.Command) {
	about := command.Long
	switch {
	case command.HasSubCommands():
		return
	case about == "" || command.Name() == "help" || command.Parent().Name() == "completion": // cobra's own are pages long
		about = command.Short + "."
	}
	fmt.Fprintf(page, "\n### `%s`\n\n%s\n", strings.TrimPrefix(usage(command), "docugraph "), strings.ReplaceAll(about, "<", `\<`))
	writeFlagTable(page, command)
	fmt.Fprintf(page, "\n```sh%s\n```\n", strings.ReplaceAll("\n"+command.Example, "\n  ", "\n"))
}

func writeFlagTable(page *strings.Builder, command *cobra.Command) {
	header := "\n| Flag | Meaning |\n|---|---|\n"
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		value, meaning := describeFlag(flag)
		meaning = strings.NewReplacer("|", `\|`, "<", `\<`, "\n", " ").Replace(meaning)
		fmt.Fprintf(page, "%s| `%s` | %s |\n", header, strings.TrimSpace(flagNames(flag)+" "+strings.ToUpper(value)), meaning)
		header = ""
	})
}
