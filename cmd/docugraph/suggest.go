package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/docugraph/docugraph/internal/name"
)

// assist adds what helps someone who is typing: completion, and a suggestion after a slip.
func (a *app) assist(root *cobra.Command) {
	addBuiltInCommands(root)
	a.addCompletion(root)
	refuseUnknownCommands(root)
	root.SetFlagErrorFunc(explainFlag)
}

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

func knownTopic(help *cobra.Command, words []string) error {
	if found, rest, _ := help.Root().Find(words); len(rest) > 0 && found.HasSubCommands() {
		return unknownCommand(found, rest[0])
	}
	return nil
}

func unknownCommand(group *cobra.Command, word string) error {
	var own, deeper []string
	for _, command := range group.Commands() {
		if !command.Hidden {
			own = append(own, command.Name())
		}
		for _, inner := range command.Commands() {
			if inner.Name() == word {
				deeper = append(deeper, inner.CommandPath())
			}
		}
	}
	problem := fmt.Sprintf("unknown command %q", word)
	switch guess := closest(word, own); {
	case len(deeper) > 0:
		return fmt.Errorf("%s; did you mean %s?", problem, strings.Join(deeper, ", or "))
	case guess != "":
		return fmt.Errorf("%s; did you mean %s %s?", problem, group.CommandPath(), guess)
	case group.HasParent():
		return fmt.Errorf("%s; %s has %s", problem, group.CommandPath(), strings.Join(own, ", "))
	}
	return fmt.Errorf("%s; docugraph --help lists the commands", problem)
}

// closest returns the name that word is a slip for, or else the only one that holds it.
func closest(word string, names []string) string {
	if guess := name.Suggest(word, names); guess != "" && name.Distance(word, guess) < len(word) {
		return guess
	}
	found := ""
	for _, candidate := range names {
		if len(word) > 2 && strings.Contains(candidate, word) || len(candidate) > 3 && strings.Contains(word, candidate) {
			if found != "" {
				return ""
			}
			found = candidate
		}
	}
	return found
}

func explainFlag(command *cobra.Command, err error) error {
	if words := command.Flags().Args(); command.HasSubCommands() && len(words) > 0 {
		return unknownCommand(command, words[0]) // the flag is probably right for the command that was meant
	}
	var unknown *pflag.NotExistError
	var invalid *pflag.InvalidValueError
	switch {
	case errors.As(err, &unknown):
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		written := unknown.GetSpecifiedName()
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			written, _, _ = strings.Cut(letters, "=") // -depth, with one dash
		}
		if guess := closest(written, names); guess != "" {
			return fmt.Errorf("%w; did you mean --%s?", err, guess)
		}
	case errors.As(err, &invalid) && invalid.GetFlag().Value.Type() == "int":
		return fmt.Errorf("--%s takes a whole number, not %q", invalid.GetFlag().Name, invalid.GetValue())
	}
	return fmt.Errorf("%w; %s --help lists the flags", err, command.CommandPath())
}
