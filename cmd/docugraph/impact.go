package main

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
)

func init() { register(checkGroup, (*app).impactCommand) }

// maxRowsInComment keeps each table of a pull request's comment well within what a forge accepts.
const maxRowsInComment = 100

func (a *app) impactCommand() *cobra.Command {
	var request query.ImpactRequest
	var since string
	command := &cobra.Command{
		Use:   "impact [TARGET]",
		Short: "List what depends on a node, or on what changed since a revision",
		Long: `List everything downstream of TARGET, with its status. With --since, list the sections, operations
and tables that changed since a git revision, and what depends on them. The formats are text, markdown and json.`,
		Example: "  docugraph impact table:users\n  docugraph impact --since origin/main --format markdown",
		Args:    takes(0, 1),
	}
	command.RunE = a.runs(func(s *service.Service, arguments []string) error {
		if (since == "") == (len(arguments) == 0) {
			return misuse(command, "name a target or give --since, but not both")
		}
		if since == "" {
			request.Target = arguments[0]
			impact, err := s.Impact(a.ctx, request)
			if err != nil {
				return err
			}
			affected := affectedSheet(impact.Downstream, "VIA")
			affected.summary = describeDownstream(impact.Downstream, impact.Target.ID)
			return a.printSheets(impact, affected)
		}
		impact, err := s.ImpactSince(a.ctx, query.ImpactSinceRequest{Revision: since, Limit: request.Limit})
		if err != nil {
			return err
		}
		affected := affectedSheet(impact.Downstream, "CAUSE")
		if len(impact.Changed) > 0 {
			affected.summary = describeDownstream(impact.Downstream, "what changed")
		}
		return a.printSheets(impact, changedSheet(impact), affected)
	})
	command.Flags().StringVar(&since, "since", "", "a git `revision` to compare the files on disk with")
	bindFlags(command, &request)
	return command
}

func (a *app) printSheets(data any, sheets ...sheet) error {
	return a.print(data, formats{
		"text": func(out *bytes.Buffer) { a.writeSheets(out, sheets...) },
		"markdown": func(out *bytes.Buffer) {
			for _, s := range sheets {
				s.firstRows(maxRowsInComment).writeMarkdown(out)
			}
		},
	})
}

func describeDownstream(downstream query.Downstream, of string) string {
	if downstream.Total == 0 {
		return fmt.Sprintf("Nothing depends on %s.", of)
	}
	var statuses []string
	items := 0
	for _, status := range slices.Sorted(maps.Keys(downstream.Work)) {
		label := string(status)
		if status == work.NoStatus {
			label = "without a status"
		}
		statuses = append(statuses, fmt.Sprintf("%d %s", downstream.Work[status], label))
		items += downstream.Work[status]
	}
	summary := fmt.Sprintf("Downstream of %s: %s", of, display.Count(items, "work item"))
	if items > 0 {
		summary += " (" + strings.Join(statuses, ", ") + ")"
	}
	if others := downstream.Total - items; others > 0 {
		summary += " and " + display.Count(others, "other node")
	}
	return summary + "."
}

func affectedSheet(downstream query.Downstream, reasonHeader string) sheet {
	s := sheet{
		header: []string{"ID", "KIND", "STATUS", "STEPS", reasonHeader, "TITLE"},
		more:   downstream.Total - len(downstream.Affected),
	}
	for _, node := range downstream.Affected {
		reason := cmp.Or(node.Cause, strings.ReplaceAll(string(node.Relation), "_", " ")+" "+node.Via)
		s.rows = append(s.rows, []string{
			node.ID, string(node.Kind), node.StatusText(), strconv.Itoa(node.Distance), reason, brief(node.Title),
		})
	}
	return s
}

func changedSheet(impact *query.ChangeImpact) sheet {
	s := sheet{
		summary: fmt.Sprintf("%s changed since %s (%.8s).", display.Count(len(impact.Changed), "node"), impact.Since, impact.Commit),
		header:  []string{"CHANGE", "ID", "KIND", "WORK", "TITLE"},
	}
	// What reaches the most work comes first, since a comment shows only so many rows.
	changed := slices.Clone(impact.Changed)
	slices.SortStableFunc(changed, func(a, b query.ChangedNode) int { return b.AffectedWork - a.AffectedWork })
	for _, node := range changed {
		s.rows = append(s.rows, []string{
			string(node.Change), node.ID, string(node.Kind), strconv.Itoa(node.AffectedWork), brief(node.Title),
		})
	}
	return s
}
