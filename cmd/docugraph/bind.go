package main

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/arg"
	"github.com/docugraph/docugraph/internal/service/query"
)

// usageError returns the error of a command line that cannot be carried out as it is written.
func usageError(format string, arguments ...any) error {
	return fault.Errorf(fault.Invalid, format, arguments...)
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

// A method is an operation of the service.
type method[Request, Result any] = func(*service.Service, context.Context, Request) (Result, error)

// reads completes a command that calls one operation and prints its result. Values that are already
// set in the request are the command's defaults.
func reads[Request, Result any](
	a *app, command *cobra.Command, request *Request, call method[Request, Result], show func(Result) error,
) *cobra.Command {
	bindFlags(command, request)
	command.RunE = a.runs(func(s *service.Service, arguments []string) error {
		bindArguments(request, arguments)
		return orFail(show)(call(s, a.ctx, *request))
	})
	return command
}

// writes is reads for an operation that writes.
func writes[Request, Result any](
	a *app, command *cobra.Command, request *Request, call method[Request, Result], show func(Result) error,
) *cobra.Command {
	command.RunE = a.writing(reads(a, command, request, call, show).RunE)
	return command
}

// writing wraps a command that writes. A format that it could not print must stop it before the write,
// and an interrupt must cancel the request instead of killing the process between two files.
func (a *app) writing(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, arguments []string) error {
		if err := a.requireFormat("text"); err != nil {
			return err
		}
		defer a.cancelOnInterrupt()()
		return run(command, arguments)
	}
}

// bindArguments fills, in order, the request's strings that are not flags. What is left over goes to the list
// that takes the rest, or else to the last string.
func bindArguments[Request any](request *Request, arguments []string) {
	params := arg.Of(*request)
	positional := params.Without(func(p arg.Param) bool { return p.Flag != "" || p.Kind != arg.String })
	if rest := params.Without(func(p arg.Param) bool { return !p.Rest }); len(rest) > 0 && len(arguments) > len(positional) {
		rest[0].Field(request).Set(reflect.ValueOf(arguments[len(positional):]))
		arguments = arguments[:len(positional)]
	}
	for i, p := range positional[:min(len(positional), len(arguments))] {
		if i == len(positional)-1 {
			arguments[i] = strings.Join(arguments[i:], " ")
		}
		p.Field(request).SetString(arguments[i])
	}
}

// bindFlags adds the flags that a request's tags declare, except for those named.
func bindFlags[Request any](command *cobra.Command, request *Request, except ...string) {
	flags := command.Flags()
	params := arg.Of(*request).Without(func(p arg.Param) bool { return p.Flag == "" || slices.Contains(except, p.Flag) })
	for _, p := range params {
		usage := flagUsage(p)
		switch field := p.Field(request).Addr().Interface().(type) {
		case *bool:
			flags.BoolVar(field, p.Flag, *field, usage)
		case *int:
			flags.IntVar(field, p.Flag, *field, usage)
			flags.Lookup(p.Flag).DefValue = "0" // the usage states the default
		case *string:
			flags.StringVar(field, p.Flag, *field, usage)
		case *[]string:
			if isRepeated(p) {
				flags.StringArrayVar(field, p.Flag, nil, usage)
			} else {
				flags.StringSliceVar(field, p.Flag, nil, usage)
			}
		}
		if p.Kind != arg.Boolean && p.Kind != arg.Integer {
			flags.Lookup(p.Flag).Annotations = map[string][]string{placeholderKey: {p.Placeholder}}
		}
		if p.Enum != nil {
			completeFlag(command, p.Flag, p.Enum...)
		}
	}
	command.PreRunE = func(*cobra.Command, []string) error {
		for _, p := range params {
			if err := refuseEmpty(p, p.Field(request)); err != nil && flags.Changed(p.Flag) {
				return err
			}
		}
		return nil
	}
}

// refuseEmpty refuses a flag's value that the service would take for an omission, and replace with its default.
func refuseEmpty(p arg.Param, value reflect.Value) error {
	switch {
	case p.Kind == arg.Integer && p.Default != "" && value.Int() < 1:
		return usageError("--%s must be at least 1, not %d", p.Flag, value.Int())
	case p.Strict && value.IsZero():
		return usageError("--%s is blank; use %s, or leave it out", p.Flag, strings.Join(p.Enum, " or "))
	}
	return nil
}

// isRepeated reports whether a list is given one value to a flag, so that a value may hold a comma.
func isRepeated(p arg.Param) bool {
	return (p.Kind == arg.Names || p.Kind == arg.Criteria) && !strings.HasSuffix(p.Placeholder, "s")
}

// flagUsage words a param's help as cobra's own flags are: in lower case, with no full stop.
func flagUsage(p arg.Param) string {
	var parts []string
	if help := strings.TrimSuffix(cmp.Or(p.Usage, p.Help), "."); help != "" {
		if unicode.IsLower(rune(help[1])) || help[1] == ' ' {
			help = strings.ToLower(help[:1]) + help[1:]
		}
		parts = append(parts, help)
	}
	if p.Enum != nil && !strings.Contains(p.Help, p.Enum[0]) {
		parts = append(parts, "one of "+strings.Join(p.Enum, ", "))
	}
	if isRepeated(p) {
		parts = append(parts, "repeat for more")
	}
	usage := strings.Join(parts, "; ")
	switch {
	case p.Required:
		usage += " (required)"
	case p.Default == strconv.Itoa(query.Unlimited):
		usage += " (default: no limit)"
	case p.Default != "":
		usage += " (default: " + p.Default + ")"
	}
	return usage
}
