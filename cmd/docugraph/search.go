package main

import (
	"bytes"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
)

func init() { register(contextGroup, (*app).searchCommand) }

func (a *app) searchCommand() *cobra.Command {
	var request service.SearchRequest
	command := &cobra.Command{
		Use:     "search QUERY",
		Short:   "Find tasks, sections, operations and tables by their words",
		Example: "  docugraph search wrong password\n  docugraph search session --kind table",
		Args:    takes(1, -1),
		PreRunE: atLeastOne("limit"),
		RunE: a.runs(func(s *service.Service, arguments []string) error {
			request.Query = strings.Join(arguments, " ")
			result, err := s.Search(a.ctx, request)
			if err != nil {
				return err
			}
			return a.print(result, formats{"text": func(out *bytes.Buffer) {
				var rows [][]string
				for _, hit := range result.Hits {
					rows = append(rows, []string{hit.ID, string(hit.Kind), hit.Title})
				}
				a.table(out, []string{"ID", "KIND", "TITLE"}, rows)
				if len(rows) == 0 {
					a.note("Nothing matches %q.", request.Query)
				} else if result.Total > len(rows) {
					a.note("These are the best %d of %d; --limit lists more.", len(rows), result.Total)
				}
			}})
		}),
	}
	command.Flags().StringVar(&request.Kind, "kind", "", "only nodes of this `kind`: task, story, requirement, operation, table, …")
	command.Flags().IntVar(&request.Limit, "limit", 0, "the most results, up to 100 (default 10)")
	return command
}
