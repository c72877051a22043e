package main

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/setup"
)

func init() { register(setupGroup, (*app).doctorCommand) }

func (a *app) doctorCommand() *cobra.Command {
	return reads(a, &cobra.Command{
		Use:     "doctor",
		Short:   "Say how well the project is understood, and what would help",
		Example: "  docugraph doctor",
		Args:    takes(0, 0),
	}, &service.Empty{}, (*service.Service).Doctor, asText(a, writeDoctorReport))
}

// byCount lists counts as "task 12, story 3", the largest first.
func byCount[K ~string](counts map[K]int) string {
	var parts []string
	largestFirst := func(a, b K) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	for _, key := range slices.SortedFunc(maps.Keys(counts), largestFirst) {
		parts = append(parts, fmt.Sprintf("%s %d", key, counts[key]))
	}
	return strings.Join(parts, ", ")
}

func writeDoctorReport(out *bytes.Buffer, report *setup.DoctorReport) {
	const maxIsolatedShown = 10
	settings := "none"
	if report.Configured {
		settings = config.FileName
	}
	fmt.Fprintf(out, "Root:          %s\nConfiguration: %s\nDocuments:     %d (by layout: %s)\nNodes:         %s\n",
		report.Root, settings, report.Documents, byCount(report.Layouts), byCount(report.Kinds))
	fmt.Fprintf(out, "References:    %d of %d resolve", report.Resolved, report.References)
	if report.Resolved < report.References {
		// Rounded down, so that a project with a dead reference never shows 100%.
		perMille := 1000 * report.Resolved / report.References
		fmt.Fprintf(out, " (%.1f%%); `docugraph validate` shows the others", float64(perMille)/10)
	}
	fmt.Fprintf(out, "\nNo upstream:   %d of %d stories and tasks\n",
		len(report.Isolated), report.Kinds[graph.KindStory]+report.Kinds[graph.KindTask])
	for i, item := range report.Isolated {
		if i == maxIsolatedShown {
			fmt.Fprintf(out, "  and %d more; --format json lists all\n", len(report.Isolated)-i)
			break
		}
		fmt.Fprintf(out, "  %s  %s\n", item.ID, brief(item.Title))
	}
	if len(report.Suggestions) == 0 && report.MergeDriver == nil {
		out.WriteString("\nThere are no settings to suggest.\n")
	}
	for _, suggestion := range report.Suggestions {
		fmt.Fprintf(out, "\n%s\nThis concerns %s. In %s:\n\n    %s\n",
			suggestion.Gap, display.Count(suggestion.Affects, "place"), config.FileName,
			strings.ReplaceAll(suggestion.Configuration, "\n", "\n    "))
	}
	writeMergeDriverOffer(out, report.MergeDriver)
}

func writeMergeDriverOffer(out *bytes.Buffer, offer *setup.MergeDriverOffer) {
	if offer != nil {
		fmt.Fprintf(out, "\nTasks are listed together in %s, where git reports a conflict when two branches change\n"+
			"neighbouring tasks. To merge them task by task, run this in the root:\n\n    %s\n",
			display.Count(offer.Lists, "file"), strings.Join(offer.Commands, "\n    "))
	}
}
