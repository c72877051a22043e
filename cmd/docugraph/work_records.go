package main

import (
	"bytes"
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/service"
)

func init() {
	register(workGroup, (*app).blockerCommand, (*app).decisionCommand, (*app).syncCommand)
	register(setupGroup, (*app).importCommand)
}

func (a *app) blockerCommand() *cobra.Command {
	answer := &cobra.Command{
		Use:     "answer ID ANSWER",
		Short:   "Answer a blocker, named by its own ID or its item's",
		Example: "  docugraph blocker answer BLK-01 'Use the sandbox account'",
		Args:    takes(2, 2),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			return a.printBlocker(s.AnswerBlocker(a.ctx, service.AnswerRequest{ID: arguments[0], Answer: arguments[1]}))
		}),
	}
	return family("blocker", "Raise, list and answer blockers", a.raiseCommand(), a.listBlockersCommand(), answer)
}

func (a *app) printBlocker(result *service.BlockerResult, err error) error {
	if err != nil {
		return err
	}
	return a.printWrite(result, result.Written, row(result.ID, result.Status, result.ItemID, result.ItemStatus))
}

func (a *app) raiseCommand() *cobra.Command {
	var request service.BlockerRequest
	command := &cobra.Command{
		Use:     "raise ID",
		Short:   "Block an item until a person answers",
		Example: "  docugraph blocker raise BE-05 --summary 'No API key' --decision-needed 'Which account should the tests use?'",
		Args:    takes(1, 1),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			request.ID = arguments[0]
			return a.printBlocker(s.RaiseBlocker(a.ctx, request))
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Summary, "summary", "", "what stands in the way, as one line of `text` (required)")
	flags.StringVar(&request.DecisionNeeded, "decision-needed", "", "the `question` for a person (required)")
	flags.StringVar(&request.Attempting, "attempting", "", "what was tried, as `text`")
	flags.StringVar(&request.Failing, "failing", "", "how it failed, as `text`")
	return command
}

func (a *app) listBlockersCommand() *cobra.Command {
	var request service.ListBlockersRequest
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the open blockers of every worktree",
		Example: "  docugraph blocker list",
		Args:    takes(0, 0),
		RunE: a.runs(func(s *service.Service, _ []string) error {
			list, err := s.Blockers(a.ctx, request)
			if err != nil {
				return err
			}
			rows := make([][]string, len(list.Blockers))
			for i, b := range list.Blockers {
				rows[i] = []string{b.ID, b.Status, b.ItemID, b.Summary, b.DecisionNeeded}
			}
			return a.print(list, formats{"text": func(out *bytes.Buffer) {
				a.table(out, []string{"ID", "STATUS", "ITEM", "SUMMARY", "DECISION NEEDED"}, rows)
			}})
		}),
	}
	command.Flags().BoolVar(&request.All, "all", false, "list the answered ones too")
	return command
}

func (a *app) decisionCommand() *cobra.Command {
	list := &cobra.Command{
		Use:     "list",
		Short:   "List the decisions",
		Example: "  docugraph decision list",
		Args:    takes(0, 0),
		RunE: a.runs(func(s *service.Service, _ []string) error {
			list, err := s.Decisions(a.ctx, service.Empty{})
			if err != nil {
				return err
			}
			rows := make([][]string, len(list.Decisions))
			for i, d := range list.Decisions {
				rows[i] = []string{d.ID, cmp.Or(d.Status, "-"), cmp.Or(d.Category, "-"), d.Title}
			}
			return a.print(list, formats{"text": func(out *bytes.Buffer) {
				a.table(out, []string{"ID", "STATUS", "CATEGORY", "TITLE"}, rows)
			}})
		}),
	}
	return family("decision", "Record and list decisions", a.logDecisionCommand(), list)
}

func (a *app) logDecisionCommand() *cobra.Command {
	var request service.DecisionRequest
	command := &cobra.Command{
		Use:     "log TITLE",
		Short:   "Record a decision, which joins the bundles of what it affects",
		Example: "  docugraph decision log 'Hash with argon2id' --category technical --reasoning 'It resists GPUs.' --affects BE-01",
		Args:    takes(1, 1),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			request.Title = arguments[0]
			result, err := s.LogDecision(a.ctx, request)
			if err != nil {
				return err
			}
			return a.printWrite(result, result.Written, row(result.ID, result.Status, result.Title))
		}),
	}
	flags := command.Flags()
	flags.StringVar(&request.Reasoning, "reasoning", "", "why, as Markdown `text` (required)")
	flags.StringVar(&request.Category, "category", "",
		"the `category`: architecture, product, technical or trade-off (required)")
	flags.StringSliceVar(&request.Affects, "affects", nil, "the `nodes` that it binds")
	return command
}

func (a *app) syncCommand() *cobra.Command {
	var context bool
	command := &cobra.Command{
		Use:     "sync --context",
		Short:   "Keep a block of decisions and status in AGENTS.md and CLAUDE.md",
		Example: "  docugraph sync --context",
		Args:    takes(0, 0),
		RunE: a.writes(func(s *service.Service, _ []string) error {
			if !context {
				return errors.New("say what to sync: docugraph sync --context")
			}
			written, err := s.SyncContext(a.ctx, service.Empty{})
			if err != nil {
				return err
			}
			return a.printWrite(written, *written, "")
		}),
	}
	command.Flags().BoolVar(&context, "context", false, "write the block that agents read")
	return command
}

func (a *app) importCommand() *cobra.Command {
	return family("import", "Bring in another tool's tasks", &cobra.Command{
		Use:     "mcp-tasks [FOLDER]",
		Short:   "Import the tasks in .mcp-tasks; running it again adds only new ones",
		Example: "  docugraph import mcp-tasks",
		Args:    takes(0, 1),
		RunE: a.writes(func(s *service.Service, arguments []string) error {
			result, err := s.ImportMCPTasks(a.ctx, service.ImportRequest{Folder: strings.Join(arguments, "")})
			if err != nil {
				return err
			}
			var lines bytes.Buffer
			a.itemTable(&lines, result.Imported)
			if result.Skipped > 0 {
				a.note("skipped %d that were imported before", result.Skipped)
			}
			return a.printWrite(result, result.Written, lines.String())
		}),
	})
}
