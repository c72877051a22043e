package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/read/vocab"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// commitDigits is enough to name a commit in any repository.
const commitDigits = 12

// Written is what every write reports.
type Written struct {
	ModifiedFiles []string `json:"modified_files"`
	Warnings      []string `json:"warnings,omitempty"`
	Root          string   `json:"root"`
	Branch        string   `json:"branch,omitempty"`
}

func (w *Written) setWritten(written Written) { *w = written }

// ItemResult is an item as a write left it.
type ItemResult struct {
	Item
	Written
	// Existing says that a create found the item that an earlier one made.
	Existing bool `json:"existing,omitempty"`
	// Workspace is the folder to work in, when starting gave the task a worktree.
	Workspace string `json:"workspace,omitempty"`
}

// A change stages the edits of work items within a transaction.
type change struct {
	*workState
	tx        *transaction
	words     *vocab.Vocabulary
	workspace string // the worktree that starting an item gave it, if any
}

func (tx *transaction) change() *change {
	return &change{workState: tx.service.newWorkState(tx.view, tx.team), tx: tx, words: tx.config.Vocabulary()}
}

// writeWork runs a change as a transaction. The change returns what makes the result, which is called
// with the work as the write left it, before another write can follow.
func writeWork[R interface{ setWritten(Written) }](
	ctx context.Context, s *Service, run func(*change) (func(after *workState) R, error),
) (R, error) {
	var result, none R
	written, err := s.write(ctx, func(tx *transaction) error {
		makeResult, err := run(tx.change())
		if err != nil {
			return err
		}
		tx.then(func(after *view) error {
			result = makeResult(tx.service.newWorkState(after, tx.team))
			return nil
		})
		return nil
	})
	if err != nil {
		return none, err
	}
	result.setWritten(written)
	return result, nil
}

// writeItem runs a change, and returns the item that it names as the write left it.
func (s *Service) writeItem(ctx context.Context, run func(c *change) (*graph.Node, error)) (*ItemResult, error) {
	return writeWork(ctx, s, func(c *change) (func(*workState) *ItemResult, error) {
		node, err := run(c)
		return func(after *workState) *ItemResult { return c.itemResult(after, node) }, err
	})
}

// changeItem is writeItem for an item that exists, and was not stopped.
func (s *Service) changeItem(ctx context.Context, id string, run func(c *change, node *graph.Node) error) (*ItemResult, error) {
	return s.writeItem(ctx, func(c *change) (*graph.Node, error) {
		node, err := c.target(id)
		if err != nil {
			return nil, err
		}
		if err := c.refuseDoubtfulLines(id, node); err != nil {
			return nil, err
		}
		return node, run(c, node)
	})
}

func (c *change) itemResult(after *workState, node *graph.Node) *ItemResult {
	current := c.findWritten(after, node)
	if current == nil {
		// It is described as a project of its own, since this one does not read it.
		alone := &view{graph: graph.New([]*graph.Document{node.Document}, graph.Linker{}), config: after.config}
		after, current = c.tx.service.newWorkState(alone, after.team), node
	}
	return &ItemResult{Item: after.describe(current), Workspace: c.workspace}
}

// findWritten finds a new or edited node in the graph that holds the write; edits add no node before
// it. Where the project does not read the file, it warns and returns nil.
func (c *change) findWritten(after *workState, node *graph.Node) *graph.Node {
	index := slices.Index(node.Document.Nodes, node)
	if document := after.graph.Document(node.Document.Path); document != nil && index < len(document.Nodes) {
		if other := document.Nodes[index]; other.Kind == node.Kind {
			return other
		}
	}
	c.tx.warn("%s was written, but the project ignores or excludes that path, so it is not in the graph; "+
		"include it, or set work_dir and move it", node.Document.Path)
	return nil
}

// target returns an item that may be changed.
func (c *change) target(id string) (*graph.Node, error) {
	node, err := c.resolveItem(id)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(c.refuseDoubtfulID(id, node), c.stopped(node)); err != nil {
		return nil, err
	}
	return node, c.tx.touch(node.Document.Path)
}

// edit stages what apply does to a node.
func (c *change) edit(node *graph.Node, apply func(*edit.Item) error) error {
	text, err := c.tx.text(node.Document.Path)
	if err != nil {
		return fileError(err)
	}
	item, err := edit.Open(node, text, c.words)
	if err != nil {
		return refusal(err)
	}
	if err := apply(item); err != nil {
		return refusal(err)
	}
	return c.stage(item)
}

// stage adds the edits of a file that exists to the transaction.
func (c *change) stage(item *edit.Item) error {
	file := item.Node().Document.Path
	if len(item.Splices()) > 0 && edit.IsGenerated(item.Text()) {
		c.warnOnce("%s says that it is generated, so this edit may be overwritten; change its source too", file)
	}
	for _, lost := range item.Lost() {
		c.tx.warn("this text was removed from %s too: %q", file, lost)
	}
	return c.splice(file, item.Splices()...)
}

