package service

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/work"
)

// DoneRequest finishes an item. Force overrides unproven criteria, and needs a reason.
type DoneRequest struct {
	ID      string `json:"story_id"`
	Force   bool   `json:"force"`
	Reason  string `json:"reason"`
	Comment string `json:"comment"`
}

// CompleteRequest names a task by ID, or as the first open one in a category whose title starts so.
type CompleteRequest struct {
	ID       string `json:"task_id"`
	Category string `json:"category"`
	Title    string `json:"title"`
	Comment  string `json:"completion_comment"`
}

// GateError is the refusal, within an *Error, to finish an item whose criteria are unproven.
type GateError struct {
	ID       string      `json:"id"`
	Blocking []Criterion `json:"blocking"`
}

func (e *GateError) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s is not done: these must criteria have not passed.\n", e.ID)
	for _, c := range e.Blocking {
		state := c.Status
		if len(c.Changed) > 0 {
			state = "passed before " + strings.Join(c.Changed, ", ") + " changed"
		}
		fmt.Fprintf(&text, "- %s (%s, %s): %s\n", c.ID, c.Method, state, c.Text)
	}
	text.WriteString("Prove each and record it with report_criteria (docugraph check, or docugraph report --pass)")
	if slices.ContainsFunc(e.Blocking, func(c Criterion) bool { return c.Method == work.FounderConfirm }) {
		return text.String() + "; ask a person to pass each founder_confirm."
	}
	return text.String() + ". To override, force it with a reason (--force --reason)."
}

// Done finishes an item whose must criteria have passed, or sends it for review.
func (s *Service) Done(request DoneRequest) (*ItemResult, error) {
	if err := cleanTexts(&request.Reason, &request.Comment); err != nil {
		return nil, err
	}
	return s.changeItem(request.ID, func(c *change, node *graph.Node) error { return c.finish(node, request) })
}

// Complete is Done for a task that may be named by its category and the start of its title.
func (s *Service) Complete(request CompleteRequest) (*ItemResult, error) {
	if err := cmp.Or(cleanTexts(&request.Comment), cleanLines(&request.ID, &request.Category, &request.Title)); err != nil {
		return nil, err
	}
	if request.ID == "" && request.Title == "" {
		return nil, fail(Invalid, "name the task by its ID, or by its category and the start of its title")
	}
	return s.writeItem(func(c *change) (*graph.Node, error) {
		id, err := c.toComplete(request)
		if err != nil {
			return nil, err
		}
		node, err := c.target(id)
		if err != nil {
			return nil, err
		}
		return node, c.finish(node, DoneRequest{Comment: request.Comment})
	})
}

// toComplete returns the ID of the task that a request means. Where it gives both an ID and a title,
// they must agree.
func (c *change) toComplete(request CompleteRequest) (string, error) {
	if request.Title == "" {
		return request.ID, nil
	}
	filter, where := SelectRequest{ID: request.ID, Category: request.Category}, ""
	if request.ID != "" {
		filter.Status = anyStatus
		where += " with the ID " + request.ID
	}
	if request.Category != "" {
		where += " in the category " + request.Category
	}
	candidates, err := c.filter(filter)
	if err != nil {
		return "", err
	}
	for _, node := range candidates {
		isOpenTask := node.Kind == graph.KindTask && c.status(node) != graph.StatusReviewReady
		if (isOpenTask || request.ID != "") && strings.HasPrefix(strings.ToLower(edit.Title(node)), strings.ToLower(request.Title)) {
			return c.graph.Address(node), nil
		}
	}
	return "", fail(NotFound, "no open task%s has a title that starts %q; "+
		"find it with select_tasks (docugraph task list), and give its ID alone", where, request.Title)
}

func (c *change) finish(node *graph.Node, request DoneRequest) error {
	to, err := c.state(node).Finish(work.Reviewed(c.config.Review, node.Kind))
	if err != nil {
		return refusal(err)
	}
	event := work.Event{Action: work.Done, To: to, Text: request.Comment}
	if unproven := c.project.Unproven(node); len(unproven) > 0 {
		id := c.graph.Address(node)
		if !request.Force {
			return &Error{Kind: Refused, Err: &GateError{ID: id, Blocking: describeCriteria(unproven)}}
		}
		if request.Reason == "" {
			return fail(Invalid, "forcing %s needs a reason, which is recorded for the reviewer", id)
		}
		event.Action, event.Text = work.Forced, request.Reason
		if request.Comment != "" {
			event.Text += "\n\n" + request.Comment
		}
		c.tx.warn("%s was forced, with %s unproven", id, criterionIDs(unproven))
	}
	if err := c.tx.finish(node); err != nil {
		return err
	}
	c.warnOfWaits(node)
	c.warnOfUnfinishedParts(node)
	if err := c.fileComment(node, request.Comment); err != nil {
		return err
	}
	return c.move(node, event)
}

func (c *change) warnOfUnfinishedParts(node *graph.Node) {
	if parts := slices.DeleteFunc(c.project.Children(node), func(n *graph.Node) bool { return !c.isUnfinished(n) }); len(parts) > 0 {
		c.tx.warn("%s has unfinished parts: %s", c.graph.Address(node), c.candidates(parts))
	}
}

// fileComment adds a completion comment to an item's own file, where its readers look for it, if the
// history that also records it is elsewhere.
func (c *change) fileComment(node *graph.Node, comment string) error {
	if comment == "" || node.Parent != nil || work.HasOwnHistory(node) {
		return nil
	}
	entry := "- " + c.team.now.Format(time.DateOnly) + "\n" + edit.Quote(comment)
	return c.edit(node, func(item *edit.Item) error { return item.Append(edit.CommentsSection, entry) })
}
