package main

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/service"
)

func init() { register(contextGroup, (*app).bundleCommand, (*app).showCommand, (*app).whyCommand) }

// bundleFlags adds the flags that shape a bundle.
func (a *app) bundleFlags(command *cobra.Command, request *service.BundleRequest) {
	flags := command.Flags()
	flags.IntVar(&request.Depth, "depth", 0, "the greatest distance from the target (default 5)")
	flags.IntVar(&request.MaxTokens, "max-tokens", 0, "the budget, at four bytes a token (default 9000)")
	flags.StringArrayVar(&request.Exclude, "exclude", nil, "a `node` whose text you already have; repeat for more")
	flags.StringVar(&a.options.Tier, "tier", "", "the `tier`, pro or free (default: DOCUGRAPH_TIER, the configuration, or pro)")
	completeFlag(command, "tier", "pro", "free")
	command.PreRunE = atLeastOne("depth", "max-tokens")
}

func (a *app) printBundle(built *bundle.Bundle, err error) error {
	if err != nil {
		return err
	}
	write := func(out *bytes.Buffer) { out.WriteString(built.Text) }
	return a.print(built, formats{"text": write, "markdown": write})
}

func (a *app) bundleCommand() *cobra.Command {
	var request service.BundleRequest
	command := &cobra.Command{
		Use:   "bundle TARGET",
		Short: "Print a task with the context that it rests on",
		Long: `Print TARGET and what it rests on as one Markdown text, within a budget. TARGET is an ID, a path,
path#anchor, path:40-72, operationId:name, 'POST /route' or table:name.`,
		Example: "  docugraph bundle BE-01\n  docugraph bundle specs/028-tokens/tasks.md#T025 --max-tokens 20000",
		Args:    takes(1, 1),
		RunE: a.runs(func(s *service.Service, arguments []string) error {
			request.Target = arguments[0]
			return a.printBundle(s.Bundle(a.ctx, request))
		}),
	}
	a.bundleFlags(command, &request)
	return command
}

func (a *app) showCommand() *cobra.Command {
	maxTokens := 0
	command := &cobra.Command{
		Use:     "show TARGET",
		Short:   "Print one task, file, section, operation or table, without its context",
		Example: "  docugraph show table:users\n  docugraph show 'POST /auth/login'\n  docugraph show docs/design.md:40-72",
		Args:    takes(1, 1),
		PreRunE: atLeastOne("max-tokens"),
		RunE: a.runs(func(s *service.Service, arguments []string) error {
			if maxTokens == 0 {
				maxTokens = service.Unlimited
			}
			return a.printBundle(s.Show(a.ctx, service.ShowRequest{Target: arguments[0], MaxTokens: maxTokens}))
		}),
	}
	command.Flags().IntVar(&maxTokens, "max-tokens", 0, "the budget, at four bytes a token (default: no limit)")
	return command
}

func (a *app) whyCommand() *cobra.Command {
	var request service.BundleRequest
	command := &cobra.Command{
		Use:     "why TARGET NODE",
		Short:   "Show the chain that brings a node into a bundle",
		Long:    "Show the chain that brings NODE into the bundle of TARGET. Exits 1 when there is none.",
		Example: "  docugraph why BE-01 table:users",
		Args:    takes(2, 2),
		RunE: a.runs(func(s *service.Service, arguments []string) error {
			request.Target = arguments[0]
			why, err := s.Why(a.ctx, service.WhyRequest{BundleRequest: request, Node: arguments[1]})
			if err != nil {
				return err
			}
			err = a.print(why, formats{"text": func(out *bytes.Buffer) { writeWhy(out, why) }})
			if err != nil || why.Reached {
				return err
			}
			return errFindings
		}),
	}
	a.bundleFlags(command, &request)
	return command
}

func writeWhy(out *bytes.Buffer, why *service.Explanation) {
	if !why.Reached {
		fmt.Fprintf(out, "The bundle of %s does not reach %s", why.Target, why.Node)
		if why.LeftOut != "" {
			fmt.Fprintf(out, " (%s)", why.LeftOut)
		}
		out.WriteString(".\n")
		return
	}
	last := why.Target
	fmt.Fprintln(out, last)
	for _, step := range why.Steps {
		fmt.Fprintf(out, "  → %s: %s (%s)\n", step.To, step.Reason, cmp.Or(step.Written, "by layout"))
		last = step.To
	}
	if last != why.Node {
		fmt.Fprintf(out, "  → %s: it lies within %s\n", why.Node, last)
	}
	if why.LeftOut != "" {
		fmt.Fprintf(out, "The bundle names it, and leaves its text out (%s).\n", why.LeftOut)
	}
}
