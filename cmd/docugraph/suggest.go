package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
)

// What people type for a command or flag that they know by another name, from other tools or from
// the MCP server. These are only suggested, so that each thing keeps one name.
var (
	commandsByOtherNames = map[string]string{
		"claim": "start", "finish": "done", "close": "done", "context": "bundle", "get": "show", "find": "search",
		"lint": "validate", "verify": "validate", "move": "rename", "mv": "rename",
		"add": "create", "new": "create", "edit": "update", "ls": "list",
	}
	flagsByOtherNames = map[string]string{
		"json": "format json", "output": "format", "o": "format", "budget": "max-tokens", "dir": "root", "cwd": "root", "C": "root",
	}
)

// refuseUnknownCommands makes a group fail on a word that is none of its commands. Left alone,
// cobra prints the help and succeeds, which a script would take for work done.
func refuseUnknownCommands(group *cobra.Command) {
	if !group.HasSubCommands() || group.Runnable() {
		return
	}
	group.Args = cobra.ArbitraryArgs
	group.RunE = func(command *cobra.Command, arguments []string) error {
		if len(arguments) == 0 {
			return command.Help()
		}
		return unknownCommand(command, arguments[0])
	}
	for _, inner := range group.Commands() {
		refuseUnknownCommands(inner)
	}
}

func unknownCommand(group *cobra.Command, word string) error {
	var own []string
	for _, command := range group.Commands() {
		if !command.Hidden {
			own = append(own, command.Name())
		}
	}
	problem := fmt.Sprintf("unknown command %q", word)
	word = cmp.Or(commandsByOtherNames[word], word)
	var meant []string
	// The commands for stories and tasks are spread over their two groups and the top level.
	if !slices.Contains(own, word) && (!group.HasParent() || graph.Kind(group.Name()).IsWork()) {
		meant = commandsNamed(group.Root(), word)
	}
	if guess := closest(word, own); meant == nil && guess != "" {
		meant = []string{group.CommandPath() + " " + guess}
	}
	switch {
	case meant != nil:
		return usageError("%s; did you mean %s?", problem, strings.Join(meant, ", or "))
	case group.HasParent():
		return usageError("%s; %s has %s", problem, group.CommandPath(), strings.Join(own, ", "))
	}
	return usageError("%s; docugraph --help lists the commands", problem)
}

// commandsNamed returns the full name of each command, at any depth under a group, that ends in a word.
func commandsNamed(group *cobra.Command, word string) []string {
	var paths []string
	for _, command := range group.Commands() {
		if command.Name() == word && !command.Hidden {
			paths = append(paths, command.CommandPath())
		}
		paths = append(paths, commandsNamed(command, word)...)
	}
	return paths
}

// closest returns the name that word is a typo of, or else the only one that holds it or that it holds.
func closest(word string, names []string) string {
	const minWordLength, minNameLength = 3, 4 // anything shorter is in too many words
	if guess := name.Suggest(word, names); guess != "" && name.Distance(word, guess) < len(word) {
		return guess
	}
	related := lists.Filter(names, func(candidate string) bool {
		holdsWord := len(word) >= minWordLength && strings.Contains(candidate, word)
		isInWord := len(candidate) >= minNameLength && strings.Contains(word, candidate)
		return holdsWord || isInWord
	})
	if len(related) == 1 {
		return related[0]
	}
	return ""
}

// explainFlag adds advice to the error of a flag that could not be parsed.
func explainFlag(command *cobra.Command, err error) error {
	if words := command.Flags().Args(); command.HasSubCommands() && len(words) > 0 {
		return unknownCommand(command, words[0]) // the flag is probably right for the command that was meant
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if guess := flagMeant(command.Flags(), unknown); guess != "" {
			return usageError("%w; did you mean --%s?", err, guess)
		}
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		switch flag := invalid.GetFlag(); flag.Value.Type() {
		case "int":
			return usageError("--%s takes a whole number, not %q", flag.Name, invalid.GetValue())
		case "bool":
			return usageError("--%s takes true or false, not %q", flag.Name, invalid.GetValue())
		}
	}
	return usageError("%w; %s --help lists the flags", err, command.CommandPath())
}

func flagMeant(flags *pflag.FlagSet, unknown *pflag.NotExistError) string {
	written := unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		written, _, _ = strings.Cut(letters, "=") // -depth, with one dash
	}
	if flagName, _, _ := strings.Cut(flagsByOtherNames[written], " "); flags.Lookup(flagName) != nil {
		return flagsByOtherNames[written]
	}
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			names = append(names, flag.Name)
		}
	})
	return closest(written, names)
}
