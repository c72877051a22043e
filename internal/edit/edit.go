// Package edit changes Markdown files by splicing their text, each in its own layout's way.
//
// No YAML or Markdown library writes back what it read, so nothing here is ever re-serialised. An
// edit is a list of attempts, the least intrusive first. Each is parsed by the reader that builds the
// graph, and the first that reads back as intended, and leaves the rest of the file meaning what it
// did, is kept. The package does no I/O.
package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/markdown"
	"github.com/docugraph/docugraph/internal/source"
	"github.com/docugraph/docugraph/internal/vocab"
)

// A Splice replaces a span of text.
type Splice struct {
	graph.Span
	Text string
}

func insert(at int, text string) Splice { return Splice{graph.Span{Start: at, End: at}, text} }

func (s Splice) apply(text string) string { return text[:s.Start] + s.Text + text[s.End:] }

// ErrCannotHold is wrapped by the error of an edit for which the item's layout has no place.
var ErrCannotHold = errors.New("edit the file by hand")

// An Item is a node that is being edited. A method that fails leaves it as it was.
type Item struct {
	words   *vocab.Vocabulary
	index   int // among the document's nodes; edits fall after the node's start, so it holds
	parsed  parsed
	splices []Splice
}

// parsed is one state of the file.
type parsed struct {
	node   *graph.Node
	faults []graph.Diagnostic
	refs   []facts.Ref
	blocks []markdown.Block // read when first needed
}

// Open starts editing a node. Text is its file as it now stands: the document's own, or the result
// of earlier edits to this node. A file with merge conflict markers is refused.
func Open(node *graph.Node, text string, words *vocab.Vocabulary) (*Item, error) {
	it := &Item{words: words, index: slices.Index(node.Document.Nodes, node)}
	if it.parsed = it.parse(node.Document.Path, text); it.parsed.node == nil {
		return nil, fmt.Errorf("%s is not a part of its file that can be edited", node.ID())
	}
	return it, conflict(it.parsed.faults)
}

// Unconflicted returns the error with which a write to a file with merge conflict markers is refused.
func Unconflicted(path, text string) error {
	if !strings.Contains(text, "<<<<<<<") {
		return nil
	}
	return conflict(markdown.Parse(&graph.Document{Path: path, Text: text}).Diagnostics)
}

func conflict(faults []graph.Diagnostic) error {
	for _, fault := range faults {
		if fault.Code == "merge-conflict" {
			return fmt.Errorf("%s:%d: %s, so nothing is written to it; %s", fault.Path, fault.Line, fault.Message, fault.Suggestion)
		}
	}
	return nil
}

func (it *Item) parse(path, text string) parsed {
	file := layout.Read(path, text, it.words)
	if it.index < 0 || it.index >= len(file.Document.Nodes) {
		return parsed{}
	}
	return parsed{node: file.Document.Nodes[it.index], faults: file.Diagnostics, refs: file.Refs}
}

// Node returns the item as the edits so far have left it.
func (it *Item) Node() *graph.Node { return it.parsed.node }

// Text returns the whole file as the edits so far have left it.
func (it *Item) Text() string { return it.Node().Document.Text }

// Splices returns the edits. The offsets of each count in the text that those before it have left.
func (it *Item) Splices() []Splice { return it.splices }

// An intent is what an edit is meant to change.
type intent struct {
	what     string // for the error
	field    string // the one field that may differ
	criteria int    // how many are added
	retitles bool
	drops    graph.Span // text that is replaced, whose fields but for a status go with it
	holds    func(after *graph.Node) bool
}

// An attempt is one way to make an edit: splices that do not overlap, in the order of the text.
type attempt []Splice

func (it *Item) preview(a attempt) parsed {
	text := it.Text()
	for _, splice := range slices.Backward(a) {
		text = splice.apply(text)
	}
	return it.parse(it.Node().Document.Path, text)
}

// try keeps the first attempt that does what is meant, and no more.
func (it *Item) try(meant intent, attempts ...attempt) error {
	for _, a := range attempts {
		if len(a) > 0 && it.keep(meant, a, it.preview(a)) {
			return nil
		}
	}
	return it.cannotHold(meant.what)
}

func (it *Item) cannotHold(what string) error {
	return fmt.Errorf("%s (%s) is written in a form that cannot hold %s; %w", it.Node().ID(), it.Node().Location(), what, ErrCannotHold)
}

