package main

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

func init() {
	register(workGroup, (*app).blockerCommand, (*app).decisionCommand, (*app).syncCommand)
	register(setupGroup, (*app).importCommand)
}

func (a *app) blockerCommand() *cobra.Command {
	answer := writes(a, &cobra.Command{
		Use:     "answer ID ANSWER",
		Short:   "Answer a blocker, named by its own ID or its item's",
		Example: "  docugraph blocker answer BLK-01 'Use the sandbox account'",
		Args:    takes(2, 2),
	}, &workflow.AnswerRequest{}, (*service.Service).AnswerBlocker, a.printBlocker)
	return commandGroup("blocker", "Raise, list and answer blockers", a.raiseCommand(), a.listBlockersCommand(), answer)
}

func (a *app) printBlocker(result *workflow.BlockerResult) error {
	return a.printWrite(result, result.Written, row(result.ID, result.Status, result.ItemID, result.ItemStatus))
}

func (a *app) raiseCommand() *cobra.Command {
	return writes(a, &cobra.Command{
		Use:     "raise ID",
		Short:   "Block an item until a person answers",
		Example: "  docugraph blocker raise BE-05 --summary 'No API key' --decision-needed 'Which account should the tests use?'",
		Args:    takes(1, 1),
	}, &workflow.BlockerRequest{}, (*service.Service).RaiseBlocker, a.printBlocker)
}

func (a *app) listBlockersCommand() *cobra.Command {
	return reads(a, &cobra.Command{
		Use:     "list",
		Short:   "List the open blockers of every worktree",
		Example: "  docugraph blocker list",
		Args:    takes(0, 0),
	}, &query.ListBlockersRequest{}, (*service.Service).Blockers, asText(a, func(out *bytes.Buffer, list *query.BlockerList) {
		rows := lists.Map(list.Blockers, func(b work.Blocker) []string {
			return []string{b.ID, b.Status, b.ItemID, b.Summary, b.DecisionNeeded}
		})
		a.table(out, []string{"ID", "STATUS", "ITEM", "SUMMARY", "DECISION NEEDED"}, rows)
	}))
}

func (a *app) decisionCommand() *cobra.Command {
	list := reads(a, &cobra.Command{
		Use:     "list",
		Short:   "List the decisions",
		Example: "  docugraph decision list",
		Args:    takes(0, 0),
	}, &service.Empty{}, (*service.Service).Decisions, asText(a, func(out *bytes.Buffer, list *query.DecisionList) {
		rows := lists.Map(list.Decisions, func(d work.Decision) []string {
			return []string{d.ID, cmp.Or(d.Status, "-"), cmp.Or(d.Category, "-"), d.Title}
		})
		a.table(out, []string{"ID", "STATUS", "CATEGORY", "TITLE"}, rows)
	}))
	return commandGroup("decision", "Record and list decisions", a.logDecisionCommand(), list)
}

func (a *app) logDecisionCommand() *cobra.Command {
	return writes(a, &cobra.Command{
		Use:     "log TITLE",
		Short:   "Record a decision, which joins the bundles of what it affects",
		Example: "  docugraph decision log 'Hash with argon2id' --category technical --reasoning 'It resists GPUs.' --affects BE-01",
		Args:    takes(1, 1),
	}, &workflow.DecisionRequest{}, (*service.Service).LogDecision, func(result *workflow.DecisionResult) error {
		return a.printWrite(result, result.Written, row(result.ID, result.Status, result.Title))
	})
}

func (a *app) syncCommand() *cobra.Command {
	var context bool
	command := &cobra.Command{
		Use:     "sync --context",
		Short:   "Keep a block of decisions and status in AGENTS.md, and in CLAUDE.md and the like",
		Example: "  docugraph sync --context",
		Args:    takes(0, 0),
		RunE: a.writing(a.runs(func(s *service.Service, _ []string) error {
			if !context {
				return usageError("say what to sync: docugraph sync --context")
			}
			written, err := s.SyncContext(a.ctx, service.Empty{})
			if err != nil {
				return err
			}
			return a.printWrite(written, *written, "")
		})),
	}
	command.Flags().BoolVar(&context, "context", false, "write the block that agents read")
	return command
}

func (a *app) importCommand() *cobra.Command {
	return commandGroup("import", "Bring in another tool's tasks", &cobra.Command{
		Use:     "mcp-tasks [FOLDER]",
		Short:   "Import the tasks in .mcp-tasks; running it again adds only new ones",
		Example: "  docugraph import mcp-tasks",
		Args:    takes(0, 1),
		RunE: a.writing(a.runs(func(s *service.Service, arguments []string) error {
			result, err := s.ImportMCPTasks(a.ctx, workflow.ImportRequest{Folder: strings.Join(arguments, "")})
			if err != nil {
				return err
			}
			var lines bytes.Buffer
			a.itemTable(&lines, result.Imported)
			if result.Skipped > 0 {
				a.note("skipped %d that were imported before", result.Skipped)
			}
			return a.printWrite(result, result.Written, lines.String())
		})),
	})
}