// splice stages splices, each of which counts in the text that those before it have left.
func (c *change) splice(file string, splices ...edit.Splice) error {
	for _, splice := range splices {
		if err := c.tx.splice(file, store.Splice{Start: splice.Start, End: splice.End, Text: splice.Text}); err != nil {
			return err
		}
	}
	return nil
}

func (c *change) warnOnce(format string, arguments ...any) {
	if !slices.Contains(c.tx.warnings, fmt.Sprintf(format, arguments...)) {
		c.tx.warn(format, arguments...)
	}
}

// refusal gives the kind Refused to an error of the rules or the editor.
func refusal(err error) error {
	if _, hasKind := errors.AsType[*Error](err); err == nil || hasKind {
		return err
	}
	return &Error{Kind: Refused, Err: err}
}

// signed completes an event with who caused it, and when.
func (c *change) signed(event work.Event) work.Event {
	event.Time = c.team.now
	event.Actor, event.Person, event.Surface = c.team.agent, c.caller.Person, string(c.caller.Surface)
	if work.IsResult(event.Action) || event.Action == work.Done || event.Action == work.Forced {
		head := c.tx.service.head()
		event.Commit = head[:min(len(head), commitDigits)]
	}
	return event
}

// record adds an event to an item's history.
func (c *change) record(node *graph.Node, event work.Event) error {
	event = c.signed(event)
	// Events are read in the order of their times, which another machine's clock must not upset.
	if history := c.project.History(node); len(history) > 0 && history[len(history)-1].Time.After(event.Time) {
		event.Time = history[len(history)-1].Time
	}
	entry := event.String()
	if work.HasOwnHistory(node) {
		return c.edit(node, func(item *edit.Item) error { return item.Append(edit.HistorySection, entry) })
	}
	file := c.project.HistoryPath(node)
	text, err := c.tx.text(file)
	if errors.Is(err, fs.ErrNotExist) {
		return cmp.Or(c.tx.create(file, c.project.HistoryHeading(node)+entry), c.mergeHistoriesByUnion())
	} else if err != nil {
		return fileError(err)
	}
	if !strings.HasSuffix(text, "\n") {
		entry = "\n" + entry
	}
	return c.tx.splice(file, store.Splice{Start: len(text), End: len(text), Text: entry})
}

// mergeHistoriesByUnion has git keep both sides when two branches add to one item's history.
func (c *change) mergeHistoriesByUnion() error {
	const attributes = work.HistoryFolder + "/.gitattributes"
	if _, err := c.tx.text(attributes); c.team.repository == nil || !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return c.tx.create(attributes, "*.md merge=union\n")
}

// move takes an item to the event's To, in its layout's own way, and records it.
func (c *change) move(node *graph.Node, event work.Event) error {
	if err := c.fileAnswers(node); err != nil {
		return err
	}
	if event.From == "" {
		event.From = c.status(node)
	}
	if err := c.writeStatus(node, event.To); err != nil {
		return err
	}
	return c.record(node, event)
}

// writeStatus writes a status wherever an item's file states it, and warns if the file cannot.
func (c *change) writeStatus(node *graph.Node, status graph.Status) error {
	mark := ""
	if status == graph.StatusInProgress {
		mark = edit.ProgressMark(node, c.project.Items())
	}
	if mark == "" && !edit.Holds(node, status) {
		c.tx.warn("%s is written in a form that cannot say %s, so that is kept in %s alone",
			c.graph.Address(node), status, c.project.HistoryPath(node))
	}
	err := c.edit(node, func(item *edit.Item) error {
		if err := item.SetStatus(status, c.spelling(node, status)); err != nil || mark == "" {
			return err
		}
		return item.Mark(mark)
	})
	row := edit.StatusRow(node)
	if err != nil || row == nil {
		return err
	}
	// The other rows are restatements too, and so are not among the items.
	word := edit.Spelling(status, row, row.Parent.Children, c.words, c.config.Statuses[string(status)])
	return c.edit(row, func(item *edit.Item) error { return item.SetStatus(status, word) })
}

func (c *change) spelling(like *graph.Node, status graph.Status) string {
	return edit.Spelling(status, like, c.project.Items(), c.words, c.config.Statuses[string(status)])
}

// setStatus stages a change of status that no rule of the lifecycle governs.
func (tx *transaction) setStatus(node *graph.Node, status graph.Status) error {
	return tx.change().move(node, work.Event{Action: work.Moved, To: status})
}

// isAgentOnCommandLine reports a caller whom no operator has given a role, as a token or a list of
// toolsets does. Such an agent may not undo or approve what is a person's to decide.
func (c *change) isAgentOnCommandLine() bool {
	return c.caller.Surface == SurfaceCLI && !c.caller.Person
}

// isPersonInPerson reports a caller who may settle a founder_confirm: a person, with no program in between.
func (c *change) isPersonInPerson() bool {
	return c.caller.Person && (c.caller.Surface == SurfaceCLI || c.caller.Surface == SurfaceWeb)
}
