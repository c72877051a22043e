package main

import (
	"strings"

	"github.com/spf13/cobra"
)

// usageTemplate is cobra's without its line "COMMAND [flags]" for a group, which runs nothing by itself.
func usageTemplate(root *cobra.Command) string {
	return strings.Replace(root.UsageTemplate(), "{{if .Runnable}}", "{{if not .HasSubCommands}}", 1)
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
