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
	"github.com/docugraph/docugraph/internal/layout"
	"github.com/docugraph/docugraph/internal/read/facts"
	"github.com/docugraph/docugraph/internal/read/markdown"
	"github.com/docugraph/docugraph/internal/read/vocab"
)

// A Splice replaces a span of text.
type Splice struct {
	graph.Span
	Text string
}

func insert(at int, text string) Splice { return Splice{graph.Span{Start: at, End: at}, text} }

func (s Splice) apply(text string) string { return text[:s.Start] + s.Text + text[s.End:] }

// errByHand ends the error of an edit for which the item's layout has no place.
var errByHand = errors.New("edit the file by hand")

// An Item is a node that is being edited. A method that fails leaves it as it was.
type Item struct {
	words   *vocab.Vocabulary
	index   int // in the document's nodes; edits fall after the node's start, so it stays valid
	parsed  parsed
	splices []Splice
	lost    []string
}

// parsed is one state of the file.
type parsed struct {
	node        *graph.Node
	diagnostics []graph.Diagnostic
	refs        []facts.Ref
	file        *markdown.File // read when first needed
}

// Open starts editing a node. Text is its file as it is now: the document's own, or the result
// of earlier edits to this node. A file with merge conflict markers is refused.
func Open(node *graph.Node, text string, words *vocab.Vocabulary) (*Item, error) {
	it := &Item{words: words, index: slices.Index(node.Document.Nodes, node)}
	it.parsed = it.parse(node.Document.Path, text)
	if it.parsed.node == nil {
		return nil, fmt.Errorf("%s is not a part of its file that can be edited", node.ID())
	}
	return it, conflict(it.parsed.diagnostics)
}

// Unconflicted returns an error if a file has merge conflict markers, and so must not be written.
func Unconflicted(path, text string) error {
	if !strings.Contains(text, "<<<<<<<") {
		return nil
	}
	return conflict(markdown.Parse(&graph.Document{Path: path, Text: text}).Diagnostics)
}

func conflict(diagnostics []graph.Diagnostic) error {
	for _, diagnostic := range diagnostics {
		if diagnostic.Code == "merge-conflict" {
			return fmt.Errorf("%s:%d: %s, so nothing is written to it; %s",
				diagnostic.Path, diagnostic.Line, diagnostic.Message, diagnostic.Suggestion)
		}
	}
	return nil
}

// IsGenerated reports whether a file opens with a comment that says not to edit it.
func IsGenerated(text string) bool {
	comment, _, _ := strings.Cut(strings.TrimSpace(text), "-->")
	return strings.HasPrefix(comment, "<!--") && strings.Contains(strings.ToLower(comment), "do not edit")
}

func (it *Item) parse(path, text string) parsed {
	file := layout.Read(path, text, it.words)
	if it.index < 0 || it.index >= len(file.Document.Nodes) {
		return parsed{}
	}
	return parsed{node: file.Document.Nodes[it.index], diagnostics: file.Diagnostics, refs: file.Refs}
}

// Node returns the item as the edits so far have left it.
func (it *Item) Node() *graph.Node { return it.parsed.node }

// Text returns the whole file as the edits so far have left it.
func (it *Item) Text() string { return it.Node().Document.Text }

// Splices returns the edits. The offsets of each count in the text that those before it have left.
func (it *Item) Splices() []Splice { return it.splices }

// Lost returns the text that the edits removed besides what they were asked to, such as a comment or
// a note on the same line. The user is to be told of it.
func (it *Item) Lost() []string { return it.lost }

// An intent is what an edit is meant to change.
type intent struct {
	what         string // for the error
	field        string // the one field that may differ
	criteria     int    // how many are added
	changesTitle bool
	drops        graph.Span // text that is replaced; its fields may go too, except a status
	check        func(after parsed) bool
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

// try applies the first attempt that has the intended effect and no other.
func (it *Item) try(want intent, attempts ...attempt) error {
	before := it.Node()
	for _, a := range attempts {
		if len(a) > 0 && it.applyIfIntended(want, a, it.preview(a)) {
			it.lost = append(it.lost, commentsLost(before, a)...)
			return nil
		}
	}
	return it.cannotHold(want.what)
}

func (it *Item) cannotHold(what string) error {
	node := it.Node()
	return fmt.Errorf("%s (%s) is written in a form that cannot hold %s; %w", node.ID(), node.Location(), what, errByHand)
}

// applyIfIntended applies an attempt if the resulting file is as intended, and reports whether it did.
func (it *Item) applyIfIntended(want intent, a attempt, after parsed) bool {
	if after.node == nil || len(after.diagnostics) > len(it.parsed.diagnostics) || !want.check(after) {
		return false
	}
	if !want.changesTitle && Title(it.Node()) != Title(after.node) {
		return false
	}
	was, criteriaBefore := fingerprint(it.Node(), want.field, want.drops)
	is, criteriaAfter := fingerprint(after.node, want.field, graph.Span{})
	if !slices.Equal(was, is) || criteriaAfter != criteriaBefore+want.criteria {
		return false
	}
	for _, splice := range slices.Backward(a) {
		it.splices = append(it.splices, splice)
	}
	it.parsed = after
	return true
}

// fingerprint lists what an edit must not change: the file's items and their fields, except one field of the item. Criteria
// are only counted.
func fingerprint(item *graph.Node, except string, dropped graph.Span) (defined []string, criteria int) {
	for _, node := range item.Document.Nodes {
		if node.Kind == graph.KindCriterion {
			criteria++
			continue
		}
		if isDefinition(node) {
			defined = append(defined, identity(node))
		}
		fields := node.Fields
		if node == item {
			fields = fieldsOf(node) // too slow for every node of a long list
		}
		for _, field := range fields {
			mayDiffer := node == item && (field.Name == except || field.Name == facts.FieldSetAside)
			goes := dropped.Contains(field.Span) && field.Name != "status"
			if !mayDiffer && !goes {
				defined = append(defined, field.Name+": "+field.Value)
			}
		}
	}
	return defined, criteria
}

// isDefinition reports whether a node is anything but a plain section.
func isDefinition(node *graph.Node) bool { return node.Kind != graph.KindSection || node.Local != "" }

// identity returns a node's kind and ID. An ID made of line numbers is left out, since any edit above changes it.
func identity(node *graph.Node) string {
	if node.Parent != nil && node.Local == "" && node.Anchor == "" {
		return string(node.Kind)
	}
	return string(node.Kind) + " " + node.ID()
}

func structure(node *graph.Node) *markdown.File { return markdown.Parse(node.Document) }

// structure returns the parsed Markdown of the current text, which it caches.
func (it *Item) structure() *markdown.File {
	if it.parsed.file == nil {
		it.parsed.file = structure(it.Node())
	}
	return it.parsed.file
}
