package workflow

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/shell"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// CheckRequest runs the executable criteria of an item and of the work under it, or those of its own that Criteria
// names, or those of all work.
type CheckRequest struct {
	ID       string
	Criteria []string
	All      bool
	Status   string        // keeps only the items with this status
	Timeout  time.Duration // for each command; zero is the project's setting
	// Running, if set, is told of each command before it runs.
	Running func(Command)
}

// A Command is a criterion that a check runs.
type Command struct {
	ItemID string `json:"item_id"`
	work.Criterion
	// Named says that it is of the item that the request names, and not of a part of it.
	Named bool `json:"-"`

	item *graph.Node
}

// A RunResult is how a command ended. Its Detail has the end of the output, which goes to the caller alone.
type RunResult struct {
	ItemID string `json:"item_id"`
	Result
}

// CheckResult is what a check saw, and the item that it named, after it was recorded.
type CheckResult struct {
	*work.Item
	Written
	Results []RunResult `json:"results"`
	Passed  bool        `json:"passed"`
}

// Commands returns what Check would run, and runs nothing.
func (w Workflow) Commands(ctx context.Context, request CheckRequest) ([]Command, error) {
	m, err := w.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	_, commands, err := toCheck(m, request)
	return commands, err
}

// Check runs executable criteria in the project's root, and records their results. It is the only operation that
// runs a command from a document, and only the command line may call it.
func (w Workflow) Check(ctx context.Context, request CheckRequest) (*CheckResult, error) {
	if w.session.Caller.Surface != work.SurfaceCLI {
		return nil, fault.Errorf(fault.Forbidden, "commands in documents are run from the command line alone: docugraph check ID")
	}
	if err := w.session.Caller.RequireWriter(); err != nil {
		return nil, err
	}
	m, err := w.session.ReadDocuments(ctx)
	if err != nil {
		return nil, err
	}
	if m.LedgerErr != nil {
		return nil, m.LedgerErr
	}
	node, commands, err := toCheck(m, request)
	if err != nil {
		return nil, err
	}
	if len(commands) == 0 {
		return nothingToCheck(m, node, request.Status), nil
	}
	r, err := runCommands(ctx, m, commands, request)
	if err != nil {
		return nil, err
	}
	// The commands ran without the lock, so the items are found again.
	return writeWork(ctx, w.session, func(tx *Transaction) (func(*work.Model) *CheckResult, error) {
		return func(after *work.Model) *CheckResult {
			checked := r.results()
			if node != nil {
				checked.Item = new(after.Describe(after.Keyed(m.Key(node))))
			}
			return checked
		}, tx.recordRun(r, node, request.All)
	})
}

func nothingToCheck(m *work.Model, node *graph.Node, status string) *CheckResult {
	checked, warning := &CheckResult{Results: []RunResult{}, Passed: true}, "no criterion has a command"
	if node != nil {
		checked.Item = new(m.Describe(node))
		warning = checked.ID + " has no criterion with a command"
	}
	if status != "" {
		warning += " in work with the status " + status
	}
	checked.Written = Written{
		ModifiedFiles: []string{}, Warnings: []string{warning + ", so nothing was run"}, Root: m.Root, Branch: m.Place.Branch,
	}
	return checked
}

// runCommands runs each command once, however many criteria share it.
func runCommands(ctx context.Context, m *work.Model, commands []Command, request CheckRequest) (r *run, err error) {
	r = &run{began: m, commands: commands, outcomes: map[string]shell.Outcome{}}
	if r.before, err = m.Code(); err != nil {
		return nil, err
	}
	for _, command := range commands {
		if _, ran := r.outcomes[command.Command]; ran {
			continue
		}
		if request.Running != nil {
			request.Running(command)
		}
		r.outcomes[command.Command] = shell.Run(ctx, m.Root, command.Command, cmp.Or(request.Timeout, m.Config.CheckLimit()))
		if ctx.Err() != nil {
			return nil, fmt.Errorf("interrupted, so nothing was recorded: %w", ctx.Err())
		}
	}
	return r, nil
}

func (r *run) results() *CheckResult {
	checked := &CheckResult{Passed: true}
	for _, command := range r.commands {
		outcome := r.outcomes[command.Command]
		checked.Passed = checked.Passed && outcome.Succeeded
		checked.Results = append(checked.Results, RunResult{ItemID: command.ItemID, Result: Result{
			CriterionID: command.ID, Status: string(actionOf(outcome)), Detail: strings.TrimSpace(outcome.Ending + "\n" + outcome.Output),
		}})
	}
	return checked
}

// toCheck returns the item that a request names, or nil, and the commands to run.
func toCheck(m *work.Model, request CheckRequest) (node *graph.Node, commands []Command, err error) {
	if request.All && (request.ID != "" || len(request.Criteria) > 0) {
		return nil, nil, fault.Errorf(fault.Invalid, "name one item, or ask for all, but not both")
	}
	items := lists.Filter(m.Items(), func(item *graph.Node) bool { return request.All && !work.Shelved(item) && !m.IsDropped(item) })
	if !request.All {
		if node, err = m.ResolveItem(request.ID); err != nil {
			return nil, nil, err
		}
		doubt := cmp.Or(refuseDoubtfulID(m, request.ID, node), refuseDoubtfulLines(m, request.ID, node))
		if err := cmp.Or(doubt, m.RefuseIfStopped(node), refuseConflicted(node)); err != nil {
			return nil, nil, err
		}
		if items = []*graph.Node{node}; len(request.Criteria) == 0 {
			items = append(items, m.Descendants(node, m.IsDropped)...)
		}
	}
	if request.Status != "" {
		status, err := m.ParseStatus(request.Status)
		if err != nil {
			return nil, nil, err
		}
		items = lists.Filter(items, func(item *graph.Node) bool { return m.Status(item) == status })
	}
	if len(request.Criteria) > 0 {
		// A criterion that does not exist is an error, whatever the status.
		if commands, err = namedCommands(m, node, request.Criteria); err != nil || len(items) > 0 {
			return node, commands, err
		}
	}
	commands = []Command{}
	for _, item := range items {
		for _, criterion := range lists.Filter(m.Criteria(item), work.Criterion.Runnable) {
			if err := refuseConflicted(item); err != nil {
				return nil, nil, err
			}
			commands = append(commands, Command{ItemID: m.Graph.Address(item), Criterion: criterion, Named: item == node, item: item})
		}
	}
	return node, commands, nil
}

// refuseConflicted refuses a file that may hold two versions of a command, and in which no result could be recorded.
func refuseConflicted(item *graph.Node) error {
	return fault.Wrap(fault.Refused, edit.Unconflicted(item.Document.Path, item.Document.Text))
}

func namedCommands(m *work.Model, node *graph.Node, ids []string) (commands []Command, err error) {
	criteria := m.Criteria(node)
	for _, id := range ids {
		i, err := m.FindCriterion(node, criteria, id)
		if err != nil {
			return nil, err
		}
		if !criteria[i].Runnable() {
			return nil, fault.Errorf(fault.Invalid, "%s has no command to run; record its result with docugraph report", criteria[i].ID)
		}
		if !slices.ContainsFunc(commands, func(c Command) bool { return c.ID == criteria[i].ID }) {
			commands = append(commands, Command{ItemID: m.Graph.Address(node), Criterion: criteria[i], Named: true, item: node})
		}
	}
	return commands, nil
}
