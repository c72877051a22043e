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

	"github.com/docugraph/docugraph/graph"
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
		Long: `List everything downstream of TARGET, with its status, and the source files that are tied to any of it.
With --since, list the work that was closed since a git revision, the sections, operations and tables that
changed, the specs that bind the changed code, and what depends on the changes. The formats are text, markdown and json.`,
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
			return a.printSheets(impact, affected, linkedSheet(impact.Code, impact.CodeTotal))
		}
		impact, err := s.ImpactSince(a.ctx, query.ImpactSinceRequest{Revision: since, Limit: request.Limit})
		if err != nil {
			return err
		}
		return a.printChange(impact)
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
		if node.Cause != "" && node.Relation == graph.Background {
			reason = "background " + reason
		}
		s.rows = append(s.rows, []string{
			node.ID, string(node.Kind), node.StatusText(), strconv.Itoa(node.Distance), reason, brief(node.Title),
		})
	}
	return s
}

func linkedSheet(files []query.LinkedFile, total int) sheet {
	s := sheet{header: []string{"FILE", "WHY"}, more: total - len(files)}
	if total > 0 {
		s.summary = "It reaches " + display.Count(total, "source file") + "."
	}
	for _, file := range files {
		s.rows = append(s.rows, []string{placeOf(file), file.Reason})
	}
	return s
}

func placeOf(file query.LinkedFile) string {
	if file.Line == 0 {
		return file.Path
	}
	return fmt.Sprintf("%s:%d", file.Path, file.Line)
}