func (it *Item) keep(meant intent, a attempt, after parsed) bool {
	if after.node == nil || len(after.faults) > len(it.parsed.faults) || !meant.holds(after.node) {
		return false
	}
	before := it.Node()
	was, criteriaBefore := meaning(before, meant.field, meant.drops)
	is, criteriaAfter := meaning(after.node, meant.field, graph.Span{})
	if !slices.Equal(was, is) || criteriaAfter != criteriaBefore+meant.criteria || !meant.retitles && Title(before) != Title(after.node) {
		return false
	}
	for _, splice := range slices.Backward(a) {
		it.splices = append(it.splices, splice)
	}
	it.parsed = after
	return true
}

// meaning lists what an edit must leave alone: the file's items and their fields, but for one field
// within the item. Criteria are counted.
func meaning(item *graph.Node, except string, dropped graph.Span) (facts []string, criteria int) {
	for _, node := range item.Document.Nodes {
		if node.Kind == graph.KindCriterion {
			criteria++
			continue
		}
		if node.Kind != graph.KindSection || node.Local != "" {
			facts = append(facts, string(node.Kind)+" "+node.ID())
		}
		for _, field := range fieldsIn(node, item) {
			if (node != item || field.Name != except) && (!dropped.Contains(field.Span) || field.Name == "status") {
				facts = append(facts, field.Name+": "+field.Value)
			}
		}
	}
	return facts, criteria
}

// fieldsIn spares the search for bullets under every node but the one that is edited.
func fieldsIn(node, item *graph.Node) []graph.Field {
	if node == item {
		return fieldsOf(node)
	}
	return node.Fields
}

func structure(node *graph.Node) *markdown.File { return markdown.Parse(node.Document) }

// A form is how an item is written.
type form int

const (
	wholeFile form = iota
	headed
	listed
	tabled
)

func formOf(node *graph.Node) form {
	if node.Parent == nil {
		return wholeFile
	}
	switch line := firstLine(node); {
	case listIndent(line) > 0:
		return listed
	case node.Anchor != "":
		return headed
	}
	return tabled
}

func firstLine(node *graph.Node) string {
	line, _, _ := strings.Cut(node.Text(), "\n")
	return line
}

// listIndent returns the column at which a list item's content starts, or 0 for any other line.
func listIndent(line string) int {
	content := strings.TrimLeft(line, " \t")
	rest := strings.TrimLeft(content, "0123456789")
	markers := "-*+"
	if len(rest) < len(content) {
		markers = ".)"
	}
	if len(rest) < 2 || !strings.Contains(markers, rest[:1]) || rest[1] != ' ' && rest[1] != '\t' {
		return 0
	}
	return len(line) - len(rest) + 2
}

// indentOf returns the indentation of what is nested in an item.
func indentOf(node *graph.Node) string {
	if formOf(node) != listed {
		return ""
	}
	line := firstLine(node)
	lead := len(line) - len(strings.TrimLeft(line, " \t"))
	return line[:lead] + strings.Repeat(" ", listIndent(line)-lead)
}

// levelOf returns the level of an item's heading; its sections are deeper.
func levelOf(node *graph.Node) int {
	if formOf(node) != headed {
		return 1
	}
	line := strings.TrimLeft(firstLine(node), " ")
	return max(len(line)-len(strings.TrimLeft(line, "#")), 2)
}

// contentEnd returns the end of the last line in a span that is not blank.
func contentEnd(text string, span graph.Span) int {
	trimmed := strings.TrimRight(text[span.Start:span.End], " \t\n")
	if trimmed == "" {
		return span.Start
	}
	return source.LineEnd(text, span.Start+len(trimmed))
}

// addLines inserts whole lines at the end of a line, which may be a last one without a newline.
func addLines(text string, at int, lines string) Splice {
	if at > 0 && text[at-1] != '\n' {
		return insert(at, "\n"+strings.TrimSuffix(lines, "\n"))
	}
	return insert(at, lines)
}

// addBlock is addLines with a blank line on each side.
func addBlock(text string, at int, lines string) Splice {
	if at < len(text) && text[at] != '\n' {
		lines += "\n"
	}
	if at > 0 && !strings.HasSuffix(text[:at], "\n\n") {
		lines = "\n" + lines
	}
	return addLines(text, at, lines)
}
