package workflow

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/display"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// DoneRequest finishes an item. Force overrides unproven criteria, and needs a reason.
type DoneRequest struct {
	ID      string `json:"story_id" arg:"required,target" help:"A story's or a task's ID."`
	Force   bool   `json:"force" flag:"force" help:"Override unproven criteria. It needs a reason, and is recorded."`
	Reason  string `json:"reason" flag:"reason text" usage:"Why it is forced."`
	Comment string `json:"comment" flag:"comment text" usage:"For the history."`
}

// CompleteRequest names a task by ID, or as the only open one in a category whose title starts so. One with
// exactly that title comes first, and then one that the caller holds.
type CompleteRequest struct {
	ID       string `json:"task_id" arg:"target"`
	Category string `json:"category" flag:"category" usage:"The task's category."`
	Title    string `json:"title" flag:"title text" help:"The start of its title."`
	Comment  string `json:"completion_comment" alias:"comment" flag:"comment text" usage:"For the history."`
}

// GateError is the refusal, within a *fault.Error, to finish an item whose criteria are unproven.
type GateError struct {
	ID       string           `json:"id"`
	Blocking []work.Criterion `json:"blocking"`
}

func (e *GateError) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s is not done: these must criteria have not passed.\n", e.ID)
	for _, c := range e.Blocking {
		state := string(c.Status)
		switch {
		case len(c.Changed) > 0:
			state = "passed before " + strings.Join(c.Changed, ", ") + " changed"
		case c.CodeChanged:
			state = "passed before the code changed"
		case c.Evidence != nil && c.Evidence.By == work.ByPerson && !c.Evidence.Ran && c.Evidence.Text != "" && !c.NotRun:
			state += fmt.Sprintf("; %s said %q", c.Evidence.Actor, c.Evidence.Text)
		case c.NotRun:
			state = c.Source + ", and under evidence: run only a run counts"
		}
		fmt.Fprintf(&text, "- %s (%s, %s): %s\n  %s\n", c.ID, c.Method, state, c.Text, howToProve(e.ID, c))
	}
	if slices.ContainsFunc(e.Blocking, work.Criterion.AwaitsPerson) {
		return text.String() + "Only a person can waive a founder_confirm."
	}
	return text.String() + "To override, force it with a reason (--force --reason TEXT)."
}

func howToProve(itemID string, c work.Criterion) string {
	item := display.ShellWord(itemID)
	report := fmt.Sprintf("docugraph report %s --pass %s", item, display.ShellWord(c.ID))
	switch {
	case c.Command != "":
		return "Run its command with: docugraph check " + item
	case c.Method == work.Executable:
		return "Write its command in the criterion, and run it with: docugraph check " + item
	case c.Method == work.FounderConfirm:
		return "A person confirms it with: " + report
	}
	return "Prove it, and record that with report_criteria, or: " + report
}

// Done finishes an item whose must criteria have passed, or sends it for review.
func (w Workflow) Done(ctx context.Context, request DoneRequest) (*ItemResult, error) {
	if err := cleanTexts(&request.Reason, &request.Comment); err != nil {
		return nil, err
	}
	return w.changeItem(ctx, request.ID, func(tx *Transaction, node *graph.Node) error { return tx.finish(node, request) })
}

// Complete is Done for a task that may be named by its category and the start of its title.
func (w Workflow) Complete(ctx context.Context, request CompleteRequest) (*ItemResult, error) {
	if err := cmp.Or(cleanTexts(&request.Comment), cleanLines(&request.ID, &request.Category, &request.Title)); err != nil {
		return nil, err
	}
	if request.ID == "" && request.Title == "" {
		return nil, fault.Errorf(fault.Invalid, "name the task by its ID, or by its category and the start of its title")
	}
	done := DoneRequest{ID: request.ID, Comment: request.Comment}
	if request.Title == "" {
		return w.changeItem(ctx, request.ID, func(tx *Transaction, node *graph.Node) error {
			if request.Category != "" && !strings.EqualFold(edit.Field(node, "category"), request.Category) {
				return fault.Errorf(fault.NotFound, "%s is not in the category %s; if it is the task that you mean, give its ID alone",
					tx.Graph.Address(node), request.Category)
			}
			return tx.finish(node, done)
		})
	}
	return w.writeItem(ctx, func(tx *Transaction) (*graph.Node, error) {
		node, err := tx.findByTitle(request)
		if err != nil {
			return nil, err
		}
		if err := tx.checkChangeable(node); err != nil {
			return nil, err
		}
		return node, tx.finish(node, done)
	})
}

