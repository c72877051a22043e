package main

import (
	"bytes"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
)

func init() { register(contextGroup, (*app).searchCommand) }

func (a *app) searchCommand() *cobra.Command {
	var request query.SearchRequest
	return reads(a, &cobra.Command{
		Use:     "search QUERY",
		Short:   "Find tasks, sections, operations and tables by their words",
		Example: "  docugraph search wrong password\n  docugraph search session --kind table",
		Args:    takes(1, -1),
	}, &request, (*service.Service).Search, asText(a, func(out *bytes.Buffer, result *query.SearchResult) {
		var rows [][]string
		for _, hit := range result.Hits {
			rows = append(rows, []string{hit.ID, string(hit.Kind), withAssignment(hit.Title, hit.Summary), hit.Excerpt})
		}
		a.table(out, []string{"ID", "KIND", "TITLE", "MATCH"}, rows)
		if len(rows) == 0 {
			a.note("Nothing matches %q.", request.Query)
		} else if result.Total > len(rows) {
			a.note("These are the best %d of %d; --limit lists more.", len(rows), result.Total)
		}
	}))
}
