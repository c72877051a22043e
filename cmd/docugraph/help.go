package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// usageTemplate is cobra's, with flagUsages, and without the line "COMMAND [flags]" for a group, which runs
// nothing by itself.
func usageTemplate(root *cobra.Command) string {
	return strings.NewReplacer("{{if .Runnable}}", "{{if not .HasSubCommands}}", ".FlagUsages", " | flagUsages").
		Replace(root.UsageTemplate())
}

func init() { cobra.AddTemplateFunc("flagUsages", flagUsages) }

// placeholderKey is the annotation that names a flag's value. pflag takes that name from backquotes in the
// usage, which a struct tag cannot hold.
const placeholderKey = "placeholder"

// describeFlag returns the name of a flag's value, and what the flag means.
func describeFlag(flag *pflag.Flag) (placeholder, meaning string) {
	if named := flag.Annotations[placeholderKey]; named != nil {
		return named[0], flag.Usage
	}
	placeholder, meaning = pflag.UnquoteUsage(flag)
	if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, flag.DefValue) {
		meaning += " (default: " + flag.DefValue + ")"
	}
	return placeholder, meaning
}

func flagUsages(flags *pflag.FlagSet) string {
	var rows [][]string
	flags.VisitAll(func(flag *pflag.Flag) {
		short := "   "
		if flag.Shorthand != "" {
			short = "-" + flag.Shorthand + ","
		}
		placeholder, meaning := describeFlag(flag)
		rows = append(rows, []string{fmt.Sprintf("  %s --%s %s", short, flag.Name, placeholder), meaning})
	})
	var out bytes.Buffer
	writeAligned(&out, rows)
	return out.String()
}

var completionLoaders = map[string]string{
	"bash":       "  source <(docugraph completion bash)",
	"zsh":        "  source <(docugraph completion zsh)",
	"fish":       "  docugraph completion fish | source",
	"powershell": "  docugraph completion powershell | Out-String | Invoke-Expression",
}

// addBuiltInCommands adds help and completion now, where cobra would wait for Execute, so that
// they get examples and suggestions as the others do.
func addBuiltInCommands(root *cobra.Command) {
	root.SetHelpCommandGroupID(setupGroup)
	root.SetCompletionCommandGroupID(setupGroup)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Short = "Explain a command"
			command.Example = "  docugraph help bundle"
			command.Args = knownTopic
		case "completion":
			command.Short = "Print a script that completes commands and IDs in your shell"
			command.Long = command.Short + "."
			command.Example = completionLoaders["bash"]
			for _, shell := range command.Commands() {
				shell.Short = "Print the completion script for " + shell.Name()
				shell.Example = completionLoaders[shell.Name()]
			}
		}
	}
}

func knownTopic(help *cobra.Command, words []string) error {
	if found, rest, _ := help.Root().Find(words); len(rest) > 0 && found.HasSubCommands() {
		return unknownCommand(found, rest[0])
	}
	return nil
}
