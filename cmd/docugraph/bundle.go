package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"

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

// unlessQuery checks a command's arguments, of which --query stands for the first.
func unlessQuery(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, arguments []string) error {
		if command.Flags().Changed("query") {
			return takes(least-1, most)(command, arguments)
		}
		return takes(least, most)(command, arguments)
	}
}

func (a *app) bundleCommand() *cobra.Command {
	command := reads(a, &cobra.Command{
		Use:   "bundle TARGET...",
		Short: "Print a task with the context that it depends on",
		Long: `Print the targets and what they depend on as one Markdown text, within a budget, with a map of what else
may be wanted and the source files to work on. A TARGET is an ID, a path, path#anchor, path:40-72, operationId:name,
'POST /route', table:name, a folder or a change's name. A source file gives the specs that bind it. With --query,
none is needed.`,
		Example: "  docugraph bundle BE-01\n  docugraph bundle specs/028-tokens/tasks.md#T025 --max-tokens 20000\n" +
			"  docugraph bundle --query 'lock an account after five wrong passwords'",
		Args: unlessQuery(1, -1),
	}, &query.BundleRequest{}, (*service.Service).Bundle, a.printBundle)
	return a.tierFlag(command)
}

func (a *app) showCommand() *cobra.Command {
	return reads(a, &cobra.Command{
		Use:   "show TARGET...",
		Short: "Print tasks, files, sections, operations or tables, without their context",
		Example: "  docugraph show table:users 'POST /auth/login'\n" +
			"  docugraph show docs/design.md:40-72,90-110 docs/plan.md:12-30",
		Args: takes(1, -1),
	}, &query.ShowRequest{MaxTokens: query.Unlimited}, (*service.Service).Show, a.printBundle)
}

func (a *app) whyCommand() *cobra.Command {
	explain := func(s *service.Service, ctx context.Context, request query.WhyRequest) (*query.Explanation, error) {
		if request.Node == "" { // --query took the target's place
			request.Target, request.Node = "", request.Target
		}
		return s.Why(ctx, request)
	}
	command := reads(a, &cobra.Command{
		Use:   "why TARGET NODE",
		Short: "Explain why a node is in a bundle, or is not",
		Long: `Show the dependencies that lead from TARGET to NODE, and how its text was scored.
NODE may be a source file. Exits 1 when none lead there and it is not in the bundle.`,
		Example: "  docugraph why BE-01 table:users",
		Args:    unlessQuery(2, 2),
	}, &query.WhyRequest{}, explain, func(why *query.Explanation) error {
		if err := asText(a, writeWhy)(why); err != nil || why.Reached || why.Place != bundle.Nowhere {
			return err
		}
		return errFindings
	})
	return a.tierFlag(command)
}

var placeWords = map[bundle.Place]string{
	bundle.InText: "in the text", bundle.InMap: "in the map", bundle.InCode: "in the code", bundle.Nowhere: "left out",
}

func writeWhy(out *bytes.Buffer, why *query.Explanation) {
	if why.Reached {
		last := why.Target
		fmt.Fprintln(out, last)
		for _, step := range why.Steps {
			fmt.Fprintf(out, "  → %s: %s", step.To, step.Reason)
			if step.Relation != "" {
				fmt.Fprintf(out, " (%s)", cmp.Or(step.Written, "by layout"))
			}
			out.WriteString("\n")
			last = step.To
		}
		if last != why.Node {
			fmt.Fprintf(out, "  → %s: it is inside %s\n", why.Node, last)
		}
	} else if !why.IsSource {
		fmt.Fprintf(out, "No chain of references leads from %s to %s.\n", why.Target, why.Node)
	}
	if why.InPart {
		out.WriteString("Part of it is " + placeWords[why.Place])
	} else {
		out.WriteString("It is " + placeWords[why.Place])
	}
	if why.LeftOut != "" {
		fmt.Fprintf(out, " (%s)", why.LeftOut)
	}
	out.WriteString(".\n")
	switch isUnscored := len(why.Pieces) == 0 && why.Place == bundle.Nowhere && why.LeftOut == ""; {
	case isUnscored && why.IsSource:
		out.WriteString("It was not scored: other files have more of every kind of evidence.\n")
	case isUnscored:
		out.WriteString("It was not scored: it is later or unrelated work, repeats a better piece, or shares too few words.\n")
	}
	for _, piece := range why.Pieces {
		writeScoredPiece(out, piece, why.IsSource)
	}
}

func writeScoredPiece(out *bytes.Buffer, piece query.ScoredPiece, isSource bool) {
	const shownFeatures = 5
	bar := fmt.Sprintf("text needs %.2f", piece.Threshold)
	switch {
	case isSource:
		bar = piece.Reason
	case piece.ByRule:
		bar = "always included, as a short dependency"
	case piece.MapOnly:
		bar = "nothing leads to it, so it can only be in the map"
	}
	fmt.Fprintf(out, "\n%s: %s, score %.2f (%s)\n", piece.Address, placeWords[piece.Place], piece.Chance, bar)
	for _, side := range []struct {
		label string
		sign  float64
	}{{"for:    ", 1}, {"against:", -1}} {
		var terms []string
		for _, f := range piece.Features {
			if effect := f.Value * f.Weight; effect*side.sign >= 0.05 && f.Name != "base" && len(terms) < shownFeatures {
				terms = append(terms, fmt.Sprintf("%s %+.1f", f.Name, effect))
			}
		}
		if len(terms) > 0 {
			fmt.Fprintf(out, "  %s %s\n", side.label, strings.Join(terms, ", "))
		}
	}
}
