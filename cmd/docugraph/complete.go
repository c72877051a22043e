package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/service/query"
)

// addCompletion makes the shell complete nodes wherever the help of a command, or of one under it,
// says that it takes one. A new command needs only its usage line.
func (a *app) addCompletion(command *cobra.Command) {
	for _, inner := range command.Commands() {
		a.addCompletion(inner)
	}
	if command.ValidArgsFunction == nil && !command.HasSubCommands() {
		command.ValidArgsFunction = a.completeArgument
	}
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if placeholder, _ := describeFlag(flag); nodesFor(placeholder, "") != nil {
			complete := func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
				return a.completeNodes(typed, nodesFor(placeholder, ""))
			}
			_ = command.RegisterFlagCompletionFunc(flag.Name, complete) // fails only for a flag that has its own
		}
	})
}

// nodesFor returns which nodes a placeholder stands for under a group of commands; nil if none.
func nodesFor(placeholder, group string) func(*graph.Node) bool {
	ofKind := func(kind graph.Kind) func(*graph.Node) bool {
		return func(n *graph.Node) bool { return n.Kind == kind }
	}
	switch strings.ToUpper(placeholder) {
	case "TARGET", "NODE", "OLD":
		return func(*graph.Node) bool { return true }
	case "STORY", "EPIC":
		return ofKind(graph.Kind(strings.ToLower(placeholder)))
	case "ID":
		if kind := graph.Kind(group); kind.IsWork() {
			return ofKind(kind)
		}
		return func(n *graph.Node) bool { return n.Kind.IsWork() }
	}
	return nil
}

func (a *app) completeArgument(command *cobra.Command, before []string, typed string) ([]string, cobra.ShellCompDirective) {
	placeholders := strings.Fields(command.Use)[1:]
	position := len(before)
	if strings.Contains(command.Use, "...") {
		position = min(position, len(placeholders)-1)
	}
	if position >= len(placeholders) {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	switch placeholder := strings.Trim(placeholders[position], "[]."); placeholder {
	case "PATH", "FILE":
		return nil, cobra.ShellCompDirectiveDefault
	case "FOLDER":
		return nil, cobra.ShellCompDirectiveFilterDirs
	default:
		return a.completeNodes(typed, nodesFor(placeholder, command.Parent().Name()))
	}
}

func (a *app) completeNodes(typed string, wanted func(*graph.Node) bool) ([]string, cobra.ShellCompDirective) {
	directive := cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	if wanted == nil {
		return nil, directive
	}
	// A failure offers nothing: running the command then says why.
	s, err := a.service()
	if err != nil {
		return nil, directive
	}
	found, _ := s.Completions(a.ctx, query.CompletionRequest{Typed: typed, Wanted: wanted})
	var lines []string
	for _, completion := range found {
		lines = append(lines, cobra.CompletionWithDesc(display.Printable(completion.Text), oneLine(completion.Title)))
	}
	// After a folder, or a file's '#', more must be typed.
	if len(found) == 1 && found[0].Partial {
		directive |= cobra.ShellCompDirectiveNoSpace
	}
	return lines, directive
}

// completeFlag makes the shell offer some words as the value of a flag.
func completeFlag(command *cobra.Command, flag string, words ...string) {
	// It fails only for a flag that does not exist, or has its own completion.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}
