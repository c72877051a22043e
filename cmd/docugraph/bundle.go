package main

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
)

func init() { register(contextGroup, (*app).bundleCommand, (*app).showCommand, (*app).whyCommand) }

func (a *app) tierFlag(command *cobra.Command) *cobra.Command {
	command.Flags().StringVar(&a.options.Tier, "tier", "",
		"the `tier`, pro or free (default: DOCUGRAPH_TIER, the configuration, or pro)")
	completeFlag(command, "tier", "pro", "free")
	return command
}

func (a *app) printBundle(built *bundle.Bundle) error {
	write := func(out *bytes.Buffer) { out.WriteString(built.Text) }
	return a.print(built, formats{"text": write, "markdown": write})
}

func (a *app) bundleCommand() *cobra.Command {
	command := reads(a, &cobra.Command{
		Use:   "bundle TARGET",
		Short: "Print a task with the context that it depends on",
		Long: `Print TARGET and what it depends on as one Markdown text, within a budget. TARGET is an ID, a path,
path#anchor, path:40-72, operationId:name, 'POST /route' or table:name.`,
		Example: "  docugraph bundle BE-01\n  docugraph bundle specs/028-tokens/tasks.md#T025 --max-tokens 20000",
		Args:    takes(1, 1),
	}, &query.BundleRequest{}, (*service.Service).Bundle, a.printBundle)
	return a.tierFlag(command)
}

func (a *app) showCommand() *cobra.Command {
	return reads(a, &cobra.Command{
		Use:     "show TARGET",
		Short:   "Print one task, file, section, operation or table, without its context",
		Example: "  docugraph show table:users\n  docugraph show 'POST /auth/login'\n  docugraph show docs/design.md:40-72",
		Args:    takes(1, 1),
	}, &query.ShowRequest{MaxTokens: query.Unlimited}, (*service.Service).Show, a.printBundle)
}

func (a *app) whyCommand() *cobra.Command {
	command := reads(a, &cobra.Command{
		Use:     "why TARGET NODE",
		Short:   "Show the chain that brings a node into a bundle",
		Long:    "Show the chain that brings NODE into the bundle of TARGET. Exits 1 when there is none.",
		Example: "  docugraph why BE-01 table:users",
		Args:    takes(2, 2),
	}, &query.WhyRequest{}, (*service.Service).Why, func(why *query.Explanation) error {
		if err := asText(a, writeWhy)(why); err != nil || why.Reached {
			return err
		}
		return errFindings
	})
	return a.tierFlag(command)
}

func writeWhy(out *bytes.Buffer, why *query.Explanation) {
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