// findByTitle returns the task that a request names by its title. Where it gives an ID too, the two must agree.
func (tx *Transaction) findByTitle(request CompleteRequest) (*graph.Node, error) {
	matches, err := tx.Filter(work.SelectRequest{ID: request.ID, Category: request.Category, Status: work.AnyStatus})
	if err != nil {
		return nil, err
	}
	matches = slices.DeleteFunc(matches, func(n *graph.Node) bool {
		isLiveTask := n.Kind == graph.KindTask && !work.Shelved(n)
		return !isLiveTask && request.ID == "" || !strings.HasPrefix(strings.ToLower(edit.Title(n)), strings.ToLower(request.Title))
	})
	if request.ID != "" && len(matches) > 0 {
		return matches[0], nil
	}
	// A whole title means that task, even a finished one: a retry must not finish the next that starts so.
	matches = lists.Prefer(matches, func(n *graph.Node) bool { return strings.EqualFold(edit.Title(n), request.Title) })
	open := slices.DeleteFunc(slices.Clone(matches), func(n *graph.Node) bool { return work.EndsWork(tx.Status(n)) })
	if len(open) == 0 {
		return nil, tx.noOpenTask(request, matches)
	}
	open = lists.Prefer(open, func(n *graph.Node) bool {
		claim := tx.ClaimOn(n)
		return claim != nil && claim.Mine
	})
	if len(open) > 1 {
		return nil, fault.Errorf(fault.Ambiguous, "several open tasks have a title that starts %q; give more of it, or the ID: %s",
			request.Title, tx.ListItems(open))
	}
	return open[0], nil
}

func (tx *Transaction) noOpenTask(request CompleteRequest, finished []*graph.Node) error {
	where := ""
	if request.ID != "" {
		where += " with the ID " + request.ID
	}
	if request.Category != "" {
		where += " in the category " + request.Category
	}
	if len(finished) > 0 {
		return fault.Errorf(fault.NotFound,
			"no open task%s has the title %q, and these are already finished: %s; name any other by its ID",
			where, request.Title, tx.ListItems(finished))
	}
	return fault.Errorf(fault.NotFound, "no open task%s has a title that starts %q; "+
		"find it with select_tasks (docugraph task list), and give its ID alone", where, request.Title)
}

func (tx *Transaction) finish(node *graph.Node, request DoneRequest) error {
	// The history keeps a reason even where nothing needs forcing.
	words := strings.Join(lists.NonBlank([]string{request.Reason, request.Comment}), "\n\n")
	if work.EndsWork(tx.Status(node)) && len(tx.DriftOf(node).Changes) > 0 {
		return tx.confirmFinished(node, words)
	}
	unproven := append(tx.Unproven(node), tx.FailingParts(node)...)
	// An agent may force its way to a person, but not past one.
	needsPerson := !tx.isDirectPerson() && len(personOnly(unproven)) > 0
	to, err := tx.lifecycle(node).Finish(needsPerson || needsReview(tx.Config.Review, node.Kind))
	if err != nil {
		return err
	}
	event := work.Event{Action: work.Done, To: to, Text: words}
	// Finishing does not clear a change that no pass has answered, so status goes on naming it.
	if len(tx.ChangesSinceProof(node)) == 0 {
		event.Upstream = tx.Basis(node).Fingerprint()
	}
	if len(unproven) > 0 {
		id := tx.Graph.Address(node)
		if !request.Force {
			return fault.Wrap(fault.Refused, &GateError{ID: id, Blocking: unproven})
		}
		if request.Reason == "" {
			return fault.Errorf(fault.Invalid, "forcing %s needs a reason, which is recorded for the reviewer", id)
		}
		event.Action = work.Forced
		tx.warn("%s was forced, with %s unproven", id, work.CriterionIDs(unproven))
	}
	if needsPerson {
		tx.warn("only a person can waive %s, so it waits for one to accept it", work.CriterionIDs(personOnly(unproven)))
	}
	if err := tx.shareFinish(node); err != nil {
		return err
	}
	tx.warnOfWaits(node)
	tx.warnOfEvidence(node)
	tx.warnOfUnfinishedParts(node)
	if err := tx.writeComment(node, request.Comment); err != nil {
		return err
	}
	return tx.move(node, event)
}

// confirmFinished records that finished work still holds after a change upstream. Its status stays, and each of its
// passes must have been proven again.
func (tx *Transaction) confirmFinished(node *graph.Node, comment string) error {
	id := tx.Graph.Address(node)
	if stale := tx.DriftOf(node).Criteria; len(stale) > 0 {
		return fault.Errorf(fault.Refused, "%s is %s already, and %s passed before a change upstream; "+
			"compare the work with the change, then prove that again with docugraph check or report",
			id, tx.Status(node), strings.Join(stale, ", "))
	}
	tx.warnOfDrift(node)
	tx.warn("%s was finished already, and is now recorded as still right after that change", id)
	return tx.record(node, work.Event{Action: work.Reviewed, Upstream: tx.Basis(node).Fingerprint(), Text: comment})
}

// personOnly returns those of some criteria that only a person can pass.
func personOnly(criteria []work.Criterion) []work.Criterion {
	return lists.Filter(criteria, func(c work.Criterion) bool { return c.Method == work.FounderConfirm })
}

func (tx *Transaction) warnOfUnfinishedParts(node *graph.Node) {
	if parts := lists.Filter(tx.Children(node), tx.IsUnfinished); len(parts) > 0 {
		tx.warn("%s has unfinished parts: %s", tx.Graph.Address(node), tx.ListItems(parts))
	}
}

// writeComment adds a completion comment to an item's own file, where its readers look for it, if the
// history that also records it is elsewhere.
func (tx *Transaction) writeComment(node *graph.Node, comment string) error {
	if comment == "" || node.Parent != nil || work.HasOwnHistory(node) {
		return nil
	}
	entry := "- " + tx.Now.Format(time.DateOnly) + "\n" + edit.Quote(comment)
	return tx.edit(node, func(item *edit.Item) error { return item.AddComment(entry) })
}
