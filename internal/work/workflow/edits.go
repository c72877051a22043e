package workflow

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// commitDigits is enough to name a commit in any repository.
const commitDigits = 12

// edit stages what apply does to a node.
func (tx *Transaction) edit(node *graph.Node, apply func(*edit.Item) error) error {
	text, err := tx.Text(node.Document.Path)
	if err != nil {
		return fileError(err)
	}
	item, err := edit.Open(node, text, tx.words)
	if err != nil {
		return fault.Wrap(fault.Refused, err)
	}
	if err := apply(item); err != nil {
		return fault.Wrap(fault.Refused, err)
	}
	if node.Kind.IsWork() && item.Node().Title != node.Title {
		if err := tx.Follow(node, item.Node()); err != nil {
			return err
		}
	}
	return tx.stage(item)
}

// stage adds the edits of a file that exists to the transaction.
func (tx *Transaction) stage(item *edit.Item) error {
	file := item.Node().Document.Path
	if len(item.Splices()) > 0 && edit.IsGenerated(item.Text()) {
		tx.warnOnce("%s says that it is generated, so this edit may be overwritten; change its source too", file)
	}
	for _, lost := range item.Lost() {
		tx.warn("this text was removed from %s too: %q", file, lost)
		tx.removed = append(tx.removed, lost)
	}
	return tx.applySplices(file, item.Splices()...)
}

// applySplices stages splices, each of which counts in the text that those before it have left.
func (tx *Transaction) applySplices(file string, splices ...edit.Splice) error {
	for _, splice := range splices {
		if err := tx.Splice(file, store.Splice{Start: splice.Start, End: splice.End, Text: splice.Text}); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Transaction) warnOnce(format string, arguments ...any) {
	if !slices.Contains(tx.warnings, fmt.Sprintf(format, arguments...)) {
		tx.warn(format, arguments...)
	}
}

// Sign completes an event with who caused it, and when.
func (tx *Transaction) Sign(event work.Event) work.Event {
	event.Time = tx.Now
	event.Actor, event.By, event.Surface = tx.Identity.Agent, work.ByAgent, string(tx.Caller.Surface)
	if tx.Caller.Person {
		event.By = work.ByPerson
	}
	finishes := event.Action == work.Done || event.Action == work.Forced
	if tx.Repository != nil && (event.Upstream != "" || work.IsResult(event.Action) || finishes) {
		head := tx.Repository.Head()
		event.Commit = head[:min(len(head), commitDigits)]
	}
	return event
}

// record adds an event to an item's history.
func (tx *Transaction) record(node *graph.Node, event work.Event) error {
	event = tx.Sign(event)
	// Events are read in the order of their times, which another machine's clock must not upset.
	if last, found := tx.Last(node, func(work.Event) bool { return true }); found && !last.Time.Before(event.Time) {
		if event.Time = last.Time; last.Shared { // which is read after the recorded events of its second
			event.Time = event.Time.Add(time.Second)
		}
	}
	if event.Shared {
		tx.shareVerdict(node, event)
	}
	if err := tx.takeUpClaim(tx.describedKey(node)); err != nil {
		return err
	}
	entry := event.String()
	if work.HasOwnHistory(node) {
		return tx.edit(node, func(item *edit.Item) error { return item.Append(edit.HistorySection, entry) })
	}
	return tx.recordInFolder(node, entry)
}

// mergeHistoriesByUnion has git keep both sides when two branches add to one item's history.
func (tx *Transaction) mergeHistoriesByUnion() error {
	const attributes = work.HistoryFolder + "/.gitattributes"
	if _, err := tx.Text(attributes); tx.Repository == nil || !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return tx.createFile(attributes, "*.md merge=union\n")
}

// move takes an item to the event's To, in its layout's own way, and records it.
func (tx *Transaction) move(node *graph.Node, event work.Event) error {
	if err := tx.writeSharedAnswers(node); err != nil {
		return err
	}
	event.From = cmp.Or(event.From, tx.LocalStatus(node))
	if err := tx.writeStatus(node, event.From, event.To); err != nil {
		return err
	}
	return tx.record(node, event)
}

// writeStatus writes a status wherever an item's file states it, and warns if the file cannot.
func (tx *Transaction) writeStatus(node *graph.Node, from, status graph.Status) error {
	mark := ""
	if status == graph.StatusInProgress {
		mark = edit.ProgressMark(node, tx.Items())
	}
	if mark == "" && !tx.Holds(node, status) {
		tx.warn("%s is written in a form that cannot say %s, so that is kept in %s alone",
			tx.Graph.Address(node), status, tx.HistoryPath(node))
	}
	if shown := layout.Statuses(node, tx.Graph); shown != nil && !slices.Contains(shown, status) {
		if status = work.StandIn(status, from); !slices.Contains(shown, status) {
			return nil
		}
	}
	steps := layout.MoveStatus(layout.Move{Item: node, To: status, Now: tx.Now, Find: tx.Graph})
	tx.addSteps(steps.Steps)
	err := tx.edit(node, func(item *edit.Item) error {
		switch {
		case steps.Clears:
			return item.Clear("status")
		case steps.Word != "":
			return item.SetToolStatus(steps.Word)
		}
		if err := item.SetStatus(status, tx.spelling(node, status)); err != nil || mark == "" {
			return err
		}
		return item.Mark(mark)
	})
	row := edit.StatusRow(node)
	if err != nil || row == nil {
		return err
	}
	// The other rows are restatements too, and so are not among the items.
	word := edit.Spelling(status, row, row.Parent.Children, tx.words, tx.Config.Statuses[string(status)])
	return tx.edit(row, func(item *edit.Item) error { return item.SetStatus(status, word) })
}

func (tx *Transaction) spelling(like *graph.Node, status graph.Status) string {
	return edit.Spelling(status, like, tx.Items(), tx.words, tx.Config.Statuses[string(status)])
}
