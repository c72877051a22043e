package service

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/edit"
	"github.com/docugraph/docugraph/internal/store"
	"github.com/docugraph/docugraph/internal/vocab"
	"github.com/docugraph/docugraph/internal/work"
)

const (
	// commitDigits is enough to name a commit in any repository.
	commitDigits = 12
	// longestText bounds what one argument can add to a file, well within what the readers take.
	longestText  = 1 << 20
	longestTitle = 1000
)

// A change stages the edits of work items within a transaction.
type change struct {
	*workState
	tx    *transaction
	words *vocab.Vocabulary
}

func (tx *transaction) change() *change {
	return &change{workState: tx.service.newWorkState(tx.view, tx.team), tx: tx, words: tx.config.Vocabulary()}
}

// writeItem runs a change, and returns the item that it names as the write left it.
func (s *Service) writeItem(run func(c *change, result *ItemResult) (*graph.Node, error)) (*ItemResult, error) {
	var result ItemResult
	written, err := s.write(func(tx *transaction) error {
		result = ItemResult{}
		node, err := run(tx.change(), &result)
		if err != nil {
			return err
		}
		tx.then(func(after *view) error {
			w := tx.service.newWorkState(after, tx.team)
			if current := sameNode(after.graph, node); current != nil {
				result.Item = w.describe(current)
				return nil
			}
			// Described as a project of its own, since this one does not read it.
			w = tx.service.newWorkState(&view{graph: graph.New([]*graph.Document{node.Document}, graph.Linker{}), config: after.config}, tx.team)
			result.Item = w.describe(node)
			tx.warn("%s was written, but the project ignores or excludes that path, so it is not in the graph; include it, or set work_dir and move it", node.Document.Path)
			return nil
		})
		return nil
	})
	if err != nil {
		return nil, err
	}
	result.Written = written
	return &result, nil
}

// sameNode finds an edited item in the graph that holds the edit. Edits lie after an item's start.
func sameNode(g *graph.Graph, node *graph.Node) *graph.Node {
	if document := g.Document(node.Document.Path); document != nil {
		for _, other := range document.Nodes {
			if other.Span.Start == node.Span.Start && other.Kind == node.Kind && (other.Parent == nil) == (node.Parent == nil) {
				return other
			}
		}
	}
	return nil
}

// changeItem is writeItem for an item that exists, and was not stopped.
func (s *Service) changeItem(id string, run func(c *change, node *graph.Node) error) (*ItemResult, error) {
	return s.writeItem(func(c *change, _ *ItemResult) (*graph.Node, error) {
		node, err := c.target(id)
		if err != nil {
			return nil, err
		}
		return node, run(c, node)
	})
}

// target returns an item that may be changed.
func (c *change) target(id string) (*graph.Node, error) {
	node, err := c.resolveItem(id)
	if err != nil {
		return nil, err
	}
	if err := c.stopped(node); err != nil {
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
	if err == nil {
		err = apply(item)
	}
	if err != nil {
		return refusal(err)
	}
	return c.stage(item)
}

func (c *change) stage(item *edit.Item) error {
	for _, splice := range item.Splices() {
		if err := c.tx.splice(item.Node().Document.Path, store.Splice{Start: splice.Start, End: splice.End, Text: splice.Text}); err != nil {
			return err
		}
	}
	return nil
}

// refusal gives the kind Refused to an error of the rules or the editor.
func refusal(err error) error {
	if failure := (*Error)(nil); err == nil || errors.As(err, &failure) {
		return err
	}
	return &Error{Kind: Refused, Err: err}
}

// signed completes an event with who caused it, and when.
func (c *change) signed(event work.Event) work.Event {
	caller := c.tx.service.caller
	event.Time, event.Actor, event.Person, event.Surface = c.team.now, c.team.agent, caller.Person, string(caller.Surface)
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
	if history := lastOf(c.project.History(node), 1); len(history) > 0 && history[0].Time.After(event.Time) {
		event.Time = history[0].Time
	}
	entry := event.String()
	if len(work.OwnHistory(node)) > 0 {
		return c.edit(node, func(item *edit.Item) error { return item.Append(edit.HistorySection, entry) })
	}
	path := work.HistoryPath(node)
	text, err := c.tx.text(path)
	if errors.Is(err, fs.ErrNotExist) {
		return cmp.Or(c.tx.create(path, work.HistoryHeading(node)+entry), c.mergeHistoriesByUnion())
	} else if err != nil {
		return fileError(err)
	}
	if !strings.HasSuffix(text, "\n") {
		entry = "\n" + entry
	}
	return c.tx.splice(path, store.Splice{Start: len(text), End: len(text), Text: entry})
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
	if !edit.Holds(node, event.To) {
		c.tx.warn("%s is written in a form that cannot say %s, so that is kept in %s alone", c.graph.Address(node), event.To, work.HistoryPath(node))
	}
	if err := c.edit(node, func(item *edit.Item) error { return item.SetStatus(event.To, c.spelling(node, event.To)) }); err != nil {
		return err
	}
	return c.record(node, event)
}

func (c *change) spelling(like *graph.Node, status graph.Status) string {
	return edit.Spelling(status, like, c.project.Items(), c.words, c.config.Statuses[string(status)])
}

// setStatus stages a change of status that no rule of the lifecycle governs.
func (tx *transaction) setStatus(node *graph.Node, status graph.Status) error {
	return tx.change().move(node, work.Event{Action: work.Moved, To: status})
}

// cleanTexts puts arguments into the form in which files hold text. One that is blank becomes empty.
func cleanTexts(texts ...*string) error {
	for _, text := range texts {
		switch {
		case len(*text) > longestText:
			return fail(Invalid, "a text of %d bytes is over the limit of %d; put it in a document of its own, and link to that", len(*text), longestText)
		case !utf8.ValidString(*text) || strings.ContainsRune(*text, 0):
			return fail(Invalid, "the text that starts %.40q holds bytes that are not text; send it as UTF-8", *text)
		case strings.TrimSpace(*text) == "":
			*text = ""
		}
		*text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(*text)
	}
	return nil
}

// cleanLines is cleanTexts for arguments of one line, which lose their outer spaces.
func cleanLines(lines ...*string) error {
	if err := cleanTexts(lines...); err != nil {
		return err
	}
	for _, line := range lines {
		if *line = strings.ReplaceAll(strings.TrimSpace(*line), "\n", " "); utf8.RuneCountInString(*line) > longestTitle {
			return fail(Invalid, "%.40q… is over the limit of %d characters; put the rest in the description", *line, longestTitle)
		}
	}
	return nil
}

// given returns the values of a list that are not blank.
func given(values []string) []string {
	var kept []string
	for _, value := range values {
		if value = strings.TrimSpace(value); value != "" {
			kept = append(kept, value)
		}
	}
	return kept
}
